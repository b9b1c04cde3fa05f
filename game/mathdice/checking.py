"""What is sent back for mending, at no cost, before a claim or an equation is judged."""

from fractions import Fraction

from dicewise.game.errors import BadInput
from dicewise.game.mathdice.notices import SentBack, WrongDice, WrongOperation
from dicewise.game.mathdice.state import Deal, State
from dicewise.game.maths.judge import Flaw, Verdict, check
from dicewise.game.maths.parser import parse_number
from dicewise.game.notices import Notice


def read_number(state: State, text: str) -> Fraction | Notice:
    try:
        value = parse_number(text)
    except BadInput:
        return SentBack.NOT_A_NUMBER
    return unfit(state, value) or value


def unfit(state: State, value: Fraction) -> Notice | None:
    """Why this number is no answer in this game."""
    if value < 0:
        return SentBack.NEGATIVE
    return SentBack.NOT_WHOLE if value.denominator != 1 and state.options.answers == "whole" else None


def read_equation(
    state: State, deal: Deal, seat: int, text: str, claim: Fraction, *, as_typed: bool = False
) -> Verdict | Notice:
    """The verdict, or why the equation is sent back. No reason gives away any of the equation."""
    operations, brackets = state.operations_of(seat), "strict" if as_typed else state.brackets_of(seat)
    try:
        verdict = check(text, deal.scoring, claim, operations=operations, brackets=brackets)
    except BadInput:
        return SentBack.UNFINISHED
    if verdict.flaw is Flaw.WRONG_DICE:
        return WrongDice(deal.scoring)
    if verdict.flaw is Flaw.WRONG_OPERATION:
        return WrongOperation(operations)
    return verdict
