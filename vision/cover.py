"""What covers the tray: a hand, a sleeve or a cup. It is unlike the bare tray, whatever its colour."""

from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from dicewise.models.views import Circle, Picture
from dicewise.vision import limits
from dicewise.vision.changes import AROUND, Glimpse, blobs, difference, kinship, median, strongest, thumbnail
from dicewise.vision.checks import is_dark
from dicewise.vision.motion import Motion

_RING = np.outer(limits.RING, np.exp(2j * np.pi * np.arange(24) / 24))


class Things:
    """All that is on the tray `now` and is not on the `bare` tray."""

    def __init__(self, now: Glimpse, bare: Glimpse) -> None:
        self.now, self.bare, self._steps = now, bare, difference(now, bare)
        drift = median((now.tints[::6, ::6] - bare.tints[::6, ::6]).reshape(-1, 3))[0]
        tints = cv2.subtract(now.tints, np.array([*drift.clip(-limits.BALANCE, limits.BALANCE), 0], float))
        least, most, edges = bare.leeway
        self._tinted = strongest(cv2.max(tints - most, least - tints))
        is_deep = strongest(cv2.subtract(cv2.convertScaleAbs(self._steps), bare.edges)) > limits.SHADE
        self._solid = ((self._tinted > limits.TINT) | is_deep).view(np.uint8)
        self._near = cv2.convertScaleAbs(cv2.morphologyEx(self._steps, cv2.MORPH_GRADIENT, AROUND))
        new = strongest(cv2.subtract(cv2.min(self._near, now.edges), edges))
        self.cells: Picture = self._solid | (new > limits.NOISE + median(bare.edges[::5, ::5].ravel())[0] // 2)

    def covered(self, dice: Sequence[Circle], earlier: Glimpse | None = None) -> Picture:
        """1 for each cell under a cover. Outlines that have moved since an `earlier` glimpse do not count."""
        places = self.now.discs(dice, limits.RING[0])
        if (self.cells > places).sum() < limits.ARM:
            return 0 * places
        # A thing of the tray's own hue looks like a shadow, but for its long, sharp outline.
        wide = strongest(cv2.morphologyEx(self._steps, cv2.MORPH_GRADIENT, AROUND, iterations=3))
        outlines = self.cells & (strongest(self._near) > limits.SHARP * wide) > cv2.dilate(self._solid | places, AROUND)
        if earlier:
            outlines &= strongest(earlier.edges) > limits.NOISE
        joined = cv2.dilate(outlines.view(np.uint8), AROUND, iterations=2)
        arm = max([limits.ARM, *((1 + limits.SHADOW) * die.across * self.now.scale for die in dice)])
        lines, hull = cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], 0 * places
        if long := [line for line in lines if 2 * cv2.minEnclosingCircle(line)[1] > arm]:
            cv2.fillConvexPoly(hull, cv2.convexHull(np.vstack(long)), (1,))
        hull *= hull.sum() > hull[1:-1, 1:-1].sum()  # It must reach in from the edge.
        hull |= hull.any() & (self._tinted > limits.TINT / 2)  # Its other side may have no outline at all.

        labels, areas, at_the_edge = blobs(cells := self._solid | hull | places)
        areas = areas - (1 + limits.SHADOW) * np.bincount(labels[places > 0], minlength=len(areas))
        # The place where something lay is unlike the bare tray too, and so is a coloured shadow. Neither has a rim.
        rim = cells > cv2.erode(cells, AROUND) | places
        is_edge = hull | (cv2.dilate(strongest(self.now.edges), AROUND) > 2 * limits.NOISE)
        is_outlined = np.bincount(labels[rim], is_edge[rim] - limits.OUTLINED, len(areas)) > 0
        return np.asarray((is_outlined & (areas > np.where(at_the_edge, 1, 3) * limits.HAND))[labels] & ~places)

    def holds(self, covered: Picture, die: Circle, free: float = limits.FREE) -> bool:
        """A die is on a palm or between fingers unless more than half of the ring round it is free."""
        x, y, across = die.scaled(self.now.scale)
        ring = (complex(x, y) + _RING * (across + 2)).astype(np.complex64)
        # What is beyond the picture's edge may be a finger too.
        touches = cv2.remap(covered, ring.real, ring.imag, cv2.INTER_NEAREST, borderValue=(2,))
        turns = np.flatnonzero(touches.any(axis=0)) / ring.shape[1]
        return bool((touches == 1).any() and np.diff(turns, append=turns[0] + 1).max() < free)

    def is_bare(self, die: Circle) -> bool:
        """Whether the place where a die lay shows the bare tray, in much the same light."""
        place, is_dim = self.now.square(die, limits.JOSTLED, 1), self.bare.light - self.now.light > limits.SHADE / 2
        is_clear = self.cells[place].sum() < limits.BARE * self.cells[place].size
        return bool(is_clear and not is_dim and not self.covered([])[place].any())

    def is_new(self, die: Circle) -> bool:
        """False for what the bare tray shows too: it lay there all along, or came into view as the camera turned."""
        patch, around = self.now.texture[self.now.square(die, limits.BODY)], self.now.square(die, limits.BODY, 2)
        unlikeness = cv2.matchTemplate(self.bare.texture[around], patch, cv2.TM_SQDIFF).min() if patch.size else 0
        return bool(unlikeness > np.square(patch - 128.0).sum() / 2)


