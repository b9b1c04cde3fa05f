"""What the solver says about a deal, under a game's settings."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from dicewise.game.mathdice.state import Deal, Find, State
from dicewise.game.maths.equation import OPERATIONS, Equation, Operator, Term, operators_in
from dicewise.game.maths.ideas import idea_key, is_plain
from dicewise.game.maths.parser import parse
from dicewise.game.maths.practice import DRILLS, Drill, PracticeTable, Row, fitting_ways, practice_table, spare_rows
from dicewise.game.maths.solver import Answer, Solution, solve, way_key


@dataclass(frozen=True)
class Way:
    value: Fraction
    equation: Equation

    def __str__(self) -> str:
        return f"{self.equation}={self.value}"


@lru_cache(maxsize=16)
def _solve(target: int, dice: tuple[int, ...], operations: str, answers: str) -> Solution:
    return solve(target, dice, operations=operations, answers=answers)


def solution(state: State, deal: Deal, seat: int | None = None) -> Solution:
    return _solve(deal.target, deal.scoring, state.operations_of(seat), state.options.answers)


def value_of(answer: Answer) -> Fraction:
    assert isinstance(answer.value, Fraction), "no game admits irrational answers"
    return answer.value


def ways_to(answers: tuple[Answer, ...]) -> list[Way]:
    return [Way(value_of(answer), way) for answer in answers for way in answer.ways]


def simplest(ways: list[Way]) -> list[Way]:
    """The first way to each number."""
    first: dict[object, Way] = {}
    for way in ways:
        first.setdefault(way.value, way)
    return list(first.values())


@lru_cache(maxsize=16)
def _best(solved_for: tuple[int, tuple[int, ...], str, str]) -> tuple[Answer, ...]:
    return _solve(*solved_for).best


def best(state: State, deal: Deal, seat: int | None = None) -> tuple[Answer, ...]:
    return _best((deal.target, deal.scoring, state.operations_of(seat), state.options.answers))


def shortfall(state: State, deal: Deal, value: Fraction, seat: int | None = None) -> Fraction:
    """How much further from the target `value` is than the best that this seat could have made."""
    return deal.distance(value) - deal.distance(value_of(best(state, deal, seat)[0]))


def can_be_made(state: State, deal: Deal, value: Fraction, seat: int | None = None) -> bool:
    return any(answer.value == value for answer in solution(state, deal, seat).answers)


@lru_cache(maxsize=2)
def _table(name: str, seed: int) -> PracticeTable:
    return practice_table(name, seed)


def drill(state: State) -> PracticeTable | None:
    return _table(state.options.drill, state.seed) if state.options.drill else None


@lru_cache(maxsize=2)
def _spare(name: str, seed: int, count: int) -> tuple[Row, ...]:
    return spare_rows(name, seed, count)


def drill_row(state: State, place: int) -> Deal | None:
    """There is always another, for a long match or in place of one that undo took back."""
    if state.ten and place < len(state.ten.rows):
        return state.ten.rows[place]
    if (table := drill(state)) is None:
        return None
    beyond = place + 1 - len(table.rows)
    row = _spare(table.name, state.seed, beyond)[-1] if beyond > 0 else table.rows[place]
    return Deal(row.target, row.dice)


def task(state: State, deal: Deal) -> Drill | None:
    """The drill that this deal is a row of."""
    name = deal.drill or state.options.drill
    return DRILLS[name] if name else None


def left_out(state: State, deal: Deal, term: Term) -> Operator | None:
    """The operation that this row of a drill is about, if the equation does without it."""
    asked = task(state, deal)
    return asked.needs[0] if asked and asked.needs and not set(asked.needs) & set(operators_in(term)) else None


def best_ways(state: State, deal: Deal) -> list[Way]:
    """Every way to the best answer, simplest first. In a drill, those that it teaches come before the rest."""
    answers, asked = best(state, deal), task(state, deal)
    ways = ways_to(answers)
    taught = {way_key(way) for way in fitting_ways(asked, answers[0])} if asked else set()
    return sorted(ways, key=lambda way: way_key(way.equation) not in taught) if taught else ways


def sought(state: State, deal: Deal) -> list[Way]:
    """What the table is asked for: in practice the best answer, and together, ideas that come close."""
    if state.options.mode != "together":
        return best_ways(state, deal)
    return list(_ideas(solution(state, deal)))


@lru_cache(maxsize=4)
def _ideas(solved: Solution) -> tuple[Way, ...]:
    ideas: dict[str, Way] = {}
    for answer in (*solved.best, *solved.next_closest):
        for way in [way for way in answer.ways if is_plain(way)] or answer.ways[:1]:
            ideas.setdefault(idea_key(way), Way(value_of(answer), way))
    return tuple(ideas.values())


def is_found(state: State, way: Way | Find, found: tuple[Find, ...]) -> bool:
    """A spoken answer stands for every way to its number. A drill counts ways as its printed key does."""
    keys = (way_key,) if state.options.drill else (way_key, idea_key)
    same = [find for find in found if find.value == way.value]
    if not same or not all(find.equation for find in (way, *same)):
        return bool(same)
    term = parse(str(way.equation)).term
    return any(key(parse(find.equation).term) == key(term) for find in same for key in keys)


def needed(state: State, deal: Deal, seat: int | None) -> tuple[str, ...]:
    """The operations of the easiest way to this seat's best answer, the hardest last."""
    signs = OPERATIONS["all"]
    answers, asked = best(state, deal, seat), task(state, deal)
    # The drill of roots takes no other way, even where there is an easier one.
    ways = (asked and fitting_ways(asked, answers[0])) or [way.equation for way in ways_to(answers)]
    hardest_first = min(sorted({signs.index(sign) for sign in operators_in(way)}, reverse=True) for way in ways)
    return tuple(signs[rank] for rank in reversed(hardest_first))
