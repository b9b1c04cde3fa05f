"""Ranks the steps for a number by the chance that the very next rolls fill the stairs. The box plays by it too.

That chance is in proportion to the number of ways to fill the empty steps, and only the number's own gap changes.
Under the published rules a gap may have too few numbers left. The best step then lets the most of it be filled.
"""

import random
from math import comb

from dicewise.game.rules import Level
from dicewise.game.stairs.staircase import Staircase, gap_for, legal_steps

_SLIPS: dict[Level, float] = {"hard": 0, "medium": 0.1, "easy": 0.35}  # How often it takes the second best step.


def advise(stairs: Staircase, number: int, kind: str, *, keep_room: bool = True) -> list[int]:
    """Every legal step, best first."""
    ways = _ways(stairs, number, kind, keep_room)
    return sorted(ways, key=lambda step: ways[step], reverse=True)


def best_step(
    stairs: Staircase, number: int, kind: str, near: int | None = None, *, keep_room: bool = True
) -> int | None:
    """Of two that are equally good, the one nearer to the step that was taken."""
    ways = _ways(stairs, number, kind, keep_room)
    return max(ways, key=lambda step: (ways[step], -abs(step - (near or 0))), default=None)


def box_step(stairs: Staircase, number: int, kind: str, level: Level, chance: random.Random) -> int:
    """For a number that fits. It keeps room whenever it can."""
    best, *others = advise(stairs, number, kind) or advise(stairs, number, kind, keep_room=False)
    return others[0] if others and chance.random() < _SLIPS[level] else best


def _ways(stairs: Staircase, number: int, kind: str, keep_room: bool) -> dict[int, tuple[int, int]]:
    """For each legal step: how many other steps of its gap could then be filled, and in how many ways."""
    gap = gap_for(stairs, number, kind)
    smaller = sum(other < number for other in gap.numbers)
    greater = sum(other > number for other in gap.numbers)
    ways = {}
    for step in legal_steps(stairs, number, kind, keep_room=keep_room):
        below, above = min(step - gap.steps[0], smaller), min(gap.steps[-1] - step, greater)
        ways[step] = below + above, comb(smaller, below) * comb(greater, above)
    return ways
