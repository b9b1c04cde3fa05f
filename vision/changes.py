"""Compares small copies of two frames, allowing for the light and for a camera that sways."""

from functools import cached_property

import cv2
import numpy as np

from dicewise.models.views import Picture

CELLS = 72  # Along the short side of a small copy: the smallest die in the working range covers three.
# In these units a shadow or a lamp adds the same to pale and dark things, and a step is about 1%.
LOG = np.rint(127 * np.log1p(np.arange(256) / 40)).astype(np.uint8)
_MOST_CELLS = 128
_PALER = 0.6 * np.eye(3) + 0.4 / 3  # The channel that a strong colour lacks holds little but noise.
_AROUND = np.ones((3, 3), np.uint8)
_SLIP = 0.3  # Of a cell. Edges may be this far out of line and count as unchanged.
_STAYED = 0.06  # In cells.
STEADY = np.eye(3)
_SMALL_SWAY = 3.0
_ROUGHLY = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.03)


def thumbnail(frame: Picture) -> Picture:
    height, width = frame.shape[:2]
    scale = CELLS / max(min(height, width), max(height, width) * CELLS / _MOST_CELLS)
    columns, rows = max(1, round(width * scale)), max(1, round(height * scale))
    # Reading every pixel would cost ten times as much; sixteen for each cell tame the noise well enough.
    finer = cv2.resize(frame, (columns * 2, rows * 2), interpolation=cv2.INTER_LINEAR)
    return cv2.resize(finer, (columns, rows), interpolation=cv2.INTER_AREA)


def brightness(small: Picture) -> float:
    return float(sum(cv2.mean(small)[:3]) / 3)


class Glimpse:
    """A small copy of a frame, ready to be compared."""

    def __init__(self, levels: Picture) -> None:
        self.levels = levels

    @classmethod
    def of(cls, small: Picture) -> "Glimpse":
        # Unblurred, a pip would twinkle as it passed from cell to cell.
        return cls(cv2.LUT(cv2.transform(cv2.GaussianBlur(small, (3, 3), 0), _PALER), LOG))

    @cached_property
    def edges(self) -> Picture:
        return cv2.morphologyEx(self.levels, cv2.MORPH_GRADIENT, _AROUND)

    @cached_property
    def texture(self) -> Picture:
        grey = cv2.cvtColor(self.levels, cv2.COLOR_BGR2GRAY)
        return cv2.addWeighted(grey, 2, cv2.blur(grey, (7, 7)), -2, 128)

    def warped(self, matrix: Picture, onto: "Glimpse") -> "Glimpse":
        """What has newly come into view is taken from `onto`, so that it counts as no change."""
        levels = onto.levels.copy()
        cv2.warpAffine(self.levels, matrix[:2], levels.shape[1::-1], levels, borderMode=cv2.BORDER_TRANSPARENT)
        return Glimpse(levels)


def strongest(channels: Picture) -> Picture:
    blue, green, red = cv2.split(channels)
    return cv2.max(cv2.max(blue, green), red)


def _median(values: Picture, axis: int) -> Picture:
    return np.sort(values, axis).take([values.shape[axis] // 2], axis)


def _difference(now: Picture, then: Picture) -> Picture:
    """Without what exposure does to the whole picture, or a flickering lamp to its rows or its columns."""
    difference = cv2.subtract(now, then, dtype=cv2.CV_16S)
    rows, columns = _median(difference[:, ::10], 1), _median(difference[::10], 0)
    sample = difference[::10, ::10]
    bands = rows if np.abs(sample - rows[::10]).sum() < np.abs(sample - columns[:, ::10]).sum() else columns
    # A band of light has no colour of its own. One that has is an arm.
    overall = _median(sample.reshape(-1, 3), 0)
    own = bands - overall
    bands = np.where(np.ptp(own, axis=2, keepdims=True) > 4 + np.abs(own[..., 1:2]) // 2, overall, bands)
    return cv2.subtract(difference, cv2.resize(bands, now.shape[1::-1], interpolation=cv2.INTER_NEAREST))


def _beyond(difference: Picture, now: Glimpse, then: Glimpse, least: float, slip: float) -> Picture:
    size = cv2.convertScaleAbs(difference)
    grain = _median(size[::5, ::5].ravel(), 0)[0]
    excess = strongest(cv2.addWeighted(size, 1, cv2.min(now.edges, then.edges), -slip, 0))
    return cv2.threshold(excess, min(least + 4 * float(grain), 45), 1, cv2.THRESH_BINARY)[1]


def moved(now: Glimpse, then: Glimpse) -> Picture:
    """1 for each cell where an edge has moved. A soft shadow has none."""
    difference = _difference(now.levels, then.levels)
    sharp = cv2.absdiff(difference, cv2.blur(difference, (9, 9)))
    return _beyond(cv2.min(sharp, np.abs(difference)), now, then, 7, _SLIP)


def covered(now: Glimpse, bare: Glimpse) -> Picture:
    """1 for each cell where something lies, or lay, that makes it unlike the `bare` tray."""
    return _beyond(_difference(now.levels, bare.levels), now, bare, 12, 2 * _SLIP)


def sway(now: Glimpse, then: Glimpse) -> Picture | None:
    """How the whole tray has moved in the picture, as a 3x3 matrix, or None if that cannot be told."""
    before, after = then.texture, now.texture
    starts = cv2.goodFeaturesToTrack(before, 24, 0.004, CELLS / 9)
    if starts is None:
        return None
    ends, found, _ = cv2.calcOpticalFlowPyrLK(
        before, after, starts, starts.copy(), winSize=(8, 8), maxLevel=2, criteria=_ROUGHLY
    )
    starts, ends = starts[found == 1], ends[found == 1]
    gone = np.hypot(*(ends - starts).T)
    if len(gone) < 2:
        return None
    if (gone < _STAYED).mean() > 0.25:
        return STEADY
    matrix, agree = cv2.estimateAffinePartial2D(starts, ends, ransacReprojThreshold=0.3, maxIters=60, refineIters=2)
    if matrix is None or abs(matrix[0, 0] - 1) > 0.06 or abs(matrix[0, 1]) > 0.1:
        return None
    agree = agree[:, 0] == 1
    # On plain felt a hand or a sliding die may be all that there is to follow.
    if agree.sum() < 6 or np.ptp(starts[agree], axis=0).min() < CELLS / 2:
        shift = (ends[agree] - starts[agree]).mean(axis=0)
        if np.hypot(*shift) > _SMALL_SWAY:
            return None
        matrix = np.column_stack([np.eye(2), shift])
    return np.vstack([matrix, (0, 0, 1)])
