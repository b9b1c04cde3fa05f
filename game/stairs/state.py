"""A game of Fill the Stairs at one moment."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto

from dicewise.game.dice import Colour, Die
from dicewise.game.records import Played
from dicewise.game.rules import Seat
from dicewise.game.stairs.adviser import best_step
from dicewise.game.stairs.staircase import Options, Staircase, filled, is_stuck, legal_steps, with_number
from dicewise.game.stairs.throws import Tray

DISCARD = 0  # In place of a step.


class Outcome(Enum):
    """What became of a number on one seat's stairs."""

    PLACED = auto()
    NO_STEP = auto()
    LEFT_OUT = auto()  # By choice.
    NOT_PLACED = auto()  # Not yet, or the turn closed first.


class Ending(Enum):
    FILLED = auto()
    ALL_STUCK = auto()  # No number has a step on any stairs, which only the published rules allow.


@dataclass(frozen=True)
class Turn:
    """One number, and what each seat did with it."""

    dice: tuple[Die, ...]  # The tens and the ones.
    before: tuple[Staircase, ...]
    steps: tuple[int | None, ...]  # By seat: the step, `DISCARD`, or None while it has yet to choose.
    keep_room: bool = True

    BY_SEAT = ("before", "steps")

    @property
    def number(self) -> int:
        tens, ones = (die.value or 0 for die in self.dice)
        return 10 * tens + ones

    @property
    def after(self) -> tuple[Staircase, ...]:
        pairs = zip(self.before, self.steps, strict=True)
        return tuple(with_number(stairs, step, self.number) if step else stairs for stairs, step in pairs)

    def best(self, seat: int) -> int | None:
        stairs, taken = self.before[seat - 1], self.steps[seat - 1]
        return best_step(stairs, self.number, self.dice[0].kind, near=taken, keep_room=self.keep_room)

    def fits(self, seat: int) -> bool:
        return bool(legal_steps(self.before[seat - 1], self.number, self.dice[0].kind, keep_room=self.keep_room))

    def outcome(self, seat: int) -> Outcome:
        step = self.steps[seat - 1]
        if step == DISCARD:
            return Outcome.LEFT_OUT if self.fits(seat) else Outcome.NO_STEP
        return Outcome.PLACED if step else Outcome.NOT_PLACED

    def with_step(self, seat: int, step: int) -> "Turn":
        return replace(self, steps=(*self.steps[: seat - 1], step, *self.steps[seat:]))


@dataclass(frozen=True)
class Entry:
    """A seat has the keypad."""

    seat: int
    text: str = ""


@dataclass(frozen=True)
class State:
    options: Options
    seats: tuple[Seat, ...]
    seed: int
    settled: tuple[Staircase, ...]  # As the last closed turn left them.
    played: int = 0
    tray: Tray = field(default_factory=Tray)
    tens_colour: Colour | None = None  # What the players answered when two dice of different colours landed together.
    turn: Turn | None = None  # The open one.
    closed: Turn | None = None  # The latest that is not open.
    records: tuple[Played, ...] = ()
    entry: Entry | None = None
    peek: int | None = None  # The seat whose stairs are on show between turns.

    BY_SEAT = ("seats", "settled")

    @property
    def staircases(self) -> tuple[Staircase, ...]:
        return self.turn.after if self.turn else self.settled

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(map(filled, self.staircases))

    @property
    def ending(self) -> Ending | None:
        if any(None not in stairs for stairs in self.settled):
            return Ending.FILLED
        stuck = (is_stuck(stairs, self.options.stairs_dice) for stairs in self.settled)
        return Ending.ALL_STUCK if not self.options.keep_room and all(stuck) else None

    @property
    def winners(self) -> tuple[int, ...]:
        if self.ending is None:
            return ()
        most = max(map(filled, self.settled))
        return tuple(seat for seat, stairs in enumerate(self.settled, start=1) if filled(stairs) == most)

    @property
    def yet_to_place(self) -> tuple[int, ...]:
        """The players, without the box."""
        steps = self.turn.steps if self.turn else ()
        return tuple(seat for seat, step in enumerate(steps, start=1) if step is None and not self.seats[seat - 1].box)

    @property
    def awaited(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.yet_to_place if not self.seats[seat - 1].away)

    @property
    def last_turn(self) -> Turn | None:
        """The turn just closed, until the next opens."""
        return None if self.turn else self.closed
