"""MathDice Jr for pages. Only the best answer is secret, until the round has ended."""

from typing import TypedDict

from dicewise.device.board import Play, Status, Typing, Viewer, face
from dicewise.device.games.standings import result_headline
from dicewise.device.games.telling import with_commas
from dicewise.game.junior.state import RoundEnd, State, Try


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
    standing: str | None  # Who is at the flag, or why the round has ended.
    ending: str | None  # Why the game was won.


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
        standing=_standing(state),
        ending=_why_won(state),
    )


def _names(state: State, seats: list[int]) -> str:
    return with_commas([state.seats[seat - 1].name for seat in seats])


def _standing(state: State) -> str | None:
    round, home = state.on_show, list(state.at_the_flag)
    if round is None or state.winners:
        return None
    if home:
        reached = f"{_names(state, home)} {'is' if len(home) == 1 else 'are'} at the flag!"
        return f"{reached} Finish this round: the furthest wins."
    if state.round:
        return None
    return {
        RoundEnd.NO_WAY: None,  # Its message says so.
        RoundEnd.ALL_KEPT: "All five dice are used.",
        RoundEnd.NO_WAY_LEFT: f"The dice that are left cannot make {round.target}.",
        RoundEnd.ALL_PASSED: f"The round is over, but {round.target} could still be made.",
    }[round.end]


def _why_won(state: State) -> str | None:
    if not state.winners:
        return None
    furthest = max(state.scores)
    if len(state.winners) > 1:
        return f"They reached the flag in the same round, and went equally far: {furthest} spaces."
    if beaten := [seat for seat in state.at_the_flag if seat not in state.winners]:
        next_best = max(state.scores[seat - 1] for seat in beaten)
        return f"{_names(state, beaten)} reached the flag too, but the furthest wins: {furthest} spaces to {next_best}."
    return "The only one to reach the flag."


def _sum(tried: Try) -> ShownSum:
    return ShownSum(seat=tried.seat, terms=list(tried.terms))


def _headline(state: State) -> str:
    if state.winners:
        return result_headline(state.seats, state.winners)
    if state.round:
        return f"Make {state.round.target}{' again' if state.round.kept else ''}"
    kinds = [die.kind for die in state.hand.dice]
    if kinds == ["d12"]:
        return "Roll the five small dice"
    return "Roll the big die" if kinds == ["d6"] * 5 else "Roll the dice"


def _status(state: State, seat: int) -> Status | None:
    if state.entry and state.entry.seat == seat:
        return "typing"
    return "passed" if state.round and seat in state.round.passed else None
