"""What real cameras do to a picture: mirror, stretch, shake, blur and burn it out."""

from functools import cache

import cv2
import numpy as np

from dicewise.models.render.common import Array, Rng, log_uniform
from dicewise.models.views import Picture

_GREY = np.tile([0.15, 0.55, 0.3], (3, 1))


@cache
def _grain() -> Array:
    return np.random.default_rng(0).standard_normal((512, 512, 3), np.float32)


@cache
def _gamma(tenths: int) -> Array:
    return np.rint(255 * (np.arange(256) / 255) ** (tenths / 10)).astype(np.uint8)


def _shifted(picture: Picture, right: float, down: float) -> Picture:
    matrix = np.array([[1, 0, right], [0, 1, down]])
    return cv2.warpAffine(picture, matrix, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


def ghosted(rng: Rng, picture: Picture, apart: float) -> Picture:
    """Doubled by a knock during the exposure."""
    angle, share = rng.uniform(0, 2 * np.pi), min(rng.uniform(0.25, 0.65), 0.5)
    right, down = apart / 2 * np.cos(angle), apart / 2 * np.sin(angle)
    return cv2.addWeighted(_shifted(picture, right, down), share, _shifted(picture, -right, -down), 1 - share, 0)


def streaked(rng: Rng, picture: Picture, length: float) -> Picture:
    angle, reach = rng.uniform(0, np.pi), int(length / 2) + 1
    right, down = round(length / 2 * np.cos(angle)), round(length / 2 * np.sin(angle))
    streak = np.zeros((2 * reach + 1,) * 2, np.float32)
    cv2.line(streak, (reach - right, reach - down), (reach + right, reach + down), (1,))
    return cv2.filter2D(picture, -1, streak / streak.sum())


def out_of_focus(rng: Rng, picture: Picture, sigma: float) -> Picture:
    if sigma < 1 or rng.random() < 0.6:
        return cv2.GaussianBlur(picture, (0, 0), sigma)
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * round(1.8 * sigma) + 1,) * 2).astype(np.float32)
    return cv2.filter2D(picture, -1, disc / disc.sum())


def recoloured(rng: Rng, picture: Picture) -> Picture:
    """Another die's colours, under another lamp, on a camera with its own ideas about exposure."""
    grey, shuffle, dim, invert, tone = rng.random(5)
    saturation = 0 if grey < 0.07 else rng.uniform(0.5, 1.5)
    matrix = (_GREY + saturation * (np.eye(3) - _GREY)) * rng.uniform(0.88, 1.12, (3, 1))
    if shuffle < 0.6:
        matrix = matrix[rng.permutation(3)]
    gain = rng.uniform(0.2, 0.6) if dim < 0.1 else rng.uniform(0.7, 1.25)
    picture = cv2.transform(picture, np.column_stack([matrix * gain, np.full(3, rng.uniform(-15, 25) * gain)]))
    if invert < 0.04:
        picture = 255 - picture
    if tone < 0.4:
        picture = cv2.LUT(picture, _gamma(int(rng.integers(6, 16))))
    side, (top, left) = len(picture), rng.integers(0, 384, 2)
    grain = _grain()[top : top + side, left : left + side]
    return cv2.addWeighted(picture, 1, grain, log_uniform(rng, 0.5, 7) * min(1, gain), 0, dtype=cv2.CV_8U)


def overexposed(rng: Rng, picture: Picture) -> Picture:
    """Four times the light is a gain of 1.9 in a picture's bytes, and eight times is 2.6."""
    gain = rng.uniform(1.3, 2.7) if rng.random() < 0.8 else rng.uniform(2.7, 4.2)
    lift = rng.uniform(-70, 0) if rng.random() < 0.3 else 0
    return cv2.addWeighted(picture, gain, picture, 0, lift)
