"""What is kept of each answer, in any game. These field names are the stored format."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Answered:
    seat: int  # 0 if the table answered as one.
    dice: tuple[int, ...]
    claim: str
    equation: str = ""
    right: bool = True
    target: int | None = None
    distance: float | None = None  # How much further from the target it is than the best at this seat's level.
    seconds: float | None = None  # From the round's opening.
    tries: int = 1
    hints: int = 0
    needed: tuple[str, ...] = ()  # The operations of the easiest way to the best answer, the hardest last.

    @property
    def has_best(self) -> bool:
        """Whether there was a best answer to measure it by."""
        return self.target is not None or self.distance is not None


@dataclass(frozen=True)
class Missed:
    """A seat that gave no answer in a round. A record lists these as `missed`, if its game keeps them."""

    seat: int
    why: Literal["pass", "time", "help"]  # In a starter, the teacher may note that it needs help.
    needed: tuple[str, ...] = ()


@dataclass(frozen=True)
class HandsUp:
    """How many seats had the answer to a starter's deal, by the teacher's count. A record keeps it as `hands_up`."""

    needed: tuple[str, ...]
    had_it: int


@dataclass(frozen=True)
class Played:
    """A finished round. A game's own kind of record has these two fields too."""

    number: int
    answers: tuple[Answered, ...] = ()
