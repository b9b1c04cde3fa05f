"""Plays class matches between equally able pupils at three levels: `python -m tests.benchmarks.fairness`.

Every pupil sees that the dice can be added up. Each other number that their signs can make occurs to them with one
chance, their `ability`. They send the closest, and one answer in ten has a slip.
"""

import random
from collections import Counter

from dicewise.game.dice import VALUES, Die
from dicewise.game.events import Confirmed
from dicewise.game.mathdice.answers import best, solution
from dicewise.game.mathdice.moves import Prove
from dicewise.game.mathdice.options import Options
from dicewise.game.mathdice.referee import MathDice
from dicewise.game.rules import Seat, Setup

LEVELS = ("add", "basic", "all")
AT_EACH_LEVEL = 3
SLIPS = 0.1
RULES = MathDice()


def deals(reachable, rounds, seed=0):
    """The state as each round opens."""
    seats = tuple(Seat(at, level=level) for at, level in enumerate(LEVELS * AT_EACH_LEVEL, start=1))
    chance, options = random.Random(seed), Options("match", reachable=reachable)
    throws = [tuple(Die(kind, chance.choice(VALUES[kind])) for kind in options.kinds) for _ in range(rounds)]
    throws.sort(key=lambda dice: sorted(die.value for die in dice if die.kind == "d6"))  # For the solver's cache.
    for number, dice in enumerate(throws):
        yield RULES.step(RULES.start(options, Setup(seats, number, lesson=True)), Confirmed(dice)).state


def answer(state, seat, ability, chance):
    deal = state.round.deal
    closest_first = solution(state, deal, seat).answers
    found = next(each for each in closest_first if each.value == sum(deal.scoring) or chance.random() < ability)
    return Prove(seat, f"{found.equation}={found.value + (chance.random() < SLIPS)}")


def shares_of_wins(reachable, ability, rounds):
    """Each level's share of all the points."""
    chance, wins = random.Random(1), Counter()
    for state in deals(reachable, rounds):
        for seat in state.round.seats:
            state = RULES.step(state, answer(state, seat, ability, chance)).state
        wins.update(state.seats[seat - 1].level for seat in state.records[-1].winners)
    return {level: wins[level] / wins.total() for level in LEVELS}


def tasks(reachable, rounds):
    """For each level, how often adding up is best, + and - are enough, the target is hit, or missed by over 10."""
    counts = {level: Counter() for level in LEVELS}
    for state in deals(reachable, rounds):
        deal = state.round.deal
        for seat, level in enumerate(LEVELS, start=1):
            values = [each.value for each in best(state, deal, seat)]
            off = deal.distance(values[0])
            easy = deal.distance(best(state, deal, 1)[0].value) == off
            counts[level].update(added=sum(deal.scoring) in values, easy=easy, hit=off == 0, far=off > 10)
    return {level: {name: count / rounds for name, count in counted.items()} for level, counted in counts.items()}


def percentages(shares):
    return ", ".join(f"{name} {share:.0%}" for name, share in shares.items())


if __name__ == "__main__":
    for reachable in (None, "fair"):
        print(f"{reachable or 'rolled'} targets")
        for level, shares in tasks(reachable, 2000).items():
            print(f"  {level}: {percentages(shares)}")
        for ability in (0.2, 0.5, 0.8):
            print(f"  points at ability {ability}: {percentages(shares_of_wins(reachable, ability, 2000))}")
