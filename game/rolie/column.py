"""What may be written in a column. The referee and the adviser both ask here."""

from typing import Literal, NamedTuple

from dicewise.game.notices import Notice
from dicewise.game.rolie.refusals import Needs12, NeedsBeyond, NeedsLock, NeedsSixBoxes, Refusal
from dicewise.game.rolie.values import VALUES

Name = Literal["up", "down", "choice"]
NAMES: tuple[Name, ...] = ("up", "down", "choice")
MIDDLE = 12
ROWS_ABOVE_MIDDLE = 5
BOXES_TO_LOCK = 6
RISING, FALLING, UNDECIDED = 1, -1, 0
_LOCK_VALUES = {RISING: VALUES[-1], FALLING: VALUES[0]}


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

    def refusal(self, value: int) -> Notice | None:
        """Why `value` does not fit, if it does not."""
        if self.has_lock:
            return Refusal.LOCKED
        if self.direction == UNDECIDED:
            if self.last is None:
                return None
            if value == MIDDLE:
                return Refusal.HAS_ITS_12
            return self._replace(direction=self.after(value).direction).refusal(value)
        if not self.late and value != MIDDLE:
            if self.early == ROWS_ABOVE_MIDDLE:
                return Refusal.ONLY_12_FITS
            if (value - MIDDLE) * self.direction > 0:
                return Needs12(value)
        boxes = self.early + self.late
        if self.late and self.free_rows == 1 and value != self.lock_value:
            if boxes < BOXES_TO_LOCK:
                return Refusal.FULL
            return NeedsLock(self.lock_value)
        if self.last is not None and (value - self.last) * self.direction <= 0:
            return NeedsBeyond(self.last, rising=self.direction == RISING)
        if value == self.lock_value and boxes < BOXES_TO_LOCK:
            return NeedsSixBoxes(value, boxes)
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
