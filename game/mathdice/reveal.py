"""The pages of a reveal, which players step through."""

from dataclasses import dataclass
from typing import Literal

from dicewise.game.mathdice.answers import Way, best_ways, solution, ways_to
from dicewise.game.mathdice.searching import goal, missing
from dicewise.game.mathdice.state import Proof, Record, State
from dicewise.game.maths.equation import steps


@dataclass(frozen=True)
class Page:
    kind: Literal["best", "step", "way", "next", "proof", "level", "missed"]
    equation: str
    number: int = 0  # Of the step, the way or the seat.
    proof: Proof | None = None


def simplest(ways: list[Way]) -> list[Way]:
    """The first way to each number."""
    first: dict[object, Way] = {}
    for way in ways:
        first.setdefault(way.value, way)
    return list(first.values())


def missed(state: State, record: Record) -> list[Way]:
    """What a table that sought several finds did not find."""
    several = not state.options.competitive and goal(state, record.deal) > 1
    return missing(state, record.deal, record.found) if several else []


def own_levels(state: State, record: Record) -> dict[int, Way]:
    """The best answer of each seat that has its own operations."""
    seats = range(1, len(state.seats) + 1)
    apart = [seat for seat in seats if state.options.operations_of(seat) != state.options.operations]
    return {seat: ways_to(solution(state, record.deal, seat).best)[0] for seat in apart if not state.options.drill}


def pages(state: State, record: Record) -> list[Page]:
    """The best answer, its steps, what was missed, each proof, every way, and the next closest numbers."""
    ways = best_ways(state, record.deal)
    listed = [Page("best", str(ways[0]))]
    for number, step in enumerate(steps(ways[0].equation), start=1):
        listed.append(Page("step", str(step), number))
    listed += [Page("missed", str(way)) for way in missed(state, record)]
    for proof in record.proofs:
        made = f"{proof.equation}={proof.makes or '?'}" if proof.equation else ""
        listed.append(Page("proof", made, proof=proof))
    listed += [Page("level", str(way), seat) for seat, way in own_levels(state, record).items()]
    if len(ways) > 1:
        listed += [Page("way", str(way), number) for number, way in enumerate(ways, start=1)]
    close = simplest(ways_to(solution(state, record.deal).next_closest))
    return listed + [Page("next", str(way)) for way in close]
