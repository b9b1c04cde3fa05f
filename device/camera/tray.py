"""The part of each camera's picture that is the tray, kept as tray.json in the data folder."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from dicewise.device.camera.sources import camera_key
from dicewise.device.ports import Edges
from dicewise.device.small_store import json_store
from dicewise.game.errors import BadInput
from dicewise.models.views import Picture
from dicewise.vision.reading import Reading

FILE = "tray.json"
WHOLE: Edges = (0, 0, 1, 1)
_LEAST = 0.2  # Of the picture's width and height. Less could not hold a throw.


@dataclass(frozen=True)
class _Marks:
    trays: dict[str, Edges] = field(default_factory=dict)  # By camera.

    def __post_init__(self) -> None:
        for edges in self.trays.values():
            _check(edges)


class TrayMark:
    """Kept as the camera takes its pictures, so that it stays on the tray when a mirror image is turned back."""

    def __init__(self, folder: Path, camera: str) -> None:
        self._store, self._camera = json_store(folder / FILE, _Marks), camera_key(camera)
        self._edges = self._store.load().trays.get(self._camera, WHOLE)

    def edges(self, *, mirrored: bool) -> Edges:
        return _reflected(self._edges) if mirrored else self._edges

    def move(self, edges: Edges, *, mirrored: bool) -> bool:
        """Says whether that was saved. Raises `BadInput` for edges that cannot be a tray's."""
        _check(edges)
        self._edges = _reflected(edges) if mirrored else edges
        return self._store.change(lambda stored: _Marks(stored.trays | {self._camera: self._edges}))


def cut_out(frame: Picture, edges: Edges) -> tuple[Picture, tuple[int, int]]:
    """The tray alone, and where its top left corner lies in the frame."""
    height, width = frame.shape[:2]
    left, top, right, bottom = (round(edge * side) for edge, side in zip(edges, (width, height) * 2, strict=True))
    return np.ascontiguousarray(frame[top:bottom, left:right]), (left, top)


def put_back(dice: Sequence[Reading], corner: tuple[int, int]) -> list[Reading]:
    """Where dice that were read in the tray alone lie in the whole frame."""
    return [_moved(die, *corner) for die in dice]


def _moved(reading: Reading, across: int, down: int) -> Reading:
    left, top, right, bottom = reading.box
    die, face = (circle._replace(x=circle.x + across, y=circle.y + down) for circle in (reading.die, reading.face))
    return replace(reading, box=(left + across, top + down, right + across, bottom + down), die=die, face=face)


def _reflected(edges: Edges) -> Edges:
    left, top, right, bottom = edges
    return 1 - right, top, 1 - left, bottom


def _check(edges: Edges) -> None:
    left, top, right, bottom = edges
    if not all(0 <= edge <= 1 for edge in edges):
        raise BadInput("The tray must lie inside the picture.")
    if round(min(right - left, bottom - top), 3) < _LEAST:
        raise BadInput("That is too small for a tray. If the tray is so small in the picture, move the camera closer.")
