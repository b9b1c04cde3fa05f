"""Rolie Polie's whole moves, and who may make them when. The keypad and a seat's device both come through here."""

import re
from dataclasses import dataclass

from dicewise.game.actions import turns
from dicewise.game.events import Move, Pass
from dicewise.game.notices import Notice
from dicewise.game.rolie.column import NAMES
from dicewise.game.rolie.refusals import Refusal
from dicewise.game.rolie.sheets import Action, Write
from dicewise.game.rolie.state import State
from dicewise.game.rules import Step


@dataclass(frozen=True)
class Writes(Move):
    write: Write


_SIGNS = str.maketrans("x×·÷:−–", "***//--")
_WRITE = re.compile(rf"(?:([1-6][-+*/][1-6])=)?([0-9]{{1,3}}),?({'|'.join(NAMES)})")


def read(seat: int, text: str) -> Move | Notice:
    """`7 up`, or with its operation, `3+4=7 up`."""
    text = " ".join(text.lower().translate(_SIGNS).split())
    if text == "pass":
        return Pass(seat)
    if written := _WRITE.fullmatch(re.sub(r" (?!\d)|(?<!\d) ", "", text)):
        column = next(name for name in NAMES if name == written[3])
        return Writes(seat, Write(int(written[2]), column, written[1] or ""))
    return Refusal.NOT_A_MOVE


def play(state: State, move: Move, *, typed: bool = False) -> Step[State]:
    action, seat = state.action, move.seat
    write = move.write if isinstance(move, Writes) else None
    may_write = seat in state.yet_to_write
    if action and write and may_write and (refusal := action.refusal(seat, write) or _operation_refusal(action, write)):
        return Step(state, refusal)
    return turns.play(state, seat, write, typed=typed)


def _operation_refusal(action: Action, write: Write) -> Notice | None:
    if write.operation:
        return None if action.operation(write) == write.operation else Refusal.WRONG_OPERATION
    return Refusal.NO_OPERATION if action.options.operation_by == "players" else None
