"""Opening and closing a round, in any mode."""

from collections.abc import Sequence
from dataclasses import replace

from dicewise.game.hand import Hand
from dicewise.game.mathdice.answers import drill
from dicewise.game.mathdice.state import Countdown, Deal, Entry, Player, Record, Round, State
from dicewise.game.rules import Decision, Message, Step

MAX_RECORDS = 50  # The recap of an endless game has only its latest rounds.


def open_round(state: State, deal: Deal) -> Step[State]:
    players = (Player(),) * len(state.seats)
    if state.options.competitive:
        round = Round(deal, "claim", players, Countdown.of(state.options.first_claim_seconds))
    else:
        round = Round(deal, "search", players, entry=Entry(1))
    return Step(replace(between_rounds(state), round=round), Message(tune="roll"))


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
    state: State, round: Round, message: Message, winners: Sequence[int] = (), stars: Sequence[int] = (), worth: int = 1
) -> Step[State]:
    """Score the round and reveal its answer, after which it can never be replayed."""
    deal = replace(round.deal, dice=())
    claims = round.wiped + round.claims
    record = Record(state.played + 1, deal, claims, round.proofs, round.found, tuple(winners), tuple(stars))
    scores = tuple(score + worth * (seat in winners) for seat, score in enumerate(state.scores, start=1))
    over = max(scores) >= state.options.points if state.options.competitive else record.number >= length(state)
    after = replace(
        between_rounds(state),
        scores=scores,
        stars=tuple(count + (seat in stars) for seat, count in enumerate(state.stars, start=1)),
        records=(*state.records, record)[-MAX_RECORDS:],
        revealing=True,
        over=over,
    )
    tune = "win" if over else "star" if stars else message.tune
    if not state.options.competitive:
        name = f"DEAL {record.number}"
    elif winners:
        name = f"{state.label(winners[0])} POINT" if len(winners) == 1 else "POINTS"
    else:
        name = "NO POINT"
    # A round that only ran out of time holds no decision, so undo reaches past it.
    idle = round.phase == "claim" and not (claims or round.corrected) and set(round.players) == {Player()}
    return Step(after, replace(message, tune=tune), None if idle else Decision(name, between_rounds(state), seals=True))
