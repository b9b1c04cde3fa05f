"""The score sheets, and what may be written on them."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, reduce
from typing import Literal

from dicewise.game.actions.sheets import LAST_PENALTY, PENALTY, BaseAction, Ending, points
from dicewise.game.errors import BadInput
from dicewise.game.notices import Notice
from dicewise.game.records import Answered
from dicewise.game.rolie.column import NAMES, Name, Progress
from dicewise.game.rolie.refusals import CannotMake, Refusal
from dicewise.game.rolie.values import offered, operations_for

ROWS = range(7, 15)


@dataclass(frozen=True)
class Options:
    rows: int = 11
    end: Literal["one-player", "any-two"] = "one-player"
    operation_by: Literal["box", "players"] = "box"

    def __post_init__(self) -> None:
        if self.rows not in ROWS:
            raise BadInput(f"rows must be from {ROWS[0]} to {ROWS[-1]}, not {self.rows}")


@dataclass(frozen=True)
class Write:
    """A value for a column."""

    value: int
    column: Name
    operation: str = field(default="", compare=False)  # Such as 3+4, if the player gave it.


@dataclass(frozen=True)
class FilledBox:
    """A filled box. Boxes of one sheet are kept in the order that they were written."""

    value: int
    column: Name
    operation: str


@dataclass(frozen=True)
class Sheet:
    rows: int
    boxes: tuple[FilledBox, ...] = ()
    penalties: int = 0

    def progress(self, name: Name) -> Progress:
        return self._columns[name]

    def with_box(self, box: FilledBox) -> Sheet:
        return Sheet(self.rows, (*self.boxes, box), self.penalties)

    def with_penalty(self) -> Sheet:
        return replace(self, penalties=self.penalties + 1)

    @cached_property
    def _columns(self) -> dict[Name, Progress]:
        return {name: _progress(name, self.rows, self.values(name)) for name in NAMES}

    def values(self, name: Name) -> tuple[int, ...]:
        return tuple([box.value for box in self.boxes if box.column == name])

    @cached_property
    def locks(self) -> frozenset[Name]:
        return frozenset(name for name in NAMES if self.progress(name).has_lock)

    @property
    def score(self) -> int:
        return sum(points(self.progress(name).crosses) for name in NAMES) - PENALTY * self.penalties


@dataclass(frozen=True)
class Action(BaseAction[Options, Sheet, Write]):
    def refusal(self, seat: int, write: Write) -> Notice | None:
        if write.column in self.locked:
            return Refusal.LOCKED
        if write.value not in offered(self.dice, self.number):
            return CannotMake(write.value, self.dice, self.number)
        return self.sheets[seat - 1].progress(write.column).refusal(write.value)

    def legal_writes(self, seat: int) -> list[Write]:
        locked, values = self.locked, sorted(offered(self.dice, self.number))
        columns = [(name, self.sheets[seat - 1].progress(name)) for name in NAMES if name not in locked]
        return [Write(value, name) for name, column in columns for value in values if column.refusal(value) is None]

    def operation(self, write: Write) -> str:
        """The player's own if the dice bear it out, and otherwise the easiest."""
        if write.operation in operations_for(write.value, self.dice, self.number):
            return write.operation
        return offered(self.dice, self.number)[write.value]

    def on_sheet(self, sheet: Sheet, write: Write) -> Sheet:
        return sheet.with_box(FilledBox(write.value, write.column, self.operation(write)))

    def as_answer(self, seat: int, write: Write) -> Answered:
        return Answered(seat, self.dice[: 2 * self.number], f"{write.value} {write.column}", self.operation(write))

    def ending(self) -> Ending | None:
        return ending(self.closed(), self.options)


@lru_cache(maxsize=256)
def _progress(name: Name, rows: int, values: tuple[int, ...]) -> Progress:
    return reduce(Progress.after, values, Progress.empty(name, rows))


def ending(sheets: tuple[Sheet, ...], options: Options) -> Ending | None:
    """Why the game is over once an action has closed on these sheets, if it is."""
    locks = [sheet.locks for sheet in sheets]
    locked = len(frozenset().union(*locks))
    if any(sheet.penalties >= LAST_PENALTY for sheet in sheets):
        return Ending.FOURTH_PENALTY
    if any(len(own) >= 2 for own in locks) or (options.end == "any-two" and locked >= 2):
        return Ending.TWO_LOCKS
    return Ending.THREE_LOCKS if locked == len(NAMES) else None
