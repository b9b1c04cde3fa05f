"""What Qwixx's referee has to tell the players, beside the course of a turn."""

from dataclasses import dataclass
from enum import Enum, auto

from dicewise.game.dice import Colour
from dicewise.game.notices import Notice


class News(Notice, Enum):
    NOT_A_MOVE = auto()
    LOCKED = auto()
    NUMBER_OR_PASS = auto()
    COLOUR_NEXT = auto()


@dataclass(frozen=True)
class CannotMake(Notice):
    number: int
    whites: tuple[int, ...]
    row: Colour | None = None  # In action 2, with the next: the coloured die.
    coloured: int = 0


@dataclass(frozen=True)
class TooFarLeft(Notice):
    row: Colour
    last: int


@dataclass(frozen=True)
class NeedsFive(Notice):
    number: int
    crosses: int


@dataclass(frozen=True)
class MissingColours(Notice):
    colours: tuple[Colour, ...]
