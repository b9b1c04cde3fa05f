"""Turns examples into batches, each time seen a little differently."""

import math
from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np

from dicewise.models import finder, views
from dicewise.models.reader import Sort
from dicewise.models.render.common import Array, Rng, log_uniform
from dicewise.models.training.examples import Patch, Spread, decode
from dicewise.models.views import Circle, Picture, Window

FINDER_CROP = 112
UNKNOWN = -1
_GREY = np.tile([0.15, 0.55, 0.3], (3, 1))


@cache
def _grain() -> Array:
    return np.random.default_rng(0).standard_normal((512, 512, 3), np.float32)


@cache
def _gamma(tenths: int) -> Array:
    return np.rint(255 * (np.arange(256) / 255) ** (tenths / 10)).astype(np.uint8)


def recolour(rng: Rng, picture: Picture) -> Picture:
    """Another die's colours, under another lamp, on a camera with its own ideas about exposure."""
    grey, shuffle, glare, dim, invert, tone, soften = rng.random(7)
    saturation = 0 if grey < 0.07 else rng.uniform(0.5, 1.5)
    matrix = (_GREY + saturation * (np.eye(3) - _GREY)) * rng.uniform(0.88, 1.12, (3, 1))
    if shuffle < 0.6:
        matrix = matrix[rng.permutation(3)]
    gain = rng.uniform(1.3, 2.1) if glare < 0.1 else rng.uniform(0.2, 0.6) if dim < 0.1 else rng.uniform(0.7, 1.25)
    lift = rng.uniform(-70, 0) if glare < 0.1 else rng.uniform(-15, 25) * gain
    picture = cv2.transform(picture, np.column_stack([matrix * gain, np.full(3, lift)]))
    if invert < 0.04:
        picture = 255 - picture
    if tone < 0.4:
        picture = cv2.LUT(picture, _gamma(int(rng.integers(6, 16))))
    if soften < 0.1:
        picture = cv2.GaussianBlur(picture, (3, 3), rng.uniform(0.4, 0.8))
    side, (top, left) = len(picture), rng.integers(0, 384, 2)
    grain = _grain()[top : top + side, left : left + side]
    return cv2.addWeighted(picture, 1, grain, log_uniform(rng, 0.5, 7) * min(1, gain), 0, dtype=cv2.CV_8U)


def _jitter(rng: Rng, window: Window, shift: float, zoom: float) -> Window:
    x, y, scale = rng.standard_normal(3) * (1.7 if rng.random() < 0.15 else 1)
    side = window.side
    return Window(window.x + x * shift * side, window.y + y * shift * side, side * math.exp(scale * zoom), window.angle)


def reader_batch(rng: Rng, patches: Sequence[Patch]) -> tuple[Array, ...]:
    """Crops, then their sorts, values, plainness, whether they are real, circles and how far each is known."""
    crops, labels, circles, known = [], [], [], []
    for patch in patches:
        angle, is_wide = rng.uniform(0, 2 * np.pi), rng.random() < (0.42 if patch.sort < Sort.OTHER else 0.7)
        if is_wide:
            window = _jitter(rng, views.wide(patch.die, angle), 0.04, 0.09)
        else:
            window = _jitter(rng, views.close(patch.die, patch.face, angle), 0.028, 0.055)
        crops.append(recolour(rng, views.cut(decode(patch.jpeg), window)))
        is_real = patch.source != "rendered"
        plain = UNKNOWN if patch.plain is None else patch.plain
        labels.append((patch.sort, UNKNOWN if patch.value is None else patch.value - 1, plain, is_real))
        seen = (window.inward(patch.die), window.inward(patch.face))
        circles.append([part for x, y, across in seen for part in (x, y, math.log(across))])
        # The circles on real photos are the first pass's own guesses.
        trust = 0.2 if is_real else 1.0
        has_die, has_face = is_wide and patch.sort != Sort.NOTHING, patch.sort < Sort.OTHER and patch.plain is not False
        known.append([trust * has_die] * 3 + [trust * has_face] * 3)
    return np.stack(crops), *np.array(labels, np.int64).T, np.array(circles, np.float32), np.array(known, np.float32)


def _finder_window(rng: Rng, spread: Spread, picture: Picture) -> Window:
    height, width = picture.shape[:2]
    angle = rng.uniform(0, 2 * np.pi) if rng.random() < 0.4 else np.pi / 2 * rng.integers(4)
    if spread.source == "rendered":
        x, y = rng.uniform(0.3, 0.7, 2) * width
        return Window(x, y, FINDER_CROP * rng.uniform(0.85, 1.25), angle)
    if spread.dice and rng.random() < 0.6:
        x, y, across = spread.dice[int(rng.integers(len(spread.dice)))]
        side = FINDER_CROP * across / log_uniform(rng, 9, finder.LARGEST)
        side = min(side, 1.6 * min(height, width))
        return Window(x + rng.uniform(-0.35, 0.35) * side, y + rng.uniform(-0.35, 0.35) * side, side, angle)
    side = FINDER_CROP * min(height, width) / log_uniform(rng, 130, 330)
    return Window(rng.uniform(0.15, 0.85) * width, rng.uniform(0.15, 0.85) * height, side, angle)


def _finder_targets(dice: Sequence[Circle]) -> Array:
    """For each cell: heat, offsets and log size, then how much its heat and its circle count."""
    cells = FINDER_CROP // finder.CELL
    targets = np.zeros((6, cells, cells), np.float32)
    targets[4] = 1
    centres = np.arange(cells, dtype=np.float32) + 0.5
    for x, y, across in dice:
        x, y, size = (x + 0.5) * cells, (y + 0.5) * cells, across * cells
        if not (-size < x < cells + size and -size < y < cells + size):
            continue
        right, down = x - centres[None, :], y - centres[:, None]
        squares = right**2 + down**2
        if not (finder.SMALLEST <= size * finder.CELL <= finder.LARGEST and 0 <= x < cells and 0 <= y < cells):
            targets[4, squares < max(1.5, size * 0.25) ** 2] = 0
            continue
        heat = np.exp((squares.min() - squares) / (2 * max(0.55, size * 0.12) ** 2))
        own = (heat > targets[0]) & (heat > 0.15)
        targets[0] = np.maximum(targets[0], heat)
        for plane, values in zip((1, 2, 3), (right, down, np.log([size / finder.CELL])), strict=True):
            np.copyto(targets[plane], values, where=own)
        np.copyto(targets[5], heat / heat.sum(), where=own)
    return targets


def finder_batch(rng: Rng, spreads: Sequence[Spread]) -> tuple[Array, ...]:
    crops, targets = [], []
    for spread in spreads:
        picture = decode(spread.jpeg)
        window = _finder_window(rng, spread, picture)
        crops.append(recolour(rng, views.cut(picture, window, FINDER_CROP)))
        targets.append(_finder_targets([window.inward(die) for die in spread.dice]))
    return np.stack(crops), np.stack(targets)
