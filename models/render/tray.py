"""Puts dice on a table, and draws the browser table's tray."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from dicewise.models.render.common import Array, Rng, hsv, noise, pick
from dicewise.models.render.die import Circle, Sprite, render_die
from dicewise.models.render.faces import Numerals, Pips
from dicewise.models.render.lens import to_bytes
from dicewise.models.render.numerals import engraved_font
from dicewise.models.render.style import Style
from dicewise.models.render.table import cast_shadow

WIDTH, HEIGHT = 1280, 720
_COLUMNS, _ROWS, _CELL = 4, 3, (250, 190)
_BODIES = {
    "white": (0.12, 0.04, 0.97),
    "black": (0, 0, 0.1),
    "red": (0.995, 0.88, 0.8),
    "yellow": (0.145, 0.85, 0.95),
    "green": (0.3, 0.82, 0.68),  # Lighter and yellower than the felt.
    "blue": (0.61, 0.85, 0.8),
}


def place(rng: Rng, canvas: Array, sprite: Sprite, x: float, y: float, across: float) -> Circle:
    """Draw the die and its shadow, centred on (x, y). Returns where its top face lies."""
    scale, reach = across / sprite.die[2], round(across * 1.15) + 2
    left, top = max(0, round(x) - reach), max(0, round(y) - reach)
    window = canvas[top : max(0, round(y) + reach), left : max(0, round(x) + reach)]
    if window.size:
        layers = [sprite.colour, sprite.cover, sprite.outline]
        centre, left_over = np.array(sprite.die[:2]), scale
        if scale < 0.75:
            side = max(2, round(len(sprite.outline) * scale))
            shrink = side / len(sprite.outline)
            layers = [cv2.resize(layer, (side, side), interpolation=cv2.INTER_AREA) for layer in layers]
            centre, left_over = (centre + 0.5) * shrink - 0.5, scale / shrink
        matrix = np.column_stack([np.eye(2) * left_over, (x - left, y - top) - centre * left_over])
        colour, cover, outline = (cv2.warpAffine(layer, matrix, window.shape[1::-1]) for layer in layers)
        cast_shadow(rng, window, outline, across)
        window *= 1 - cover
        window += colour
    face_x, face_y, face_across = sprite.face
    return x + (face_x - sprite.die[0]) * scale, y + (face_y - sprite.die[1]) * scale, face_across * scale


def toy_style(rng: Rng, kind: str, colour: str = "") -> Style:
    """A bright, plain die such as comes in a children's game."""
    white, black = hsv(0.12, 0.04, 0.97), hsv(0, 0, 0.08)
    ink = black if colour in ("white", "yellow") else white
    if kind == "d6":
        body, ink = (hsv(*_BODIES[colour]), ink) if colour else (white, black)
        pips = Pips(radius=0.19, spread=0.5, six_squeeze=1, one_scale=1, ringed=False, mirrored=False)
        return Style(kind, pips, body, ink, body, rounding=0.035, trim=0.92, gloss=0.25, turn=np.pi / 4)
    body = hsv(*_BODIES[colour]) if colour else hsv(pick(rng, (0, 0.6, 0.76, 0.93)), 0.82, 0.8)
    numerals = Numerals(engraved_font(np.random.default_rng(13)), 1.2, 1, 0.9, 6, 0, "line", 0.1, 0.1, (0, 0), None)
    if kind == "d10":  # Its faces are narrow kites, so its numerals reach further from their centres.
        numerals = replace(numerals, height=1.5)
    return Style(kind, numerals, body, ink, body, rounding=0.01, gloss=0.25)


def felt(seed: int) -> Array:
    """The empty tray."""
    shade = 1 + 0.025 * noise(np.random.default_rng(seed), HEIGHT, WIDTH, 2.5, 1, 2)
    canvas = cv2.merge([shade * channel for channel in hsv(0.42, 0.7, 0.42)])
    cv2.rectangle(canvas, (0, 0), (WIDTH - 1, HEIGHT - 1), hsv(0.42, 0.7, 0.3).tolist(), 60)
    cv2.rectangle(canvas, (0, 0), (WIDTH - 1, HEIGHT - 1), hsv(0.08, 0.55, 0.62).tolist(), 44)
    return np.asarray(canvas)


def render_tray(dice: Sequence[tuple[str, int]], seed: int) -> Array:
    """A 1280x720 picture of up to twelve dice, such as `("d12", 7)` and `("red d6", 2)`.

    With the same seed, a longer list leaves the earlier dice in place.
    """
    if len(dice) > _COLUMNS * _ROWS:
        raise ValueError(f"the tray holds {_COLUMNS * _ROWS} dice")
    canvas = felt(seed)
    cells = np.random.default_rng(seed).permutation(_COLUMNS * _ROWS)
    for cell, (name, value) in zip(cells, dice, strict=False):
        colour, _, kind = name.rpartition(" ")
        rng = np.random.default_rng([seed, cell])
        x = WIDTH / 2 + (cell % _COLUMNS - (_COLUMNS - 1) / 2) * _CELL[0] + rng.uniform(-45, 45)
        y = HEIGHT / 2 + (cell // _COLUMNS - (_ROWS - 1) / 2) * _CELL[1] + rng.uniform(-18, 18)
        across = 130 if kind == "d6" else 150
        sprite = render_die(rng, toy_style(rng, kind, colour), value, across, rng.uniform(3, 13))
        place(rng, canvas, sprite, x, y, across)
    return to_bytes(canvas)
