"""Judges a proof: does this equation make the claim from these dice?"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import Any

from dicewise.game.errors import BadInput
from dicewise.game.maths.deal import check_choice, checked_dice
from dicewise.game.maths.equation import (
    OPERATIONS,
    OPERATOR_NAMES,
    Equation,
    Term,
    equation_text,
    numbers_in,
    operators_in,
    value_of,
)
from dicewise.game.maths.exact import Invalid, Number, TooBig, number_json, number_text
from dicewise.game.maths.parser import parse, parse_number

BRACKETS = ("forgiving", "strict")


class Flaw(Enum):
    """Why a proof fails, in the order that the judge looks."""

    WRONG_DICE = "wrong dice"
    WRONG_OPERATION = "wrong operation"
    INVALID = "invalid"
    TOO_BIG = "too big"
    WRONG_VALUE = "wrong value"


@dataclass(frozen=True)
class Verdict:
    """True if the proof is right."""

    equation: Term  # In the grouping that was judged.
    value: Number | None = None  # What it does make, if that is a number.
    flaw: Flaw | None = None
    reason: str = ""

    @property
    def right(self) -> bool:
        return self.flaw is None

    def __bool__(self) -> bool:
        return self.right

    def as_json(self) -> dict[str, Any]:
        fields: dict[str, Any] = {"right": self.right, "equation": equation_text(self.equation)}
        if self.value is not None:
            fields["value"] = number_json(self.value)
        if self.flaw:
            fields |= {"flaw": self.flaw.value, "reason": self.reason}
        return fields


def check(
    equation: str,
    dice: Sequence[int],
    claim: int | Fraction | str | None = None,
    *,
    operations: str = "all",
    brackets: str = "strict",
) -> Verdict:
    """Judge a proof exactly. Without a `claim`, the equation's closing `= 28` is the claim.

    Raises `BadInput` if the equation cannot be parsed or an argument is out of range.

    >>> check("(3 root 5)^6", [3, 5, 6], 25).right
    True
    >>> check("2+3x5", [5, 2, 3], 25).reason
    '2+3*5 makes 17, not 25'
    >>> str(check("2+3x5", [5, 2, 3], 25, brackets="forgiving").equation)
    '(2+3)*5'
    """
    check_choice("operations", operations, OPERATIONS)
    check_choice("brackets", brackets, BRACKETS)
    dice = checked_dice(dice)
    typed = parse(equation)
    claims = [] if claim is None else [claim if isinstance(claim, int | Fraction) else parse_number(str(claim))]
    claims += [] if typed.equals is None else [typed.equals]
    if not claims:
        raise BadInput("there is no claim to judge: give one, or end the equation with it, as in 5^2+3 = 28")

    if sorted(used := numbers_in(typed.term)) != sorted(dice):
        reason = f"wrong dice: it uses {_listed(used)}, and must use {_listed(dice)} once each"
        return Verdict(typed.term, None, Flaw.WRONG_DICE, reason)
    for operator in operators_in(typed.term):
        if operator not in OPERATIONS[operations]:
            reason = f"{OPERATOR_NAMES[operator]} is not allowed: use only {' '.join(OPERATIONS[operations])}"
            return Verdict(typed.term, None, Flaw.WRONG_OPERATION, reason)

    verdict = _weigh(typed.term, claims)
    if not verdict and brackets == "forgiving" and not typed.bracketed:
        return _weigh(regrouped(typed.term), claims) or verdict
    return verdict


def regrouped(term: Term) -> Term:
    """The other grouping of three numbers: `(2+3)*5` for `2+(3*5)`, and back."""
    match term:
        case Equation(Equation(first, inner, second), outer, third):
            return Equation(first, inner, Equation(second, outer, third))
        case Equation(first, outer, Equation(second, inner, third)):
            return Equation(Equation(first, outer, second), inner, third)
    return term


def _weigh(term: Term, claims: Sequence[int | Fraction]) -> Verdict:
    try:
        value = value_of(term)
    except TooBig:
        return Verdict(term, None, Flaw.TOO_BIG, f"{term} is too big")
    except Invalid as error:
        return Verdict(term, None, Flaw.INVALID, f"{term} is invalid: {error}")
    for claim in claims:
        if value != claim:
            return Verdict(term, value, Flaw.WRONG_VALUE, f"{term} makes {number_text(value)}, not {claim}")
    return Verdict(term, value)


def _listed(numbers: Sequence[int | Fraction]) -> str:
    return " ".join(map(number_text, numbers))
