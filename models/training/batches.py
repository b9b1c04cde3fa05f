"""Turns examples into batches, each time seen a little differently."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from dicewise.models import finder, views
from dicewise.models.reader import FACES, Sort
from dicewise.models.render.common import Array, Rng, log_uniform, weighted
from dicewise.models.training import spoiling
from dicewise.models.training.examples import Patch, Spread, decode
from dicewise.models.views import Circle, Picture, Window

FINDER_CROP = 112
UNKNOWN = -1
MIRRORED_SHARE = 0.27  # Of numerals. A die that seems mirrored is read again the right way round.
_FAULTS = {"none": 73, "ghost": 12, "streak": 2, "blur": 10, "jolt": 1.5, "tumble": 1.5}
_FEWEST_PIXELS = {Sort.PIPS: 24, Sort.NUMERAL_D6: 30, Sort.NOTHING: 24}


def _jitter(rng: Rng, window: Window, shift: float, zoom: float) -> Window:
    x, y, scale = rng.standard_normal(3) * (1.7 if rng.random() < 0.15 else 1)
    side = window.side
    return Window(window.x + x * shift * side, window.y + y * shift * side, side * math.exp(scale * zoom), window.angle)


def _reshaped(rng: Rng, patch: Patch, *, mirrored: bool) -> tuple[Picture, Circle, Circle]:
    """The patch, its die and its face, now and then smaller or stretched as video and shared photos are."""
    picture, wide, tall = decode(patch.jpeg), 1.0, 1.0
    if rng.random() < 0.12:
        wide = tall = min(1, _FEWEST_PIXELS.get(patch.sort, 46) * rng.uniform(1, 1.8) / patch.die.across)
    if rng.random() < 0.14:
        wide *= rng.uniform(0.72, 0.95)
    if wide < 1:
        picture = cv2.resize(picture, None, fx=wide, fy=tall, interpolation=cv2.INTER_AREA)
    die, face = (
        Circle((x + 0.5) * wide - 0.5, (y + 0.5) * tall - 0.5, across * (wide + tall) / 2)
        for x, y, across in (patch.die, patch.face)
    )
    if mirrored:
        picture = cv2.flip(picture, 1)
        die, face = (circle._replace(x=picture.shape[1] - 1 - circle.x) for circle in (die, face))
    return picture, die, face


def _spoilt(rng: Rng, crop: Picture, across: float, patch: Patch) -> tuple[Picture, Patch]:
    """The crop of a die `across` pixels wide, and its labels as they then stand."""
    ruined = patch._replace(value=None, plain=False)
    fault = weighted(rng, _FAULTS)
    if fault == "ghost":
        apart = rng.uniform(0.03, 0.19)
        crop = spoiling.ghosted(rng, crop, across * apart)
        # A doubled 4 is much like a 6, and a 1 like an 11. So it may guess, but it must not be sure.
        patch = patch._replace(plain=False if apart > 0.075 or patch.plain is False else None)
    elif fault == "streak":
        crop = spoiling.streaked(rng, crop, across * rng.uniform(0.05, 0.15))
    elif fault == "blur":
        crop = spoiling.out_of_focus(rng, crop, across * rng.uniform(0.008, 0.045))
    elif fault == "jolt":
        crop, patch = spoiling.ghosted(rng, crop, across * rng.uniform(0.19, 0.4)), ruined
    elif fault == "tumble":
        crop, patch = spoiling.streaked(rng, crop, across * rng.uniform(0.25, 0.5)), ruined
    crop = spoiling.recoloured(rng, crop)
    if rng.random() < 0.14:
        burnt = spoiling.overexposed(rng, crop)
        # A face that is all white teaches nothing after the first few.
        if burnt[16:-16, 16:-16].min() < 225:
            crop = burnt
        elif rng.random() < 0.3:
            crop, patch = burnt, ruined
    return crop, patch


def reader_batch(rng: Rng, patches: Sequence[Patch]) -> tuple[Array, ...]:
    """Crops; their sorts, values, plainness, mirroring and realness; their circles and how far each is known."""
    crops, labels, circles, known = [], [], [], []
    for patch in patches:
        has_value = patch.sort in FACES
        has_numerals = patch.sort not in (Sort.PIPS, Sort.NOTHING)
        mirrored = rng.random() < (MIRRORED_SHARE if has_numerals else 0.5)
        picture, die, face = _reshaped(rng, patch, mirrored=mirrored)
        angle = rng.uniform(0, 2 * np.pi)
        is_wide = patch.wide_only or rng.random() < (0.48 if has_value else 0.7)
        if is_wide:
            window = _jitter(rng, views.wide(die, angle), 0.04, 0.09)
        else:
            window = _jitter(rng, views.close(die, face, angle), 0.028, 0.055)
        across = min(die.across, face.across * 1.65)  # A smaller face is ruined sooner.
        crop, spoilt = _spoilt(rng, views.cut(picture, window), across * views.CROP / window.side, patch)
        crops.append(crop)
        is_real = patch.source != "rendered"
        value = UNKNOWN if spoilt.value is None else (spoilt.value or 10) - 1
        plain = spoilt.plain if has_value and spoilt.plain is not None else UNKNOWN
        labels.append((patch.sort, value, plain, mirrored if has_numerals and has_value else UNKNOWN, is_real))
        seen = (window.inward(die), window.inward(face))
        circles.append([part for x, y, across in seen for part in (x, y, math.log(across))])
        # The circles on real photos are the first pass's own guesses.
        trust = 0.2 if is_real else 1.0
        has_die, has_face = is_wide and patch.sort != Sort.NOTHING, has_value and patch.plain is not False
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
        crop, fault = views.cut(picture, window, FINDER_CROP), rng.random()
        if fault < 0.06:
            crop = spoiling.ghosted(rng, crop, rng.uniform(1, 3))
        elif fault < 0.18:
            crop = spoiling.out_of_focus(rng, crop, rng.uniform(0.4, 1.1))
        crop = spoiling.recoloured(rng, crop)
        crops.append(spoiling.overexposed(rng, crop) if rng.random() < 0.14 else crop)
        targets.append(_finder_targets([window.inward(die) for die in spread.dice]))
    return np.stack(crops), np.stack(targets)
