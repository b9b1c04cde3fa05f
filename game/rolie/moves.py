"""Rolie Polie's whole moves, and who may make them when. The keypad and a seat's device both come through here."""

import re
from dataclasses import dataclass, replace

from dicewise.game.events import Move, Pass
from dicewise.game.notices import Notice, Remark
from dicewise.game.rolie import turns
from dicewise.game.rolie.column import NAMES
from dicewise.game.rolie.refusals import Refusal
from dicewise.game.rolie.sheets import Write
from dicewise.game.rolie.state import State
from dicewise.game.rules import Step


@dataclass(frozen=True)
class Writes(Move):
    write: Write


def read(seat: int, text: str) -> Move | Notice:
    text = text.strip().lower()
    if text == "pass":
        return Pass(seat)
    for column in NAMES:
        if value := re.fullmatch(rf"([0-9]{{1,3}})[\s,]*{column}", text):
            return Writes(seat, Write(int(value[1]), column))
    return Refusal.NOT_A_MOVE


def play(state: State, move: Move) -> Step[State]:
    action, seat = state.action, move.seat
    if action is None or seat not in state.yet_to_write:
        return Step(state, Remark.NOT_NOW)
    if isinstance(move, Writes):
        refusal = action.refusal(seat, move.write)
        return Step(state, refusal) if refusal else turns.write(state, action, seat, move.write)
    if action.number == 2:
        return turns.write(state, action, seat, None)
    # A pass in action 1 binds nobody. It only gives the keypad back.
    has_keypad = state.entry is not None and state.entry.seat == seat
    return Step(replace(state, entry=None) if has_keypad else state)
