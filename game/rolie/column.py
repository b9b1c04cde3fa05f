"""What may be written in a column. The referee and the adviser both ask here."""

from typing import Literal, NamedTuple

from dicewise.game.rolie.values import VALUES
from dicewise.game.rules import Message

Name = Literal["up", "down", "choice"]
NAMES: tuple[Name, ...] = ("up", "down", "choice")
MIDDLE = 12
ROWS_ABOVE_MIDDLE = 5
BOXES_TO_LOCK = 6
RISING, FALLING, UNDECIDED = 1, -1, 0
_LOCK_VALUES = {RISING: VALUES[-1], FALLING: VALUES[0]}


def points(crosses: int) -> int:
    return crosses * (crosses + 1) // 2


class Progress(NamedTuple):
    """All that matters about a column for what may follow."""

    rows: int
    direction: int
    last: int | None = None
    early: int = 0  # Boxes filled above the 12.
    late: int = 0  # Boxes filled from the 12 on.

    @classmethod
    def empty(cls, name: Name, rows: int) -> "Progress":
        return cls(rows, {"up": RISING, "down": FALLING, "choice": UNDECIDED}[name])

    @property
    def lock_value(self) -> int | None:
        return _LOCK_VALUES.get(self.direction)

    @property
    def has_lock(self) -> bool:
        return self.late > 0 and self.last == self.lock_value

    @property
    def crosses(self) -> int:
        return self.early + self.late + self.has_lock

    @property
    def free_rows(self) -> int:
        """The rows below the last entry."""
        if self.has_lock:
            return 0
        return self.rows - (ROWS_ABOVE_MIDDLE + self.late if self.late else self.early)

    def after(self, value: int) -> "Progress":
        direction = self.direction
        if direction == UNDECIDED and value != MIDDLE:
            # A low first entry rises towards 12. After a first 12, a high one has risen from it.
            direction = RISING if (value < MIDDLE) == (self.last is None) else FALLING
        if self.late or value == MIDDLE:
            return Progress(self.rows, direction, value, self.early, self.late + 1)
        return Progress(self.rows, direction, value, self.early + 1, 0)

    def refusal(self, value: int) -> Message | None:
        """Why `value` does not fit, if it does not."""
        if self.has_lock:
            return LOCKED
        if self.direction == UNDECIDED:
            if self.last is None:
                return None
            if value == MIDDLE:
                return _refused("NOT 12", "This column has its 12 already.")
            return self._replace(direction=self.after(value).direction).refusal(value)
        if not self.late and value != MIDDLE:
            if self.early == ROWS_ABOVE_MIDDLE:
                return _refused("NEED 12", "Five rows are filled, so only 12 fits.")
            if (value - MIDDLE) * self.direction > 0:
                return _refused("NEED 12", f"12 must be written before {value}.")
        boxes = self.early + self.late
        if self.late and self.free_rows == 1 and value != self.lock_value:
            if boxes < BOXES_TO_LOCK:
                return _refused("FULL", "Only the last row is left, and too few boxes are filled to lock the column.")
            return _refused(f"NEED {self.lock_value}", f"Only the last row is left, and it is {self.lock_value}.")
        if self.last is not None and (value - self.last) * self.direction <= 0:
            sign, word = (">", "more") if self.direction == RISING else ("<", "less")
            return _refused(f"NEED {sign}{self.last}", f"The next value here must be {word} than {self.last}.")
        if value == self.lock_value and boxes < BOXES_TO_LOCK:
            return _refused("NEED 6 BOXES", f"{value} needs six boxes filled before it, and this column has {boxes}.")
        return None

    def skips(self, value: int) -> int:
        """How many rows a value that fits would give up."""
        return self.free_rows - self.after(value).free_rows - 1

    def can_lock(self) -> bool:
        """Whether any run of dice could still lock the column."""
        # The nearest value that fits keeps the most in reach.
        fitting = [value for value in VALUES if self.refusal(value) is None]
        if self.has_lock or not fitting:
            return self.has_lock
        nearest = {RISING: fitting[:1], FALLING: fitting[-1:], UNDECIDED: fitting}[self.direction]
        return any(self.after(value).can_lock() for value in nearest)


def _refused(text: str, sentence: str) -> Message:
    return Message(text, sentence, "refused")


LOCKED = _refused("LOCKED", "That column is locked.")
