"""Typing a claim or an equation, and what is sent back for editing at no cost."""

from dataclasses import replace
from fractions import Fraction

from dicewise.game.errors import BadInput
from dicewise.game.mathdice.state import Entry, Round, State
from dicewise.game.maths.equation import OPERATIONS
from dicewise.game.maths.judge import Flaw, Verdict, check
from dicewise.game.maths.parser import parse_number
from dicewise.game.rules import Message, Step

MAX_CLAIM = 9
MAX_EQUATION = 40
_DIGITS = frozenset("0123456789")
_SIGNS = {sign: sign for sign in "+-*/^()="} | {"x": "*", "root": "√"}  # One character each, for `back`.
CLICK = Message(tune="key")


def type_number(state: State, round: Round, entry: Entry, key: str) -> Step[State]:
    # A sign is kept, so that 5+3 is sent back rather than taken for 53.
    sign = key if key in _DIGITS or key == "." else _SIGNS.get(key, "")
    return _typed(state, round, entry, key, sign if len(entry.text) < MAX_CLAIM else "")


def type_equation(state: State, round: Round, entry: Entry, key: str) -> Step[State]:
    sign = key if key in _DIGITS else _SIGNS.get(key, "")
    return _typed(state, round, entry, key, sign if len(entry.text) < MAX_EQUATION else "")


def _typed(state: State, round: Round, entry: Entry, key: str, character: str) -> Step[State]:
    text = entry.text[:-1] if key == "back" else (entry.text + character).replace("**", "^")
    typed = replace(entry, text=text, giving_up=False)
    return Step(state) if typed == entry else Step(with_entry(state, round, typed), CLICK)


def with_entry(state: State, round: Round, entry: Entry | None) -> State:
    return replace(state, round=replace(round, entry=entry))


def read_number(state: State, text: str) -> Fraction | Message:
    try:
        value = parse_number(text)
    except BadInput:
        return Message("JUST A NUMBER", "Type just the number.", "refused")
    if value < 0:
        return Message("NOT BELOW 0", "An answer cannot be negative.", "refused")
    if value.denominator != 1 and state.options.answers == "whole":
        return Message("WHOLE ONLY", "Only whole numbers count in this game.", "refused")
    return value


def read_equation(state: State, round: Round, entry: Entry, claim: Fraction) -> Verdict | Message:
    """The verdict, or why the equation is sent back. No message gives away any of the equation."""
    operations = state.options.operations_of(entry.seat)
    try:
        verdict = check(entry.text, round.deal.scoring, claim, operations=operations, brackets=state.options.brackets)
    except BadInput:
        return Message("UNFINISHED", "That equation is not finished. Mend it and press OK.", "refused")
    if verdict.flaw is Flaw.WRONG_DICE:
        dice = " ".join(map(str, round.deal.scoring))
        return Message(f"USE {dice}", f"Use each of the dice {dice} exactly once.", "refused")
    if verdict.flaw is Flaw.WRONG_OPERATION:
        signs = " ".join(OPERATIONS[operations])
        return Message(f"ONLY {signs}", f"Use only {signs.replace('*', '×')}.", "refused")
    return verdict
