"""Rendered throws as a propped-up camera sees them."""

import cmath
from dataclasses import replace

import cv2
import numpy as np

from dicewise.models.render import table
from dicewise.models.render.die import render_die
from dicewise.models.render.lens import to_bytes
from dicewise.models.render.tray import place, toy_style

WIDTH, HEIGHT, LENS = 960, 720, 60  # Degrees along the long side.


def leaning(rng, style, value, across, lean):
    """A die whose top face leans by `lean`: degrees right and down, as a complex number."""
    sprite = render_die(rng, style, value, across, abs(lean))
    slant = next(face.slant for face in sprite.faces if face.circle == sprite.face)
    turn = np.degrees(cmath.phase(complex(*slant)) - cmath.phase(lean))
    matrix = cv2.getRotationMatrix2D(sprite.die[:2], turn, 1)
    layers = (sprite.colour, sprite.cover, sprite.outline)
    colour, cover, outline = (cv2.warpAffine(layer, matrix, layer.shape[:2]) for layer in layers)
    return replace(sprite, colour=colour, cover=cover, outline=outline)


def slanted_throw(dice, tilt, seed, style=toy_style):
    """Dice in the middle of the picture, from left to right. An upright camera at 35° has a `tilt` of -35j."""
    rng = np.random.default_rng(seed)
    canvas = table.surface(rng, HEIGHT, WIDTH)
    for index, (kind, value) in enumerate(dice):
        at = complex((index - (len(dice) - 1) / 2) * 130 + rng.uniform(-10, 10), rng.uniform(-110, 110))
        lean = tilt + LENS * at / WIDTH
        sprite = leaning(rng, style(rng, kind), value, 100, lean * min(1, 49 / abs(lean)))
        place(rng, canvas, sprite, WIDTH / 2 + at.real, HEIGHT / 2 + at.imag, 100)
    return to_bytes(canvas)
