"""Remembers how one die looked, to find it again with no network."""

from collections.abc import Sequence
from statistics import median

import cv2
import numpy as np

from dicewise.models.views import Circle, Picture
from dicewise.vision import limits
from dicewise.vision.changes import LOG

_DIE, _SIDE = 14, 50  # Pixels across the die, and across the table around it that is searched.
_MARGIN = (_SIDE - _DIE) // 2
# Of two like dice, the nearer is taken.
_FURTHER = (0.05 / _DIE * np.hypot(*(np.mgrid[: 2 * _MARGIN + 1, : 2 * _MARGIN + 1] - _MARGIN))).astype(np.float32)


def carried(die: Circle, sway: Picture) -> Circle:
    """Where a die that lies still appears once the tray has moved in the picture."""
    x, y, _ = (sway @ (die.x, die.y, 1)).tolist()
    return Circle(x, y, die.across)


def _pattern(frame: Picture, die: Circle) -> Picture:
    """The outlines and marks at a die and round it, without shadows or bands of light."""
    step = die.across / _DIE / 2
    corner = (_SIDE - 0.5) * step
    matrix = np.array([[step, 0, die.x - corner], [0, step, die.y - corner]])
    flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
    finer = cv2.warpAffine(frame, matrix, (2 * _SIDE, 2 * _SIDE), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    grey = cv2.resize(cv2.cvtColor(finer, cv2.COLOR_BGR2GRAY), (_SIDE, _SIDE), interpolation=cv2.INTER_AREA)
    grey = cv2.LUT(cv2.GaussianBlur(grey, (3, 3), 0.7), LOG)
    return cv2.addWeighted(grey, 1.5, cv2.blur(grey, (5, 5)), -1.5, 128)


class Spot:
    def __init__(self, frame: Picture, die: Circle) -> None:
        self._die = _pattern(frame, die)[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN].copy()

    def find(self, frame: Picture, near: Circle, alike: float = limits.ALIKE) -> Circle | None:
        """Where the die is, if it can be seen within a width or so of that place and has not turned."""
        likeness = cv2.matchTemplate(_pattern(frame, near), self._die, cv2.TM_CCOEFF_NORMED)
        column, row = cv2.minMaxLoc(likeness - _FURTHER)[3]
        right, down = ((at - _MARGIN) * near.across / _DIE for at in (column, row))
        return Circle(near.x + right, near.y + down, near.across) if likeness[row, column] > alike else None

    def lies_at(self, frame: Picture, place: Circle) -> bool:
        return (found := self.find(frame, place)) is not None and found.widths_from(place) < limits.JOSTLED


def lying_still(dice: Sequence[Circle], frame: Picture, earlier: Picture, back: Picture) -> list[Circle]:
    """Those that looked the same in the `earlier` frame and lay where they do, on the tray or among the other dice."""
    shifts, still = {}, []
    for die in dice:
        place = carried(die, back)
        found = Spot(frame, die).find(earlier, place, limits.UNTURNED)
        if found and found.widths_from(place) < 2 * limits.JOSTLED:
            shifts[die] = complex(found.x - place.x, found.y - place.y)
    for die, shift in shifts.items():
        among = [abs(shift - shifts[other]) for other in shifts if die.widths_from(other) > limits.BODY]
        if min(abs(shift), median(among or [die.across])) < limits.UNMOVED * die.across:
            still.append(die)
    return still
