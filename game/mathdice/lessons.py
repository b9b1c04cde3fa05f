"""What a lesson adds to a match: a set length, and in a starter, the teacher's notes on each deal."""

from dataclasses import dataclass, replace

from dicewise.game.events import Move
from dicewise.game.mathdice.answers import needed
from dicewise.game.mathdice.options import MOST_SEATS
from dicewise.game.mathdice.state import Record, State
from dicewise.game.notices import Cue
from dicewise.game.records import HandsUp, Missed
from dicewise.game.rules import Step

_INSTANT = 1e-6  # Milliseconds. Sums of floats may stop this short of the end.


@dataclass(frozen=True)
class CountHands(Move):
    """From the teacher: how many had the deal that was last revealed."""

    count: int


@dataclass(frozen=True)
class NeedsHelp(Move):
    """From the teacher, about this seat and the deal that was last revealed."""

    on: bool


def time_left(state: State) -> float | None:
    """In milliseconds, while a game of a set length is running. It starts with its first deal."""
    length = state.options.length_ms
    if length is None or state.over or state.time_is_up or not (state.round or state.records):
        return None
    return length - state.played_ms


def run_on(state: State, ms: float) -> Step[State]:
    """A round in play is always finished. If time runs out between rounds, the last one was the last."""
    left, length = time_left(state), state.options.length_ms
    if left is None or length is None:
        return Step(state)
    if ms < left - _INSTANT:
        return Step(replace(state, played_ms=state.played_ms + ms))
    state = replace(state, played_ms=length)
    return Step(state) if state.round else Step(replace(state, over=True), Cue.WON)


def most_hands(state: State) -> int:
    """Without a class list, the seats say nothing of how many are in the room."""
    return len(state.seats) if any(seat.ids for seat in state.seats) else MOST_SEATS


def note(state: State, move: CountHands | NeedsHelp) -> Step[State]:
    if not (state.options.is_starter and state.records):
        return Step(state)
    return Step(replace(state, records=(*state.records[:-1], _noted(state, state.records[-1], move))))


def _noted(state: State, record: Record, move: CountHands | NeedsHelp) -> Record:
    if isinstance(move, CountHands):
        count = min(max(move.count, 0), most_hands(state))
        return replace(record, hands_up=HandsUp(needed(state, record.deal, None), count))
    if not 1 <= move.seat <= len(state.seats):
        return record
    others = tuple(each for each in record.missed if (each.seat, each.why) != (move.seat, "help"))
    helped = (Missed(move.seat, "help", needed(state, record.deal, move.seat)),) if move.on else ()
    return replace(record, missed=others + helped)
