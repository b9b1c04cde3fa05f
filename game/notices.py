"""What rules have to tell the players, as facts. The words and tunes are chosen outside the rules.

These are the notices that any game may give. Each game has more of its own.
"""

from dataclasses import dataclass
from enum import Enum, auto

from dicewise.game.dice import Kind, Trouble


class Notice:
    """An enum member if it has no details, and otherwise a frozen dataclass."""


class Cue(Notice, Enum):
    """Worth a sound, but no words."""

    TYPED = auto()
    BUZZED = auto()
    ROLLED = auto()
    QUESTION = auto()
    HURRY = auto()
    GAVE_UP = auto()
    STAR = auto()
    WON = auto()


class Remark(Notice, Enum):
    NOT_NOW = auto()  # This seat may not make that move just now.
    NOTHING_TO_UNDO = auto()
    DICE_CORRECTED = auto()
    ROLL_GOES_TOO = auto()  # With what undo takes back.


@dataclass(frozen=True)
class Several(Notice):
    """Notices that are told in one breath."""

    notices: tuple[Notice, ...]


@dataclass(frozen=True)
class Undone(Notice):
    what: Notice


@dataclass(frozen=True)
class Recalled(Notice):
    """A decision of a stored game, in the words that it was stored with."""

    text: str
    sentence: str = ""


@dataclass(frozen=True)
class Unreadable(Notice):
    trouble: Trouble


@dataclass(frozen=True)
class TooManyDice(Notice):
    kind: Kind
    count: int


@dataclass(frozen=True)
class MissingDice(Notice):
    kind: Kind
    count: int
    strays: int = 0  # Dice of another kind that were thrown, perhaps in their place.


@dataclass(frozen=True)
class NotOnTheDie(Notice):
    kind: Kind


@dataclass(frozen=True)
class Second(Notice):
    """This seat buzzed while another had the keypad."""

    seat: int
    first: int


def together(*notices: Notice) -> Notice:
    return notices[0] if len(notices) == 1 else Several(notices)
