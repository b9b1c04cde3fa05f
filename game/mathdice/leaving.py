"""Going on when a player has left, for now or for good."""

from dataclasses import replace

from dicewise.game.events import Left
from dicewise.game.leaving import without_seat
from dicewise.game.mathdice import claiming, proving
from dicewise.game.mathdice.notices import News
from dicewise.game.mathdice.state import Entry, State, with_entry
from dicewise.game.rules import Step


def leave(state: State, left: Left) -> Step[State]:
    if left.for_good:
        state = replace(without_seat(state, left.seat), was_class=state.is_class, page=0)
    round = state.round
    if round is None or round.phase == "shout":
        return Step(state)
    if round.phase in ("target", "search"):  # Its keypad is everybody's.
        return Step(with_entry(state, round, round.entry or Entry(1)))
    if round.phase == "claim":
        goes_on = round.entry or state.options.is_starter or claiming.rivals(state, round)
        return Step(state) if goes_on else claiming.close(state, round)
    if round.entry is None:
        return proving.end_claims(state, round, News.CLOSED)
    return proving.give_up(state, round) if not left.for_good and round.entry.seat == left.seat else Step(state)
