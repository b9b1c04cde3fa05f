"""A game of two actions at one moment. Each game adds its tray."""

import random
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, TypeVar

from dicewise.game.actions.advice import Rated, loss
from dicewise.game.actions.sheets import ActionT, Ending, OptionsT, SheetT, WriteT
from dicewise.game.dice import Die
from dicewise.game.records import Answered, Played
from dicewise.game.rules import Level, Seat, Standing

Phase = Literal["roll-off", "roll", "action1", "action2", "over"]


@dataclass(frozen=True)
class Entry(Generic[WriteT]):
    """A seat has the keypad."""

    seat: int
    text: str = ""
    skipping: WriteT | None = None  # Asked about, since it would give up places for good.
    passing: bool = False  # Asked about, since it would cost a penalty.
    explaining: WriteT | None = None  # It waits for its operation.
    refused: bool = False  # Until this seat types again, another may take the keypad.
    behind: tuple[int, ...] = ()  # The seats that buzzed too late for it.

    SEAT_NUMBERS = ("behind",)


@dataclass(frozen=True)
class Review:
    """The advice on show: places in `reviews` and in that action's list of moves."""

    page: int = 0
    move: int = 0


@dataclass(frozen=True)
class BaseState(ABC, Generic[OptionsT, SheetT, WriteT, ActionT]):
    options: OptionsT
    seats: tuple[Seat, ...]
    seed: int
    phase: Phase
    settled: tuple[SheetT, ...]  # As the last closed action left them.
    active: int = 1
    turn: int = 1
    dice: tuple[Die, ...] = ()  # Those of the open action, or of the one that ended the game.
    action: ActionT | None = None  # The open one.
    closed: tuple[ActionT, ...] = ()  # The closed actions of the latest dice.
    entry: Entry[WriteT] | None = None
    review: Review | None = None
    peek: int | None = None  # The seat whose sheet is on show outside an entry.
    passed: tuple[int, ...] = ()  # In action 1. They may still write while it is open.
    by_device: bool = False  # A move of this action was sent, so it will close by itself.
    records: tuple[Played, ...] = ()  # One for each closed action.

    BY_SEAT = ("seats", "settled")
    SEAT_NUMBERS = ("passed",)

    @abstractmethod
    def box_move(self, action: ActionT, seat: int, level: Level, chance: random.Random) -> WriteT | None: ...

    @abstractmethod
    def advise(self, action: ActionT, seat: int) -> list[Rated[WriteT]]:
        """Every legal move, best first."""

    def as_answer(self, action: ActionT, seat: int, write: WriteT) -> Answered:
        return replace(action.as_answer(seat, write), distance=loss(self.advise(action, seat), write))

    @property
    def sheets(self) -> tuple[SheetT, ...]:
        return self.action.written() if self.action else self.settled

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(sheet.score for sheet in self.sheets)

    @property
    def yet_to_write(self) -> tuple[int, ...]:
        """The players who may write in the open action."""
        if self.action is None:
            return ()
        seats = range(1, len(self.seats) + 1) if self.action.number == 1 else (self.active,)
        return tuple(seat for seat in seats if not self.action.writes[seat - 1] and not self.seats[seat - 1].box)

    @property
    def awaited(self) -> tuple[int, ...]:
        """Those whom the table is waiting for. Until a move counts as sent, a pass only hands the keypad back."""
        here = (seat for seat in self.yet_to_write if not self.seats[seat - 1].away)
        return tuple(seat for seat in here if not (self.by_device and seat in self.passed))

    @property
    def reviews(self) -> list[tuple[ActionT, int]]:
        """Each closed action with each player who had a move in it, the latest action and the active player first."""
        return [
            (action, seat)
            for action in reversed(self.closed)
            for seat in sorted(range(1, len(self.seats) + 1), key=lambda seat: seat != action.active)
            if (action.number == 1 or seat == action.active) and not self.seats[seat - 1].box
        ]

    @property
    def ending(self) -> Ending | None:
        return self.closed[-1].ending() if self.phase == "over" else None

    @property
    def winners(self) -> tuple[int, ...]:
        scores = self.scores
        return tuple(seat for seat, score in enumerate(scores, 1) if self.phase == "over" and score == max(scores))

    @property
    def standing(self) -> Standing:
        return Standing(self.phase == "over", self.scores, self.winners, self.turn)

    def label(self, seat: int) -> str:
        return self.seats[seat - 1].label

    def name(self, seat: int) -> str:
        return self.seats[seat - 1].name


AnyState = BaseState[Any, Any, Any, Any]
StateT = TypeVar("StateT", bound=AnyState)
