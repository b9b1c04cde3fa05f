"""Whole games of MathDice Jr without the referee, to measure a way of playing."""

import random

from dicewise.game.junior.sums import ways


def most_dice(found):
    return found[0]


def fewest_dice(found):
    """A child calls the first sum that they see, which is the shortest."""
    return found[-1]


def play(players, seed, track=10):
    """The spaces that each has at the end. Chance says who calls first, so only the choice of sum counts."""
    chance, spaces = random.Random(seed), [0] * len(players)
    while max(spaces) < track:
        target, free = chance.randint(1, 12), [chance.randint(1, 6) for _ in range(5)]
        while found := ways(target, tuple(free)):
            seat = chance.randrange(len(players))
            for term in players[seat](found):
                free.remove(abs(term))
                spaces[seat] += 1
    return spaces