class BareTray:
    """Remembers how the tray looks with nothing on it, as the camera moves and things come to stay."""

    def __init__(self, motion: Motion, dice: Sequence[Circle]) -> None:
        self._motion, (self._tidied_at, _, self._bare, self._pose) = motion, motion.now
        self._things: Things | None = None
        self._is_marked = False  # Whether the table has marks to know it by.
        self._covered_since = np.full(motion.changed_at.shape, np.inf)
        self._learn(dice, 0 * self.things.cells)

    @property
    def things(self) -> Things:
        *_, now, pose = self._motion.now
        if self._things is None or self._things.now is not now:
            bare = self._bare if pose is self._pose else self._bare.warped(pose @ np.linalg.inv(self._pose), now)
            self._things = Things(now, bare)
        return self._things

    def keep_up(self) -> bool:
        """What a lamp shows, or a camera turns to, was not thrown. Says whether there is new light or a new view."""
        *_, now, pose = self._motion.now
        gain, has_turned = now.light - self._bare.light, np.abs(pose - self._pose).max() > limits.SWAY
        if (is_lit := self._is_dark and gain > limits.OTHER_LIGHT) or has_turned:
            labels, areas, _ = blobs(self.things.cells)
            self._learn([], cv2.dilate((areas > limits.SPECK)[labels].view(np.uint8), AROUND) * (not is_lit))
        return bool(has_turned or abs(gain) > limits.OTHER_LIGHT)

    def is_out_of_view(self) -> bool:
        """Whether the camera has gone where it could not be followed, and no die was seen to tumble."""
        is_lost = self._is_marked and self._motion.thrown_at <= self._motion.settled_at < self._motion.lost_at
        return is_lost and kinship(self.things.now, self.things.bare) < limits.SAME_VIEW

    def is_elsewhere(self, frame: Picture, at: float) -> bool:
        """Whether a camera that was silent, as a sleeping phone is, now shows another table."""
        last = self._motion.now
        if at - last.at < limits.PATIENCE_MS:
            return False
        return bool(Things(Glimpse(thumbnail(frame), last.glimpse.scale), self._bare).cells.mean() > limits.ELSEWHERE)

    def settle(self, dice: Sequence[Circle], hidden: Sequence[Circle], *, afresh: bool) -> None:
        """Learn from the tray at rest. If `afresh`, nothing is kept of the tray as it was."""
        if self._motion.lost_at <= self._motion.earlier.at:
            self._is_marked = self._motion.sees_marks(dice)
        under_dice = self.things.now.discs([*filter(self.things.is_new, dice), *hidden], limits.RING[1])
        self._learn(dice, (under_dice | cv2.dilate(self.things.covered(dice), AROUND, iterations=2)) * (not afresh))

    def tidy(self, at: float, dice: Mapping[Circle, float], hidden: Sequence[Circle]) -> None:
        """Take in what has come to stay. Each of the `dice` has the time since which it lies there."""
        motion, is_due = self._motion, at - self._tidied_at >= limits.GLANCE_MS
        if not is_due or (motion.moved_at < self._tidied_at and np.isinf(self._covered_since.min())):
            return
        self._tidied_at, things = at, self.things
        labels, areas, _ = blobs(things.covered(list(dice)))
        self._covered_since = np.where(labels, np.minimum(self._covered_since, motion.now.at), np.inf)
        for cover in ((labels == label).view(np.uint8) for label in np.flatnonzero(areas)):
            came = np.quantile(self._covered_since[cover > 0], 0.9)
            cv2.fillConvexPoly(cover, cv2.convexHull(cv2.findNonZero(cover)), (1,))
            rim = cover > cv2.erode(cover, AROUND, iterations=2, borderValue=(0,))
            still = max(came - limits.GLANCE_MS, np.quantile(motion.changed_at[rim], 0.9))
            brought = [die for die in dice if dice[die] < still + limits.DOUBT_MS and things.holds(cover, die)]
            if at - came > limits.LONG_STAY_MS or (at - still > limits.STAY_MS and not brought):
                keep = (1 - cv2.dilate(cover, AROUND, iterations=2)) | things.now.discs(hidden, limits.RING[1])
                self._learn([die for die in dice if die not in brought], keep)

    def _learn(self, dice: Sequence[Circle], keep: Picture) -> None:
        """It looks like the latest frame with these `dice` painted over. The cells to `keep` only take on the light."""
        now, old, small = self.things.now, self.things.bare.small, self.things.now.small.copy()
        for die in dice:
            if (around := small[now.square(die, limits.REACH)]).size:
                small[now.discs([die], limits.RING[1]) > 0] = median(around.reshape(-1, 3))
        gain = median(((small[::6, ::6] + 1.0) / (old[::6, ::6] + 1.0)).mean(axis=2).ravel())[0]
        self._bare = Glimpse(np.where(keep[..., None], cv2.convertScaleAbs(old, alpha=gain), small), now.scale)
        self._pose, self._things, self._is_dark = self._motion.now.pose, None, is_dark(now.small)
