"""All that a game of MathDice remembers. These field names are the stored format."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Literal

from dicewise.game.dice import Die
from dicewise.game.events import Move
from dicewise.game.hand import Hand
from dicewise.game.mathdice.options import Options
from dicewise.game.rules import Seat


@dataclass(frozen=True)
class Countdown:
    left: float  # Milliseconds.
    total: float

    @staticmethod
    def of(seconds: float | None) -> Countdown | None:
        return None if seconds is None else Countdown(seconds * 1000, seconds * 1000)


@dataclass(frozen=True)
class Deal:
    target: int
    scoring: tuple[int, ...]
    dice: tuple[Die, ...] = ()  # As thrown or typed. A drill's deal has none.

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


@dataclass(frozen=True)
class Entry:
    """A claim or an equation being typed."""

    seat: int
    text: str = ""
    clock: Countdown | None = None  # Only a claim has a clock of its own.
    giving_up: bool = False  # One more `ok` concedes.


@dataclass(frozen=True)
class Player:
    """A seat's part in this round."""

    passed: bool = False
    refusals: int = 0
    barred_ms: float = 0
    failed: bool = False

    @property
    def out(self) -> bool:
        return self.failed or self.refusals >= 2


@dataclass(frozen=True)
class Round:
    deal: Deal
    phase: Literal["claim", "prove", "search"]
    players: tuple[Player, ...]
    clock: Countdown | None = None
    entry: Entry | None = None
    claims: tuple[Claim, ...] = ()  # Oldest first.
    wiped: tuple[Claim, ...] = ()  # From before the round reopened.
    proofs: tuple[Proof, ...] = ()
    found: tuple[Find, ...] = ()
    hints: int = 0  # Towards the answer being sought now.
    most_hints: int = 0
    corrected: bool = False
    age_ms: float = 0
    quiet_ms: float = 0  # Since the last claim, pass or verdict.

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
        latest = {claim.seat: claim for claim in self.claims}
        kept = [claim for claim in self.claims if latest[claim.seat] is claim]
        return sorted(kept, key=lambda claim: self.deal.distance(claim.value))

    def claim_of(self, seat: int) -> Claim | None:
        return next((claim for claim in reversed(self.claims) if claim.seat == seat), None)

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


@dataclass(frozen=True)
class State:
    options: Options
    seats: tuple[Seat, ...]
    seed: int
    scores: tuple[int, ...]
    stars: tuple[int, ...]
    hand: Hand = field(default_factory=Hand)
    round: Round | None = None
    records: tuple[Record, ...] = ()
    revealing: bool = False
    page: int = 0  # Of the reveal, or after the game, of the recap.
    over: bool = False

    @property
    def played(self) -> int:
        return self.records[-1].number if self.records else 0

    @property
    def winners(self) -> tuple[int, ...]:
        top = max(self.scores)
        return tuple(seat for seat, score in enumerate(self.scores, start=1) if self.over and score == top > 0)

    def label(self, seat: int) -> str:
        return self.seats[seat - 1].label

    def name(self, seat: int) -> str:
        return self.seats[seat - 1].name


def with_entry(state: State, round: Round, entry: Entry | None) -> State:
    return replace(state, round=replace(round, entry=entry))
