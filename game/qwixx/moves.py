"""Qwixx's whole moves, as a seat's device sends them."""

import re
from dataclasses import dataclass

from dicewise.game.events import Move, Pass
from dicewise.game.notices import Notice
from dicewise.game.qwixx.notices import News
from dicewise.game.qwixx.rows import NAMES
from dicewise.game.qwixx.sheets import Cross


@dataclass(frozen=True)
class Crosses(Move):
    cross: Cross


def read(seat: int, text: str) -> Move | Notice:
    """`7 red`, or `red 7`."""
    text = text.strip().lower()
    if text == "pass":
        return Pass(seat)
    for row in NAMES:
        if found := re.fullmatch(rf"([0-9]{{1,3}})[\s,]*{row}|{row}[\s,]*([0-9]{{1,3}})", text):
            return Crosses(seat, Cross(int(found[1] or found[2]), row))
    return News.NOT_A_MOVE
