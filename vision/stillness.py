"""Notices, from small copies of the frames, what moves and when it stops."""

import math

import cv2
import numpy as np

from dicewise.models.views import Picture

ROWS = 72  # Of the small copy: the smallest die in the working range covers three.
REST_MS = 190
_FIDGET_MS = 800
_LEAST_CHANGE, _LEAST_CELLS = 13, 3


def thumbnail(frame: Picture) -> Picture:
    columns = max(1, round(ROWS * frame.shape[1] / frame.shape[0]))
    # Reading every pixel would cost ten times as much; sixteen for each cell tame the noise well enough.
    finer = cv2.resize(frame, (columns * 2, ROWS * 2), interpolation=cv2.INTER_LINEAR)
    return cv2.resize(finer, (columns, ROWS), interpolation=cv2.INTER_AREA)


def brightness(small: Picture) -> float:
    return float(sum(cv2.mean(small)[:3]) / 3)


def changed(small: Picture, earlier: Picture) -> Picture:
    """1 for each cell that differs by more than noise, or a change of light over the whole tray, explains."""
    # Medians, so that a hand or a die does not pass for a change of light.
    now, then = small[2::6, 2::6].reshape(-1, 3) + 4.0, earlier[2::6, 2::6].reshape(-1, 3) + 4.0
    middle = len(now) // 2
    gains = np.clip(np.partition(now / then, middle, axis=0)[middle], 0.2, 5)
    grain = np.partition(np.abs(now - then * gains).ravel(), middle * 2)[middle * 2]
    expected = cv2.transform(earlier, np.column_stack([np.diag(gains), 4 * gains - 4]))
    blue, green, red = cv2.split(cv2.absdiff(small, expected))
    least = min(_LEAST_CHANGE + 7 * grain, 45)
    return cv2.threshold(cv2.max(cv2.max(blue, green), red), least, 1, cv2.THRESH_BINARY)[1]


class Stillness:
    def __init__(self) -> None:
        self.moving = False  # In the latest frame.
        self.has_moved = False  # Ever.
        self._anchor: Picture | None = None  # The first frame of this rest, so that a slow slide adds up.
        self._light = 0.0
        self._still_since = self._answered_at = 0.0
        self._unrest_since: float | None = None
        self._changed_at: Picture = np.zeros(0)

    def see(self, small: Picture, at: float) -> None:
        light = brightness(small) + 4
        if self._anchor is None or self._anchor.shape != small.shape:
            self._changed_at = np.full(small.shape[:2], -math.inf)
            self.moving = True
        else:
            cells = changed(small, self._anchor)
            stirred = cv2.countNonZero(cells) >= _LEAST_CELLS
            if stirred:
                self._changed_at[cells > 0], self.has_moved = at, True
            # New light is no roll, but it is worth another reading.
            self.moving = stirred or not 0.7 < light / self._light < 1.4
        if self.moving:
            self._anchor, self._light, self._still_since = small, light, at
            if self._unrest_since is None:
                self._unrest_since = self._answered_at = at

    def came_to_rest(self, at: float) -> bool:
        """True once for each rest."""
        if self._unrest_since is None or at - self._still_since < REST_MS:
            return False
        self._unrest_since = None
        return True

    def fidget(self, at: float) -> Picture | None:
        """The restless cells, now and then, while something such as an elbow keeps moving at the frame's edge."""
        if self._unrest_since is None or at - self._answered_at < _FIDGET_MS:
            return None
        restless = cv2.dilate((self._changed_at > at - _FIDGET_MS / 2).astype(np.uint8), np.ones((5, 5), np.uint8))
        count, blobs = cv2.connectedComponents(restless)
        at_the_edge = set(np.concatenate([blobs[0], blobs[-1], blobs[:, 0], blobs[:, -1]]).tolist()) - {0}
        if len(at_the_edge) < count - 1 or restless.mean() > 0.2:
            return None
        self._answered_at = at
        return restless
