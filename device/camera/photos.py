"""The photos that a script names."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from dicewise.game.dice import Scene

if TYPE_CHECKING:
    from dicewise.vision import DiceReader, Reading

log = logging.getLogger(__name__)


class Photos:
    """Reads each photo once. The models are loaded only for a script that has one."""

    def __init__(self, data: Path | None) -> None:
        self._data = data
        self._reader: DiceReader | None = None
        self._readings: dict[Path, list[Reading]] = {}

    def scene(self, path: Path, ids: Iterator[int]) -> Scene:
        from dicewise.device.camera.reader import box_reader, taught_dice
        from dicewise.vision import load_picture, scene_of

        if path not in self._readings:
            picture = load_picture(path)
            self._reader = self._reader or box_reader(taught_dice(self._data, log.warning) if self._data else None)
            self._readings[path] = self._reader.read(picture)
        return scene_of(self._readings[path], ids)
