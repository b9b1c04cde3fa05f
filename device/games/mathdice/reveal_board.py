"""A finished round of MathDice for pages. In a class, a wrong answer is shown only to whoever gave it."""

from dataclasses import replace
from functools import lru_cache
from typing import TypedDict

from dicewise.device.board import Viewer
from dicewise.device.games.mathdice import results
from dicewise.game.mathdice import reveal, searching
from dicewise.game.mathdice.answers import Way, best_ways, simplest, solution, ways_to
from dicewise.game.mathdice.results import round_result
from dicewise.game.mathdice.state import Find, Record, State
from dicewise.game.maths.equation import steps


class Sum(TypedDict):
    value: str
    equation: str  # Empty if it was spoken.


class Found(Sum):
    shown: bool  # By the last hint.


class OwnBest(Sum):
    seat: int


class Best(TypedDict):
    value: str
    ways: list[str]


class Judged(TypedDict):
    seat: int
    claim: str
    equation: str
    right: bool
    makes: str | None
    star: bool
    won: bool


class Counted(Sum):
    """An answer with no name to it."""

    makes: str | None
    count: int


class Reveal(TypedDict):
    headline: str
    reason: str
    best: list[Best]
    next: list[Sum]
    proofs: list[Judged]
    steps: list[str]
    found: list[Found]
    missed: list[Sum]
    levels: list[OwnBest]
    goal: str | None  # Such as "3 of 6 found".
    best_found: bool  # By the players themselves, in practice or together.
    tally: list[Counted]  # The right answers of a match.
    slips: list[Counted]


class PastClaim(TypedDict):
    seat: int
    value: str


class PastRound(TypedDict):
    round: int
    target: int
    dice: list[int]
    claims: list[PastClaim]
    best: Sum
    winners: list[int]
    stars: list[int]
    best_found: bool
    count: str | None  # Such as "3 of 6", where several ways were sought.


def shown_sum(way: Way | Find) -> Sum:
    return Sum(value=str(way.value), equation=str(way.equation))


def shown_find(find: Find) -> Found:
    return Found(shown=find.shown, **shown_sum(find))


def reveal_board(state: State, record: Record, viewer: Viewer) -> Reveal:
    lasting = State(state.options, state.seats, state.seed, (), (), allowances=state.allowances, ten=state.ten)
    whole = _reveal(replace(lasting, was_class=state.was_class), record)
    if not state.is_class:
        return whole
    return {
        **whole,
        "proofs": [proof for proof in whole["proofs"] if proof["seat"] in _named(state, record, viewer)],
        "levels": [level for level in whole["levels"] if level["seat"] == viewer],
    }


def _named(state: State, record: Record, viewer: Viewer) -> tuple[Viewer, ...]:
    """Whose answers a class may see with a name."""
    return (viewer,) if state.options.is_starter else (viewer, *record.winners)


@lru_cache(maxsize=2)
def _reveal(state: State, record: Record) -> Reveal:
    ways, deal = best_ways(state, record.deal), record.deal
    goal = 0 if state.options.competitive else searching.goal(state, deal)
    in_match, words = state.options.mode == "match", results.of_round(state, record)
    return Reveal(
        headline=words.headline,
        reason=words.reason,
        best=[
            Best(value=str(first.value), ways=[str(way.equation) for way in ways if way.value == first.value])
            for first in simplest(ways)
        ],
        next=[shown_sum(way) for way in simplest(ways_to(solution(state, deal).next_closest))],
        proofs=[
            Judged(
                seat=proof.seat,
                claim=str(proof.claim),
                equation=proof.equation,
                right=proof.right,
                makes=proof.makes or None,
                star=proof.right and proof.seat in record.stars,
                won=proof.right and proof.seat in record.winners,
            )
            for proof in record.proofs
        ],
        steps=[str(step) for step in steps(ways[0].equation)],
        found=[shown_find(find) for find in record.found],
        missed=[shown_sum(way) for way in reveal.missed(state, record)],
        levels=[OwnBest(seat=seat, **shown_sum(way)) for seat, way in reveal.own_levels(state, record).items()],
        goal=f"{len(record.found)} of {goal} found" if goal > 1 else None,
        best_found=round_result(state, record).best_found,
        tally=_counted(reveal.tallies(record, right=True)) if in_match else [],
        slips=_counted(reveal.tallies(record, right=False)[: reveal.MOST_SLIPS]) if in_match else [],
    )


def _counted(tallies: list[reveal.Tally]) -> list[Counted]:
    return [
        Counted(
            value=str(each.proof.claim), equation=each.proof.equation, makes=each.proof.makes or None, count=each.count
        )
        for each in tallies
    ]


def past_round(state: State, record: Record, viewer: Viewer) -> PastRound:
    named, result = _named(state, record, viewer), round_result(state, record)
    claims = [claim for claim in record.claims if not state.is_class or claim.seat in named]
    return PastRound(
        round=record.number,
        target=record.deal.target,
        dice=list(record.deal.scoring),
        claims=[PastClaim(seat=claim.seat, value=str(claim.value)) for claim in claims],
        best=shown_sum(best_ways(state, record.deal)[0]),
        winners=[seat for seat in record.winners if seat in named],
        stars=[seat for seat in record.stars if seat in named],
        best_found=result.best_found,
        count=f"{result.found} of {result.goal}" if result.goal > 1 else None,
    )
