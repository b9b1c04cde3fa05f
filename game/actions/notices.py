"""What the referee has to tell the players about the course of a turn."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from dicewise.game.actions.sheets import Ending
from dicewise.game.notices import Notice


class Course(Notice, Enum):
    BUZZ_FIRST = auto()
    ACTION_1_CLOSED = auto()
    ROLLED_TOO_SOON = auto()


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
    write: Any  # The game's own kind. None is a pass.


@dataclass(frozen=True)
class RubbedOut(Notice):
    """Corrected dice do not allow what this seat wrote."""

    seat: int
    refusal: Notice


@dataclass(frozen=True)
class Locked(Notice):
    name: str  # Of the row or column.


@dataclass(frozen=True)
class Ended(Notice):
    ending: Ending
    asked: bool = False  # As the game ends, the display has the last move to show instead.
