"""Which cameras give a mirror image, kept as camera.json in the data folder."""

import json
import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import cv2

from dicewise.device.camera.sources import camera_key
from dicewise.device.files import write_whole
from dicewise.models.views import Picture
from dicewise.vision.reading import Reading

log = logging.getLogger(__name__)
FILE, FORMAT = "camera.json", 1


class Mirror:
    """Turns one camera's pictures the right way round, if they need it."""

    def __init__(self, folder: Path, camera: str) -> None:
        self._path = folder / FILE
        self._camera = camera_key(camera)
        self.on = self._camera in (self._stored() or ())

    def mended(self, frame: Picture) -> Picture:
        return cv2.flip(frame, 1) if self.on else frame

    def as_taken(self, dice: Sequence[Reading], frame: Picture) -> Sequence[Reading]:
        """Where the dice of a mended frame lie in the camera's own."""
        return [_reflected(die, frame.shape[1]) for die in dice] if self.on else dice

    def turn(self) -> bool:
        """From now on, the other way round. Says whether that was saved."""
        self.on = not self.on
        if (others := self._stored()) is None:
            return False
        cameras = others | {self._camera} if self.on else others - {self._camera}
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(self._path, json.dumps({"format": FORMAT, "mirrored": sorted(cameras)}).encode())
        except OSError as error:
            log.warning("%s could not be saved: %s", self._path, error.strerror)
            return False
        return True

    def _stored(self) -> set[str] | None:
        """None for a newer release's file, which is left alone. A damaged one is as good as empty."""
        try:
            stored = json.loads(self._path.read_bytes())
            return None if stored["format"] > FORMAT else set(map(str, stored["mirrored"]))
        except (OSError, ValueError, KeyError, TypeError):
            return set()


def _reflected(reading: Reading, width: int) -> Reading:
    left, top, right, bottom = reading.box
    die, face = (circle._replace(x=width - 1 - circle.x) for circle in (reading.die, reading.face))
    return replace(reading, box=(width - right, top, width - left, bottom), die=die, face=face)
