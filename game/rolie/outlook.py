"""The expected score of every state of a column, for every number of turns to come.

A column has a few hundred states, so backward induction over the dice solves it exactly. Three columns together have
too many. They are solved apart, and what ties them (one entry an action) is stood for by the chance that a column gets
the action for itself.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from dicewise.game.actions.sheets import points
from dicewise.game.rolie.column import NAMES, Progress
from dicewise.game.rolie.values import VALUES, made_by

MAX_TURNS = 40
SHARE = 0.5  # Chosen by simulated games.

_FACES = range(1, 7)
_PAIRS = [(one, other) for one in _FACES for other in _FACES if one <= other]
_PAIR_CHANCES = np.array([1 if one == other else 2 for one, other in _PAIRS]) / 36
_ONE, _OTHER = np.array(_PAIRS).T - 1
# For each two faces, the places in VALUES of what they make, repeated to a length of four.
_MADE = np.array([[[VALUES.index(value) for value in (list(made_by(a, b)) * 4)[:4]] for b in _FACES] for a in _FACES])
# The chance that the better of two dice is the worst face, the second worst, and so on.
_BETTER_OF_TWO = (2 * np.arange(6) + 1) / 36


@dataclass(frozen=True)
class Outlook:
    places: dict[Progress, int]
    expected: NDArray[np.float64]  # By turns to come, then by place.
    room: list[int]  # By place: the most entries that could still fit.

    def score(self, column: Progress, turns: int) -> float:
        return float(self.expected[min(turns, MAX_TURNS), self.places[column]])


@lru_cache(maxsize=2)  # A game needs one, and each takes up to 0.3 MB.
def outlook(rows: int, players: int) -> Outlook:
    states = [Progress.empty(name, rows) for name in NAMES]
    places = {state: place for place, state in enumerate(states)}
    leads_to = []
    for state in states:  # The list grows as states are found.
        following = [state if state.refusal(value) else state.after(value) for value in VALUES]
        for found in following:
            if places.setdefault(found, len(states)) == len(states):
                states.append(found)
        leads_to.append([places[found] for found in following])

    # By state, two faces and operation: the state that writing gives, or the same state if it does not fit.
    moves = np.array(leads_to)[:, _MADE]
    expected = np.empty((MAX_TURNS + 1, len(states)))
    expected[0] = [points(state.crosses) for state in states]
    for turns in range(MAX_TURNS):
        later = expected[turns]
        best = _best_by_faces(later, moves)
        by_third_die = np.sort(np.maximum(best[:, _ONE], best[:, _OTHER]), axis=2)
        later = later + SHARE / players * (by_third_die @ _BETTER_OF_TWO @ _PAIR_CHANCES - later)
        first_action = _best_by_faces(later, moves)[:, _ONE, _OTHER] @ _PAIR_CHANCES
        expected[turns + 1] = later + SHARE * (first_action - later)

    room = [0] * len(states)
    for place in sorted(range(len(states)), key=lambda place: -states[place].crosses):
        room[place] = max((room[found] + 1 for found in leads_to[place] if found != place), default=0)
    return Outlook(places, expected, room)


def _best_by_faces(worth: NDArray[np.float64], moves: NDArray[np.int64]) -> NDArray[np.float64]:
    """For each state and two faces, the worth of the best of writing one of their values and passing."""
    best = worth[:, None, None]
    for operation in range(4):
        best = np.maximum(best, worth[moves[..., operation]])
    return best
