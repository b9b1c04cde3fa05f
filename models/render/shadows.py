"""The marks that a die makes on the table beyond its own soft shadow."""

import cv2
import numpy as np

from dicewise.models.render.common import Array, Rng, blur, log_uniform
from dicewise.models.render.die import Sprite


def _laid(layer: Array, sprite: Sprite, middle: Array, across: float, canvas: Array) -> Array:
    """One of a sprite's layers, as it would lie on the canvas."""
    scale = across / sprite.die[2]
    matrix = np.column_stack([np.eye(2) * scale, middle - np.array(sprite.die[:2]) * scale])
    return cv2.warpAffine(layer, matrix, canvas.shape[1::-1])


def long_shadow(rng: Rng, canvas: Array, sprite: Sprite, x: float, y: float, across: float, fall: Array) -> None:
    """From a low sun or a desk lamp. `fall` is where it ends, in widths of the die. A clear die's is tinted."""
    steps = [(x, y) + fall * across * share for share in (0.2, 0.4, 0.6, 0.8, 1)]
    shadow = np.max([_laid(sprite.outline, sprite, step, across * 0.92, canvas) for step in steps], axis=0)
    tint = 0.25 + 0.75 * np.array(cv2.mean(sprite.cover, (sprite.outline > 0.5).view(np.uint8))[:3], np.float32)
    canvas *= 1 - blur(shadow, across * log_uniform(rng, 0.008, 0.05))[..., None] * tint * rng.uniform(0.3, 0.9)


def reflection(rng: Rng, canvas: Array, sprite: Sprite, x: float, y: float, across: float) -> None:
    """In a polished table, on the side that is towards the camera."""
    below = -np.array(sprite.faces[0].slant) * across * rng.uniform(0.7, 1.3)
    image = _laid(sprite.colour, sprite, np.add((x, y), below), across, canvas)
    canvas += blur(image, across * rng.uniform(0.015, 0.06)) * rng.uniform(0.08, 0.3)
