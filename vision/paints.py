"""What dice, their marks and tables look like under a white lamp, and what other lamps there are.

Hues are in degrees. Saturation, and level as a share of white, are those of a picture's bytes.
"""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple, get_args

import numpy as np

from dicewise.game.dice import Colour
from dicewise.models.views import Picture

Span = tuple[float, float]


class Surface(IntEnum):
    DARK_MARKED = 0  # A die's body.
    LIGHT_MARKED = 1
    LIGHT_MARK = 2
    TABLE = 3
    UNTOLD = 4  # It says nothing of the lamp.


class Paint(NamedTuple):
    hue: Span | None  # White, grey and black have none.
    saturation: Span
    level: Span = (0, 1)


_WHITE, _ANY = Paint(None, (0, 0.06)), Paint((0, 360), (0, 1))
# Of a hundred dice with light marks, and of a hundred with dark ones, about how many have each body.
_BODIES: list[tuple[Colour | None, Paint, float, float]] = [
    ("white", Paint(None, (0, 0.06), (0.5, 1)), 0.3, 45),
    ("white", Paint((35, 62), (0.08, 0.33), (0.55, 1)), 0.1, 15),  # Ivory.
    ("black", Paint(None, (0, 0.12), (0, 0.32)), 16, 1),
    ("red", Paint((-15, 10), (0.48, 1), (0.25, 1)), 20, 7),
    ("yellow", Paint((45, 64), (0.5, 1), (0.62, 1)), 5, 13),
    ("green", Paint((82, 172), (0.35, 1), (0.18, 1)), 17, 6),
    ("blue", Paint((196, 238), (0.38, 1), (0.2, 1)), 20, 6),
    (None, Paint((19, 34), (0.65, 1), (0.7, 1)), 4, 3),  # Orange.
    (None, Paint((18, 42), (0.45, 0.9), (0.2, 0.72)), 2, 4),  # Brown, and gold.
    (None, Paint((180, 186), (0.35, 1), (0.3, 1)), 1, 0.4),  # Turquoise.
    (None, Paint((258, 310), (0.25, 1), (0.18, 1)), 8, 1.5),  # Purple.
    (None, Paint((315, 335), (0.25, 0.9), (0.3, 1)), 2, 1),  # Pink, and plum.
    (None, Paint((335, 365), (0.25, 0.45), (0.7, 1)), 1, 0.6),
    (None, Paint(None, (0, 0.08), (0.42, 0.75)), 3, 0),  # Grey.
    (None, Paint(None, (0, 0.08), (0.25, 0.5)), 0, 1),
    ("green", Paint((95, 155), (0.25, 0.5), (0.6, 1)), 1, 1),  # Pale, or pearl.
    ("blue", Paint((195, 225), (0.25, 0.55), (0.6, 1)), 3, 3),
    (None, _ANY, 1, 1),
]
_LIGHT_MARKS = [(_WHITE, 70), (Paint((30, 58), (0.1, 0.9)), 20), (_ANY, 10)]  # White, gold, and any other.
_TABLES = [(_WHITE, 25), (Paint((15, 45), (0.1, 0.8)), 35), (_ANY, 40)]  # White or grey, wood, and any other.

NAMES: tuple[Colour | None, ...] = (*get_args(Colour), None)
_STEPS = (90, 25, 12)  # Of hue, saturation and level.
_TO_STEPS = np.diag(np.array(_STEPS) / (360.1, 1.001, 1.001)).astype(np.float32)
_STRIDES = np.array([_STEPS[1] * _STEPS[2], _STEPS[2], 1], np.float32)
_HUE_BLUR, _SATURATION_BLUR, _LEVEL_BLUR = 3.5, 0.045, 0.06
_DARK = 0.4  # Below this level, noise and reflections are ever more of what colour there is.

# What a camera's white balance leaves of the lamp, as logarithms: red over blue, and green over both.
_WARMTH, _GREEN = (axis.ravel() for axis in np.meshgrid(np.linspace(-0.48, 0.96, 13), (-0.1, 0, 0.1)))
LAMP_LOG_ODDS = (-np.abs(_WARMTH) / np.where(_WARMTH > 0, 0.25, 0.14) - np.abs(_GREEN) / 0.04).astype(np.float32)
# A shade times this gives, for each lamp in turn, what it would have been under a white one.
UNDO_LAMPS = np.hstack([np.diag(np.exp([w / 2, -g, -w / 2])) for w, g in zip(_WARMTH, _GREEN, strict=True)], dtype="f")


def fits(surfaces: Sequence[Surface], seen: Picture) -> Picture:
    """How well each of `NAMES`, and then any at all, fits each hue, saturation and level in a surface's row."""
    table = _table()
    cells = np.floor(seen.reshape(-1, 3) @ _TO_STEPS) @ _STRIDES
    rows = cells.astype(int).reshape(len(surfaces), -1) + [[each * table.shape[1]] for each in surfaces]
    return np.asarray(table.reshape(-1, table.shape[2]).take(rows, axis=0))


@cache
def _table() -> Picture:
    table = np.zeros((len(Surface), *_STEPS, len(NAMES) + 1), np.float32)
    for name, paint, light, dark in _BODIES:
        fit = _fit(paint)
        table[Surface.DARK_MARKED, ..., NAMES.index(name)] += dark * fit
        table[Surface.LIGHT_MARKED, ..., NAMES.index(name)] += light * fit
    table[..., -1] = table.sum(axis=-1)
    table[Surface.LIGHT_MARK, ..., -1] = sum(share * _fit(paint) for paint, share in _LIGHT_MARKS)
    table[Surface.TABLE, ..., -1] = sum(share * _fit(paint) for paint, share in _TABLES)
    table[Surface.UNTOLD, ..., -1] = 1
    table[table < 1e-9] = 0  # Sums of vanishing numbers are slow.
    return table.reshape(len(Surface), -1, len(NAMES) + 1)


def _fit(paint: Paint) -> Picture:
    """A density over ratios of the channels, which a lamp shifts and does not stretch."""
    hue, saturation, level = np.ix_(*((np.arange(steps) + 0.5) / steps for steps in _STEPS))
    area = saturation / (1.25 - saturation) ** 2
    fit = _within(saturation * np.minimum(level / _DARK, 1) ** (paint.hue is None), paint.saturation, _SATURATION_BLUR)
    if paint.hue:
        middle, reach = sum(paint.hue) / 2, (paint.hue[1] - paint.hue[0]) / 2
        blur = _HUE_BLUR / np.sqrt(saturation * np.minimum(level / _DARK, 1))
        fit = fit * _within((360 * hue - middle + 180) % 360 - 180, (-reach, reach), blur)
    fit = np.broadcast_to(fit / (area + 0.3), _STEPS)
    levels = _within(level, paint.level, _LEVEL_BLUR)
    return np.asarray(fit / (fit * area).mean(axis=(0, 1)) * levels / levels.mean())


def _within(values: Picture, span: Span, blur: Picture | float) -> Picture:
    return np.asarray(np.exp(-0.5 * ((values - np.clip(values, *span)) / blur) ** 2))
