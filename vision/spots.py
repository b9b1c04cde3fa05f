"""Tells from a small copy of a frame what has become of the place where a die lay."""

import cv2
import numpy as np

from dicewise.models.views import Circle, Picture


class Spot:
    """A die's place and the ring of table around it, as they looked while the die lay there."""

    def __init__(self, small: Picture, die: Circle, others: list[Circle]) -> None:
        """The circles are in cells of `small`."""
        rows, columns = np.mgrid[: small.shape[0], : small.shape[1]]
        distance = np.hypot(columns - die.x, rows - die.y) / die.across
        ring = (distance > 0.8) & (distance < 1.4)
        for other in others:
            ring &= np.hypot(columns - other.x, rows - other.y) > other.across * 0.8
        self.small = small
        self._core = np.nonzero(distance <= max(0.3, distance.min()))
        self._body = np.nonzero(distance <= max(0.5, distance.min()))
        self._whole = np.nonzero(distance <= max(0.65, distance.min()))
        self._ring = np.nonzero(ring)
        self.colour = np.median(small[self._core], axis=0)

    def is_bare(self, small: Picture, changes: Picture) -> bool:
        """Whether the die has been lifted away. A hand over it, or a nudge, would disturb the ring too."""
        if len(self._ring[0]) < 6 or changes[self._core].mean() < 0.5 or changes[self._ring].mean() > 0.1:
            return False
        return self._stands_out(small) < 0.5 * self._stands_out(self.small)

    def _stands_out(self, small: Picture) -> float:
        """How unlike the table the place is. A white die on a white table still has its pips."""
        return float(np.abs(small[self._body] - np.median(small[self._ring], axis=0)).mean())

    def looks_alike(self, other: Picture) -> bool:
        """Whether another frame shows the same thing here, in whatever light."""
        ours, theirs = (picture[self._whole].astype(np.float32) for picture in (self.small, other))
        ours, theirs = ours - ours.mean(axis=0), theirs - theirs.mean(axis=0)
        return bool((ours * theirs).sum() > 0.9 * cv2.norm(ours) * cv2.norm(theirs))
