"""Equations as trees: their value, their text and their steps."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from dicewise.game.maths import exact
from dicewise.game.maths.exact import Irrational, Number, TooBig, number_text

Operator = Literal["+", "-", "*", "/", "^", "root"]

# The values of the `operations` setting. Each lists its operators from the easiest to the hardest.
OPERATIONS: dict[str, tuple[Operator, ...]] = {
    "all": ("+", "-", "*", "/", "^", "root"),
    "basic": ("+", "-", "*", "/"),
    "add": ("+", "-"),
}
OPERATOR_NAMES: dict[Operator, str] = {
    "+": "adding",
    "-": "subtracting",
    "*": "multiplying",
    "/": "dividing",
    "^": "a power",
    "root": "a root",
}
BINDING: dict[Operator, int] = {"+": 1, "-": 1, "*": 2, "/": 2, "^": 3, "root": 3}

_WORK = {
    "+": exact.add,
    "-": exact.subtract,
    "*": exact.multiply,
    "/": exact.divide,
    "^": exact.power,
    "root": exact.root,
}
_LARGEST_NUMBER = 10**6  # Powers factorise their base.


@dataclass(frozen=True)
class Equation:
    """Two terms and an operator. A root's `left` is its index. `str()` gives text that `parse` reads back."""

    left: Term
    operator: Operator
    right: Term

    def __str__(self) -> str:
        return equation_text(self)


Term = Equation | int | Fraction  # Only a step has a fraction or a negative number in it.


@dataclass(frozen=True)
class Working:
    """One operation worked out, such as `25 + 3 = 28`."""

    equation: Equation
    value: Number

    def __str__(self) -> str:
        return f"{equation_text(self.equation, spaced=True)} = {number_text(self.value)}"


def value_of(term: Term) -> Number:
    """The exact value of up to three numbers. Raises `Invalid`, or its kind `TooBig`."""
    if isinstance(term, Equation):
        return _WORK[term.operator](value_of(term.left), value_of(term.right))
    if not -_LARGEST_NUMBER <= term <= _LARGEST_NUMBER:
        raise TooBig
    return Fraction(term)


def numbers_in(term: Term) -> list[int | Fraction]:
    return numbers_in(term.left) + numbers_in(term.right) if isinstance(term, Equation) else [term]


def operators_in(term: Term) -> list[Operator]:
    """The operators in the order that they are worked out."""
    return [*operators_in(term.left), *operators_in(term.right), term.operator] if isinstance(term, Equation) else []


def steps(term: Term) -> list[Working]:
    """The operations in the order that they are worked out. An irrational result stays a root in the next step."""
    if not isinstance(term, Equation):
        return []
    last = Equation(_worked_out(term.left), term.operator, _worked_out(term.right))
    return [*steps(term.left), *steps(term.right), Working(last, value_of(term))]


def needs_brackets(equation: Equation, side: Literal["left", "right"]) -> bool:
    """Whether that side is bracketed on one line. Chains of powers and roots always are, for the reader's sake."""
    term = equation.left if side == "left" else equation.right
    binding = BINDING[equation.operator]
    if not isinstance(term, Equation):
        return term < 0 or (term.denominator != 1 and binding > 1)
    inner = BINDING[term.operator]
    return inner < binding or (inner == binding and (side == "right" or binding == 3))


def equation_text(term: Term, *, spaced: bool = False) -> str:
    """In ASCII, as `5^2+3` or `3 root (5+3)`; if `spaced`, as `5^2 + 3`."""
    if not isinstance(term, Equation):
        return number_text(term)

    def part(inner: Term, bracketed: bool) -> str:
        # Without a root sign's bar, `2 root 4+5` looks like the root of 9.
        bracketed = bracketed or (isinstance(inner, Equation) and inner.operator == "root")
        text = equation_text(inner, spaced=spaced)
        return f"({text})" if bracketed else text

    gap = " " if term.operator == "root" or (spaced and term.operator != "^") else ""
    left, right = part(term.left, needs_brackets(term, "left")), part(term.right, needs_brackets(term, "right"))
    return gap.join((left, term.operator, right))


def _worked_out(term: Term) -> Term:
    value = value_of(term)
    return term if isinstance(value, Irrational) else value
