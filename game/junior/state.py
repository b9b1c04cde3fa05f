"""A game of MathDice Jr at one moment."""

from dataclasses import dataclass, field
from enum import Enum, auto

from dicewise.game.dice import Die, Kind
from dicewise.game.errors import BadInput
from dicewise.game.junior.notices import NotFree
from dicewise.game.junior.sums import Sum, ways
from dicewise.game.records import Played
from dicewise.game.rules import Seat
from dicewise.game.throws import Handful

DICE: tuple[Kind, ...] = ("d12", "d6", "d6", "d6", "d6", "d6")
TRACKS = range(1, 51)


@dataclass(frozen=True)
class Options:
    track: int = 10

    def __post_init__(self) -> None:
        if self.track not in TRACKS:
            raise BadInput(f"track must be from {TRACKS[0]} to {TRACKS[-1]}, not {self.track}")


class RoundEnd(Enum):
    NO_WAY = auto()  # The whole roll could not make the target.
    ALL_KEPT = auto()
    NO_WAY_LEFT = auto()
    ALL_PASSED = auto()


@dataclass(frozen=True)
class Try:
    seat: int
    terms: Sum
    number: int = 1  # Counting this seat's wrong ones just before it.
    at_ms: float = 0  # From the roll.


@dataclass(frozen=True)
class Round:
    dice: tuple[Die, ...]  # The d12, and then the five d6.
    kept: tuple[Try, ...] = ()  # The right ones, in order.
    miss: Try | None = None  # The latest wrong one, until something else happens.
    wrong: tuple[Try, ...] = ()  # Of each seat whose last try was wrong, that try.
    passed: tuple[int, ...] = ()  # Since dice were last kept.
    age_ms: float = 0
    quiet_ms: float = 0  # For how long the box has thought about the free dice.

    SEAT_NUMBERS = ("passed",)

    @property
    def target(self) -> int:
        return self.dice[0].value or 0

    @property
    def values(self) -> tuple[int, ...]:
        return tuple(die.value or 0 for die in self.dice[1:])

    @property
    def owners(self) -> tuple[int | None, ...]:
        """For each d6, the seat that has kept it."""
        owners: list[int | None] = [None] * len(self.values)
        for kept in self.kept:
            for term in kept.terms:
                place = next(at for at, value in enumerate(self.values) if value == abs(term) and not owners[at])
                owners[place] = kept.seat
        return tuple(owners)

    @property
    def free(self) -> tuple[int, ...]:
        return tuple(value for value, owner in zip(self.values, self.owners, strict=True) if owner is None)

    @property
    def best(self) -> Sum:
        """The use of the most dice of the whole roll, or none if it cannot make the target."""
        return next(iter(ways(self.target, self.values)), ())

    @property
    def end(self) -> RoundEnd:
        """Why it ended, once it has."""
        if ways(self.target, self.free):
            return RoundEnd.ALL_PASSED
        if not self.kept:
            return RoundEnd.NO_WAY
        return RoundEnd.NO_WAY_LEFT if self.free else RoundEnd.ALL_KEPT

    def refusal(self, terms: Sum) -> NotFree | None:
        used, free = [abs(term) for term in terms], self.free
        return next((NotFree(die, free.count(die)) for die in used if used.count(die) > free.count(die)), None)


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
    banked: tuple[int, ...]  # The spaces won in the rounds that have ended.
    played: int = 0
    hand: Handful = field(default_factory=Handful)
    round: Round | None = None  # The open one.
    ended: Round | None = None  # The latest that is not open, even if it could not make its target.
    records: tuple[Played, ...] = ()
    entry: Entry | None = None
    giving_up: bool = False  # The table is asked whether everyone passes.

    BY_SEAT = ("seats", "banked")

    @property
    def scores(self) -> tuple[int, ...]:
        owners = self.round.owners if self.round else ()
        return tuple(spaces + owners.count(seat) for seat, spaces in enumerate(self.banked, start=1))

    @property
    def at_the_flag(self) -> tuple[int, ...]:
        """They have not won yet: the round is played to its end."""
        return tuple(seat for seat, spaces in enumerate(self.scores, start=1) if spaces >= self.options.track)

    @property
    def winners(self) -> tuple[int, ...]:
        furthest = max(self.banked)
        if furthest < self.options.track:
            return ()
        return tuple(seat for seat, spaces in enumerate(self.banked, start=1) if spaces == furthest)

    @property
    def players(self) -> tuple[int, ...]:
        """The seats without the box's."""
        return tuple(number for number, seat in enumerate(self.seats, start=1) if not seat.box)

    @property
    def awaited(self) -> tuple[int, ...]:
        """Those who keep the round open, the box among them."""
        passed = self.round.passed if self.round else ()
        return tuple(number for number, seat in enumerate(self.seats, start=1) if not (seat.away or number in passed))

    @property
    def on_show(self) -> Round | None:
        """The open round, or the latest roll until the next one begins."""
        if self.round or self.hand.dice:
            return self.round
        return self.ended
