"""Dice as the rules see them, whether a camera read them or a script gave them."""

from dataclasses import dataclass
from enum import Enum
from typing import Literal

Kind = Literal["d6", "d10", "d12", "other"]
Colour = Literal["white", "black", "red", "yellow", "green", "blue"]
VALUES: dict[str, range] = {"d6": range(1, 7), "d10": range(10), "d12": range(1, 13)}


@dataclass(frozen=True)
class Die:
    """One die at rest. An unsure `value` is the best guess; a die of kind `other` has none."""

    kind: Kind
    value: int | None
    sure: bool = True
    # Kept while the die lies there, nudged or not. Throwing it, or knocking it over or away, gives it a new one.
    id: int = 0
    thrown: bool = True  # Whether this is the first scene to have this id.
    # Only a camera gives these. Lengths are in short sides of the frame.
    place: tuple[float, float] | None = None
    size: float | None = None
    colour: tuple[int, int, int] | None = None  # Blue, green and red.
    colour_name: Colour | None = None
    # A new die may be a missing one that was knocked over. These are the ids that it cannot be, and the best guess.
    is_not: tuple[int, ...] = ()
    perhaps: int = 0


class Trouble(Enum):
    """Why the camera may be missing dice."""

    TOO_DARK = "too dark"
    TOO_SMALL = "too small"
    TOO_BRIGHT = "too bright"
    BLURRED = "blurred"
    NOT_STILL = "not still"
    HELD = "in a hand"


@dataclass(frozen=True)
class Scene:
    """Every die in view once the tray is still."""

    dice: tuple[Die, ...]
    trouble: Trouble | None = None
    in_order: bool = False  # The new dice were thrown one by one as they are listed, and knocked no others.

    @property
    def is_roll(self) -> bool:
        """False when dice were only taken away, or read again."""
        return any(die.thrown for die in self.dice)
