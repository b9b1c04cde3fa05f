"""The score sheets, and what may be crossed on them."""

from dataclasses import dataclass, replace
from functools import cached_property

from dicewise.game.actions.sheets import LAST_PENALTY, PENALTY, BaseAction, Ending, locked_on, points
from dicewise.game.notices import Notice
from dicewise.game.qwixx.notices import CannotMake, News
from dicewise.game.qwixx.rows import NAMES, Name, Row
from dicewise.game.records import Answered


@dataclass(frozen=True)
class Options:
    """The published rules leave nothing to choose."""


@dataclass(frozen=True)
class Cross:
    number: int
    row: Name


@dataclass(frozen=True)
class Sheet:
    crosses: tuple[Cross, ...] = ()
    penalties: int = 0

    @cached_property
    def rows(self) -> dict[Name, Row]:
        return {name: Row(name, tuple(cross.number for cross in self.crosses if cross.row == name)) for name in NAMES}

    @cached_property
    def locks(self) -> frozenset[Name]:
        return frozenset(name for name, row in self.rows.items() if row.has_lock)

    @property
    def score(self) -> int:
        return sum(points(row.crosses) for row in self.rows.values()) - PENALTY * self.penalties

    def with_penalty(self) -> "Sheet":
        return replace(self, penalties=self.penalties + 1)


@dataclass(frozen=True)
class Action(BaseAction[Options, Sheet, Cross]):
    """Its dice are the two white ones, and then one for each row, which is 0 if that die has left play."""

    def pairs(self, row: Name) -> list[tuple[int, int]]:
        """The dice that may be added for this row."""
        one, other, *coloured = self.dice
        own = coloured[NAMES.index(row)]
        return [(one, other)] if self.number == 1 else [(one, own), (other, own)]

    def refusal(self, seat: int, write: Cross) -> Notice | None:
        if write.row in self.locked or not self.dice[2 + NAMES.index(write.row)]:  # Its locker may have left since.
            return News.LOCKED
        pairs = self.pairs(write.row)
        if write.number in map(sum, pairs):
            return self.sheets[seat - 1].rows[write.row].refusal(write.number)
        if self.number == 1:
            return CannotMake(write.number, self.dice[:2])
        return CannotMake(write.number, self.dice[:2], write.row, pairs[0][1])

    def legal_writes(self, seat: int) -> list[Cross]:
        offered = [Cross(number, row) for row in NAMES for number in sorted({sum(pair) for pair in self.pairs(row)})]
        return [cross for cross in offered if self.refusal(seat, cross) is None]

    def on_sheet(self, sheet: Sheet, write: Cross) -> Sheet:
        return Sheet((*sheet.crosses, write), sheet.penalties)

    def pair_for(self, write: Cross) -> tuple[int, int]:
        return next(pair for pair in self.pairs(write.row) if sum(pair) == write.number)

    def as_answer(self, seat: int, write: Cross) -> Answered:
        pair = self.pair_for(write)
        return Answered(seat, pair, f"{write.number} {write.row}", f"{pair[0]}+{pair[1]}")

    def ending(self) -> Ending | None:
        sheets = self.closed()
        if any(sheet.penalties >= LAST_PENALTY for sheet in sheets):
            return Ending.FOURTH_PENALTY
        return Ending.TWO_LOCKS if len(locked_on(sheets)) >= 2 else None
