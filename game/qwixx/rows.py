"""One row of a sheet, and what may be crossed in it."""

from dataclasses import dataclass
from typing import Literal

from dicewise.game.notices import Notice
from dicewise.game.qwixx.notices import NeedsFive, TooFarLeft

Name = Literal["red", "yellow", "green", "blue"]
NAMES: tuple[Name, ...] = ("red", "yellow", "green", "blue")
NUMBERS: dict[Name, range] = {
    "red": range(2, 13),
    "yellow": range(2, 13),
    "green": range(12, 1, -1),
    "blue": range(12, 1, -1),
}
LENGTH = 11
CROSSES_TO_LOCK = 5


@dataclass(frozen=True)
class Row:
    name: Name
    crossed: tuple[int, ...]

    @property
    def gone(self) -> int:
        """How many numbers, from the left, are crossed or lost."""
        return NUMBERS[self.name].index(self.crossed[-1]) + 1 if self.crossed else 0

    @property
    def has_lock(self) -> bool:
        return self.gone == LENGTH

    @property
    def crosses(self) -> int:
        """The lock is one more."""
        return len(self.crossed) + self.has_lock

    def skips(self, number: int) -> int:
        return NUMBERS[self.name].index(number) - self.gone

    def refusal(self, number: int) -> Notice | None:
        if self.skips(number) < 0:
            return TooFarLeft(self.name, self.crossed[-1])
        if number == NUMBERS[self.name][-1] and len(self.crossed) < CROSSES_TO_LOCK:
            return NeedsFive(number, len(self.crossed))
        return None
