"""What Rolie Polie's referee has to tell the players, beside its refusals."""

from dataclasses import dataclass
from enum import Enum, auto

from dicewise.game.notices import Notice
from dicewise.game.rolie.column import Name
from dicewise.game.rolie.sheets import Ending, Write


class News(Notice, Enum):
    BUZZ_FIRST = auto()
    VALUE_OR_PASS = auto()
    COLUMN_NEXT = auto()
    ACTION_1_CLOSED = auto()
    ROLLED_TOO_SOON = auto()
    TWO_FIRST = auto()
    ONE_MORE = auto()
    KNOCKED = auto()


class Deed(Enum):
    ROLLED_THE_SIX = auto()
    STARTS = auto()
    HAS_WRITTEN = auto()
    WRITES_ALONE = auto()
    TAKES_A_PENALTY = auto()


@dataclass(frozen=True)
class Did(Notice):
    seat: int
    deed: Deed


@dataclass(frozen=True)
class Wrote(Notice):
    seat: int
    write: Write | None  # None is a pass.


@dataclass(frozen=True)
class RubbedOut(Notice):
    """Corrected dice do not allow what this seat wrote."""

    seat: int
    refusal: Notice


@dataclass(frozen=True)
class Locked(Notice):
    column: Name


@dataclass(frozen=True)
class Ended(Notice):
    ending: Ending
    asked: bool = False  # As the game ends, the display has the last move to show instead.


@dataclass(frozen=True)
class TakeOut(Notice):
    dice: int
