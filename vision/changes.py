"""Compares small copies of two frames, allowing for the light and for a camera that moves."""

from collections.abc import Iterable
from functools import cached_property

import cv2
import numpy as np

from dicewise.models.views import Circle, Picture
from dicewise.vision import limits

CELLS = 72  # Along the short side of a small copy: the smallest die in the working range covers three.
# Levels as steps, in which a shadow or a lamp adds the same to pale and dark things.
LOG = np.rint(127 * np.log1p(np.arange(256) / 40)).astype(np.uint8)
AROUND = np.ones((3, 3), np.uint8)
_MOST_CELLS, _BLACK = 128, 12  # Along the long side; and the level below which there is only noise.
_PALER = 0.6 * np.eye(3) + 0.4 / 3  # The channel that a strong colour lacks holds little but noise.
_ROUGHLY = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.03)


def thumbnail(frame: Picture) -> Picture:
    height, width = frame.shape[:2]
    scale = CELLS / max(min(height, width), max(height, width) * CELLS / _MOST_CELLS)
    columns, rows = max(1, round(width * scale)), max(1, round(height * scale))
    # Reading every pixel would cost ten times as much; sixteen for each cell tame the noise well enough.
    finer = cv2.resize(frame, (columns * 2, rows * 2), interpolation=cv2.INTER_LINEAR)
    return cv2.resize(finer, (columns, rows), interpolation=cv2.INTER_AREA)


class Glimpse:
    """A small copy of a frame, ready to be compared. Circles are in the frame's pixels, which are `scale` cells."""

    def __init__(self, small: Picture, scale: float) -> None:
        self.small, self.scale = small, scale
        # Unblurred, a pip would twinkle as it passed from cell to cell.
        self.levels = cv2.LUT(cv2.transform(cv2.GaussianBlur(small, (3, 3), 0), _PALER), LOG)

    @cached_property
    def light(self) -> int:
        return int(median(self.levels[::6, ::6, 1].ravel())[0])

    @cached_property
    def edges(self) -> Picture:
        return cv2.morphologyEx(self.levels, cv2.MORPH_GRADIENT, AROUND)

    @cached_property
    def texture(self) -> Picture:
        grey = cv2.cvtColor(self.levels, cv2.COLOR_BGR2GRAY)
        return cv2.addWeighted(grey, 2, cv2.blur(grey, (7, 7)), -2, 128)

    @cached_property
    def tints(self) -> Picture:
        """Each colour's share of the light, which a shadow leaves as it is."""
        soft = cv2.blur(self.small, (3, 3)).astype(np.float32) + _BLACK
        return cv2.divide(soft, cv2.transform(soft, np.ones((3, 3))))

    @cached_property
    def leeway(self) -> tuple[Picture, Picture, Picture]:
        """The least and the most tint, and the strongest edge, within one cell."""
        return cv2.erode(self.tints, AROUND), cv2.dilate(self.tints, AROUND), cv2.dilate(self.edges, AROUND)

    def warped(self, matrix: Picture, onto: "Glimpse") -> "Glimpse":
        """What has newly come into view is taken from `onto`, so that it counts as no change."""
        small = onto.small.copy()
        cv2.warpAffine(self.small, matrix[:2], small.shape[1::-1], small, cv2.INTER_CUBIC, cv2.BORDER_TRANSPARENT)
        return Glimpse(small, self.scale)

    def square(self, die: Circle, reach: float, more: int = 0) -> tuple[slice, ...]:
        """The rows and columns within `reach` widths of a die's centre, and so many `more`."""
        x, y, across = die.scaled(self.scale)
        half = across * reach + more
        return tuple(slice(max(0, round(middle - half)), max(0, round(middle + half) + 1)) for middle in (y, x))

    def discs(self, dice: Iterable[Circle], reach: float) -> Picture:
        """1 for each cell within `reach` widths of a die's centre."""
        cells = np.zeros(self.small.shape[:2], np.uint8)
        for x, y, across in (die.scaled(self.scale) for die in dice):
            cv2.circle(cells, (round(x), round(y)), round(across * reach), (1,), -1)
        return cells


def strongest(channels: Picture) -> Picture:
    blue, green, red = cv2.split(channels)
    return cv2.max(cv2.max(blue, green), red)


