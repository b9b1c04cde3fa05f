"""The pages of a reveal, which players step through."""

from dataclasses import dataclass, replace
from typing import Literal

from dicewise.game.mathdice.answers import Way, best, best_ways, simplest, solution, ways_to
from dicewise.game.mathdice.searching import goal, missing
from dicewise.game.mathdice.state import TABLE, Proof, Record, State
from dicewise.game.maths.equation import steps
from dicewise.game.maths.parser import parse
from dicewise.game.maths.solver import way_key

_LEADERS = 5
MOST_SLIPS = 4


@dataclass(frozen=True)
class Page:
    kind: Literal["best", "step", "way", "next", "proof", "level", "missed", "found", "slip"]
    equation: str
    number: int = 0  # Of the step, the way or the seat; or how many gave it.
    proof: Proof | None = None


@dataclass(frozen=True)
class Tally:
    """An answer, and how many seats gave it in one order or another."""

    proof: Proof
    count: int


def tallies(record: Record, *, right: bool) -> list[Tally]:
    """The ways that were found, closest first; or the slips, commonest first."""
    alike: dict[object, list[Proof]] = {}
    for proof in record.proofs:
        if proof.right == right and (right or proof.equation):
            alike.setdefault((proof.claim, proof.equation and way_key(parse(proof.equation).term)), []).append(proof)
    # Neither the order nor the proof may say whose it was.
    found = [Tally(replace(proofs[0], seat=TABLE), len(proofs)) for proofs in alike.values()]
    return sorted(
        found,
        key=lambda each: (record.deal.distance(each.proof.claim) if right else 0, -each.count, each.proof.equation),
    )


def leaders(state: State) -> list[int]:
    """The first few seats, with no tie cut in two. Two are left out if possible, so nobody is seen to be last."""
    ahead: list[int] = []
    if state.options.is_starter:
        return ahead
    most = min(_LEADERS, len(state.seats) - 2)
    for score in sorted(set(state.scores), reverse=True)[:-1]:
        level = [seat for seat, own in enumerate(state.scores, start=1) if own == score]
        if ahead and len(ahead) + len(level) > most:
            break
        ahead += level
    return ahead


def missed(state: State, record: Record) -> list[Way]:
    """What a table that sought several finds did not find."""
    several = not state.options.competitive and goal(state, record.deal) > 1
    return missing(state, record.deal, record.found) if several else []


def own_levels(state: State, record: Record) -> dict[int, Way]:
    """The best answer of each seat that has fewer operations than another."""
    most = state.operations_of()
    apart = [seat for seat in range(1, len(state.seats) + 1) if state.operations_of(seat) != most]
    return {seat: ways_to(best(state, record.deal, seat))[0] for seat in apart}


def pages(state: State, record: Record) -> list[Page]:
    """The best answer, its steps, what was missed, each proof, every way, and the next closest numbers."""
    ways = best_ways(state, record.deal)
    listed = [Page("best", str(ways[0]))]
    for number, step in enumerate(steps(ways[0].equation), start=1):
        listed.append(Page("step", str(step), number))
    listed += [Page("missed", str(way)) for way in missed(state, record)]
    if state.is_class:
        listed += [Page("found", _made(each.proof), each.count) for each in tallies(record, right=True)]
        listed += [Page("slip", _made(each.proof), each.count) for each in tallies(record, right=False)[:MOST_SLIPS]]
    else:
        listed += [Page("proof", _made(proof), proof=proof) for proof in record.proofs]
        listed += [Page("level", str(way), seat) for seat, way in own_levels(state, record).items()]
    if len(ways) > 1:
        listed += [Page("way", str(way), number) for number, way in enumerate(ways, start=1)]
    close = simplest(ways_to(solution(state, record.deal).next_closest))
    return listed + [Page("next", str(way)) for way in close]


def _made(proof: Proof) -> str:
    return f"{proof.equation}={proof.makes or '?'}" if proof.equation else ""
