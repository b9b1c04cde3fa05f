"""MathDice's whole moves, and who may make them when. The keypad, a seat's device and the box all come through here."""

from dataclasses import dataclass

from dicewise.game.events import Move, Pass
from dicewise.game.mathdice import claiming, proving, searching
from dicewise.game.mathdice.checking import read_number
from dicewise.game.mathdice.state import Claim, Round, State
from dicewise.game.notices import Notice, Remark
from dicewise.game.rules import Step


@dataclass(frozen=True)
class Prove(Move):
    equation: str


@dataclass(frozen=True)
class Heard(Move):
    """The table's verdict on this seat's spoken proof."""

    right: bool


@dataclass(frozen=True)
class AskHint(Move):
    pass


def wants_number(state: State, round: Round) -> bool:
    """Otherwise it wants an equation."""
    return round.phase == "claim" or (round.phase == "search" and state.options.proof == "spoken")


def read(state: State, seat: int, text: str) -> Move | Notice:
    if state.round is None:
        return Remark.NOT_NOW
    if text.strip().lower() == "pass":
        return Pass(seat)
    if not wants_number(state, state.round):
        return Prove(seat, text)
    value = read_number(state, text)
    return value if isinstance(value, Notice) else Claim(seat, value)


def play(state: State, move: Move) -> Step[State]:
    round = state.round
    if round is None or not _may_move(state, round, move.seat):
        return Step(state, Remark.NOT_NOW)
    match round.phase, move:
        case "claim", Claim() as claim:
            return claiming.claim(state, round, claim)
        case "claim", Pass(seat):
            return claiming.give_up(state, round, seat)
        case "prove", Prove(_, equation):
            return proving.judge(state, round, equation)
        case "prove", Heard(_, right):
            return proving.hear(state, round, right=right)
        case "prove", Pass():
            return proving.give_up(state, round)
        case "search", Claim(_, value) if wants_number(state, round):
            return searching.hear(state, round, value)
        case "search", Prove(seat, equation):
            return searching.judge(state, round, seat, equation)
        case "search", AskHint():
            return searching.hint(state, round)
        case "search", Pass():
            return searching.give_up(state, round)
    return Step(state, Remark.NOT_NOW)


def _may_move(state: State, round: Round, seat: int) -> bool:
    if round.phase == "search":
        return seat in round.seats
    if round.entry:
        return seat == round.entry.seat
    return claiming.may_buzz(state, round, seat)
