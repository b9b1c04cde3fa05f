"""What an action does to the score sheets, whatever is written on them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, Generic, Protocol, Self, TypeVar

from dicewise.game.notices import Notice
from dicewise.game.records import Answered

PENALTY = 5
LAST_PENALTY = 4


class Ending(Enum):
    FOURTH_PENALTY = auto()
    TWO_LOCKS = auto()
    THREE_LOCKS = auto()


class AnySheet(Protocol):
    @property
    def penalties(self) -> int: ...

    @property
    def locks(self) -> frozenset[str]: ...

    @property
    def score(self) -> int: ...

    def with_penalty(self) -> Self: ...


OptionsT = TypeVar("OptionsT")
SheetT = TypeVar("SheetT", bound=AnySheet)
WriteT = TypeVar("WriteT")


@dataclass(frozen=True)
class BaseAction(ABC, Generic[OptionsT, SheetT, WriteT]):
    """One action of a turn. `sheets` are as it found them, so a lock bars nobody until the action closes."""

    options: OptionsT
    sheets: tuple[SheetT, ...]
    active: int
    dice: tuple[int, ...]  # The two of action 1 come first.
    writes: tuple[WriteT | None, ...]  # By seat.
    number: int = 1
    must_write: bool = False  # Whether it is action 2, and the active player wrote nothing in action 1.

    BY_SEAT = ("sheets", "writes")

    @abstractmethod
    def refusal(self, seat: int, write: WriteT) -> Notice | None:
        """The one rule check, for entries, corrected dice and the box's own moves."""

    @abstractmethod
    def legal_writes(self, seat: int) -> list[WriteT]: ...

    @abstractmethod
    def on_sheet(self, sheet: SheetT, write: WriteT) -> SheetT: ...

    @abstractmethod
    def as_answer(self, seat: int, write: WriteT) -> Answered: ...

    @abstractmethod
    def ending(self) -> Ending | None:
        """Why the game is over once this action has closed, if it is."""

    @property
    def locked(self) -> frozenset[str]:
        return locked_on(self.sheets)

    def with_write(self, seat: int, write: WriteT | None) -> Self:
        return replace(self, writes=(*self.writes[: seat - 1], write, *self.writes[seat:]))

    def locks(self, seat: int) -> bool:
        """Whether that seat's entry in this action is a lock."""
        sheet, write = self.sheets[seat - 1], self.writes[seat - 1]
        return write is not None and self.on_sheet(sheet, write).locks != sheet.locks

    def written(self) -> tuple[SheetT, ...]:
        """The sheets with this action's entries so far."""
        if not any(self.writes):
            return self.sheets
        pairs = zip(self.sheets, self.writes, strict=True)
        return tuple(self.on_sheet(sheet, write) if write else sheet for sheet, write in pairs)

    def closed(self) -> tuple[SheetT, ...]:
        """The sheets once the action is over, with any penalty."""
        sheets = list(self.written())
        if self.must_write and self.writes[self.active - 1] is None:
            sheets[self.active - 1] = sheets[self.active - 1].with_penalty()
        return tuple(sheets)

    def second(self) -> Self:
        """The action 2 that follows this action 1."""
        nobody, must_write = (None,) * len(self.sheets), not self.writes[self.active - 1]
        return replace(self, sheets=self.closed(), writes=nobody, number=2, must_write=must_write)


AnyAction = BaseAction[Any, Any, Any]
ActionT = TypeVar("ActionT", bound=AnyAction)


def points(crosses: int) -> int:
    return crosses * (crosses + 1) // 2


def locked_on(sheets: Sequence[AnySheet]) -> frozenset[str]:
    return frozenset(name for sheet in sheets for name in sheet.locks)
