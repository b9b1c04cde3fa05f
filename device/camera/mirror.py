"""Which cameras give a mirror image, kept as camera.json in the data folder."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2

from dicewise.device.camera.sources import camera_key
from dicewise.device.small_store import json_store
from dicewise.models.views import Picture
from dicewise.vision.reading import Reading

FILE = "camera.json"


@dataclass(frozen=True)
class _Cameras:
    mirrored: tuple[str, ...] = ()


class Mirror:
    """Turns one camera's pictures the right way round, if they need it."""

    def __init__(self, folder: Path, camera: str) -> None:
        self._store = json_store(folder / FILE, _Cameras)
        self._camera = camera_key(camera)
        self.on = self._camera in self._store.load().mirrored

    def mended(self, frame: Picture) -> Picture:
        return cv2.flip(frame, 1) if self.on else frame

    def as_taken(self, dice: Sequence[Reading], frame: Picture) -> Sequence[Reading]:
        """Where the dice of a mended frame lie in the camera's own."""
        return [_reflected(die, frame.shape[1]) for die in dice] if self.on else dice

    def turn(self) -> bool:
        """From now on, the other way round. Says whether that was saved."""
        self.on = not self.on
        return self._store.change(self._among)

    def _among(self, stored: _Cameras) -> _Cameras:
        others = set(stored.mirrored) - {self._camera}
        return _Cameras(tuple(sorted(others | {self._camera} if self.on else others)))


def _reflected(reading: Reading, width: int) -> Reading:
    left, top, right, bottom = reading.box
    die, face = (circle._replace(x=width - 1 - circle.x) for circle in (reading.die, reading.face))
    return replace(reading, box=(width - right, top, width - left, bottom), die=die, face=face)
