"""Sums of dice. A sum is its terms in order, each with its sign: 6 - 1 is (6, -1)."""

from functools import lru_cache
from itertools import product

from dicewise.game.errors import BadInput
from dicewise.game.junior.notices import News
from dicewise.game.maths.equation import Equation, Term, operators_in
from dicewise.game.maths.parser import parse
from dicewise.game.notices import Notice

Sum = tuple[int, ...]


@lru_cache(maxsize=64)
def ways(target: int, dice: tuple[int, ...]) -> tuple[Sum, ...]:
    """Every way to make the target, those with the most dice first. Each adds before it subtracts."""
    found = set()
    for signs in product((1, -1, 0), repeat=len(dice)):
        terms = [sign * die for sign, die in zip(signs, dice, strict=True) if sign]
        if sum(terms) == target:
            found.add(tuple(sorted(terms, key=lambda term: (term < 0, -abs(term)))))
    return tuple(sorted(found, key=lambda way: (-len(way), sum(term < 0 for term in way), way)))


def written(terms: Sum) -> str:
    """
    >>> written((6, -1, 2))
    '6-1+2'
    """
    return "".join(f"{term:+}" for term in terms).removeprefix("+")


def read(text: str) -> Sum | Notice:
    """The sum that a player typed, with any brackets multiplied out."""
    signed = text.lstrip().startswith(("+", "-", "−"))
    try:
        term = parse(f"0{text}" if signed else text).term
    except BadInput:
        return News.NOT_A_SUM
    if set(operators_in(term)) - {"+", "-"}:
        return News.ADD_OR_SUBTRACT
    terms = _terms(term, 1)
    return terms[1:] if signed else terms


def _terms(term: Term, sign: int) -> Sum:
    if isinstance(term, Equation):
        return _terms(term.left, sign) + _terms(term.right, sign if term.operator == "+" else -sign)
    return (sign * int(term),)
