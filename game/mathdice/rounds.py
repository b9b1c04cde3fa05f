"""Opening and closing a round, in any mode."""

import random
from collections.abc import Sequence
from dataclasses import replace

from dicewise.game.mathdice.answers import drill, drill_rows, value_of
from dicewise.game.mathdice.keeping import answers_of
from dicewise.game.mathdice.notices import DealEnded, News, Retargeted, RoundScored
from dicewise.game.mathdice.state import Allowance, Countdown, Deal, Entry, Player, Record, Round, State
from dicewise.game.maths.solver import makeable
from dicewise.game.notices import Cue, Notice, together
from dicewise.game.rules import Decision, Seat, Step
from dicewise.game.throws import Handful


def open_round(state: State, rolled: Deal) -> Step[State]:
    deal = _within_reach(state, rolled)
    state = replace(between_rounds(state), coming=None, allowances=tuple(map(_allowance, state.seats)))
    if deal != rolled:
        return Step(begin(state, deal), Retargeted(rolled.target, deal.target))
    if deal.dice and state.options.players_multiply:
        return Step(
            replace(state, round=Round(deal, "target", (Player(),) * len(state.seats), entry=Entry(1))), Cue.ROLLED
        )
    return Step(begin(state, deal), Cue.ROLLED)


def _allowance(seat: Seat) -> Allowance:
    return Allowance(seat.level, seat.extra_seconds)


def begin(state: State, deal: Deal) -> State:
    players = (Player(),) * len(state.seats)
    if state.options.mode == "shout":
        return replace(state, round=Round(deal, "shout", players))
    if state.options.competitive:
        return replace(state, round=Round(deal, "claim", players, Countdown.of(state.options.first_claim_seconds)))
    return replace(state, round=Round(deal, "search", players, entry=Entry(1)))


def _within_reach(state: State, deal: Deal) -> Deal:
    """Adding hits few products of two d12, so rolling again until it does would take all day."""
    if not (state.options.reachable and deal.dice):
        return deal
    made = [int(value_of(answer)) for answer in makeable(deal.scoring, operations=state.options.reachable)]
    if deal.target in made:
        return deal
    largest = {"product": 144, "sum": 24, "single": 12}[state.options.target]
    targets = [value for value in made if 1 <= value <= largest]
    return replace(deal, target=random.Random(f"{state.seed} {state.played}").choice(targets))


def next_row(state: State) -> Deal | None:
    """The deal that comes next without a roll."""
    if state.coming or not (rows := drill_rows(state)):
        return state.coming
    row = rows[state.played + state.spent]
    return Deal(row.target, row.dice)


def with_seat(state: State, seat: Seat) -> State:
    """A latecomer starts from nothing, or in together from what the table has. They may answer at once."""
    score, stars = (0, 0) if state.options.competitive else (state.scores[0], state.stars[0])
    round = state.round and replace(state.round, players=(*state.round.players, Player()))
    allowances = (*state.allowances, _allowance(seat)) if state.allowances else ()
    state = replace(state, seats=(*state.seats, seat), allowances=allowances, round=round)
    return replace(state, scores=(*state.scores, score), stars=(*state.stars, stars))


def rewound(state: State, left: State) -> State:
    """Undo sends no latecomer away, and makes nobody forget a hint or a drill's answer."""
    for seat in left.seats[len(state.seats) :]:
        state = with_seat(state, seat)
    if state.round and left.round and state.played == left.played:
        hinted = replace(state.round, most_hints=max(state.round.most_hints, left.round.most_hints))
        return replace(state, round=hinted)
    if state.options.drill and not state.round:
        return replace(state, spent=left.spent + left.played + bool(left.round) - state.played)
    return state


def length(state: State) -> int:
    """How many deals a game of together or practice has."""
    return min(state.options.deals, len(table.rows)) if (table := drill(state)) else state.options.deals


def between_rounds(state: State) -> State:
    return replace(state, round=None, hand=Handful(), revealing=False, page=0)


def close_round(
    state: State, round: Round, notice: Notice, winners: Sequence[int] = (), stars: Sequence[int] = (), worth: int = 1
) -> Step[State]:
    """Score the round and reveal its answer, after which it can never be replayed."""
    deal = replace(round.deal, dice=())
    claims = round.wiped + round.claims
    record = Record(
        state.played + 1,
        deal,
        claims,
        round.proofs,
        round.found,
        tuple(winners),
        tuple(stars),
        answers_of(state, round),
    )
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
    if round.phase == "claim" and not (claims or round.calls or round.corrected) and set(round.players) == {Player()}:
        return Step(after, notice)
    what = RoundScored(record.winners) if state.options.competitive else DealEnded(record.number)
    return Step(after, notice, Decision(together(what, News.NOT_REPLAYED), between_rounds(state), seals=True))
