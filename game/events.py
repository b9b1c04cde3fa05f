"""All that a game's rules can be told. Seats count from 1, and nothing here knows the time of day."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from dicewise.game.dice import Die, Scene
from dicewise.game.keys import Key

if TYPE_CHECKING:
    from dicewise.game.rules import Seat


@dataclass(frozen=True)
class Move:
    """Something whole that a seat does, however it was entered. Each game has its own kinds."""

    seat: int


@dataclass(frozen=True)
class Pass(Move):
    pass


@dataclass(frozen=True)
class Buzz:
    """A seat asks for the shared keypad."""

    seat: int


@dataclass(frozen=True)
class Confirmed:
    """The players have confirmed or corrected the dice that `Rules.dice` gave, in the same order."""

    dice: tuple[Die, ...]


@dataclass(frozen=True)
class Elapsed:
    """Time has passed, but never more than `Rules.due` allowed."""

    ms: float


@dataclass(frozen=True)
class Restarted:
    """The box was off, so the camera will take every die that it sees for a new one."""


@dataclass(frozen=True)
class Rewound:
    """Undo has come back from the state `left`. The rules may keep what cannot be taken back."""

    left: object


@dataclass(frozen=True)
class Seated:
    """A latecomer asks for the next seat."""

    seat: "Seat"


@dataclass(frozen=True)
class Left:
    """This seat is now `away`, or is to go `for_good` with all that it has done. The game goes on without it."""

    seat: int
    for_good: bool = False


Event = Move | Buzz | Key | Scene | Confirmed | Elapsed | Restarted | Rewound | Seated | Left
