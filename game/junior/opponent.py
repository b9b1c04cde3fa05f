"""The box as a player. There are no clocks, so it waits long enough for a child to be first."""

import random
from dataclasses import dataclass

from dicewise.game.events import Move, Pass
from dicewise.game.junior.moves import Make
from dicewise.game.junior.state import Round, State
from dicewise.game.junior.sums import ways
from dicewise.game.rules import Level

LAST_WORD_MS = 2500  # Once all the others have passed. It also leaves time to press undo again.


@dataclass(frozen=True)
class Skill:
    most_dice: int  # It sees no longer sum.
    thinks_s: float  # On average.


SKILLS: dict[Level, Skill] = {"easy": Skill(2, 40), "medium": Skill(3, 25), "hard": Skill(5, 12)}


def due(state: State) -> float | None:
    """The milliseconds until it moves. It waits while anybody has the keypad."""
    round, box = state.round, _seat(state)
    if round is None or box is None or box[0] in round.passed or state.entry or state.giving_up:
        return None
    if state.awaited == (box[0],):
        return max(LAST_WORD_MS - round.quiet_ms, 0)
    luck = random.Random(f"{state.seed} {state.played} {len(round.kept)}").uniform(0.75, 1.25)
    return max(int(SKILLS[box[1]].thinks_s * luck * 1000) - round.quiet_ms, 0)


def move(state: State, round: Round) -> Move:
    box = _seat(state)
    assert box, "nothing is due without the box"
    seat, level = box
    seen = [way for way in ways(round.target, round.free) if len(way) <= SKILLS[level].most_dice]
    return Make(seat, seen[0]) if seen else Pass(seat)


def _seat(state: State) -> tuple[int, Level] | None:
    return next(((number, seat.box) for number, seat in enumerate(state.seats, start=1) if seat.box), None)
