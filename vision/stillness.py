"""Notices, in every frame and with no network, what moves on the tray: a tumbling die, a hand, or the camera itself."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from dicewise.models.views import Circle, Picture
from dicewise.vision import changes
from dicewise.vision.changes import CELLS, Glimpse
from dicewise.vision.hands import Hand

_NEVER = -1e9
_NOISE = 7  # A frame with no cell further than this from the last needs no closer look.
_LEAST_CELLS = 2
_UPHEAVAL = 500  # With more cells moving than this, no one die can be made out.
_SPECK, _FINGERTIP = 16, 0.03 * CELLS**2  # Areas, in cells.
_ASTIR = 0.04  # The share of a tumbling die and its shadow that changes from frame to frame, at least.
# A place that has been restless for this long holds a display, a clock or an elbow, and no die.
_FIDGET_MS, _FIDGET_AT_THE_EDGE_MS, _PAUSE_MS = 900, 400, 450
_STEADY_MS = 250
_NEW_VIEW = CELLS / 8


class Stillness:
    def __init__(self, frame: Picture, at: float) -> None:
        self.small = changes.thumbnail(frame)
        self.is_stirred = True  # Whether anything may have changed since `settle`.
        self.sway: Picture | None = None  # How the tray moved in the latest frame: a 3x3 matrix, in its pixels.
        self.moved_at = self.swayed_at = _NEVER
        self.tumbled_at = self.rolled_at = _NEVER  # When something like a die last moved, and did so twice running.
        self.stirred_at, self._steady_at = at, _NEVER
        self.has_islands = False  # Whether anything the size of a die has come or gone, apart from a hand.
        self._scale = len(self.small) / len(frame)
        self.at = self._settled_at = at
        self._now = self._last = self._bare = Glimpse.of(self.small)
        self._drift = np.eye(3)  # From the bare tray to the latest frame, in cells.
        self._light = changes.brightness(self.small)
        self._changed_at, self._restless_at, self._restless_since = np.full((3, *self.small.shape[:2]), _NEVER)

    def see(self, frame: Picture, at: float) -> None:
        was_tumbling = self.tumbled_at == self.at
        self.small, self.sway, self.at = changes.thumbnail(frame), None, at
        now = self._now = Glimpse.of(self.small)
        if cv2.norm(now.levels, self._last.levels, cv2.NORM_INF) <= _NOISE:
            return
        cells = self._moved_on_the_tray(now)
        if cv2.countNonZero(cells) >= _LEAST_CELLS:
            self._note(cells, at)
        if was_tumbling and self.tumbled_at == at:
            self.rolled_at = at
        # New light, or a new view, is no roll but is worth another reading.
        light = (changes.brightness(self.small) + 4) / (self._light + 4)
        self.is_stirred |= not 0.7 < light < 1.4 or math.hypot(*self._drift[:2, 2]) > _NEW_VIEW
        # Otherwise the older frame is kept, so that a slow slide adds up.
        if self.moved_at == at or self.sway is not None:
            self._last = now

    def settle(self) -> None:
        """Take the latest frame as the tray at rest."""
        self.is_stirred, self._settled_at = False, self.at
        self._bare, self._drift, self._light = self._now, np.eye(3), changes.brightness(self.small)

    def moved_near(self, die: Circle, since: float, reach: float = 0.5) -> bool:
        """Whether anything has moved within `reach` widths of a die's centre since that time."""
        return bool((self._changed_at[self._cells(die, reach)] >= since).any())

    def was_stirred(self, die: Circle) -> bool:
        return self.moved_near(die, self._settled_at, 1)

    def is_fidget(self, place: Circle) -> bool:
        """Whether this place was restless already when the dice last lay still, as a clock or a display is."""
        return bool(self._restless_since[self._cells(place, 0.2)].max(initial=_NEVER) <= self._settled_at)

    def hand_at(self, dice: Sequence[Circle]) -> Hand:
        return Hand(self.small, self._covered(), [die.scaled(self._scale) for die in dice])

    def _cells(self, die: Circle, reach: float) -> tuple[slice, slice]:
        x, y, across = die.scaled(self._scale)
        top, left = (max(0, round(middle - across * reach)) for middle in (y, x))
        bottom, right = (max(0, round(middle + across * reach)) + 1 for middle in (y, x))
        return slice(top, bottom), slice(left, right)

    def _moved_on_the_tray(self, now: Glimpse) -> Picture:
        cells = changes.moved(now, self._last)
        count = cv2.countNonZero(cells)
        # A camera that was steady a moment ago is not asked again at every frame.
        is_steady = self.at - self._steady_at < _STEADY_MS < self.at - self.swayed_at
        if count < _LEAST_CELLS or is_steady:
            return cells
        matrix = changes.sway(now, self._last)
        if matrix is changes.STEADY:
            self._steady_at = self.at
        if matrix is None or matrix is changes.STEADY:
            return cells
        steadied = changes.moved(now, self._last.warped(matrix, now))
        # If steadying moves what lay still, it has followed a hand.
        if cv2.countNonZero(steadied) > count or (steadied > cv2.dilate(cells, np.ones((3, 3), np.uint8))).sum() > 8:
            self._steady_at = self.at
            return cells
        to_cells = np.diag([self._scale, self._scale, 1])
        self.sway, self.swayed_at = np.linalg.inv(to_cells) @ matrix @ to_cells, self.at
        self._drift = matrix @ self._drift
        return steadied

    def _covered(self) -> Picture:
        has_drifted = self.swayed_at > self._settled_at
        return changes.covered(self._now, self._bare.warped(self._drift, self._now) if has_drifted else self._bare)

    def _note(self, cells: Picture, at: float) -> None:
        if not self.is_stirred:
            self.is_stirred, self.stirred_at = True, at
        self.moved_at = at
        near = cv2.dilate(cells, np.ones((5, 5), np.uint8)) > 0
        self._restless_since[near & (self._restless_at < at - _PAUSE_MS)] = at
        self._restless_at[near] = self._changed_at[cells.view(bool)] = at
        if cv2.countNonZero(cells) > _UPHEAVAL:
            self._restless_at[near], self.has_islands = _NEVER, True
        else:
            self._look_for_dice(cells, near, at)

    def _look_for_dice(self, cells: Picture, near: Picture, at: float) -> None:
        """A hand or its shadow reaches in from the edge. A tumbling die is an island."""
        moving = cells.view(bool)
        things = cv2.dilate(cv2.max(cells, self._covered()), np.ones((3, 3), np.uint8))
        _, labels, boxes, _ = cv2.connectedComponentsWithStats(things)
        lefts, tops, widths, heights, areas = boxes.T
        at_the_edge = lefts * tops * (cells.shape[1] - lefts - widths) * (cells.shape[0] - tops - heights) == 0
        is_compact = areas > 0.3 * np.maximum(widths, heights) ** 2
        is_like_a_die = (areas > _SPECK) & is_compact & (~at_the_edge | (areas < _FINGERTIP))
        self.has_islands = bool(is_like_a_die[1:].any())
        # Where a hand has just been, a die that arrives is no fidget.
        self._restless_at[near & (at_the_edge & (areas > _FINGERTIP))[labels] & (labels > 0)] = _NEVER
        owners, began = labels[moving], self._restless_since[moving]
        counts = np.bincount(owners, minlength=len(areas))
        for label in np.flatnonzero(is_like_a_die & (counts >= np.maximum(_LEAST_CELLS, areas * _ASTIR))):
            since = began[owners == label].mean()
            if since > max(self._settled_at, at - (_FIDGET_AT_THE_EDGE_MS if at_the_edge[label] else _FIDGET_MS)):
                self.tumbled_at = at
