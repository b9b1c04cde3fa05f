"""MathDice's settings. The defaults are the booklet's rules."""

from dataclasses import dataclass
from typing import Literal

from dicewise.game.dice import Kind
from dicewise.game.errors import BadInput

Operations = Literal["all", "basic", "add"]
TableName = Literal["add", "multiply", "divide", "powers", "roots", "ways1", "ways2", "ways3"]
MOST_SEATS = 40
MOST_IN_A_RACE = 8
MOST_IN_A_FAMILY = 4  # A larger match is a class, where no name is put to a wrong answer.
MAX_COUNT = 1_000_000
MAX_SECONDS = 1_000_000
MAX_MINUTES = 1440
WIDEST_FIRST: tuple[Operations, ...] = ("all", "basic", "add")


def widest(*levels: str) -> Operations:
    return next(level for level in WIDEST_FIRST if level in levels)


@dataclass(frozen=True)
class Options:
    mode: Literal["race", "match", "together", "practice", "shout"] = "race"
    target: Literal["product", "sum", "single"] = "product"
    operations: Operations = "all"
    answers: Literal["whole", "fractions"] = "whole"
    brackets: Literal["forgiving", "strict"] = "forgiving"
    proof: Literal["typed", "spoken"] = "typed"
    points: int = 4
    first_claim_seconds: float | None = 60
    respond_seconds: float | None = 15
    entry_seconds: float | None = 8
    prove_seconds: float | None = 45
    seat_operations: tuple[Operations, ...] = ()  # In a match. Seats past its end have `operations`.
    deals: int = 10  # The length of a game of together or practice.
    table: TableName | None = None  # In practice or a match, deal this table's rows instead of rolling.
    claims: Literal["typed", "spoken"] = "typed"  # In a race.
    target_by: Literal["box", "players"] = "box"  # Who works the d12 out.
    # Every target can be hit exactly with these operations, or is fair to each seat's own.
    reachable: Literal["all", "basic", "add", "fair"] | None = None
    head_start: tuple[int, ...] = ()  # The points that each seat begins with. Seats past its end have none.
    minutes: float | None = None  # A match lasts this long, in place of going to `points`.
    starter: bool = False  # A match whose deals wait for the teacher, and which nobody wins.

    BY_SEAT = ("seat_operations", "head_start")

    def __post_init__(self) -> None:
        for name in ("points", "deals"):
            if not 1 <= getattr(self, name) <= MAX_COUNT:
                raise BadInput(f"{name} must be 1 to {MAX_COUNT:,}, not {getattr(self, name)}")
        for name in ("first_claim_seconds", "respond_seconds", "entry_seconds", "prove_seconds"):
            if (seconds := getattr(self, name)) is not None and not 0 < seconds <= MAX_SECONDS:
                raise BadInput(f"{name} must be off, or above 0 and at most {MAX_SECONDS:,}, not {seconds:g}")
        if self.minutes is not None and not 0 < self.minutes <= MAX_MINUTES:
            raise BadInput(f"minutes must be off, or above 0 and at most {MAX_MINUTES:,}, not {self.minutes:g}")
        for name in self.BY_SEAT:
            if len(getattr(self, name)) > MOST_SEATS:
                raise BadInput(f"{name} has one entry for each seat, {MOST_SEATS} at most")
        for start in self.head_start:
            if not 0 <= start < self.points:
                raise BadInput(f"head_start must be 0 or more, and less than points ({self.points}), not {start}")

    @property
    def kinds(self) -> tuple[Kind, ...]:
        """The dice of a deal."""
        return ("d12", "d6", "d6", "d6") if self.target == "single" else ("d12", "d12", "d6", "d6", "d6")

    @property
    def competitive(self) -> bool:
        return self.mode in ("race", "match", "shout")

    @property
    def is_starter(self) -> bool:
        return self.starter and self.mode == "match"

    @property
    def length_ms(self) -> float | None:
        return self.minutes * 60_000 if self.minutes and self.mode == "match" else None

    @property
    def to_points(self) -> bool:
        """Whether `points` ends the game. Otherwise `minutes` or `deals` does."""
        return self.competitive and not (self.length_ms or self.is_starter)

    def first_score(self, seat: int) -> int:
        has_one = self.competitive and not self.is_starter and seat <= len(self.head_start)
        return self.head_start[seat - 1] if has_one else 0

    @property
    def drill(self) -> TableName | None:
        return self.table if self.mode in ("practice", "match") else None

    @property
    def spoken_claims(self) -> bool:
        return self.claims == "spoken" and self.mode == "race"

    @property
    def players_multiply(self) -> bool:
        return self.target_by == "players" and self.target != "single" and self.mode != "shout"

    @property
    def spoken_proofs(self) -> bool:
        """A drill's answer is its target, so only an equation shows anything there."""
        return self.proof == "spoken" and not self.drill
