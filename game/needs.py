"""Which operations somebody needs to practise. Naming one wrongly costs a child time, so it takes evidence."""

from collections import deque
from math import sqrt

from dicewise.game.maths.equation import OPERATIONS

LEAST_ROUNDS = 8  # In which an operation was needed, before anything is said of it.
_RECENT = 60  # Such rounds. Older ones are forgotten.
_LATEST, _SLIPS = 10, 2  # A need has been met once there are no more misses than this in so many rounds.
_DRILLS = {"+": "add", "-": "add", "*": "multiply", "/": "divide", "^": "powers", "root": "roots"}
# An operation must be missed more often than a bar: this much more than the player's others, within these bounds.
_MARGIN, _LOWEST_BAR, _HIGHEST_BAR = 0.1, 0.35, 0.7
_SURE = 1.7  # Standard errors above the bar.


class Misses:
    """By the hardest operation that a round needed. A child who misses 5^2+3 has missed the power, not the adding."""

    def __init__(self) -> None:
        self._lately: dict[str, deque[float]] = {sign: deque(maxlen=_RECENT) for sign in _DRILLS}

    def add(self, sign: str, missed: float) -> None:
        """One round. For a class, `missed` is the share who missed it: one hard deal is not thirty."""
        if sign in self._lately:
            self._lately[sign].append(missed)

    def drills(self, level: str = "") -> list[str]:
        """The most needed first, and of equals the easiest. None is above the level."""
        weak = [sign for sign in OPERATIONS[level or "all"] if self._is_weak(sign)]
        weak.sort(key=lambda sign: -sum(self._lately[sign]) / len(self._lately[sign]))
        return list(dict.fromkeys(_DRILLS[sign] for sign in weak))

    def _is_weak(self, sign: str) -> bool:
        own = self._lately[sign]
        if len(own) < LEAST_ROUNDS or sum(list(own)[-_LATEST:]) <= _SLIPS:
            return False
        others = [each for other, rounds in self._lately.items() if _DRILLS[other] != _DRILLS[sign] for each in rounds]
        usual = sum(others) / len(others) if others else 0
        bar = min(max(usual + _MARGIN, _LOWEST_BAR), _HIGHEST_BAR)
        return sum(own) / len(own) - bar >= _SURE * sqrt(bar * (1 - bar) / len(own))
