"""What uneven light, a lens and a sensor do to a picture."""

import cv2
import numpy as np

from dicewise.models.render.common import Array, Rng, blur, log_uniform, noise, ramp


def to_bytes(canvas: Array) -> Array:
    return cv2.convertScaleAbs(np.maximum(canvas, 0), alpha=255)


def photograph(rng: Rng, canvas: Array, softest: float) -> Array:
    """The canvas as a camera would give it, blurred by up to `softest` pixels."""
    height, width = canvas.shape[:2]
    light = 1 + noise(rng, height, width, max(height, width), 1, 0) * rng.uniform(0, 0.14)
    if rng.random() < 0.15:
        edge = noise(rng, height, width, max(height, width), 4, 0)
        light *= 1 - ramp(edge, 0, log_uniform(rng, 0.03, 0.6)) * rng.uniform(0.2, 0.55)
    canvas = canvas * cv2.merge([light * rng.uniform(0.93, 1.07) for _ in range(3)])
    if rng.random() < 0.08:
        streak = np.zeros((9, 9), np.float32)
        dx, dy = np.clip(np.rint(rng.normal(0, softest * 0.7, 2)), -3, 3).astype(int).tolist()
        cv2.line(streak, (4 - dx, 4 - dy), (4 + dx, 4 + dy), (1,))
        canvas = cv2.filter2D(canvas, -1, streak / streak.sum())
    picture = blur(to_bytes(canvas), log_uniform(rng, 0.25, softest))
    if rng.random() < 0.25:
        amount = rng.uniform(0.3, 1.3)
        picture = cv2.addWeighted(picture, 1 + amount, blur(picture, rng.uniform(1, 2.5)), -amount, 0)
    return picture
