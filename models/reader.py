"""The reader network: what a crop shows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from dicewise.models.runtime import FOLDER, open_network
from dicewise.models.views import Circle, Picture, Window, cut

_OUTPUTS = ["sorts", "values", "plain", "circles"]
_BATCH = 8  # Larger batches are no faster, and onnxruntime never gives their memory back.


class Sort(IntEnum):
    PIPS = 0
    NUMERAL_D6 = 1
    D12 = 2
    OTHER = 3
    NOTHING = 4


@dataclass(frozen=True)
class Look:
    """The network's opinion of one window. Scores are logits."""

    sorts: NDArray[np.float32]
    values: NDArray[np.float32]  # For 1 to 12. A d6 uses only the first six.
    plain: float  # That one numbered face is clearly on top: the die is not cocked, hidden or blank.
    die: Circle
    face: Circle


class Reader:
    def __init__(self, folder: Path = FOLDER) -> None:
        self._network = open_network(folder / "reader.onnx")

    def look(self, picture: Picture, windows: Sequence[Window]) -> list[Look]:
        looks = []
        for start in range(0, len(windows), _BATCH):
            batch = windows[start : start + _BATCH]
            answers = self._network.run(_OUTPUTS, {"pictures": np.stack([cut(picture, window) for window in batch])})
            for window, sorts, values, plain, circles in zip(batch, *answers, strict=True):
                die, face = (
                    window.outward(Circle(x, y, math.exp(size))) for x, y, size in circles.reshape(2, 3).tolist()
                )
                looks.append(Look(sorts, values, float(plain[0]), die, face))
        return looks
