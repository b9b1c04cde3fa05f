"""Why a value may not be written."""

from dataclasses import dataclass
from enum import Enum, auto

from dicewise.game.notices import Notice


class Refusal(Notice, Enum):
    NOT_A_MOVE = auto()
    LOCKED = auto()
    HAS_ITS_12 = auto()
    ONLY_12_FITS = auto()
    FULL = auto()
    NO_OPERATION = auto()
    WRONG_OPERATION = auto()


@dataclass(frozen=True)
class CannotMake(Notice):
    value: int
    dice: tuple[int, ...]
    action: int


@dataclass(frozen=True)
class Needs12(Notice):
    before: int


@dataclass(frozen=True)
class NeedsLock(Notice):
    lock: int | None


@dataclass(frozen=True)
class NeedsBeyond(Notice):
    last: int
    rising: bool


@dataclass(frozen=True)
class NeedsSixBoxes(Notice):
    lock: int
    boxes: int
