"""Simulated children play Today's ten every day: `python -m tests.benchmarks.learner`.

A child is right at the first try with a chance that depends on how many rows of that drill they have met. One who is
not takes the hints that cost no point, and then finds it as often as not.
"""

import random
import statistics
from collections import Counter
from itertools import pairwise

from dicewise.game.events import Pass
from dicewise.game.keys import Key
from dicewise.game.mathdice.moves import AskHint, Prove
from dicewise.game.mathdice.options import Options
from dicewise.game.mathdice.referee import MathDice
from dicewise.game.mathdice.searching import missing
from dicewise.game.mathdice.todays_ten import BeginTen, ladder, learnt_from
from dicewise.game.rules import Seat, Setup

RULES = MathDice()
DRILLS = ladder("")


def learning(drill, met):
    return min(0.5 + 0.03 * met, 0.95)


def stuck_at_dividing(drill, met):
    return 0.95 if drill in ("add", "multiply") else 0.4


def play(state, sure, chance):
    """One row."""
    if not sure:
        state = RULES.step(state, AskHint(1)).state
        if chance.random() < 0.5:
            return RULES.step(state, Pass(1)).state
    while state.round:
        way = missing(state, state.round.deal, state.round.found)[0]
        state = RULES.step(state, Prove(1, str(way.equation))).state
    return state


def days(skill, count, seed=0, level=""):
    """Each day's finished ten. The box's own seed is fixed, which is the harder case for dealing new rows."""
    chance, met, games = random.Random(seed), Counter(), []
    for _ in range(count):
        state = RULES.start(Options("practice"), Setup((Seat(1, player=1, level=level),), seed))
        state = RULES.step(state, BeginTen(0, learnt_from(reversed(games)))).state
        while not state.over:
            drill = state.round.deal.drill
            state = play(state, chance.random() < skill(drill, met[drill]), chance)
            met[drill] += 1
            state = RULES.step(state, Key.OK).state
        games.append(state)
    return games


def rows(game):
    return {(deal.target, *sorted(deal.scoring)) for deal in game.ten.rows}


if __name__ == "__main__":
    for skill in (learning, stuck_at_dividing):
        children = [days(skill, 20, seed) for seed in range(20)]
        print(f"{skill.__name__}: on day 20", dict(Counter(games[-1].options.drill for games in children)))
        again = [len(rows(one) & rows(other)) for games in children for one, other in pairwise(games)]
        print(f"  rows of the day before: {statistics.mean(again):.1f} on average, {max(again)} at most")
