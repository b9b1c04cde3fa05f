"""Every number that three dice can make, and every distinct way to it."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from heapq import merge
from itertools import islice, permutations, product
from typing import Any

from dicewise.game.maths.deal import Dice, check_choice, checked_dice, checked_target
from dicewise.game.maths.equation import BINDING, OPERATIONS, Equation, Term, operators_in, value_of
from dicewise.game.maths.exact import Invalid, Irrational, Number, distance, is_whole, number_json, number_text

ANSWERS = ("whole", "fractions", "any")
NEXT_CLOSEST = 3


@dataclass(frozen=True)
class Answer:
    """A number that the dice can make, with each distinct way to it, simplest first."""

    value: Number
    ways: tuple[Equation, ...]

    @property
    def equation(self) -> Equation:
        """The simplest way."""
        return self.ways[0]

    def as_json(self, *, all_ways: bool = False) -> list[dict[str, Any]]:
        value: dict[str, Any] = {"value": number_json(self.value)}
        if isinstance(self.value, Fraction) and self.value.denominator != 1:
            value["fraction"] = number_text(self.value)
        return [value | {"equation": str(way)} for way in (self.ways if all_ways else self.ways[:1])]


@dataclass(frozen=True)
class Solution:
    """A deal's answers, closest first. Of two that are as close, the smaller comes first."""

    target: int
    dice: Dice
    _rising: tuple[Answer, ...] = field(repr=False)

    @property
    def answers(self) -> tuple[Answer, ...]:
        """Every answer that the dice can make."""
        return self._closest(len(self._rising))

    @property
    def best(self) -> tuple[Answer, ...]:
        """The one or two answers at the least distance."""
        return self._closest(1)

    @property
    def next_closest(self) -> tuple[Answer, ...]:
        """The three answers after the best, or four if the third has a tie."""
        best = len(self.best)
        return self._closest(best + NEXT_CLOSEST)[best:]

    def as_json(self, *, all_ways: bool = False) -> dict[str, Any]:
        """What `dicewise solve --json` prints."""
        fields: dict[str, Any] = {"target": self.target, "dice": list(self.dice)}
        fields["best"] = [entry for answer in self.best for entry in answer.as_json(all_ways=all_ways)]
        if all_ways:
            fields["next"] = [entry for answer in self.next_closest for entry in answer.as_json()]
        return fields

    def _closest(self, count: int) -> tuple[Answer, ...]:
        """The `count` closest, and one more if it ties with the last."""

        def gap(answer: Answer) -> Number:
            return distance(answer.value, self.target)

        split = bisect(self._rising, False, key=lambda answer: answer.value > self.target)
        outwards = tuple(islice(merge(self._rising[:split][::-1], self._rising[split:], key=gap), count + 1))
        return outwards if len(outwards) <= count or gap(outwards[-1]) == gap(outwards[-2]) else outwards[:-1]


def solve(target: int, dice: Sequence[int], *, operations: str = "all", answers: str = "whole") -> Solution:
    """What three dice can make, by distance from `target`. Raises `BadInput` if an argument is out of range.

    >>> [(str(answer.value), str(answer.equation)) for answer in solve(144, [6, 6, 6]).best]
    [('72', '(6+6)*6'), ('216', '6*6*6')]
    >>> [str(way) for way in solve(12, [2, 3, 6]).best[0].ways]
    ['2*3+6', '(6-2)*3', '6^2/3']
    """
    return Solution(checked_target(target), checked_dice(dice), makeable(dice, operations=operations, answers=answers))


def makeable(dice: Sequence[int], *, operations: str = "all", answers: str = "whole") -> tuple[Answer, ...]:
    """Every answer that the dice can make, in rising order. No answer is negative."""
    check_choice("operations", operations, OPERATIONS)
    check_choice("answers", answers, ANSWERS)
    return _makeable(tuple(sorted(checked_dice(dice))), operations, answers)


def way_key(term: Term) -> str:
    """Equal for two equations that only reorder each other, such as `6-(3-2)` and `6+2-3`."""
    if not isinstance(term, Equation):
        return str(term)
    if BINDING[term.operator] == 3:
        # Powers and roots taken of one base, one after the other, may be taken in any order.
        layers = []
        while isinstance(term, Equation) and BINDING[term.operator] == 3:
            base, exponent = (term.left, term.right) if term.operator == "^" else (term.right, term.left)
            layers.append(f"{term.operator}{way_key(exponent)}")
            term = base
        return f"({way_key(term)}{''.join(sorted(layers))})"
    signs = ("+", "-") if BINDING[term.operator] == 1 else ("*", "/")
    return f"({''.join(sorted(signs[inverse] + way_key(part) for inverse, part in _chain(term, signs, False)))})"


def _chain(term: Term, signs: tuple[str, str], inverse: bool) -> Iterator[tuple[bool, Term]]:
    """The parts of a sum or a product, each with whether it is taken away or divided by."""
    if isinstance(term, Equation) and term.operator in signs:
        yield from _chain(term.left, signs, inverse)
        yield from _chain(term.right, signs, inverse != (term.operator == signs[1]))
    else:
        yield inverse, term


def first_step(equation: Equation) -> Equation:
    """The operation of three numbers that is worked out first."""
    return next((side for side in (equation.left, equation.right) if isinstance(side, Equation)), equation)


@lru_cache(maxsize=64)
def _makeable(dice: tuple[int, ...], operations: str, answers: str) -> tuple[Answer, ...]:
    found: dict[Number, list[Equation]] = {}
    for equation in _equations(dice, operations):
        try:
            value = value_of(equation)
        except Invalid:
            continue
        if _counts(value, answers):
            found.setdefault(value, []).append(equation)
    return tuple(Answer(value, _distinct(found[value])) for value in sorted(found))


def _equations(dice: tuple[int, ...], operations: str) -> Iterator[Equation]:
    for a, b, c in set(permutations(dice)):
        for first, second in product(OPERATIONS[operations], repeat=2):
            yield Equation(Equation(a, first, b), second, c)
            yield Equation(a, first, Equation(b, second, c))


def _counts(value: Number, answers: str) -> bool:
    if answers == "whole":
        return is_whole(value)
    return (answers == "any" or isinstance(value, Fraction)) and not value < 0


def _distinct(equations: list[Equation]) -> tuple[Equation, ...]:
    ways: dict[str, Equation] = {}
    for equation in sorted(equations, key=_wording):
        ways.setdefault(way_key(equation), equation)
    return tuple(sorted(ways.values(), key=_difficulty))


def _awkwardness(equation: Equation) -> int:
    halfway = value_of(first_step(equation))
    return 2 if isinstance(halfway, Irrational) else 0 if is_whole(halfway) else 1


def _ranks(equation: Equation) -> list[int]:
    return [OPERATIONS["all"].index(operator) for operator in operators_in(equation)]


def _difficulty(equation: Equation) -> tuple[int, list[int]]:
    """Whole, non-negative steps come first, and then easier operations."""
    return _awkwardness(equation), sorted(_ranks(equation), reverse=True)


def _wording(equation: Equation) -> tuple[int, int, bool, list[int], list[int]]:
    """Picks the most natural of the orders that one way can be written in."""
    first, text = first_step(equation), str(equation)
    # People add the largest number first, but say "two threes".
    spelling = [-ord(character) if first.operator == "+" else ord(character) for character in text]
    return _awkwardness(equation), text.count("("), first is equation.right, _ranks(equation), spelling
