"""All that a game of MathDice remembers. These field names are the stored format."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal

from dicewise.game.dice import Die
from dicewise.game.events import Move
from dicewise.game.mathdice.options import MOST_IN_A_FAMILY, Operations, Options, TableName, widest
from dicewise.game.maths.practice import DRILLS
from dicewise.game.records import Answered, HandsUp, Missed
from dicewise.game.rules import Seat
from dicewise.game.throws import Handful

TABLE = 0  # In place of a seat, for what all do as one.


@dataclass(frozen=True)
class Countdown:
    left: float  # Milliseconds.
    total: float

    @staticmethod
    def of(seconds: float | None, extra: float = 0) -> Countdown | None:
        return None if seconds is None else Countdown((seconds + extra) * 1000, (seconds + extra) * 1000)


@dataclass(frozen=True)
class Deal:
    target: int
    scoring: tuple[int, ...]
    dice: tuple[Die, ...] = ()  # As thrown or typed. A drill's deal has none.
    drill: TableName | None = None  # In Today's ten, which mixes them.

    @staticmethod
    def of(dice: Sequence[Die], options: Options) -> Deal:
        scoring = tuple(die.value or 0 for die in dice if die.kind == "d6")
        return Deal(target_of(dice, options) or 0, scoring, tuple(dice))

    def distance(self, value: Fraction) -> Fraction:
        return abs(value - self.target)


def target_of(dice: Sequence[Die], options: Options) -> int | None:
    """None until every d12 is there and sure."""
    values = [die.value if die.sure and die.value else 0 for die in dice if die.kind == "d12"]
    if len(values) != options.kinds.count("d12") or not all(values):
        return None
    return sum(values) if options.target == "sum" else math.prod(values)


@dataclass(frozen=True)
class Claim(Move):
    value: Fraction
    at_ms: float = field(default=0, compare=False)  # From the round's opening.


@dataclass(frozen=True)
class Call:
    """A number called aloud. The box knows it only if it was sent."""

    seat: int
    at_ms: float
    value: Fraction | None = None


@dataclass(frozen=True)
class Queued:
    """A sent claim, or without a value a pass, that waits behind the keypad."""

    seat: int
    value: Fraction | None


@dataclass(frozen=True)
class Proof:
    seat: int
    claim: Fraction
    right: bool
    equation: str = ""  # In the grouping that was judged. Empty if it was spoken, conceded or late.
    makes: str = ""  # Its value, if it has one.


@dataclass(frozen=True)
class Find:
    """An answer found in together or practice. A spoken one has no equation."""

    value: Fraction
    equation: str = ""
    shown: bool = False  # The last hint had given it away.


@dataclass(frozen=True)
class Entry:
    """A claim or an equation being typed."""

    seat: int
    text: str = ""
    clock: Countdown | None = None  # Only a claim has a clock of its own.
    giving_up: bool = False  # One more `ok` concedes.
    behind: tuple[int, ...] = ()  # The seats that buzzed too late for it.

    SEAT_NUMBERS = ("behind",)


@dataclass(frozen=True)
class Player:
    """A seat's part in this round."""

    passed: bool = False
    refusals: int = 0
    barred_ms: float = 0
    failed: bool = False
    late: bool = False  # Its time is up, while others have extra.
    tries: int = 0  # In a match.
    sent: str = ""  # Its answer there, as it came.

    @property
    def out(self) -> bool:
        return self.failed or self.refusals >= 2


@dataclass(frozen=True)
class Round:
    deal: Deal
    # A number that was called is typed in `name`.
    phase: Literal["target", "claim", "name", "prove", "search", "shout"]
    players: tuple[Player, ...]
    clock: Countdown | None = None
    entry: Entry | None = None
    claims: tuple[Claim, ...] = ()  # Oldest first.
    wiped: tuple[Claim, ...] = ()  # From before the round reopened.
    proofs: tuple[Proof, ...] = ()
    found: tuple[Find, ...] = ()
    hints: int = 0  # Towards the answer being sought now.
    most_hints: int = 0
    asked: int = 0  # Hints in all.
    corrected: bool = False
    age_ms: float = 0
    quiet_ms: float = 0  # Since the last claim, pass or verdict.
    calls: tuple[Call, ...] = ()  # Each seat's latest, oldest first.
    queue: tuple[Queued, ...] = ()
    overtime_s: int = 0  # The extra time that the clock has been given.
    answers: tuple[Answered, ...] = ()  # In together and practice: the finds, and each seat's last miss since.

    BY_SEAT = ("players",)

    def player(self, seat: int) -> Player:
        return self.players[seat - 1]

    def with_player(self, seat: int, **changes: Any) -> Round:
        changed = replace(self.player(seat), **changes)
        return replace(self, players=(*self.players[: seat - 1], changed, *self.players[seat:]))

    @property
    def seats(self) -> range:
        return range(1, len(self.players) + 1)

    @property
    def standing_claims(self) -> list[Claim]:
        """Each seat's latest claim, closest first. Of equals, the earlier comes first."""
        kept = [claim for claim in self.claims if self._latest[claim.seat] is claim]
        return sorted(kept, key=lambda claim: self.deal.distance(claim.value))

    def claim_of(self, seat: int) -> Claim | None:
        return self._latest.get(seat)

    @cached_property
    def _latest(self) -> dict[int, Claim]:
        return {claim.seat: claim for claim in self.claims}

    @property
    def running_clock(self) -> Countdown | None:
        """The round's clock stops while a claim is typed."""
        return self.entry.clock if self.entry and self.phase == "claim" else self.clock


