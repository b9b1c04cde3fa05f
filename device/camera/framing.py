"""What is kept about each camera: whether it mirrors, in camera.json, and where its tray is, in tray.json."""

from dataclasses import dataclass, field
from pathlib import Path

from dicewise.device.camera.opening import camera_key
from dicewise.device.camera.tray import WHOLE, reflected_edges
from dicewise.device.ports import Edges
from dicewise.device.small_store import json_store
from dicewise.game.errors import BadInput

_LEAST = 0.2  # Of the picture's width and height. Less could not hold a throw.


@dataclass(frozen=True)
class _Cameras:
    mirrored: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Marks:
    trays: dict[str, Edges] = field(default_factory=dict)  # By camera.

    def __post_init__(self) -> None:
        for edges in self.trays.values():
            _check(edges)


class Framing:
    """One camera's. A change holds from then on, and says whether it was saved."""

    def __init__(self, folder: Path, camera: str) -> None:
        self._camera = camera_key(camera)
        self._cameras = json_store(folder / "camera.json", _Cameras)
        self._marks = json_store(folder / "tray.json", _Marks)
        self.mirrored = self._camera in self._cameras.load().mirrored
        # In the camera's own picture, so that the mark stays on the tray when a mirror image is turned back.
        self.tray_as_taken = self._marks.load().trays.get(self._camera, WHOLE)

    @property
    def tray(self) -> Edges:
        """In the picture that players see."""
        return reflected_edges(self.tray_as_taken) if self.mirrored else self.tray_as_taken

    def mark(self, tray: Edges) -> bool:
        """Raises `BadInput` for edges that cannot be a tray's."""
        _check(tray)
        self.tray_as_taken = reflected_edges(tray) if self.mirrored else tray
        return self._marks.change(lambda stored: _Marks(stored.trays | {self._camera: self.tray_as_taken}))

    def turn(self) -> bool:
        self.mirrored = not self.mirrored
        return self._cameras.change(self._among)

    def forget(self) -> None:
        if self.mirrored:
            self.turn()
        if self.tray != WHOLE:
            self.mark(WHOLE)

    def _among(self, stored: _Cameras) -> _Cameras:
        others = set(stored.mirrored) - {self._camera}
        return _Cameras(tuple(sorted(others | {self._camera} if self.mirrored else others)))


def _check(edges: Edges) -> None:
    left, top, right, bottom = edges
    if not all(0 <= edge <= 1 for edge in edges):
        raise BadInput("The tray must lie inside the picture.")
    if round(min(right - left, bottom - top), 3) < _LEAST:
        raise BadInput("That is too small for a tray. If the tray is so small in the picture, move the camera closer.")
