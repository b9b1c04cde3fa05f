"""What the referee of MathDice Jr has to tell the players."""

from dataclasses import dataclass
from enum import Enum, auto

from dicewise.game.notices import Notice


class News(Notice, Enum):
    NOT_A_SUM = auto()
    ADD_OR_SUBTRACT = auto()
    HAS_PASSED = auto()
    ALL_PASSED = auto()
    BUZZ_FIRST = auto()
    ROLLED_TOO_SOON = auto()


@dataclass(frozen=True)
class NotFree(Notice):
    """The sum needs more dice of this value than are free."""

    value: int
    free: int


@dataclass(frozen=True)
class Missed(Notice):
    terms: tuple[int, ...]
    target: int


@dataclass(frozen=True)
class Kept(Notice):
    seat: int
    terms: tuple[int, ...]


@dataclass(frozen=True)
class Passed(Notice):
    seat: int


@dataclass(frozen=True)
class GivenBack(Notice):
    """Corrected dice do not allow this seat's sum."""

    seat: int


@dataclass(frozen=True)
class NoWay(Notice):
    target: int
