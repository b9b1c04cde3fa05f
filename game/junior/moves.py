"""The whole moves of MathDice Jr. The keypad, a seat's device and the box all come through here."""

from dataclasses import dataclass

from dicewise.game.events import Move, Pass
from dicewise.game.junior import rounds, sums
from dicewise.game.junior.notices import News
from dicewise.game.junior.state import State
from dicewise.game.notices import Notice, Remark
from dicewise.game.rules import Step


@dataclass(frozen=True)
class Make(Move):
    terms: sums.Sum


def read(seat: int, text: str) -> Move | Notice:
    if text.strip().lower() == "pass":
        return Pass(seat)
    terms = sums.read(text)
    return terms if isinstance(terms, Notice) else Make(seat, terms)


def play(state: State, move: Move) -> Step[State]:
    round, seat = state.round, move.seat
    if round is None or not 1 <= seat <= len(state.seats):
        return Step(state, Remark.NOT_NOW)
    if isinstance(move, Make):
        refusal = round.refusal(move.terms)
        return Step(state, refusal) if refusal else rounds.answer(state, round, seat, move.terms)
    return Step(state, News.HAS_PASSED) if seat in round.passed else rounds.give_up(state, round, (seat,))
