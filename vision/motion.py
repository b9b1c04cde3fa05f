"""Notices in every frame, with no network, first how the camera moved and then what moves on the tray."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from dicewise.models.views import Circle, Picture
from dicewise.vision import changes, limits
from dicewise.vision.changes import AROUND, Glimpse
from dicewise.vision.spots import Spot, carried, lying_still

NEVER = -1e9


class Shot(NamedTuple):
    at: float
    frame: Picture
    glimpse: Glimpse
    pose: Picture  # A 3x3 matrix from the cells of the first frame to those of this one.


class Motion:
    def __init__(self, frame: Picture, at: float) -> None:
        small = changes.thumbnail(frame)
        self.now = self.earlier = Shot(at, frame, Glimpse(small, len(small) / len(frame)), np.eye(3))
        self._shots, self._last, self.settled_at = deque([self.now]), self.now.glimpse, at
        self.moved_at = self.sorted_at = self.reached_at = self.lost_at = self._steady_at = self._swayed_at = NEVER
        self.tumbled_at = self.thrown_at = NEVER  # When an island last turned, and did so on a tray that was not lost.
        self.islands: list[Circle] = []  # What may be dice that have moved since the `earlier` shot.
        self._is_tray = np.ones(small.shape[:2], bool)  # False where something has reached in.
        # For each cell: when it last changed, and when its latest restless spell began and ended.
        self.changed_at, self._spell_start, self._spell_end = np.full((3, *small.shape[:2]), NEVER)

    def see(self, frame: Picture, at: float) -> None:
        """Afterwards `earlier` is the latest shot that is old enough to tell whether a die lies still."""
        small, (*_, now, pose) = changes.thumbnail(frame), self.now
        if cv2.norm(small, now.small, cv2.NORM_INF) > limits.GRAIN:
            new = Glimpse(small, now.scale)
            if cv2.norm(new.levels, now.levels, cv2.NORM_INF) > limits.NOISE:
                now, pose = new, self._compare(new, pose, at)
        self._shots.append(Shot(at, frame, now, pose))
        while self._shots[1].at <= at - limits.STILL_MS:
            self._shots.popleft()
        self.earlier, self.now, self.islands = self._shots[0], self._shots[-1], []

    def find_islands(self, things: Picture) -> None:
        """Of the `things` on the tray, a hand or its shadow reaches in from the edge. A tumbling die is an island."""
        (at, frame, *_), fresh, recent = self.now, self.changed_at > self.sorted_at, self.changed_at > self.earlier.at
        labels, areas, at_the_edge = changes.blobs(cv2.dilate(things | fresh, AROUND))
        is_hand = at_the_edge & (areas > limits.HAND)
        self._is_tray, self.sorted_at = ~is_hand[labels], at
        self.reached_at = at if (fresh > self._is_tray).any() else self.reached_at
        near = cv2.dilate((fresh & self._is_tray).view(np.uint8), AROUND, iterations=2) > 0
        self._spell_start[near & (self._spell_end < at - limits.GLANCE_MS)] = at
        self._spell_end[near] = at
        solid, astir = (np.bincount(labels[cells], minlength=len(areas)) for cells in (things > 0, recent))
        for label in np.flatnonzero(~is_hand & (solid > limits.SPECK) & (astir > limits.ASTIR * areas)):
            y, x = np.mean(np.divmod(np.flatnonzero(labels == label), labels.shape[1]), axis=1).tolist()
            island = Circle(x, y, solid[label] ** 0.5).scaled(1 / self.now.glimpse.scale)
            if not self.is_fidget(island, limits.GLANCE_MS if at_the_edge[label] else limits.PATIENCE_MS):
                self.islands.append(island)
        back = np.linalg.inv(self.since(self.earlier))
        if not all(Spot(frame, isle).lies_at(self.earlier.frame, carried(isle, back)) for isle in self.islands):
            self.tumbled_at, self.thrown_at = at, at if self.lost_at <= self.earlier.at else self.thrown_at

    def settle(self, dice: Sequence[Circle]) -> None:
        self.settled_at = self.now.at
        self._spell_end[self.now.glimpse.discs(dice, limits.RING[1]) > 0] = NEVER

    def since(self, shot: Shot) -> Picture:
        """How the tray has moved in the picture since that shot, as a 3x3 matrix in pixels."""
        to_cells = np.diag([shot.glimpse.scale, shot.glimpse.scale, 1])
        return np.asarray(np.linalg.inv(to_cells) @ self.now.pose @ np.linalg.inv(shot.pose) @ to_cells)

    def moved_near(self, die: Circle, since: float, reach: float = limits.BODY) -> bool:
        return bool((self.changed_at[self.now.glimpse.square(die, reach)] > since).any())

    def moving(self, dice: Sequence[Circle]) -> list[Circle]:
        """A shadow that crosses a die changes its cells, but not its pattern."""
        stirred, still = [die for die in dice if self.moved_near(die, self.earlier.at, limits.JOSTLED)], dice
        for shot in (self.earlier, self._shots[-2])[: len(self._shots) - 1] if stirred else ():
            still = lying_still(still, self.now.frame, shot.frame, np.linalg.inv(self.since(shot)))
        return [die for die in stirred if die not in still]

    def sees_marks(self, dice: Sequence[Circle]) -> bool:
        """The grain of a noisy camera is new in every frame, but that of a table stays."""
        now, earlier = (Glimpse(changes.thumbnail(s.frame), s.glimpse.scale) for s in (self.now, self.earlier))
        earlier = earlier.warped(self.now.pose @ np.linalg.inv(self.earlier.pose), now)
        return changes.kinship(now, earlier, 0, 1 - now.discs(dice, limits.REACH)) > limits.SAME_MARKS

    def is_fidget(self, place: Circle, patience: float) -> bool:
        """Whether this place has been restless for so long, or since before the last rest, as a display is."""
        cells, at = self.now.glimpse.square(place, limits.BODY), self.now.at
        began = self._spell_start[cells][self._spell_end[cells] > at - limits.GLANCE_MS]
        return bool(began.size and changes.median(began)[0] <= max(self.settled_at, at - patience))

    def _tray_cells(self) -> Picture:
        """1 where the camera's move can be measured. A hand may have gone further since it was last sorted out."""
        if self._is_tray.all():
            return self._is_tray.view(np.uint8)
        untouched = cv2.erode((self.changed_at <= self.sorted_at).view(np.uint8), AROUND, iterations=2)
        return np.asarray(untouched & self._is_tray)

    def _compare(self, now: Glimpse, pose: Picture, at: float) -> Picture:
        """Note the cells that have moved on the tray, and return the camera's pose."""
        last, cells = self._last, changes.moved(now, self._last)
        if (count := cv2.countNonZero(cells)) < 2:
            return pose  # The older frame is kept, so that a slow slide adds up.
        # A camera that was steady a moment ago is not asked again at every frame.
        if not at - self._steady_at < limits.DOUBT_MS < at - max(self._swayed_at, self.lost_at):
            self._steady_at = at
            if (sway := changes.sway(now, last, self._tray_cells())) is not None:
                steadied = changes.moved(now, warped := last.warped(sway, now))
                # If steadying moves what lay still, it has followed a hand.
                if steadied.sum() <= count and (steadied > cv2.dilate(cells, AROUND)).sum() < limits.SPECK / 2:
                    last, cells, pose, self._swayed_at = warped, steadied, sway @ pose, at
            self.lost_at = at if changes.kinship(now, last) < limits.SAME_VIEW else self.lost_at
        self._last = now
        if cv2.countNonZero(cells) > 1:
            self.moved_at = self.changed_at[cells > 0] = at
        return pose
