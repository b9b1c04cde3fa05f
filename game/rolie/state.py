"""A game of Rolie Polie at one moment."""

from dataclasses import dataclass, field
from typing import Literal

from dicewise.game.dice import Die
from dicewise.game.records import Played
from dicewise.game.rolie.sheets import Action, Options, Sheet, Write
from dicewise.game.rolie.throws import Tray
from dicewise.game.rules import Seat

Phase = Literal["roll-off", "roll", "action1", "action2", "over"]


@dataclass(frozen=True)
class Entry:
    """A seat has the keypad."""

    seat: int
    text: str = ""
    skipping: Write | None = None  # Asked about, since it would give up rows.
    passing: bool = False  # Asked about, since it would cost a penalty.
    explaining: Write | None = None  # It waits for its operation.
    refused: bool = False  # Until this seat types again, another may take the keypad.
    behind: tuple[int, ...] = ()  # The seats that buzzed too late for it.


@dataclass(frozen=True)
class Review:
    """The advice on show: places in `State.reviews` and in that action's list of moves."""

    page: int = 0
    move: int = 0


@dataclass(frozen=True)
class State:
    options: Options
    seats: tuple[Seat, ...]
    seed: int
    phase: Phase
    settled: tuple[Sheet, ...]  # As the last closed action left them.
    active: int = 1
    turn: int = 1
    tray: Tray = field(default_factory=Tray)
    dice: tuple[Die, ...] = ()  # The four of the open action, or of the one that ended the game.
    action: Action | None = None  # The open one.
    closed: tuple[Action, ...] = ()  # The closed actions of the latest four dice.
    entry: Entry | None = None
    review: Review | None = None
    peek: int | None = None  # The seat whose sheet is on show outside an entry.
    passed: tuple[int, ...] = ()  # In action 1. They may still write while it is open.
    by_device: bool = False  # A move of this action was sent, so it will close by itself.
    restarted: bool = False  # Between the two throws, and the camera has yet to find the first pair again.
    records: tuple[Played, ...] = ()  # One for each closed action.

    @property
    def sheets(self) -> tuple[Sheet, ...]:
        return self.action.written() if self.action else self.settled

    @property
    def yet_to_write(self) -> tuple[int, ...]:
        """The players who may write in the open action."""
        if self.action is None:
            return ()
        seats = range(1, len(self.seats) + 1) if self.action.number == 1 else (self.active,)
        return tuple(seat for seat in seats if not self.action.writes[seat - 1] and not self.seats[seat - 1].box)

    @property
    def awaited(self) -> tuple[int, ...]:
        """Those whom the table is waiting for. At the keypad alone, a pass only hands the keypad back."""
        return tuple(seat for seat in self.yet_to_write if not (self.by_device and seat in self.passed))

    @property
    def reviews(self) -> list[tuple[Action, int]]:
        """Each closed action with each player who had a move in it, the latest action and the active player first."""
        return [
            (action, seat)
            for action in reversed(self.closed)
            for seat in sorted(range(1, len(self.seats) + 1), key=lambda seat: seat != action.active)
            if (action.number == 1 or seat == action.active) and not self.seats[seat - 1].box
        ]

    @property
    def winners(self) -> tuple[int, ...]:
        scores = [sheet.score for sheet in self.sheets]
        return tuple(seat for seat, score in enumerate(scores, 1) if self.phase == "over" and score == max(scores))

    def label(self, seat: int) -> str:
        return self.seats[seat - 1].label

    def name(self, seat: int) -> str:
        return self.seats[seat - 1].name
