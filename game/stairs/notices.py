"""What the referee of Fill the Stairs has to tell the players."""

from dataclasses import dataclass
from enum import Enum, auto

from dicewise.game.dice import Kind
from dicewise.game.notices import Notice


class News(Notice, Enum):
    NOT_A_MOVE = auto()
    MUST_PLACE = auto()
    TYPE_A_STEP = auto()
    TURN_CLOSED = auto()
    ROLLED_TOO_SOON = auto()


@dataclass(frozen=True)
class NoSuchStep(Notice):
    steps: int


@dataclass(frozen=True)
class StepTaken(Notice):
    step: int


@dataclass(frozen=True)
class OutOfOrder(Notice):
    """`number` would be on the wrong side of `held`."""

    number: int
    held: int


@dataclass(frozen=True)
class NoRoom(Notice):
    """Too few numbers would be left for the empty steps on one side."""

    number: int
    above: bool


@dataclass(frozen=True)
class Placed(Notice):
    seat: int
    number: int
    step: int


@dataclass(frozen=True)
class Discarded(Notice):
    seat: int
    number: int


@dataclass(frozen=True)
class IsDone(Notice):
    seat: int


@dataclass(frozen=True)
class FitsNobody(Notice):
    number: int


@dataclass(frozen=True)
class NoStepFor(Notice):
    """These players have no step, and nobody else is waited for. The box has one, or a player who is away."""

    seats: tuple[int, ...]
    number: int


@dataclass(frozen=True)
class OtherDice(Notice):
    wanted: Kind
