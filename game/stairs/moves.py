"""The whole moves of Fill the Stairs. The keypad and a seat's device both come through here."""

import re
from dataclasses import dataclass

from dicewise.game.events import Move, Pass
from dicewise.game.notices import Notice, Remark
from dicewise.game.rules import Step
from dicewise.game.stairs import turns
from dicewise.game.stairs.notices import News
from dicewise.game.stairs.staircase import refusal
from dicewise.game.stairs.state import DISCARD, State


@dataclass(frozen=True)
class Place(Move):
    step: int


def read(seat: int, text: str) -> Move | Notice:
    text = text.strip().lower()
    if text == "pass":
        return Pass(seat)
    step = re.fullmatch(r"(?:step\s*)?([0-9]{1,3})", text)
    return Place(seat, int(step[1])) if step else News.NOT_A_MOVE


def play(state: State, move: Move) -> Step[State]:
    turn, seat = state.turn, move.seat
    if turn is None or seat not in state.yet_to_place:
        return Step(state, Remark.NOT_NOW)
    if isinstance(move, Place):
        stairs, kind = turn.before[seat - 1], state.options.stairs_dice
        refused = refusal(stairs, move.step, turn.number, kind, keep_room=turn.keep_room)
        return Step(state, refused) if refused else turns.place(state, turn, seat, move.step)
    if state.options.discards == "unusable":
        return Step(state, News.MUST_PLACE)
    return turns.place(state, turn, seat, DISCARD)
