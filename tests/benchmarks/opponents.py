"""Plays the box's levels against each other in MathDice races: `python -m tests.benchmarks.opponents`."""

import random
import statistics
from itertools import combinations

from dicewise.game.dice import VALUES, Die
from dicewise.game.events import Confirmed, Elapsed
from dicewise.game.mathdice.options import Options
from dicewise.game.mathdice.referee import MathDice
from dicewise.game.rules import Seat, Setup

LEVELS = ("easy", "medium", "hard")
RULES = MathDice()


def play_round(state, chance):
    """The state after a random deal, and the seconds until the first claim."""
    dice = tuple(Die(kind, chance.choice(VALUES[kind])) for kind in state.options.kinds)
    state, first = RULES.step(state, Confirmed(dice)).state, None
    while state.round:
        first = first or (state.round.age_ms / 1000 if state.round.claims else None)
        state = RULES.step(state, Elapsed(RULES.due(state))).state
    return state, first


def wins(weaker, stronger, games):
    """How many games the stronger level wins. They change seats each game."""
    won = 0
    for seed in range(games):
        levels = (weaker, stronger) if seed % 2 else (stronger, weaker)
        state = RULES.start(Options(), Setup(tuple(Seat(None, box=level) for level in levels), seed))
        chance = random.Random(seed)
        while not state.over:
            state, _ = play_round(state, chance)
        won += levels[state.winners[0] - 1] == stronger
    return won


def alone(level, rounds):
    """Against a player who never buzzes: the median seconds to its claim, and its share of points and wrong proofs."""
    state = RULES.start(Options(points=rounds), Setup((Seat(1), Seat(None, box=level))))
    chance, firsts, wrong = random.Random(0), [], 0
    for _ in range(rounds):
        state, first = play_round(state, chance)
        firsts += [first] if first else []
        wrong += any(not proof.right for proof in state.records[-1].proofs)
    return statistics.median(firsts), state.scores[1] / rounds, wrong / rounds


if __name__ == "__main__":
    for level in LEVELS:
        print(
            "{}: first claim after {:.0f} s, point in {:.0%}, wrong proof in {:.0%}".format(level, *alone(level, 1000))
        )
    for weaker, stronger in combinations(LEVELS, 2):
        print(f"{stronger} beats {weaker} in {wins(weaker, stronger, 500)} of 500 games")
