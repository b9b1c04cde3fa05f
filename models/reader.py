"""The reader network: what a crop shows."""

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
    plain: float  # That one numbered face is clearly on top: the die is not cocked, hidden or blank.
    mirrored: float  # That its numerals are seen in a mirror.
    die: Circle
    face: Circle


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
                    window.outward(Circle(sign * x, y, math.exp(size))) for x, y, size in (circles[:3], circles[3:])
                )
                if len(sorts) < len(Sort):  # Weights that were trained before the d10 and the mirror.
                    sorts, plain = [*sorts, _NEVER], [*plain, sign * _NEVER]
                looks.append(Look(sorts, values, plain[0], sign * plain[1], die, face))
        return looks
