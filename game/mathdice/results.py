"""How a round or a game came out, and why. All of it follows from the records."""

from dataclasses import dataclass
from enum import Enum, auto

from dicewise.game.mathdice import searching
from dicewise.game.mathdice.state import Record, State


class Reason(Enum):
    # In shout.
    AGREED = auto()
    NOBODY_WON = auto()
    # In a race or a match.
    CLOSEST = auto()
    ONLY_ONE_PROVED = auto()  # Another claim had the first try, and failed.
    CLOSEST_AT_OWN_LEVEL = auto()
    NO_ANSWER = auto()
    NONE_RIGHT = auto()
    REVEALED = auto()  # A starter's deal, which nobody wins.
    # In practice and together.
    FOUND = auto()
    FOUND_WITH_HINTS = auto()
    SHOWN_BY_HINT = auto()
    SOME_WAYS_MISSED = auto()
    BEST_MISSED = auto()  # Together, only numbers that are further off were found.
    NOT_FOUND = auto()


@dataclass(frozen=True)
class RoundResult:
    reason: Reason
    winners: tuple[int, ...] = ()  # Of a contest.
    found: int = 0
    goal: int = 0

    @property
    def best_found(self) -> bool:
        """By the players themselves, in practice or together."""
        return self.reason in (Reason.FOUND, Reason.FOUND_WITH_HINTS)


class Ending(Enum):
    POINTS = auto()
    TIME = auto()
    LAST_DEAL = auto()


def round_result(state: State, record: Record) -> RoundResult:
    if state.options.is_starter:
        return RoundResult(Reason.REVEALED)
    if state.options.competitive:
        return RoundResult(_contest(state, record), record.winners)
    goal = searching.goal(state, record.deal)
    reason = _together(state, record) if state.options.mode == "together" else _practice(record, goal)
    return RoundResult(reason, (), len(record.found), goal)


def ending(state: State) -> Ending:
    if state.options.length_ms:
        return Ending.TIME
    return Ending.POINTS if state.options.competitive else Ending.LAST_DEAL


def _contest(state: State, record: Record) -> Reason:
    mode = state.options.mode
    if mode == "shout":
        return Reason.AGREED if record.winners else Reason.NOBODY_WON
    if not record.winners:
        return Reason.NONE_RIGHT if record.claims else Reason.NO_ANSWER
    if mode == "race":
        return Reason.CLOSEST if all(proof.right for proof in record.proofs) else Reason.ONLY_ONE_PROVED
    levels = {state.operations_of(seat) for seat in range(1, len(state.seats) + 1)}
    return Reason.CLOSEST_AT_OWN_LEVEL if len(levels) > 1 else Reason.CLOSEST


def _practice(record: Record, goal: int) -> Reason:
    if record.winners:
        return Reason.FOUND if record.stars else Reason.FOUND_WITH_HINTS
    if len(record.found) >= goal:
        return Reason.SHOWN_BY_HINT
    return Reason.SOME_WAYS_MISSED if record.found else Reason.NOT_FOUND


def _together(state: State, record: Record) -> Reason:
    own = tuple(find for find in record.found if not find.shown)
    if searching.has_best(state, record.deal, own):
        return Reason.FOUND
    if searching.has_best(state, record.deal, record.found):
        return Reason.SHOWN_BY_HINT
    return Reason.BEST_MISSED if record.found else Reason.NOT_FOUND
