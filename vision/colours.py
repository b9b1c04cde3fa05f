"""The colour of a die's body, and its name if it has a plain one."""

import colorsys
from collections.abc import Sequence

import numpy as np

from dicewise.game.dice import Colour
from dicewise.models.views import Circle, Picture

Shade = tuple[int, int, int]  # Blue, green and red.
_RIM = 24
# Points on a face one unit across: first round its rim, where there are fewest marks, then on a spiral within it.
_ANGLES = np.concatenate([np.arange(_RIM) * 2 * np.pi / _RIM, np.arange(72) * 2.4])
_RADII = np.concatenate([np.tile((0.41, 0.48), _RIM // 2), 0.4 * np.sqrt(np.arange(72) / 72)])
_RIGHT, _DOWN = _RADII * np.cos(_ANGLES), _RADII * np.sin(_ANGLES)
# In degrees. Orange, turquoise, purple and pink lie between them, and have no name.
_HUES: dict[Colour, tuple[int, int]] = {"red": (-22, 14), "yellow": (38, 68), "green": (80, 180), "blue": (194, 252)}


def colours_of(frame: Picture, faces: Sequence[Circle]) -> list[tuple[Shade, Colour | None]]:
    x, y, across = np.reshape(faces, (-1, 3)).T[..., None]
    rows = (y + across * _DOWN + 0.5).astype(int).clip(0, frame.shape[0] - 1)
    columns = (x + across * _RIGHT + 0.5).astype(int).clip(0, frame.shape[1] - 1)
    pixels = frame[rows, columns].astype(np.float32)
    # The body is the commonest colour on the rim.
    rim = pixels[:, :_RIM]
    alike = np.abs(rim[:, None] - rim[:, :, None]) @ np.ones(3) <= 16 + 0.36 * rim.mean(axis=(1, 2), keepdims=True)
    commonest = alike[np.arange(len(faces)), alike.sum(axis=2).argmax(axis=1), :, None]
    bodies = ((rim * commonest).sum(axis=1) / commonest.sum(axis=1)).astype(int).tolist()
    marks = np.sort(pixels[:, _RIM:], axis=1)[:, (1, -2)].tolist()
    return [
        (tuple(body), _name(body, max(light) if sum(light) + sum(dark) > 2 * sum(body) else None))
        for body, (dark, light) in zip(bodies, marks, strict=True)
    ]


def _name(body: list[int], light_marks: float | None) -> Colour | None:
    white = light_marks or 255  # Light marks are nearly always white paint, which shows how bright the lamp is.
    hue, saturation, level = colorsys.rgb_to_hsv(*reversed(body))
    degrees = (hue * 360 + 30) % 360 - 30
    if light_marks is None and level > 60 and saturation < (0.4 if 15 < degrees < 65 else 0.2):
        return "white"  # Under a warm lamp it is cream.
    if level < 0.45 * white and saturation * level < max(0.085 * white, 14):
        return "black"
    if saturation < (0.5 if 15 < degrees < 80 else 0.3):
        return None
    name = next((name for name, (low, high) in _HUES.items() if low <= degrees <= high), None)
    is_brown = name == "yellow" and level < (0.5 if degrees < 46 else 0.25) * white
    return None if is_brown else name
