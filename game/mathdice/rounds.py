"""Opening and closing a round, in any mode."""

from collections.abc import Sequence
from dataclasses import replace

from dicewise.game.hand import Hand
from dicewise.game.mathdice.answers import drill
from dicewise.game.mathdice.notices import DealEnded, RoundScored
from dicewise.game.mathdice.state import Countdown, Deal, Entry, Player, Record, Round, State
from dicewise.game.notices import Cue, Notice, together
from dicewise.game.rules import Decision, Step


def open_round(state: State, deal: Deal) -> Step[State]:
    players = (Player(),) * len(state.seats)
    if state.options.competitive:
        round = Round(deal, "claim", players, Countdown.of(state.options.first_claim_seconds))
    else:
        round = Round(deal, "search", players, entry=Entry(1))
    return Step(replace(between_rounds(state), round=round), Cue.ROLLED)


def next_row(state: State) -> Deal | None:
    """The deal that a drill sets next."""
    table = drill(state)
    return Deal(table.rows[state.played].target, table.rows[state.played].dice) if table else None


def length(state: State) -> int:
    """How many deals a game of together or practice has."""
    return min(state.options.deals, len(table.rows)) if (table := drill(state)) else state.options.deals


def between_rounds(state: State) -> State:
    return replace(state, round=None, hand=Hand(), revealing=False, page=0)


def close_round(
    state: State, round: Round, notice: Notice, winners: Sequence[int] = (), stars: Sequence[int] = (), worth: int = 1
) -> Step[State]:
    """Score the round and reveal its answer, after which it can never be replayed."""
    deal = replace(round.deal, dice=())
    claims = round.wiped + round.claims
    record = Record(state.played + 1, deal, claims, round.proofs, round.found, tuple(winners), tuple(stars))
    scores = tuple(score + worth if seat in winners else score for seat, score in enumerate(state.scores, start=1))
    over = max(scores) >= state.options.points if state.options.competitive else record.number >= length(state)
    after = replace(
        between_rounds(state),
        scores=scores,
        stars=tuple(count + 1 if seat in stars else count for seat, count in enumerate(state.stars, start=1)),
        records=(*state.records, record),
        revealing=True,
        over=over,
    )
    if over or stars:
        notice = together(notice, Cue.WON if over else Cue.STAR)
    # A round that only ran out of time holds no decision, so undo reaches past it.
    if round.phase == "claim" and not (claims or round.corrected) and set(round.players) == {Player()}:
        return Step(after, notice)
    what = RoundScored(record.winners) if state.options.competitive else DealEnded(record.number)
    return Step(after, notice, Decision(what, between_rounds(state), seals=True))
