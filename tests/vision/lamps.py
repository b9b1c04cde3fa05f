"""Rendered dice of any colour, on several tables and under several lamps."""

from dataclasses import replace

import numpy as np

from dicewise.models.render.common import hsv, noise
from dicewise.models.render.die import render_die
from dicewise.models.render.lens import to_bytes
from dicewise.models.render.tray import place, toy_style
from dicewise.models.views import Circle

# What is left once the camera has balanced them: blue, green and red.
LAMPS = {"white": (1, 1, 1), "warm": (0.55, 0.76, 1), "cool": (1, 0.86, 0.72), "dim": (0.3, 0.36, 0.42)}
TABLES = {"felt": (150, 0.7, 0.4), "orange wood": (26, 0.8, 0.8), "paper": (50, 0.04, 0.85), "slate": (220, 0.2, 0.2)}
# The range of hue, saturation and level, and the share that have light marks.
PLASTICS = {
    "white": ((35, 55), (0, 0.2), (0.88, 0.97), 0),
    "black": ((0, 360), (0, 0.15), (0.06, 0.16), 1),
    "red": ((-8, 5), (0.75, 0.95), (0.6, 0.9), 0.7),
    "yellow": ((47, 58), (0.7, 0.95), (0.88, 0.97), 0.3),
    "green": ((100, 155), (0.6, 0.9), (0.4, 0.75), 0.7),
    "blue": ((203, 230), (0.6, 0.9), (0.5, 0.85), 0.7),
    "orange": ((22, 30), (0.85, 1), (0.9, 1), 1),
    "purple": ((272, 295), (0.55, 0.9), (0.45, 0.75), 1),
    "pink": ((320, 332), (0.4, 0.6), (0.85, 0.95), 1),
    "brown": ((22, 32), (0.6, 0.8), (0.35, 0.5), 1),
    "grey": ((0, 360), (0, 0.03), (0.5, 0.6), 1),
}
ACROSS = 90


def thrown(dice, table, seed, tilt=15, **changes):
    """A canvas of up to six (colour, value), with each die's circle and each top face's."""
    rng, (hue, *rest) = np.random.default_rng(seed), TABLES[table]
    canvas = (1 + 0.05 * noise(rng, 360, 540, 6, 12))[..., None] * hsv(hue / 360, *rest)
    styles, circles, faces = {}, [], []
    for at, (colour, value) in enumerate(dice):
        hues, saturations, levels, light = PLASTICS[colour]
        body = hsv(rng.uniform(*hues) / 360, rng.uniform(*saturations), rng.uniform(*levels))
        ink = hsv(0.12, 0.03, 0.97) if rng.random() < light else hsv(0, 0, 0.08)
        style = replace(toy_style(rng, "d6"), body=body, ink=ink, swirl=np.minimum(body * 1.2 + 0.15, 1), **changes)
        circles.append(Circle(100 + 170 * (at % 3), 95 + 170 * (at // 3), ACROSS))
        sprite = render_die(rng, styles.setdefault(colour, style), value, ACROSS, tilt)
        faces.append(Circle(*place(rng, canvas, sprite, *circles[-1])))
    return canvas, circles, faces


def lit(canvas, lamp):
    return to_bytes(0.92 * canvas * np.float32(LAMPS.get(lamp, lamp)))
