"""The reader network: what a crop shows."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

import cv2
import numpy as np

from dicewise.models.runtime import FOLDER, open_network
from dicewise.models.views import Circle, Picture, Window, cut

_OUTPUTS = ["sorts", "values", "plain", "circles"]
_NEVER = -30.0
_BATCH = 8  # Larger batches are no faster, and onnxruntime never gives their memory back.


class Sort(IntEnum):
    PIPS = 0
    NUMERAL_D6 = 1
    D12 = 2
    OTHER = 3
    NOTHING = 4
    D10 = 5


FACES = {Sort.PIPS: 6, Sort.NUMERAL_D6: 6, Sort.D10: 10, Sort.D12: 12}  # Of the sorts whose value is read.


@dataclass(frozen=True)
class Look:
    """The network's opinion of one window. Scores are logits."""

    sorts: list[float]
    values: list[float]  # For 1 to 12. A d6 uses the first six, and a d10's 0 is the tenth.
    legible: float  # That the face is not hidden, blank or smeared.
    mirrored: float  # That its numerals are seen in a mirror.
    foremost: float  # Of a wide view: that one face looks at the camera clearly more squarely than any other.
    die: Circle
    face: Circle  # In a wide view that one, and in a close view the one nearest to its middle.
    slant: complex | None  # The part of that face's normal that points right, and down.

    @property
    def clarity(self) -> float:
        """By how much its likeliest value leads the next."""
        second, first = sorted(self.values)[-2:]
        return first - second


class Reader:
    def __init__(self, folder: Path = FOLDER) -> None:
        self._network = open_network(folder / "reader.onnx")

    def look(self, picture: Picture, windows: Sequence[Window], *, flipped: bool = False) -> list[Look]:
        """If `flipped`, the network sees each window in a mirror. The answers are still about the picture."""
        sign = -1 if flipped else 1
        looks = []
        for start in range(0, len(windows), _BATCH):
            batch = windows[start : start + _BATCH]
            crops = [cut(picture, window) for window in batch]
            answers = self._network.run(
                _OUTPUTS, {"pictures": np.stack([cv2.flip(c, 1) for c in crops] if flipped else crops)}
            )
            for window, sorts, values, plain, circles in zip(batch, *(a.tolist() for a in answers), strict=True):
                die, face = (
                    window.outward(Circle(sign * x, y, math.exp(size))) for x, y, size in (circles[:3], circles[3:6])
                )
                if len(sorts) < len(Sort):  # Weights that were trained before the d10 and the mirror.
                    sorts, plain = [*sorts, _NEVER], [*plain, sign * _NEVER]
                if len(circles) > 6:
                    foremost, slant = plain[2], complex(sign * circles[6], circles[7]) * cmath.exp(1j * window.angle)
                else:  # Weights that were trained before the slant call a cocked die illegible.
                    foremost, slant = -_NEVER, None
                looks.append(Look(sorts, values, plain[0], sign * plain[1], foremost, die, face, slant))
        return looks
