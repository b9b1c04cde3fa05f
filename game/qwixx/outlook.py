"""The expected score of every state of a row, for every number of turns to come.

A row is known by how many of its numbers are crossed or lost, and how many are crossed, so backward induction over the
dice solves it. The four rows are solved apart. What ties them (one cross an action) is stood for by the chance that a
row gets the action for itself. Sums are as likely rising as falling, so one table serves them all.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from dicewise.game.actions.sheets import points
from dicewise.game.qwixx.rows import CROSSES_TO_LOCK, LENGTH

MAX_TURNS = 4 * LENGTH
SHARE = 0.7  # Chosen by simulated games.

_FACES = np.arange(6)
_SUMS = np.add.outer(_FACES, _FACES)  # By two dice: the place of their sum in a rising row.


@cache
def outlook(players: int) -> NDArray[np.float64]:
    """By turns to come, the numbers that are gone, and the crosses."""
    expected = np.empty((MAX_TURNS + 1, LENGTH + 1, LENGTH + 2))
    expected[0] = [points(crosses) for crosses in range(LENGTH + 2)]
    for turns in range(MAX_TURNS):
        later = expected[turns]
        by_dice = _best_by_place(later)[_SUMS]  # By a white die and the coloured one.
        second_action = np.maximum(by_dice[:, None], by_dice[None, :]).mean(axis=(0, 1, 2))
        later = later + SHARE / players * (second_action - later)
        first_action = _best_by_place(later)[_SUMS].mean(axis=(0, 1))
        expected[turns + 1] = later + SHARE * (first_action - later)
    return expected


def _best_by_place(worth: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each place that the dice may offer and each state, the worth of the better of crossing it and passing."""
    best = np.stack([worth] * LENGTH)
    for place in range(LENGTH - 1):
        best[place, : place + 1, :-1] = np.maximum(worth[: place + 1, :-1], worth[place + 1, 1:])
    locking = worth[LENGTH, CROSSES_TO_LOCK + 2 :]
    best[-1, :LENGTH, CROSSES_TO_LOCK:-2] = np.maximum(worth[:LENGTH, CROSSES_TO_LOCK:-2], locking)
    return best
