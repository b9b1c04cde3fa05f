"""Remembers how one die looked, to find it again or to see that it has gone, with no network."""

from functools import cached_property

import cv2
import numpy as np

from dicewise.models.views import Circle, Picture
from dicewise.vision.changes import LOG, strongest

_DIE, _SIDE = 14, 50  # Pixels across the die, and across the table around it that is searched.
ALIKE, UNMOVED = 0.65, 0.11  # A likeness, and a distance in widths.
_BLACK = 12
_MARGIN = (_SIDE - _DIE) // 2
_WIDTHS = np.hypot(*(np.mgrid[:_SIDE, :_SIDE] - (_SIDE - 1) / 2)) / _DIE
_BODY, _RING = _WIDTHS < 0.42, (_WIDTHS > 0.5) & (_WIDTHS < 1.2)
_OFFSETS = _WIDTHS[_DIE // 2 - 1 : -_DIE // 2, _DIE // 2 - 1 : -_DIE // 2].astype(np.float32)


def carried(die: Circle, sway: Picture) -> Circle:
    """Where a die that lies still appears once the tray has moved in the picture."""
    x, y, _ = (sway @ (die.x, die.y, 1)).tolist()
    return Circle(x, y, die.across)


def surroundings(frame: Picture, die: Circle) -> Picture:
    step = die.across / _DIE / 2
    corner = (_SIDE - 0.5) * step
    matrix = np.array([[step, 0, die.x - corner], [0, step, die.y - corner]])
    flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
    finer = cv2.warpAffine(frame, matrix, (2 * _SIDE, 2 * _SIDE), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return cv2.GaussianBlur(cv2.resize(finer, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA), (3, 3), 0.7)


def _pattern(view: Picture) -> Picture:
    """Outline and marks, without shadows or bands of light."""
    grey = cv2.LUT(cv2.cvtColor(view, cv2.COLOR_BGR2GRAY), LOG)
    return cv2.addWeighted(grey, 1.5, cv2.blur(grey, (5, 5)), -1.5, 128)


def _table_and_marks(view: Picture) -> tuple[list[int], float, float]:
    """The table's colour, and how unlike it the die's place and the ring round that are, in whatever light."""
    samples = view[::4, ::4].reshape(-1, 3)
    table = np.sort(samples, axis=0)[len(samples) // 2].tolist()
    marks, light = strongest(cv2.absdiff(view, np.array([*table, 0.0]))), sum(table) + 3 * _BLACK
    return table, marks[_BODY].sum() / light, marks[_RING].sum() / light


class Spot:
    def __init__(self, frame: Picture, die: Circle) -> None:
        self._view = surroundings(frame, die)
        self._die = np.ascontiguousarray(_pattern(self._view)[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN])

    def find(self, view: Picture, place: Circle) -> tuple[float, Circle]:
        """How like the die the likest thing in the `surroundings` of `place` is, up to 1, and where it is."""
        likeness = cv2.matchTemplate(_pattern(view), self._die, cv2.TM_CCOEFF_NORMED)
        # Of two like dice, the nearer.
        column, row = cv2.minMaxLoc(likeness - 0.05 * _OFFSETS)[3]
        pixel = place.across / _DIE
        found = Circle(place.x + (column - _MARGIN) * pixel, place.y + (row - _MARGIN) * pixel, place.across)
        return float(likeness[row, column]), found

    def lies_at(self, place: Circle, frame: Picture) -> bool:
        likeness, found = self.find(surroundings(frame, place), place)
        return likeness > ALIKE and found.widths_from(place) < UNMOVED

    def is_bare(self, view: Picture) -> bool:
        """Whether these `surroundings` show plain table. A hand has another colour, and a nudged die is in the ring."""
        (table, body, ring), (table_now, body_now, ring_now) = self._as_it_lay, _table_and_marks(view)
        gains = [(now + _BLACK) / (then + _BLACK) for now, then in zip(table_now, table, strict=True)]
        is_the_table = max(gains) < 1.15 * min(gains) and 0.5 < gains[1] < 1.6
        return bool(is_the_table and body_now < 0.45 * body and ring_now < ring + 0.35 * body)

    @cached_property
    def _as_it_lay(self) -> tuple[list[int], float, float]:
        return _table_and_marks(self._view)
