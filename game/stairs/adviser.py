"""Ranks the steps for a number by the chance that the very next rolls fill the stairs. The box plays by it too.

That chance is in proportion to the number of ways to fill the empty steps, and only the number's own gap changes.
"""

import random
from math import comb

from dicewise.game.rules import Level
from dicewise.game.stairs.staircase import Staircase, gap_for, legal_steps

_SLIPS: dict[Level, float] = {"hard": 0, "medium": 0.1, "easy": 0.35}  # How often it takes the second best step.


def advise(stairs: Staircase, number: int, kind: str) -> list[int]:
    """Every legal step, best first."""
    ways = _ways(stairs, number, kind)
    return sorted(ways, key=lambda step: -ways[step])


def best_step(stairs: Staircase, number: int, kind: str, near: int | None = None) -> int | None:
    """Of two that are equally good, the one nearer to the step that was taken."""
    ways = _ways(stairs, number, kind)
    return max(ways, key=lambda step: (ways[step], -abs(step - (near or 0))), default=None)


def box_step(stairs: Staircase, number: int, kind: str, level: Level, chance: random.Random) -> int:
    """For a number that fits."""
    best, *others = advise(stairs, number, kind)
    return others[0] if others and chance.random() < _SLIPS[level] else best


def _ways(stairs: Staircase, number: int, kind: str) -> dict[int, int]:
    gap = gap_for(stairs, number, kind)
    smaller = sum(other < number for other in gap.numbers)
    greater = sum(other > number for other in gap.numbers)
    return {
        step: comb(smaller, step - gap.steps[0]) * comb(greater, gap.steps[-1] - step)
        for step in legal_steps(stairs, number, kind)
    }
