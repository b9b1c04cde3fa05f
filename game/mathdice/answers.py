"""What the solver says about a deal, under a game's settings."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from dicewise.game.mathdice.state import Deal, Find, State
from dicewise.game.maths.equation import Equation
from dicewise.game.maths.parser import parse
from dicewise.game.maths.practice import PracticeTable, practice_table
from dicewise.game.maths.solver import Answer, Solution, solve, way_key


@dataclass(frozen=True)
class Way:
    value: Fraction
    equation: Equation

    def __str__(self) -> str:
        return f"{self.equation}={self.value}"

    def is_found(self, found: tuple[Find, ...]) -> bool:
        """A spoken answer stands for every way to its number."""
        key = way_key(self.equation)
        return any(
            find.value == self.value and (not find.equation or way_key(parse(find.equation).term) == key)
            for find in found
        )


@lru_cache(maxsize=16)
def _solve(target: int, dice: tuple[int, ...], operations: str, answers: str) -> Solution:
    return solve(target, dice, operations=operations, answers=answers)


def solution(state: State, deal: Deal, seat: int | None = None) -> Solution:
    return _solve(deal.target, deal.scoring, state.options.operations_of(seat), state.options.answers)


def value_of(answer: Answer) -> Fraction:
    assert isinstance(answer.value, Fraction), "no game admits irrational answers"
    return answer.value


def ways_to(answers: tuple[Answer, ...]) -> list[Way]:
    return [Way(value_of(answer), way) for answer in answers for way in answer.ways]


def shortfall(state: State, deal: Deal, value: Fraction, seat: int | None = None) -> Fraction:
    """How much further from the target `value` is than the best that this seat could have made."""
    return deal.distance(value) - deal.distance(value_of(solution(state, deal, seat).best[0]))


def can_be_made(state: State, deal: Deal, value: Fraction, seat: int | None = None) -> bool:
    return any(answer.value == value for answer in solution(state, deal, seat).answers)


@lru_cache(maxsize=2)
def _table(name: str, seed: int) -> PracticeTable:
    return practice_table(name, seed)


def drill(state: State) -> PracticeTable | None:
    return _table(state.options.drill, state.seed) if state.options.drill else None


def best_ways(state: State, deal: Deal) -> list[Way]:
    """Every way to the best answer, simplest first. In a drill, those that it teaches come before the rest."""
    ways = ways_to(solution(state, deal).best)
    rows = table.rows if (table := drill(state)) else ()
    taught = {way_key(way) for row in rows if (row.target, row.dice) == (deal.target, deal.scoring) for way in row.ways}
    return sorted(ways, key=lambda way: way_key(way.equation) not in taught)


def sought(state: State, deal: Deal) -> list[Way]:
    """What counts as a find: together, every way to a close answer; in practice, to the best."""
    close = solution(state, deal).next_closest if state.options.mode == "together" else ()
    return best_ways(state, deal) + ways_to(close)
