"""The finder network: where dice may be, and how large."""

import math
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from dicewise.models.runtime import FOLDER, open_network
from dicewise.models.views import Circle, Picture, reduce

CELL = 4  # Pixels of input for each cell of the answer.
SMALLEST, LARGEST = 7, 60  # The dice that it knows, in pixels of input.
# The short sides at which a picture is searched, so that a die may span a twenty-eighth to three quarters of it.
SCALES = (224, 80)
_HANDOVER = 12  # Pixels of the coarse search.
_LONGEST = 1024  # A panorama is searched at a coarser scale rather than slowly.
# A mark must outdo the cells beside it. One that touches it by a corner may belong to the next die of a heap.
_AROUND = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


class Candidate(NamedTuple):
    score: float
    die: Circle


def _brightened(small: Picture) -> Picture:
    brightest = int(small.max())
    return small if brightest > 160 else cv2.convertScaleAbs(small, alpha=min(6, 160 / (brightest + 1)))


class Finder:
    def __init__(self, folder: Path = FOLDER) -> None:
        self._network = open_network(folder / "finder.onnx")

    def find(self, picture: Picture, least_score: float) -> list[Candidate]:
        """Likeliest first. A die may be listed more than once."""
        height, width = picture.shape[:2]
        found: list[Candidate] = []
        for short_side in SCALES:
            scale = min(short_side / min(height, width), _LONGEST / max(height, width))
            columns, rows = (max(1, round(length * scale / 16)) * 16 for length in (width, height))
            picture = reduce(picture, columns, rows)
            # What a finer search has covered, a coarser one sees too dimly: it takes a heap of dice for one.
            narrowest = 0 if short_side == SCALES[0] else _HANDOVER / scale
            marks = self._search(_brightened(picture), width / columns, height / rows, least_score)
            found += [mark for mark in marks if mark.die.across > narrowest]
        return sorted(found, reverse=True)

    def _search(self, small: Picture, wide: float, tall: float, least_score: float) -> list[Candidate]:
        cells = self._network.run(None, {"pictures": small[None]})[0][0]
        heat = cells[0]
        rows, columns = np.nonzero(
            heat >= np.maximum(cv2.dilate(heat, _AROUND), math.log(least_score / (1 - least_score)))
        )
        return [
            Candidate(
                1 / (1 + math.exp(-logit)),
                Circle(
                    (column + 0.5 + right) * CELL * wide - 0.5,
                    (row + 0.5 + down) * CELL * tall - 0.5,
                    math.exp(size) * CELL * CELL * (wide + tall) / 2,
                ),
            )
            for row, column, (logit, right, down, size) in zip(
                rows.tolist(), columns.tolist(), cells[:, rows, columns].T.tolist(), strict=True
            )
        ]
