"""Draws what reaches into a tray: an open hand, two fingers, or a dice cup. All come from the bottom edge."""

from dataclasses import dataclass

import cv2
import numpy as np

from dicewise.models.render.common import blur, paint
from dicewise.models.render.table import cast_shadow


def colour(code):
    return np.frombuffer(bytes.fromhex(code), np.uint8)[::-1] / np.float32(255)


# From the palest to the darkest.
SKINS = ("f6ede4", "f3d9c6", "eac4a4", "d7b08c", "c08f66", "a07850", "825c43", "604134", "3a2f28", "292420")


@dataclass(frozen=True)
class Palm:
    skin: str
    sleeve: str | None = None

    def limbs(self):
        """Each is a line from (x, y) to (x, y), and its width."""
        fingers = [(55 * n - 82, -60, 70 * n - 105, -235, 50) for n in range(4)]
        return [(0, -20, 0, 30, 270), (0, 0, 0, 600, 160), (90, 50, 230, -50, 55), *fingers]

    def draw(self, canvas, x, y):
        _draw(canvas, x, y, self.limbs(), self.skin)
        if self.sleeve:
            _draw(canvas, x, y, [(0, 270, 0, 700, 220)], self.sleeve)


class Pinch(Palm):
    """A finger and a thumb, with room for a d6 at (x, y) between their tips."""

    def limbs(self):
        return [(-58, 0, -70, 190, 52), (58, 0, 60, 190, 52), (0, 250, 0, 700, 200)]


@dataclass(frozen=True)
class Cup:
    leather: str
    skin: str = SKINS[4]

    def draw(self, canvas, x, y):
        _draw(canvas, x, y, [(0, 0, 0, 0, 330)], self.leather)
        _draw(canvas, x, y, [(0, 150, 0, 700, 150)], self.skin)


def _draw(canvas, x, y, limbs, code):
    mask = np.zeros(canvas.shape[:2], np.uint8)
    for left, top, right, bottom, width in limbs:
        cv2.line(mask, (x + left, y + top), (x + right, y + bottom), (255,), width)
    cover = blur(mask, 1).astype(np.float32) / 255
    cast_shadow(np.random.default_rng(0), canvas, cover, 50)
    roundness = 0.75 + 0.25 * cv2.blur(cover, (21, 21))
    paint(canvas, cover, colour(code) * roundness[..., None])