@dataclass(frozen=True)
class Record:
    """A finished round."""

    number: int
    deal: Deal
    claims: tuple[Claim, ...] = ()
    proofs: tuple[Proof, ...] = ()
    found: tuple[Find, ...] = ()
    winners: tuple[int, ...] = ()
    stars: tuple[int, ...] = ()
    answers: tuple[Answered, ...] = ()
    overtaken: bool = False  # In shout, by the next deal, before anybody had tapped.
    missed: tuple[Missed, ...] = ()
    hands_up: HandsUp | None = None

    SEAT_NUMBERS = ("winners", "stars")

    def __hash__(self) -> int:
        """Each of forty pages looks its reveal up by this, so it leaves out the forty answers."""
        return hash((self.number, self.deal))


@dataclass(frozen=True)
class Allowance:
    """What a seat plays a round with."""

    level: str
    extra_seconds: int


@dataclass(frozen=True)
class Ten:
    """Today's ten. The drill that the player has reached is the game's `table`."""

    rows: tuple[Deal, ...]
    earlier: tuple[bool, ...] = ()  # Whether each of their latest rows of that drill was sure, oldest first.
    best: int | None = None  # Their best ten at it before this one.
    following: TableName | None = None  # The drill after it, if their level has one.


@dataclass(frozen=True)
class State:
    options: Options
    seats: tuple[Seat, ...]
    seed: int
    scores: tuple[int, ...]
    stars: tuple[int, ...]
    hand: Handful = field(default_factory=Handful)
    round: Round | None = None
    records: tuple[Record, ...] = ()
    revealing: bool = False
    page: int = 0  # Of the reveal, or after the game, of the recap.
    over: bool = False
    spent: int = 0  # Rows of a drill that were shown and then taken back.
    coming: Deal | None = None  # Set in advance as the next deal.
    allowances: tuple[Allowance, ...] = ()  # As the latest round opened. A change to a seat waits for the next.
    was_class: bool = False  # It began as a lesson, or somebody has left. What was private stays so.
    played_ms: float = 0  # Of a game with a set length.
    ten: Ten | None = None

    BY_SEAT = ("seats", "scores", "stars", "allowances")

    @property
    def played(self) -> int:
        return self.records[-1].number if self.records else 0

    @property
    def winners(self) -> tuple[int, ...]:
        top, decided = max(self.scores), self.over and not self.options.is_starter
        return tuple(seat for seat, score in enumerate(self.scores, start=1) if decided and score == top > 0)

    @property
    def time_is_up(self) -> bool:
        return self.options.length_ms is not None and self.played_ms >= self.options.length_ms

    @property
    def overtaken(self) -> Record | None:
        """The last round, if the one in play cut it short. Its best answer has not been seen yet."""
        return self.records[-1] if self.round and self.records and self.records[-1].overtaken else None

    @property
    def is_class(self) -> bool:
        private = self.was_class or self.options.starter or len(self.seats) > MOST_IN_A_FAMILY
        return self.options.mode == "match" and private

    def allowance_of(self, seat: int) -> Allowance | Seat:
        return self.allowances[seat - 1] if seat <= len(self.allowances) else self.seats[seat - 1]

    def operations_of(self, seat: int | None = None) -> Operations:
        """What a seat may use, or without one, the most that any may."""
        options = self.options
        if self.ten or options.mode not in ("match", "practice"):
            return options.operations
        if not seat:
            return widest(*{self.operations_of(each) for each in range(1, len(self.seats) + 1)})
        own = self.allowance_of(seat).level or options.operations
        if options.mode == "match" and seat <= len(options.seat_operations):
            own = options.seat_operations[seat - 1]
        return widest(own, DRILLS[options.drill].operations if options.drill else "add")

    def brackets_of(self, seat: int | None) -> Literal["forgiving", "strict"]:
        """Adding and subtracting have no order of operations to be forgiven: 2-5-4 is not 2-(5-4)."""
        return "strict" if self.operations_of(seat) == "add" else self.options.brackets

    def clock_for(self, seat: int, seconds: float | None) -> Countdown | None:
        return Countdown.of(seconds, self.allowance_of(seat).extra_seconds)

    def label(self, seat: int) -> str:
        return self.seats[seat - 1].label

    def name(self, seat: int) -> str:
        return self.seats[seat - 1].name


def with_entry(state: State, round: Round, entry: Entry | None) -> State:
    return replace(state, round=replace(round, entry=entry))
