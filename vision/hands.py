"""Where a hand is, going by its colour. On a table of the same colour none is seen."""

from collections.abc import Sequence

import cv2
import numpy as np

from dicewise.models.views import Circle, Picture
from dicewise.vision.changes import strongest


class Hand:
    def __init__(self, small: Picture, covered: Picture, dice: Sequence[Circle]) -> None:
        """`covered` marks the cells of `small` that are not bare tray. The circles are in cells."""
        shares = small.astype(np.float32) + 1
        blue, green, red = cv2.split(shares)
        is_skin = (red > 1.12 * green) & (red < 2.2 * green) & (green > 0.9 * blue)
        # A deep shadow on wood is as red as skin.
        is_skin &= red > min(0.6 * float(red.mean()), 90)
        shares /= (blue + green + red)[..., None]
        samples = np.sort(shares[::6, ::6].reshape(-1, 3), axis=0)
        unlike_tray = strongest(np.abs(shares - samples[len(samples) // 2])) > 0.06
        skin: Picture = covered * (is_skin & unlike_tray)
        # Wooden dice have the colour of skin, but no arm.
        for x, y, across in dice:
            cv2.circle(skin, (round(x), round(y)), round(across * 0.55), (0,), -1)
        _, labels = cv2.connectedComponents(skin)
        arms = np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])
        self._cells = np.isin(labels, arms[arms > 0])
        self._dice = dice

    @property
    def is_in_view(self) -> bool:
        return bool(self._cells.mean() > 0.03)

    def nearness(self) -> float:
        """How much of the table round a die it covers, for the die that it is closest to."""
        shares = [0.0]
        for x, y, across in self._dice:
            rows, columns = (slice(max(0, round(at - across)), max(0, round(at + across)) + 1) for at in (y, x))
            shares.append(self._cells[rows, columns].sum() / (2 * across + 1) ** 2)
        return float(max(shares))
