"""The colour of a die's body, and its name if it has a plain one.

A cream die may be a white one under a warm lamp. So each likely lamp is tried, and weighed by how usual it makes all
that is in the picture: the dice, their light marks and the table. A name must hold under most of that weight.
"""

from collections.abc import Sequence
from operator import sub

import cv2
import numpy as np

from dicewise.game.dice import Colour
from dicewise.models.views import Circle, Picture
from dicewise.vision import paints
from dicewise.vision.paints import Surface

Shade = tuple[int, int, int]  # Blue, green and red.

_SURE = 0.8  # The chance that a name needs.
_CLIPPED = 242  # From here up, a channel may have lost what is brighter.
_TABLE_COUNTS = 0.6  # Against one die.
_BLACK, _THICKEST_VEIL = 0.1, 0.15  # As shares of the brightest thing. Glare lifts the darkest above black.
_ON_RIM = 55


def _spiral(count: int, inner: float, outer: float) -> Picture:
    """Two matrices, which take a circle's x, y and width to the x and y of points spread evenly over a ring of it."""
    points = np.sqrt(np.linspace(inner**2, outer**2, count)) * np.exp(2.4j * np.arange(count))
    ones, zeros = np.ones(count), np.zeros(count)
    return np.array([[ones, zeros, points.real], [zeros, ones, points.imag]], np.float32)


_FACE = np.dstack([_spiral(_ON_RIM, 0.37, 0.48), _spiral(64, 0, 0.39)])  # Its rim has the fewest marks.
_RANKS = np.array([1, 22, 41, 62])  # Of those 64, darkest first. Marks lie at one end, and cover less than 60%.
_SIDES = _spiral(120, 0.28, 0.47)
_TABLE = _spiral(5, 0.7, 0.75)


def colours_of(frame: Picture, dice: Sequence[Circle], faces: Sequence[Circle]) -> list[tuple[Shade, Colour | None]]:
    """For each die with its top face: the body's shade as it is in the picture, and its name allowing for the lamp."""
    if not dice:
        return []
    pixels = _sample(frame, faces, _FACE)
    greys = cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)[:, _ON_RIM:].astype(np.int32)
    rims = np.sort(pixels[:, :_ON_RIM].astype(np.int32), axis=1)[:, _ON_RIM // 2].tolist()
    within = pixels[np.arange(len(dice))[:, None], _ON_RIM + greys.argsort().take(_RANKS, axis=1)].tolist()
    around = _sample(frame, dice, _TABLE).reshape(-1, 3).tolist()
    table: Shade = tuple(sorted(around, key=sum)[len(around) // 2])

    bodies: list[Shade] = []
    marks: list[Shade | None] = []  # Only light ones, which are mostly white paint and so show the lamp.
    for die, rim, (darkest, darker, lighter, lightest) in zip(dice, rims, within, strict=True):
        has_light_marks = sum(lightest) + sum(darkest) > 2 * sum(rim) or sum(darkest) > 0.8 * sum(rim)
        body = _purer(rim, darker if has_light_marks else lighter)
        bodies.append(_burnt_out(frame, die, body, table) if min(body[1:]) >= _CLIPPED else body)
        marks.append(tuple(lightest) if has_light_marks else None)

    chances = _chances(bodies, marks, table, black=min(min(darkest) for darkest, *_ in within))
    names = [paints.NAMES[row.index(max(row))] if max(row) > _SURE else None for row in chances.tolist()]
    return list(zip(bodies, names, strict=True))


def _sample(frame: Picture, circles: Sequence[Circle], placing: Picture) -> Picture:
    x, y = np.array([*map(tuple, circles)], np.float32) @ placing
    return cv2.remap(frame, x, y, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)


def _purer(rim: list[int], inner: list[int]) -> Shade:
    """Wear and glare on the rim only add white, so a middle that differs just by having less of it is the truer."""
    slack = 0.12 * max(rim)
    is_paled = min(inner) < min(rim) - 8 and max(inner) > max(rim) - slack and max(map(sub, inner, rim)) < slack
    blue, green, red = inner if is_paled else rim
    return blue, green, red


def _burnt_out(frame: Picture, die: Circle, top: Shade, table: Shade) -> Shade:
    """Too much light turns a yellow face white, but the die's edges and sides are still yellow."""
    sides = _sample(frame, [die], _SIDES)[0].astype(int)
    least = max(100, min(top[1:]) - top[0], min(table[1:]) - table[0] + 50)  # Some of these points lie on the table.
    yellow = sides[sides[:, 1:].min(axis=1) - sides[:, 0] > least]
    return tuple(yellow.mean(axis=0).astype(int).tolist()) if len(yellow) >= 5 else top


def _chances(bodies: list[Shade], marks: list[Shade | None], table: Shade, black: int) -> Picture:
    """For each die, the chance of each of `paints.NAMES`."""
    count = len(bodies)
    shades = [*bodies, *(mark or body for mark, body in zip(marks, bodies, strict=True)), table]
    surfaces = [Surface.LIGHT_MARKED if mark else Surface.DARK_MARKED for mark in marks]
    surfaces += [Surface.LIGHT_MARK if mark and min(mark[1:]) < _CLIPPED else Surface.UNTOLD for mark in marks]
    brightest = max(map(max, shades))
    veil = min(max(black - _BLACK * brightest, 0), _THICKEST_VEIL * brightest)

    # From here on there is a row for each surface, and a column for each lamp.
    unlit = np.maximum(np.array(shades, np.float32) - veil, 1) @ paints.UNDO_LAMPS
    seen = cv2.cvtColor(unlit.reshape(len(shades), -1, 3), cv2.COLOR_BGR2HSV)
    levels = seen[..., 2]
    brightest_of_all = levels.max(axis=0)
    # White is a die's own light marks, or else nearly the brightest thing about.
    levels[:count] /= np.maximum(np.maximum(levels[:count], levels[count:-1]), 0.8 * brightest_of_all)
    levels[count:] = 1
    fits = paints.fits([*surfaces, Surface.TABLE], seen)
    odds = np.log(fits[..., -1])

    # Dice often come from one set, so five are not five times the evidence. Each die heeds itself in full.
    share = count**-0.5
    own = odds[:count] + odds[count:-1]
    lamps = (1 - share) * own + (share * own.sum(axis=0) + _TABLE_COUNTS * odds[-1] + paints.LAMP_LOG_ODDS)
    weights = np.exp(lamps - lamps.max(axis=1, keepdims=True) - odds[:count])
    chances = (weights[:, None] @ fits[:count])[:, 0]
    return np.asarray(chances[:, :-1] / chances[:, -1:])
