"""MathDice Jr for pages. Only the best answer is secret, until the round has ended."""

from typing import TypedDict

from dicewise.device.board import Play, Status, Typing, Viewer, face
from dicewise.device.games.standings import result_headline
from dicewise.game.junior.state import State, Try


class ShownSum(TypedDict):
    seat: int
    terms: list[int]  # Each with its sign.


class JuniorPlay(Play):
    round: int
    track: int
    owners: list[int | None]  # For each d6, the seat that has kept it.
    kept: list[ShownSum]
    miss: ShownSum | None
    best: list[int] | None  # Once the round has ended. It is empty if the roll could not make its target.


def board(state: State, viewer: Viewer) -> JuniorPlay:
    round, entry = state.on_show, state.entry
    return JuniorPlay(
        phase="over" if state.winners else "find" if state.round else "roll",
        headline=_headline(state),
        dice=[face(die) for die in (round.dice if round else state.hand.dice)],
        clock=None,
        entry=Typing(seat=entry.seat, kind="proof", text=entry.text) if entry else None,
        statuses=[_status(state, seat) for seat in range(1, len(state.seats) + 1)],
        round=state.played,
        track=state.options.track,
        owners=list(round.owners) if round else [],
        kept=[_sum(kept) for kept in round.kept] if round else [],
        miss=_sum(round.miss) if round and round.miss else None,
        best=list(round.best) if round and state.round is None else None,
    )


def _sum(tried: Try) -> ShownSum:
    return ShownSum(seat=tried.seat, terms=list(tried.terms))


def _headline(state: State) -> str:
    if state.winners:
        return result_headline(state.seats, state.winners)
    return f"Make {state.round.target}" if state.round else "Roll!"


def _status(state: State, seat: int) -> Status | None:
    if state.entry and state.entry.seat == seat:
        return "typing"
    return "passed" if state.round and seat in state.round.passed else None
