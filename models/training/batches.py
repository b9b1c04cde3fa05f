"""Turns examples into batches, each time seen a little differently."""

import cmath
import math
from collections.abc import Sequence
from typing import Literal

import cv2
import numpy as np

from dicewise.models import finder, views
from dicewise.models.reader import FACES, Sort
from dicewise.models.render.common import Array, Rng, log_uniform, pick, weighted
from dicewise.models.training import spoiling
from dicewise.models.training.examples import Face, Patch, Spread, decode
from dicewise.models.views import Circle, Picture, Window

FINDER_CROP = 112
UNKNOWN = -1
MIRRORED_SHARE = 0.18  # Of numerals. A die that seems mirrored is read again the right way round.
_FAULTS = {"none": 78, "ghost": 8, "streak": 2, "blur": 9.5, "jolt": 1.2, "tumble": 1.3}
_FEWEST_PIXELS = {Sort.PIPS: 24, Sort.NUMERAL_D6: 30, Sort.NOTHING: 24}
# A probe is a close view that is aimed only roughly, to learn where the nearest face is.
View = Literal["wide", "close", "probe"]


def _jitter(rng: Rng, window: Window, shift: float, zoom: float) -> Window:
    x, y, scale = rng.standard_normal(3) * (1.7 if rng.random() < 0.15 else 1)
    side = window.side
    return Window(window.x + x * shift * side, window.y + y * shift * side, side * math.exp(scale * zoom), window.angle)


def _reshaped(rng: Rng, patch: Patch, *, mirrored: bool) -> tuple[Picture, Patch]:
    """The picture and its labels, now and then smaller or stretched as video and shared photos are."""
    picture, wide, tall = decode(patch.jpeg), 1.0, 1.0
    if rng.random() < 0.1:
        wide = tall = min(1, _FEWEST_PIXELS.get(patch.sort, 46) * rng.uniform(1, 1.8) / patch.die.across)
    if rng.random() < 0.14:
        wide *= rng.uniform(0.72, 0.97)
    if wide < 1:
        picture = cv2.resize(picture, None, fx=wide, fy=tall, interpolation=cv2.INTER_AREA)
        patch = patch.moved(
            lambda c: Circle((c.x + 0.5) * wide - 0.5, (c.y + 0.5) * tall - 0.5, c.across * (wide + tall) / 2)
        )
    if mirrored:
        picture = cv2.flip(picture, 1)
        patch = patch.moved(lambda circle: circle._replace(x=picture.shape[1] - 1 - circle.x))
        patch = patch._replace(faces=[f._replace(slant=f.slant and -f.slant.conjugate()) for f in patch.faces])
    return picture, patch


def _spoilt(rng: Rng, crop: Picture, across: float, legible: bool | None) -> tuple[Picture, bool | None, bool]:
    """The crop of a die `across` pixels wide, whether it is still `legible`, and whether its value can be guessed."""
    fault, is_ruined = weighted(rng, _FAULTS), legible is False
    if fault == "ghost":
        apart = rng.uniform(0.03, 0.19)
        crop = spoiling.ghosted(rng, crop, across * apart)
        # A doubled 4 is much like a 6, and a 1 like an 11. So it may guess, but it must not be sure.
        legible = False if apart > 0.075 else None
    elif fault == "streak":
        crop = spoiling.streaked(rng, crop, across * rng.uniform(0.05, 0.15))
    elif fault == "blur":
        crop = spoiling.out_of_focus(rng, crop, across * rng.uniform(0.008, 0.045))
    elif fault == "jolt":
        crop, is_ruined = spoiling.ghosted(rng, crop, across * rng.uniform(0.19, 0.4)), True
    elif fault == "tumble":
        crop, is_ruined = spoiling.streaked(rng, crop, across * rng.uniform(0.25, 0.5)), True
    crop = spoiling.recoloured(rng, crop)
    if rng.random() < 0.12:
        burnt = spoiling.overexposed(rng, crop)
        # A face that is all white teaches nothing after the first few.
        if burnt[16:-16, 16:-16].min() < 225:
            crop = burnt
        elif rng.random() < 0.3:
            crop, is_ruined = burnt, True
    return crop, False if is_ruined else legible, not is_ruined


def _view(rng: Rng, patch: Patch) -> tuple[View, Window, Face]:
    """A window on the patch, and the face that the reader is to describe in it."""
    angle, face, choice = rng.uniform(0, 2 * np.pi), patch.faces[0], rng.random()
    if patch.wide_only or choice < (0.46 if patch.sort in FACES else 0.7):
        return "wide", _jitter(rng, views.wide(patch.die, angle), 0.04, 0.09), face
    if patch.sort not in FACES:
        return "close", _jitter(rng, views.close(patch.die, face.circle, angle), 0.028, 0.055), face
    if face.slant and choice > (0.78 if len(patch.faces) > 1 else 0.97):
        window = _jitter(rng, views.close(patch.die, pick(rng, patch.faces).circle, angle), 0.13, 0.07)
        return "probe", window, min(patch.faces, key=lambda face: math.dist(face.circle[:2], window[:2]))
    if rng.random() < (0.7 if patch.foremost is not True else 0.3):
        face = pick(rng, patch.faces)
    return "close", _jitter(rng, views.close(patch.die, face.circle, angle), 0.028, 0.055), face


def _reader_example(rng: Rng, patch: Patch) -> tuple[Picture, list[int], list[float], list[float]]:
    has_value, is_real = patch.sort in FACES, patch.source != "rendered"
    has_numerals = patch.sort not in (Sort.PIPS, Sort.NOTHING)
    mirrored = rng.random() < (MIRRORED_SHARE if has_numerals else 0.5)
    picture, patch = _reshaped(rng, patch, mirrored=mirrored)
    view, window, face = _view(rng, patch)
    across = min(patch.die.across, face.circle.across * 1.65)  # A smaller face is ruined sooner.
    crop = views.cut(picture, window)
    crop, legible, may_guess = _spoilt(rng, crop, across * views.CROP / window.side, patch.legible)

    is_a_tie = view == "wide" and patch.foremost is False
    is_read = has_value and view != "probe"
    labels = [
        patch.sort,
        (face.value or 10) - 1 if is_read and may_guess and not is_a_tie and face.value is not None else None,
        legible if is_read else None,
        mirrored if is_read and has_numerals else None,
        patch.foremost if is_read and view == "wide" else None,
        is_real,
    ]
    slant = (face.slant or 0j) * cmath.exp(-1j * window.angle)
    seen = [part for x, y, size in map(window.inward, (patch.die, face.circle)) for part in (x, y, math.log(size))]
    # The circles on real photos are the first pass's own guesses.
    trust = 0.2 if is_real else 1.0
    of_die = trust * (view == "wide" and patch.sort != Sort.NOTHING)
    of_face = trust * (has_value and may_guess) * (0.2 if is_a_tie else 1)
    known = [of_die] * 3 + [of_face] * 3 + [0.5 * of_face * (face.slant is not None)] * 2
    return crop, [UNKNOWN if label is None else label for label in labels], [*seen, slant.real, slant.imag], known


def reader_batch(rng: Rng, patches: Sequence[Patch]) -> tuple[Array, ...]:
    """Crops; their sorts, values, three kinds of plainness and realness; their circles and how far each is known."""
    crops, labels, circles, known = zip(*(_reader_example(rng, patch) for patch in patches), strict=True)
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
