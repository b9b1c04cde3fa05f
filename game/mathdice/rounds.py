"""Opening and closing a round, in any mode."""

from collections.abc import Sequence
from dataclasses import replace

from dicewise.game.mathdice.answers import drill, drill_row
from dicewise.game.mathdice.keeping import answers_of, missed_in
from dicewise.game.mathdice.notices import Closing, DealEnded, News, Retargeted, RoundScored
from dicewise.game.mathdice.state import Allowance, Countdown, Deal, Entry, Player, Record, Round, State
from dicewise.game.mathdice.targets import retargeted
from dicewise.game.notices import Cue, Notice, together
from dicewise.game.rules import Decision, Seat, Step
from dicewise.game.throws import Handful


def open_round(state: State, rolled: Deal) -> Step[State]:
    state = replace(between_rounds(state), coming=None, allowances=tuple(map(_allowance, state.seats)))
    deal = retargeted(state, rolled)
    if deal != rolled:
        fair = state.options.reachable == "fair"
        return Step(begin(state, deal), Cue.ROLLED if fair else Retargeted(rolled.target, deal.target))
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


def next_row(state: State) -> Deal | None:
    """The deal that comes next without a roll."""
    return state.coming or drill_row(state, state.played + state.spent)


def with_seat(state: State, seat: Seat) -> State:
    """A latecomer starts from nothing, or in together from what the table has. They may answer at once."""
    score, stars = (0, 0) if state.options.competitive else (state.scores[0], state.stars[0])
    round = state.round and replace(state.round, players=(*state.round.players, Player()))
    allowances = (*state.allowances, _allowance(seat)) if state.allowances else ()
    state = replace(state, seats=(*state.seats, seat), allowances=allowances, round=round)
    return replace(state, scores=(*state.scores, score), stars=(*state.stars, stars))


def rewound(state: State, left: State) -> State:
    """Undo sends no latecomer away, and makes nobody forget a hint or a drill's answer. Nor does it give time back."""
    state = replace(state, played_ms=left.played_ms)
    for seat in left.seats[len(state.seats) :]:
        state = with_seat(state, seat)
    if state.round and left.round and state.played == left.played:
        hinted = replace(state.round, most_hints=max(state.round.most_hints, left.round.most_hints))
        return replace(state, round=hinted)
    if state.options.drill and not state.round:
        return replace(state, spent=left.spent + left.played + bool(left.round) - state.played)
    return state


def length(state: State) -> int:
    """How many deals a game has, if neither points nor time end it."""
    if state.ten:
        return len(state.ten.rows)
    table = drill(state) if state.options.mode == "practice" else None
    return min(state.options.deals, len(table.rows)) if table else state.options.deals


def _is_last(state: State, scores: Sequence[int]) -> bool:
    if state.options.to_points:
        return max(scores) >= state.options.points
    return state.time_is_up if state.options.length_ms else state.played + 1 >= length(state)


def between_rounds(state: State) -> State:
    return replace(state, round=None, hand=Handful(), revealing=False, page=0)


def close_round(
    state: State, round: Round, notice: Notice, winners: Sequence[int] = (), stars: Sequence[int] = (), worth: int = 1
) -> Step[State]:
    """Score the round and reveal its answer, after which it can never be replayed."""
    deal = replace(round.deal, dice=())
    claims, answers = round.wiped + round.claims, answers_of(state, round)
    record = Record(
        state.played + 1,
        deal,
        claims,
        round.proofs,
        round.found,
        tuple(winners),
        tuple(stars),
        answers,
        missed=missed_in(state, round, answers),
    )
    scores = tuple(score + worth if seat in winners else score for seat, score in enumerate(state.scores, start=1))
    over, notice = _is_last(state, scores), Closing(notice)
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
    contest = state.options.competitive and not state.options.is_starter
    untouched = not (claims or round.calls or round.corrected) and set(round.players) == {Player()}
    if contest and round.phase == "claim" and untouched:
        return Step(after, notice)
    what = RoundScored(record.winners) if contest else DealEnded(record.number)
    return Step(after, notice, Decision(together(what, News.NOT_REPLAYED), between_rounds(state), seals=True))
