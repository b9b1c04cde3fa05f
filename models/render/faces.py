"""What is on a die's faces: pips, numerals, and the marks on 6 and 9."""

from dataclasses import dataclass

import cv2
import numpy as np

from dicewise.models.render.common import Array, Rng, blur, weighted
from dicewise.models.render.numerals import HEIGHT, Font, number
from dicewise.models.render.ornament import RADIUS, SIDE, ornament

WORN_PIP_SHARE = 0.1
EMBLEM = -1  # In place of a value: a maker's emblem, or nothing at all.
_MIDDLE = (SIDE - 1) / 2
_Y, _X = (np.mgrid[:SIDE, :SIDE].astype(np.float32) - _MIDDLE) / RADIUS
_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
_PIPS = {1: [(0, 0)], 2: _CORNERS[:2], 3: [*_CORNERS[:2], (0, 0)], 4: _CORNERS, 5: [*_CORNERS, (0, 0)]}
_PIPS[6] = [*_CORNERS, (-1, 0), (1, 0)]


@dataclass(frozen=True)
class Pips:
    """Lengths are shares of the distance from a face's centre to its edge."""

    radius: float
    spread: float
    six_squeeze: float  # Some makers draw a 6's two rows closer together.
    one_scale: float
    ringed: bool
    mirrored: bool
    worn_pip: float = 1  # The paint left in one pip of each face.

    @classmethod
    def any(cls, rng: Rng, room: float) -> "Pips":
        spread = rng.uniform(0.36, 0.6) * room
        radius = min(rng.uniform(0.1, 0.28), spread * 0.52)
        one_scale = rng.uniform(1.2, 2.1) if rng.random() < 0.25 else 1
        squeeze = min(1, rng.uniform(0.7, 1.4))
        worn_pip = rng.uniform(0, 0.35) if rng.random() < WORN_PIP_SHARE else 1
        return cls(radius, spread, squeeze, one_scale, rng.random() < 0.06, rng.random() < 0.5, worn_pip)

    def draw(self, value: int) -> tuple[Array, Array]:
        """The ink and the depth of the cut."""
        radius = self.radius * (self.one_scale if value == 1 else 1)
        across = self.spread * (self.six_squeeze if value == 6 else 1) * (-1 if self.mirrored else 1)
        each = [(_X - x * across) ** 2 + (_Y - y * self.spread) ** 2 for x, y in _PIPS[value]]
        squares = np.min(each, axis=0)
        inside = (radius - np.sqrt(squares)) * RADIUS
        ink = np.clip(inside + 0.5, 0, 1)
        if value > 1:
            ink[each[-1] == squares] *= self.worn_pip
        if self.ringed:
            ink *= np.clip(np.abs(inside - radius * RADIUS * 0.45) - 0.2, 0, 1)
        return ink, np.clip(1 - squares / radius**2, 0, 1) * (radius * RADIUS / 2)


@dataclass(frozen=True)
class Numerals:
    font: Font
    height: float  # In distances from a face's centre to its edge.
    width: float
    pair_width: float  # Two digits are often squeezed.
    gap: int
    slant: float
    mark: str
    mark_size: float
    mark_gap: float
    shift: tuple[float, float]
    ornament: Array | None

    @classmethod
    def any(cls, rng: Rng, font: Font, shape: str, ornate: bool) -> "Numerals":
        low, high = {"d6": (0.68, 1.5), "d12": (0.85, 1.55), "d10": (1.1, 1.85), "d4": (0.6, 0.85)}.get(
            shape, (1.0, 1.6)
        )
        return cls(
            font=font,
            height=min(rng.uniform(low, high), rng.uniform(0.75, 1.3) if ornate else high),
            width=rng.uniform(0.85, 1.15),
            pair_width=rng.uniform(0.75, 1),
            gap=int(rng.integers(2, 11)),
            slant=rng.uniform(0.05, 0.22) if rng.random() < 0.06 else 0,
            mark=weighted(rng, {"dot": 5, "line": 4.5, "dot below": 0.7, "none": 9 if shape == "d6" else 0.35}),
            mark_size=rng.uniform(0.065, 0.115),
            mark_gap=rng.uniform(0.04, 0.13),
            shift=(rng.normal(0, 0.03), rng.normal(0, 0.05)),
            ornament=ornament(rng, {"d6": 4, "d12": 5}.get(shape, 3)) if ornate else None,
        )

    def draw(self, value: int) -> tuple[Array, Array]:
        """The ink and the depth of the cut."""
        text = number(str(value)[-2:], self.font, self.gap)  # The tens die shows 100 as 00.
        border, width = HEIGHT // 2, text.shape[1]
        ink = cv2.copyMakeBorder(text, border, border, border, border, cv2.BORDER_CONSTANT)
        x, y = border + width / 2, float(HEIGHT)
        if value in (6, 9) and self.mark != "none":
            size, gap, base = round(self.mark_size * HEIGHT), round(self.mark_gap * HEIGHT), border + HEIGHT
            if self.mark == "line":
                inset = round(width * (self.pair_width - 0.75))
                ink[base + gap : base + gap + size + 1, border + inset : border + width - inset] = 255
            else:
                beside = (border + width + gap + size - 2, base - size)
                centre = beside if self.mark == "dot" else (round(x), base + gap + size)
                cv2.circle(ink, centre, size, (255,), -1, cv2.LINE_AA)
            x, y = (x + size / 2, y) if self.mark == "dot" else (x, y + size)
        tall = self.height * RADIUS / HEIGHT * (0.92 if value > 9 else 1)
        wide = min(tall * self.width * (self.pair_width if value > 9 else 1), 1.62 * RADIUS / width)
        linear = np.array([[wide, -self.slant * tall], [0, tall]])
        offset = _MIDDLE + np.array(self.shift) * RADIUS - linear @ (x, y)
        face = cv2.warpAffine(blur(ink, 0.6), np.column_stack([linear, offset]), (SIDE, SIDE)).astype(np.float32) / 255
        if self.ornament is not None:
            face = np.maximum(face, self.ornament * (1 - cv2.dilate(face, np.ones((3, 3), np.uint8))))
        return face, blur(face, 1.0) * 2.2


def in_corners(faces: list[Array]) -> Array:
    """Three numerals, each near a corner, as on a d4."""
    turned = []
    for turn, face in enumerate(faces):
        matrix = cv2.getRotationMatrix2D((_MIDDLE, _MIDDLE + RADIUS * 0.7), 120 * turn, 1)
        matrix[1, 2] -= RADIUS * 0.7
        turned.append(cv2.warpAffine(face, matrix, (SIDE, SIDE)))
    return np.asarray(np.max(turned, axis=0))
