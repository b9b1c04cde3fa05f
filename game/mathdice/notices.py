"""What MathDice's referee has to tell the players."""

from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction

from dicewise.game.mathdice.answers import Way
from dicewise.game.mathdice.options import Operations
from dicewise.game.mathdice.state import Claim, Find, Proof
from dicewise.game.maths.equation import Operator
from dicewise.game.maths.judge import Verdict
from dicewise.game.notices import Notice


class SentBack(Notice, Enum):
    """Why an entry is returned at no cost."""

    NOT_A_NUMBER = auto()
    NEGATIVE = auto()
    NOT_WHOLE = auto()
    UNFINISHED = auto()
    FOUND_ALREADY = auto()
    NO_CLAIM = auto()
    NO_EQUATION = auto()
    NOT_THE_TARGET = auto()
    ONLY_WHO_WON = auto()


class Hold(Notice, Enum):
    """Why a seat may not claim just now."""

    LEADING = auto()
    BARRED = auto()
    OUT = auto()


class News(Notice, Enum):
    TIME_UP = auto()
    BUZZ_AGAIN = auto()
    NOBODY_SCORES = auto()
    NOBODY_WON = auto()
    NO_PROOF_WAS_RIGHT = auto()
    REOPENED = auto()
    VOID = auto()
    CLOSED = auto()
    REVEALED = auto()  # A starter's deal.
    EXTRA_TIME = auto()
    NOT_REPLAYED = auto()


class Deed(Enum):
    WON = auto()
    PASSED = auto()
    CALLED = auto()
    QUEUED = auto()
    OVERTAKEN = auto()  # Its claim had waited, and can no longer be made.
    NAMED = auto()
    JOINED = auto()
    DECIDED = auto()  # In a match, a claim and a pass look the same.
    FINISHED = auto()  # And so do a right proof and a wrong one.
    TRIED = auto()
    GAVE_UP = auto()
    RAN_OUT_OF_TIME = auto()
    CONVINCED = auto()
    DID_NOT_CONVINCE = auto()
    CLAIMED_THE_IMPOSSIBLE = auto()


@dataclass(frozen=True)
class Did(Notice):
    seat: int
    deed: Deed


@dataclass(frozen=True)
class Target(Notice):
    target: int


@dataclass(frozen=True)
class Retargeted(Notice):
    rolled: int
    target: int


@dataclass(frozen=True)
class Claimed(Notice):
    claim: Claim
    ties: bool = False  # Otherwise it leads.


class Foul(Enum):
    TAKEN = auto()
    NOT_CLOSER = auto()
    TOO_SLOW = auto()


@dataclass(frozen=True)
class Fouled(Notice):
    seat: int
    foul: Foul
    value: Fraction | None = None
    lead: Fraction | None = None


@dataclass(frozen=True)
class Barred(Notice):
    """For a while, or if `out`, for the rest of the round."""

    why: Fouled
    out: bool


@dataclass(frozen=True)
class Closing(Notice):
    """What ended a round. The reveal that follows gives the whole result."""

    what: Notice


@dataclass(frozen=True)
class NoClaim(Notice):
    """The round ends with nothing to prove."""

    after: Notice


@dataclass(frozen=True)
class WrongDice(Notice):
    scoring: tuple[int, ...]


@dataclass(frozen=True)
class WrongOperation(Notice):
    allowed: Operations


@dataclass(frozen=True)
class Proved(Notice):
    proof: Proof


@dataclass(frozen=True)
class Disproved(Notice):
    verdict: Verdict
    seat: int | None = None  # Whose proof it was. A free try is nobody's.


@dataclass(frozen=True)
class NearestScore(Notice):
    """The end of a match's round."""

    winners: tuple[int, ...]


@dataclass(frozen=True)
class RoundScored(Notice):
    winners: tuple[int, ...]


@dataclass(frozen=True)
class DealEnded(Notice):
    number: int


class Nudge(Enum):
    IMPOSSIBLE = auto()
    SHOW_HOW = auto()
    GET_CLOSER = auto()


@dataclass(frozen=True)
class NotYet(Notice):
    """A number that is no find."""

    nudge: Nudge
    value: Fraction | str


@dataclass(frozen=True)
class Makes(Notice):
    """A sound equation that is no find."""

    verdict: Verdict


@dataclass(frozen=True)
class Needs(Notice):
    """The drill wants this operation."""

    operator: Operator
    is_true: bool = True  # In a match nobody is told so before the reveal.


@dataclass(frozen=True)
class Found(Notice):
    find: Find


@dataclass(frozen=True)
class Counted(Notice):
    """A find, as undo names it."""

    find: Find


@dataclass(frozen=True)
class Hinted(Notice):
    """From 1 to 4: the number, an operation, the first step, and all."""

    way: Way
    depth: int