def median(values: Picture, axis: int = 0) -> Picture:
    """Several times faster than numpy's, on so few values."""
    return np.sort(values, axis).take([values.shape[axis] // 2], axis)


def blobs(cells: Picture) -> tuple[Picture, Picture, Picture]:
    """A label for each cell, and for each label its area and whether it touches the edge of the picture."""
    count, labels = cv2.connectedComponents(cells)
    edge = np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])
    return labels, np.bincount(labels[labels > 0], minlength=count), np.bincount(edge, minlength=count) > 0


def difference(now: Glimpse, then: Glimpse) -> Picture:
    """In steps, without what exposure does to the whole picture, or a flickering lamp to its rows or its columns."""
    steps = cv2.subtract(now.levels, then.levels, dtype=cv2.CV_16S)
    sample = steps[::6, ::6]

    def left_by(light: Picture) -> int:
        return int(median(np.abs(sample - light[::6, ::6]).ravel())[0])

    light = median(sample.reshape(-1, 3))[None]
    # Bands are all over the picture. An arm that fills a few rows or columns is none.
    if (left := left_by(light)) > 1:
        bands = min(median(steps[:, ::10], 1), median(steps[::10]), key=left_by)
        light = bands if left_by(bands) < left / 2 else light
    return cv2.subtract(steps, cv2.resize(light, steps.shape[1::-1], interpolation=cv2.INTER_NEAREST))


def moved(now: Glimpse, then: Glimpse) -> Picture:
    """1 for each cell where an edge has moved. A soft shadow has none."""
    steps = difference(now, then)
    size = cv2.convertScaleAbs(cv2.min(cv2.absdiff(steps, cv2.blur(steps, (9, 9))), np.abs(steps)))
    excess = strongest(cv2.addWeighted(size, 1, cv2.min(now.edges, then.edges), -limits.SLIP, 0))
    grain = min(4 * int(median(size[::5, ::5].ravel())[0]), limits.OTHER_LIGHT)
    return (excess > limits.NOISE + grain).view(np.uint8)


def kinship(one: Glimpse, other: Glimpse, plain: float = 1, table: Picture | int = 1) -> float:
    """How alike the table's marks are in the likest quarter, since an arm may hide the rest. With few, `plain`."""
    # Clipped, so that a few dice count for no more than the grain of the table.
    first, second = ((glimpse.texture.clip(124, 132) - np.float32(128)) * table for glimpse in (one, other))
    sums = cv2.resize(cv2.merge([first**2, second**2, first * second]), (2, 2), interpolation=cv2.INTER_AREA)
    marked = [both / max(a, b) for a, b, both in sums.reshape(4, 3).tolist() if min(a, b) > limits.MARKED**2]
    return max(marked) if len(marked) > 1 else plain


def sway(now: Glimpse, then: Glimpse, tray: Picture) -> Picture | None:
    """How the whole tray has moved in the picture, as a 3x3 matrix, or None if it has not or that cannot be told."""
    old, new = then.texture, now.texture
    if (starts := cv2.goodFeaturesToTrack(old, 24, 0.004, CELLS / 9, mask=tray)) is None:
        return None
    ends, found, _ = cv2.calcOpticalFlowPyrLK(old, new, starts, starts.copy(), None, None, (8, 8), 2, _ROUGHLY)
    starts, ends = starts[found == 1], ends[found == 1]
    if len(starts) < 2 or (np.hypot(*(ends - starts).T) < limits.STAYED).mean() > 1 / 4:
        return None
    matrix, agree = cv2.estimateAffinePartial2D(starts, ends, ransacReprojThreshold=limits.SLIP, maxIters=60)
    if matrix is None:
        return None
    starts, ends = starts[agree[:, 0] == 1], ends[agree[:, 0] == 1]
    # On plain felt a hand or a sliding die may be all that there is to follow.
    if len(starts) < 6 or np.ptp(starts, axis=0).min() < CELLS / 2:
        shift = (ends - starts).mean(axis=0)
        return np.column_stack([np.eye(3, 2), (*shift, 1)]) if np.hypot(*shift) <= limits.SWAY else None
    return np.vstack([matrix, (0, 0, 1)])
