"""How pictures are cut for the networks. Training and reading share this, so that they cannot drift apart."""

import math
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[Any]  # Rows, columns, and blue, green, red bytes.
CROP = 56  # Pixels across what the reader sees.


class Circle(NamedTuple):
    x: float
    y: float
    across: float

    def widths_from(self, other: "Circle") -> float:
        """The distance between the centres, in widths of the larger."""
        return math.hypot(self.x - other.x, self.y - other.y) / max(self.across, other.across)

    def scaled(self, scale: float) -> "Circle":
        """Where it lies once its picture is resized."""
        return Circle((self.x + 0.5) * scale - 0.5, (self.y + 0.5) * scale - 0.5, self.across * scale)


class Window(NamedTuple):
    """A square of a picture, turned by `angle` radians."""

    x: float
    y: float
    side: float
    angle: float = 0.0

    def inward(self, circle: Circle) -> Circle:
        """A circle of the picture, in sides of this window from its centre."""
        cos, sin = math.cos(self.angle) / self.side, math.sin(self.angle) / self.side
        x, y = circle.x - self.x, circle.y - self.y
        return Circle(cos * x + sin * y, cos * y - sin * x, circle.across / self.side)

    def outward(self, circle: Circle) -> Circle:
        cos, sin = math.cos(self.angle) * self.side, math.sin(self.angle) * self.side
        x, y, across = circle
        return Circle(self.x + cos * x - sin * y, self.y + sin * x + cos * y, across * self.side)


def wide(die: Circle, angle: float = 0.0) -> Window:
    """The whole outline, which tells the kind of die and which face is on top."""
    return Window(die.x, die.y, die.across * 1.2, angle)


def close(die: Circle, face: Circle, angle: float = 0.0) -> Window:
    """The top face, large enough to show the dot on a 6. A d6's larger face gets more margin, for its corner pips."""
    share = min(max(face.across / die.across, 0.45), 0.75)
    return Window(face.x, face.y, die.across * share * (0.62 + share), angle)


def cut(picture: Picture, window: Window, pixels: int = CROP) -> Picture:
    # Sampling finer and averaging keeps thin strokes that plain interpolation would skip.
    finer = 1 if window.side < pixels * 1.25 else 2 if window.side < pixels * 3.5 else 4
    side = pixels * finer
    cos, sin = math.cos(window.angle) * window.side / side, math.sin(window.angle) * window.side / side
    half = (side - 1) / 2
    matrix = np.array([[cos, -sin, window.x - (cos - sin) * half], [sin, cos, window.y - (sin + cos) * half]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    crop = cv2.warpAffine(picture, matrix, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return reduce(crop, pixels, pixels)


def reduce(picture: Picture, width: int, height: int) -> Picture:
    """Resize without aliasing. Halving is several times faster than OpenCV's general area filter."""
    while picture.shape[1] >= 2 * width and picture.shape[0] >= 2 * height:
        rows, columns = picture.shape[0] // 2, picture.shape[1] // 2
        picture = cv2.resize(picture[: rows * 2, : columns * 2], (columns, rows), interpolation=cv2.INTER_AREA)
    if picture.shape[:2] == (height, width):
        return picture
    return cv2.resize(picture, (width, height), interpolation=cv2.INTER_LINEAR)
