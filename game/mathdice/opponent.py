"""The box as a player. It does not look the answer up: ideas occur to it one by one, and some are mistakes."""

import random
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from dicewise.game.events import Move, Pass
from dicewise.game.mathdice import claiming, proving
from dicewise.game.mathdice.answers import solution, value_of
from dicewise.game.mathdice.moves import Prove
from dicewise.game.mathdice.state import Claim, Round, State
from dicewise.game.maths.equation import operators_in, steps
from dicewise.game.maths.exact import is_whole
from dicewise.game.maths.solver import Solution
from dicewise.game.rules import Level

REACTION_MS = 2500  # After anything happens at the table. It also leaves time to press undo again.
ALONE_MS = 6000  # The longest that it keeps a table waiting when no clock would end the wait.


@dataclass(frozen=True)
class Skill:
    first_s: float  # Before any idea.
    idea_s: float  # The mean wait for an idea that needs only adding and subtracting.
    overlooks: float  # The chance that an answer never occurs to it, for each grade of difficulty.
    slips: float  # The chance that it works an idea out wrongly.
    patience_s: float  # Then it passes.


SKILLS: dict[Level, Skill] = {
    "easy": Skill(first_s=12, idea_s=16, overlooks=0.45, slips=0.15, patience_s=50),
    "medium": Skill(first_s=7, idea_s=8, overlooks=0.22, slips=0.07, patience_s=40),
    "hard": Skill(first_s=3.5, idea_s=3, overlooks=0.06, slips=0.02, patience_s=30),
}
_GRADES = {"+": 1, "-": 1, "*": 1.5, "/": 2, "^": 3, "root": 4}
_HURRIED_MS = 15_000
_NEAREST = 8  # Nobody bothers with the answers beyond these.


@dataclass(frozen=True)
class Idea:
    at_ms: float
    value: Fraction
    equation: str


@lru_cache(maxsize=8)
def _ideas(level: Level, solved: Solution, seed: str) -> tuple[Idea, ...]:
    skill, chance, ideas = SKILLS[level], random.Random(seed), []
    for answer in solved.answers[:_NEAREST]:
        grade = max(_GRADES[operator] for operator in operators_in(answer.equation))
        if not all(is_whole(step.value) for step in steps(answer.equation)):
            grade += 2
        at_s = skill.first_s * chance.uniform(1, 1.5) + chance.expovariate(1 / (skill.idea_s * grade))
        slip = chance.choice((-2, -1, 1, 2)) if chance.random() < skill.slips else 0
        if chance.random() < (1 - skill.overlooks) ** grade and at_s < skill.patience_s:
            ideas.append(Idea(round(at_s * 1000), abs(value_of(answer) + slip), str(answer.equation)))
    return tuple(ideas)


def _ideas_of(state: State, round: Round, seat: int, level: Level) -> tuple[Idea, ...]:
    return _ideas(level, solution(state, round.deal, seat), f"{state.seed} {state.played} {seat}")


def _worth_claiming(state: State, round: Round, seat: int, level: Level) -> list[Idea]:
    lead, distance = claiming.leader(state, round), round.deal.distance
    ideas = _ideas_of(state, round, seat, level)
    return [idea for idea in ideas if lead is None or distance(idea.value) < distance(lead.value)]


def _is_awaited(state: State, round: Round, seat: int) -> bool:
    """Whether the others can only sit and wait: with no clock, or having sent their whole answers."""
    sent = state.options.mode == "match" and bool(round.proofs)
    return (round.clock is None or sent) and claiming.rivals(state, round) == [seat]


def next_move(state: State, round: Round) -> tuple[float, int] | None:
    """The milliseconds until the box does something, and its seat."""
    moves = []
    for seat, player in enumerate(state.seats, start=1):
        if player.box is None:
            continue
        if round.phase == "prove" and round.entry and round.entry.seat == seat:
            reaction = min(REACTION_MS, round.clock.total / 2) if round.clock else REACTION_MS
            moves.append((reaction - round.quiet_ms, seat))
        elif claiming.may_buzz(state, round, seat):
            patience = SKILLS[player.box].patience_s * 1000
            times = [idea.at_ms for idea in _worth_claiming(state, round, seat, player.box)]
            # In a match there is no hurry, so it keeps thinking for a while.
            at = min(times, default=patience) if state.options.mode == "race" else patience / 2
            wait = max(at - round.age_ms, REACTION_MS - round.quiet_ms)
            moves.append((min(wait, ALONE_MS - round.quiet_ms) if _is_awaited(state, round, seat) else wait, seat))
    return min(((max(wait, 0), seat) for wait, seat in moves), default=None)


def move(state: State, round: Round, seat: int) -> Move:
    level = state.seats[seat - 1].box
    assert level, "only the box's seat has a next move"
    if round.phase == "prove" and round.entry:
        claim = proving.claim_on_trial(round)
        # A game saved by a release with other ideas may hold a claim that this one never thought of.
        idea = next((idea for idea in _ideas_of(state, round, seat, level) if idea.value == claim.value), None)
        return Prove(seat, idea.equation) if idea else Pass(seat)
    # Hurrying it for the table's sake does not make it weaker: it has the ideas that were about to come.
    until = round.age_ms + (_HURRIED_MS if _is_awaited(state, round, seat) else 1)
    ready = [idea for idea in _worth_claiming(state, round, seat, level) if idea.at_ms <= until]
    if not ready:
        return Pass(seat)
    return Claim(seat, min((idea.value for idea in ready), key=round.deal.distance))
