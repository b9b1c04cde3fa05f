"""How alike two pictures of a top face are, at whatever angle. No network takes part, so it serves for any design."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from dicewise.models import views
from dicewise.models.views import Picture, Window
from dicewise.vision.reading import Reading

PORTRAIT = 64
_PIXELS = 26
_MIDDLE = (PORTRAIT - 1) / 2
_DISC = np.hypot(*(np.mgrid[:_PIXELS, :_PIXELS] - (_PIXELS - 1) / 2)) < _PIXELS / 2
_FACE = PORTRAIT * 0.58  # The part compared. A face's edges look the same whatever its number.
_ANGLES = np.linspace(0, 2 * np.pi, 40, endpoint=False)
_STEPS = (-3.2, -1.6, 0, 1.6, 3.2)
_SLIPS = [(x, y, zoom) for x in _STEPS for y in _STEPS for zoom in (0.93, 1, 1.07) if x * x + y * y < 13]


def portrait(frame: Picture, reading: Reading) -> Picture:
    """The top face and a little around it. Stored lessons were cut so, and this must not change."""
    die, face = reading.die, reading.face
    side = min(max(face.across * 1.36, die.across * 0.55), die.across * 1.05)
    return views.cut(frame, Window(face.x, face.y, side), PORTRAIT)


def _detail(picture: Picture) -> NDArray[Any]:
    """Markings without shading, in the mix of colours that shows them best."""
    colours = picture.astype(np.float32)
    detail = cv2.GaussianBlur(colours, (0, 0), 1.1) - cv2.GaussianBlur(colours, (0, 0), 5)
    inner = detail[14:-14, 14:-14].reshape(-1, 3)
    mix = np.linalg.eigh(inner.T @ inner)[1][:, -1]
    return np.asarray(detail @ (mix if mix.sum() > 0 else -mix))


def _patterns(picture: Picture, windows: list[Window]) -> NDArray[np.float32]:
    detail = _detail(picture)
    rows = np.array([views.cut(detail, window, _PIXELS)[_DISC] for window in windows])
    rows -= rows.mean(axis=1, keepdims=True)
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-3))


def _hue(picture: Picture) -> NDArray[Any]:
    """The body's shares of blue, green and red, which brightness does not change."""
    body = np.median(picture[12:-12:2, 12:-12:2], axis=(0, 1)) + 25
    return np.asarray(body / body.sum())


@dataclass(frozen=True)
class Likeness:
    hue: NDArray[Any]
    patterns: NDArray[np.float32]

    @classmethod
    def at_every_angle(cls, picture: Picture) -> "Likeness":
        return cls(_hue(picture), _patterns(picture, [Window(_MIDDLE, _MIDDLE, _FACE, angle) for angle in _ANGLES]))

    @classmethod
    def a_little_off(cls, picture: Picture) -> "Likeness":
        """Allows for the face having been found a little to one side, or too large."""
        windows = [Window(_MIDDLE + x, _MIDDLE + y, _FACE * zoom) for x, y, zoom in _SLIPS]
        return cls(_hue(picture), _patterns(picture, windows))

    def to(self, other: "Likeness") -> float:
        """Up to 1. A die of another colour is another die, whatever is on it."""
        if np.abs(self.hue - other.hue).max() > 0.1:
            return 0.0
        return float((self.patterns @ other.patterns.T).max())
