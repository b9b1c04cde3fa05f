"""What Rolie Polie's referee has to tell the players, beside its refusals and the course of a turn."""

from dataclasses import dataclass
from enum import Enum, auto

from dicewise.game.notices import Notice


class News(Notice, Enum):
    VALUE_OR_PASS = auto()
    COLUMN_NEXT = auto()
    TWO_FIRST = auto()
    ONE_MORE = auto()
    KNOCKED = auto()


@dataclass(frozen=True)
class TakeOut(Notice):
    dice: int
