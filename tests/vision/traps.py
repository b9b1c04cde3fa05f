"""Rendered pictures of what most easily fools a dice reader."""

from dataclasses import replace

import numpy as np

from dicewise.models.render import table
from dicewise.models.render.common import hsv
from dicewise.models.render.die import render_die
from dicewise.models.render.lens import to_bytes
from dicewise.models.render.lookalikes import lookalike
from dicewise.models.render.numbered import numbered_thing
from dicewise.models.render.numerals import engraved_font
from dicewise.models.render.tray import place, toy_style
from tests.vision.films import sprite

GREEN = hsv(0.4, 0.7, 0.45)
RED_WITH_WHITE_PIPS = {"body": hsv(0, 0.9, 0.7), "ink": hsv(0, 0, 0.9)}


def tray(*dice, seed=0, tilt=8, across=100, gap=1.6, colour=GREEN, **changes):
    rng, canvas = np.random.default_rng(seed), np.full((480, 640, 3), colour, np.float32)
    for index, (kind, value) in enumerate(dice):
        style = replace(toy_style(rng, "d6" if kind == "d6" else "d12"), shape=kind, **changes)
        x = 320 + (index - (len(dice) - 1) / 2) * across * gap
        place(rng, canvas, render_die(rng, style, value, max(across, 90), tilt), x, 240, across)
    return canvas


def highlit_4(seed, **colours):
    """The highlight has the size and the place of a fifth pip."""
    canvas = tray(("d6", 4), seed=seed, tilt=0, **colours)
    table.glint(np.random.default_rng(seed), canvas, 320, 240, 6)
    return to_bytes(canvas)


def _no_dice(seed, draw):
    rng, canvas = np.random.default_rng(seed), tray()
    draw(rng, canvas, engraved_font(rng), 320, 240, 64)
    return to_bytes(canvas)


def keypad_or_sheet(seed):
    return _no_dice(seed, numbered_thing)


def board_or_keyboard(seed):
    return _no_dice(seed, lookalike)


def grid(seed, ragged=0, side=10):
    """The labels and the picture of dice in close rows."""
    rng, canvas = np.random.default_rng(seed), np.full((900, 1200, 3), GREEN, np.float32)
    values = rng.integers(1, 7, (side, side))
    for (row, column), value in np.ndenumerate(values):
        x, y = (600, 450) + (np.array([column, row]) - (side - 1) / 2) * 84 + rng.uniform(-ragged, ragged, 2)
        place(rng, canvas, sprite("d6", int(value), int(rng.integers(4))), x, y, 64)
    return [{"kind": "d6", "value": int(value)} for value in values.flat], to_bytes(canvas)
