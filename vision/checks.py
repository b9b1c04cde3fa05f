"""Whether a camera is set up well enough to read dice: size, focus and light."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

import cv2
import numpy as np

from dicewise.models import views
from dicewise.models.views import Picture
from dicewise.vision.reading import Reading
from dicewise.vision.stillness import thumbnail

WORKING_PIXELS = {"d6": 35, "d12": 70}
_DARK, _SOFT = 40, 0.26


@dataclass(frozen=True)
class Check:
    name: str
    ok: bool
    advice: str


def is_dark(small: Picture) -> bool:
    """Judged by the brightest few cells, since a black tray may be well lit."""
    return bool(np.partition(small.max(axis=2).ravel(), -5)[-5] < _DARK)


def check_picture(frame: Picture, readings: Sequence[Reading]) -> list[Check]:
    dice = [reading for reading in readings if reading.kind in WORKING_PIXELS]
    if not dice:
        wanted = "Put some dice in the tray. If there are some, move the camera closer."
        return [Check("size", False, wanted), Check("focus", False, wanted), _light(frame, dice)]
    return [_size(frame, dice), _focus(frame, dice), _light(frame, dice)]


def _size(frame: Picture, dice: Sequence[Reading]) -> Check:
    worst = min(dice, key=lambda reading: reading.die.across / WORKING_PIXELS[reading.kind])
    least = max(WORKING_PIXELS[worst.kind], min(frame.shape[:2]) // 25)
    found = f"A {worst.kind} is {worst.die.across:.0f} pixels across"
    if worst.die.across < least:
        return Check("size", False, f"{found} and needs {least}. Move the camera closer.")
    return Check("size", True, f"{found}, which is enough.")


def _sharpness(frame: Picture, reading: Reading) -> float:
    """The share of the steepest edges' slope that a little blur takes away. A soft picture has little to lose."""
    face = cv2.cvtColor(views.cut(frame, views.close(reading.die, reading.face)), cv2.COLOR_BGR2GRAY).astype(np.float32)
    sharp, soft = (
        np.percentile(cv2.magnitude(cv2.Sobel(picture, -1, 1, 0), cv2.Sobel(picture, -1, 0, 1)), 98)
        for picture in (face, cv2.GaussianBlur(face, (0, 0), 1.5))
    )
    return float(1 - soft / max(float(sharp), 1))


def _focus(frame: Picture, dice: Sequence[Reading]) -> Check:
    if median(_sharpness(frame, reading) for reading in dice) < _SOFT:
        return Check("focus", False, "The dice are blurred. Wipe the lens, then focus it or raise the camera.")
    return Check("focus", True, "The dice are sharp.")


def _light(frame: Picture, dice: Sequence[Reading]) -> Check:
    faces = [views.cut(frame, views.close(reading.die, reading.face)) for reading in dice]
    if is_dark(thumbnail(frame)) or (faces and median(int(face.max()) for face in faces) < 1.5 * _DARK):
        return Check("light", False, "It is too dark. Put a lamp beside the tray.")
    if any((face.min(axis=2) > 250).mean() > 0.5 and not die.sure for face, die in zip(faces, dice, strict=True)):
        return Check("light", False, "Glare hides a face. Move the lamp to one side, or soften it with paper.")
    return Check("light", True, "There is enough light.")
