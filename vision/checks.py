"""Whether a camera is set up well enough to read dice: size, focus, light, and which way round."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

import cv2
import numpy as np

from dicewise.models import views
from dicewise.models.views import Picture
from dicewise.vision.changes import thumbnail
from dicewise.vision.reading import Reading

WORKING_PIXELS = {"d6": 35, "d10": 70, "d12": 70}
DARK, CLIPPED = 40, 250  # Levels, out of 255.
_SOFT, _WASHED_OUT = 0.26, 130


@dataclass(frozen=True)
class Check:
    name: str
    ok: bool
    advice: str


def brightest(small: Picture) -> int:
    """The level of the brightest few cells."""
    return int(np.partition(small.max(axis=2).ravel(), -5)[-5])


def is_dark(small: Picture) -> bool:
    """Judged by the brightest few cells, since a black tray may be well lit."""
    return brightest(small) < DARK


def check_picture(frame: Picture, readings: Sequence[Reading]) -> list[Check]:
    """A mirror is named only where there is one, since pips cannot show that there is none."""
    dice = [reading for reading in readings if reading.kind in WORKING_PIXELS]
    if not dice:
        wanted = "Put some dice in the tray. If there are some, move the camera closer."
        return [Check("size", False, wanted), Check("focus", False, wanted), _light(frame, dice)]
    checks = [_size(frame, dice), _focus(frame, dice), _light(frame, dice)]
    if is_mirrored(readings):
        checks.append(Check("mirror", False, "The picture is a mirror image. Turn off the camera's mirror setting."))
    return checks


def is_mirrored(readings: Sequence[Reading]) -> bool:
    """Half of the d12 are enough, since an 8 or an 11 looks the same in a mirror."""
    mirrored = sum(reading.mirrored for reading in readings)
    return mirrored > 0 and 2 * mirrored >= sum(reading.kind == "d12" for reading in readings)


def in_focus(frame: Picture, dice: Sequence[Reading]) -> bool:
    return median(_sharpness(frame, reading) for reading in dice) >= _SOFT


def highlight(frame: Picture, reading: Reading) -> float:
    """The level of the lightest paint on the top face, be that its body or its marks. A glint is too small to count."""
    return float(np.percentile(_face(frame, reading).max(axis=2), 97))


def burnt_out(frame: Picture, reading: Reading) -> bool:
    """Much of the top face is clipped, and its marks have suffered for it."""
    face = _face(frame, reading)
    faded = np.percentile(face.min(axis=2), 2) > _WASHED_OUT
    return bool((face.max(axis=2) > CLIPPED).mean() > 0.4 and (faded or not reading.sure))


def _face(frame: Picture, reading: Reading) -> Picture:
    return views.cut(frame, views.close(reading.die, reading.face))


def _size(frame: Picture, dice: Sequence[Reading]) -> Check:
    worst = min(dice, key=lambda reading: reading.die.across / WORKING_PIXELS[reading.kind])
    least = max(WORKING_PIXELS[worst.kind], min(frame.shape[:2]) // 25)
    found = f"A {worst.kind} is {worst.die.across:.0f} pixels across"
    if worst.die.across < least:
        return Check("size", False, f"{found} and needs {least}. Move the camera closer.")
    return Check("size", True, f"{found}, which is enough.")


def _sharpness(frame: Picture, reading: Reading) -> float:
    """The share of the steepest edges' slope that a little blur takes away. A soft picture has little to lose."""
    face = cv2.cvtColor(_face(frame, reading), cv2.COLOR_BGR2GRAY).astype(np.float32)
    sharp, soft = (
        np.percentile(cv2.magnitude(cv2.Sobel(picture, -1, 1, 0), cv2.Sobel(picture, -1, 0, 1)), 98)
        for picture in (face, cv2.GaussianBlur(face, (0, 0), 1.5))
    )
    return float(1 - soft / max(float(sharp), 1))


def _focus(frame: Picture, dice: Sequence[Reading]) -> Check:
    if not in_focus(frame, dice):
        return Check("focus", False, "The dice are blurred. Wipe the lens, then focus it or raise the camera.")
    return Check("focus", True, "The dice are sharp.")


def _light(frame: Picture, dice: Sequence[Reading]) -> Check:
    small = thumbnail(frame)
    if is_dark(small) or (dice and median(int(_face(frame, die).max()) for die in dice) < 1.5 * DARK):
        return Check("light", False, "It is too dark. Put a lamp beside the tray.")
    burnt = [die for die in dice if burnt_out(frame, die)]
    if _is_overexposed(frame, dice, burnt) if burnt else not dice and np.median(small) > CLIPPED:
        advice = (
            "The picture is overexposed, which burns out the dice. Line the tray with a lighter cloth, or dim the lamp."
        )
        return Check("light", False, advice)
    if burnt:
        return Check("light", False, "Glare hides a face. Move the lamp to one side, or soften it with paper.")
    return Check("light", True, "There is enough light.")


def _is_overexposed(frame: Picture, dice: Sequence[Reading], burnt: Sequence[Reading]) -> bool:
    """Glare whitens a top face or two. Too much exposure clips every die, and a burnt one out to its edges."""
    if len(dice) > 1:
        return sum(highlight(frame, die) >= CLIPPED for die in dice) > 0.7 * len(dice)
    x, y, across = burnt[0].die
    return bool((views.cut(frame, views.Window(x, y, 0.7 * across)).max(axis=2) >= CLIPPED).mean() > 0.6)
