"""What a teacher chooses for a lesson. A class keeps its last plan, so these field names are the stored format."""

from dataclasses import dataclass
from typing import Literal

from dicewise.game.errors import BadInput
from dicewise.game.maths.deal import check_choice
from dicewise.game.maths.practice import TABLE_NAMES

MOST_MINUTES = 120


@dataclass(frozen=True)
class Plan:
    kind: Literal["starter", "match"] = "starter"
    drill: str = ""  # Empty for rolled dice.
    minutes: int = 10  # With 0, a match is played to its points.
    targets: Literal["fair", "off", "add", "basic", "all"] = "fair"  # Of rolled dice. The others are `reachable`'s.
    pairs: Literal["chosen", "all", "none"] = "chosen"  # Who shares a seat.

    def __post_init__(self) -> None:
        if self.drill:
            check_choice("the drill", self.drill, TABLE_NAMES)
        least = 1 if self.kind == "starter" else 0
        if not least <= self.minutes <= MOST_MINUTES:
            raise BadInput(f"A {self.kind} lasts 1 to {MOST_MINUTES} minutes, not {self.minutes}.")
