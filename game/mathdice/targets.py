"""Replacing a rolled target that would be no use: one out of reach, or one that is unfair to some level."""

import random
from dataclasses import replace
from functools import lru_cache

from dicewise.game.mathdice.answers import value_of
from dicewise.game.mathdice.options import widest
from dicewise.game.mathdice.state import Deal, State
from dicewise.game.maths.ideas import is_plain
from dicewise.game.maths.solver import makeable

_LARGEST = {"product": 144, "sum": 24, "single": 12}
_NEAR = 1  # How far a fair target may be from the best answer of a level that cannot hit it.


def retargeted(state: State, deal: Deal) -> Deal:
    """Adding hits few products of two d12, so rolling again until it does would take all day."""
    reachable, largest = state.options.reachable, _LARGEST[state.options.target]
    if not (reachable and deal.dice):
        return deal
    if reachable == "fair":
        levels = frozenset(state.operations_of(seat) for seat in range(1, len(state.seats) + 1))
        fitting = list(fair_targets(tuple(sorted(deal.scoring)), levels, largest))
    else:
        fitting = _hit(deal.scoring, reachable)
    if deal.target in fitting:
        return deal
    targets = [value for value in fitting if 1 <= value <= largest]
    return replace(deal, target=random.Random(f"{state.seed} {state.played}").choice(targets))


@lru_cache(maxsize=64)
def fair_targets(dice: tuple[int, ...], levels: frozenset[str], largest: int = _LARGEST["product"]) -> tuple[int, ...]:
    """Those that the widest level can hit, and that are a real task at every level.

    There is always one, since every level can add two dice and take away the third. But that is little to ask of a
    pupil who has more signs, so such targets are given only when these dice have no others.
    """
    rollable = [target for target in _hit(dice, widest(*levels)) if 1 <= target <= largest]
    tasks = [target for target in rollable if all(_is_a_task(target, dice, level) for level in levels)]
    by_adding = _hit(dice, "add")
    return tuple([target for target in tasks if target not in by_adding] or tasks)


def _hit(dice: tuple[int, ...], level: str) -> list[int]:
    return [int(value_of(answer)) for answer in makeable(dice, operations=level)]


def _is_a_task(target: int, dice: tuple[int, ...], level: str) -> bool:
    """There is one best answer, it is near, a child would think of its way, and it is not just the dice added up."""
    near = [answer for answer in makeable(dice, operations=level) if abs(value_of(answer) - target) <= _NEAR]
    best = [answer for answer in near if answer.value == target] or near
    return len(best) == 1 and best[0].value != sum(dice) and is_plain(best[0].equation)
