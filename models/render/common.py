"""Arrays, colours and noise that the whole renderer shares. Colours are blue, green, red from 0 to 1."""

import colorsys
from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Rng = np.random.Generator
T = TypeVar("T")
NOISE_SIDE = 256


def pick(rng: Rng, choices: Sequence[T]) -> T:
    return choices[int(rng.integers(len(choices)))]


def weighted(rng: Rng, chances: dict[T, float]) -> T:
    totals = np.cumsum(list(chances.values()))
    return list(chances)[int(np.searchsorted(totals, rng.random() * totals[-1]))]


def log_uniform(rng: Rng, low: float, high: float) -> float:
    return float(low * (high / low) ** rng.random())


def hsv(hue: float, saturation: float, value: float) -> Array:
    return np.array(colorsys.hsv_to_rgb(hue % 1, saturation, value)[::-1], np.float32)


def any_colour(rng: Rng) -> Array:
    tone = rng.random()
    if tone < 0.17:
        return hsv(rng.uniform(0.05, 0.2), rng.uniform(0, 0.2), rng.uniform(0.75, 1))
    if tone < 0.3:
        return hsv(rng.random(), rng.uniform(0, 0.5), rng.uniform(0.03, 0.22))
    return hsv(rng.random(), rng.uniform(0.1, 1) ** 0.6, rng.uniform(0.25, 1))


def lightness(colour: Array) -> float:
    return float(colour @ np.array([0.15, 0.55, 0.3]))


def unit(vector: Array) -> Array:
    return np.asarray(vector / np.linalg.norm(vector, axis=-1, keepdims=True))


def ramp(values: Array, low: float, high: float) -> Array:
    """0 at `low` and 1 at `high`."""
    return np.asarray(np.clip((values - float(low)) / float(high - low), 0, 1))


@cache
def noise_tile(roughness: float) -> Array:
    """Seamless noise of unit variance, with blobs about ten pixels wide. Rougher noise keeps more fine detail."""
    steps = np.fft.fftfreq(NOISE_SIDE)
    frequency = np.hypot(steps[:, None], steps[None, :])
    spectrum = np.exp(-((frequency / 0.05) ** 2)) + roughness * 0.02 / (frequency + 0.02)
    white = np.random.default_rng(round(roughness * 100)).standard_normal((NOISE_SIDE, NOISE_SIDE))
    tile = np.fft.ifft2(np.fft.fft2(white) * spectrum).real
    return np.asarray((tile - tile.mean()) / tile.std(), np.float32)


def noise(rng: Rng, height: int, width: int, blob: float, stretch: float = 1, roughness: float = 0.5) -> Array:
    """A field of blobs about `blob` pixels wide, drawn out `stretch` times in some direction."""
    angle = rng.uniform(0, np.pi)
    cos, sin = np.cos(angle) * 10 / blob, np.sin(angle) * 10 / blob
    across, down = rng.uniform(0, NOISE_SIDE, 2)
    matrix = np.array([[cos / stretch, sin / stretch, across], [-sin, cos, down]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(noise_tile(roughness), matrix, (width, height), flags=flags, borderMode=cv2.BORDER_WRAP)


def sample(texture: Array, x: Array, y: Array, border: int = cv2.BORDER_WRAP) -> Array:
    """The texture at each of a list of points."""
    # remap takes only short rows, so the list is folded.
    maps = np.zeros((2, -(-len(x) // 256) * 256), np.float32)
    maps[0, : len(x)], maps[1, : len(x)] = x, y
    found = cv2.remap(texture, maps[0].reshape(-1, 256), maps[1].reshape(-1, 256), cv2.INTER_LINEAR, borderMode=border)
    return found.reshape(-1, *texture.shape[2:])[: len(x)]


def blur(picture: Array, sigma: float) -> Array:
    return cv2.GaussianBlur(picture, (0, 0), sigma)


def paint(canvas: Array, mask: Array, colour: Array) -> None:
    """Lay a colour, or a picture, over the canvas as far as the mask says."""
    canvas += cv2.merge([mask] * 3) * (colour - canvas)
