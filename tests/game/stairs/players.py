"""Whole games of Fill the Stairs without the referee, to measure a way of playing."""

import random

from dicewise.game.stairs.adviser import advise, box_step
from dicewise.game.stairs.staircase import Options, gap_for, legal_steps, numbers, with_number


def best(stairs, number, options):
    return advise(stairs, number, options.stairs_dice)[0]


def level(name):
    chance = random.Random(0)
    return lambda stairs, number, options: box_step(stairs, number, options.stairs_dice, name, chance)


def by_its_size(stairs, number, options):
    """The legal step nearest to the number's place on the whole stairs: on ten steps, 47 goes on the fifth."""
    all_numbers = numbers(options.stairs_dice)
    place = 0.5 + len(stairs) * (all_numbers.index(number) + 0.5) / len(all_numbers)
    return min(legal_steps(stairs, number, options.stairs_dice), key=lambda step: abs(step - place))


def by_its_neighbours(stairs, number, options):
    """The same, but between the numbers that are already there."""
    gap = gap_for(stairs, number, options.stairs_dice)
    place = gap.steps[0] - 0.5 + len(gap.steps) * (gap.numbers.index(number) + 0.5) / len(gap.numbers)
    return min(legal_steps(stairs, number, options.stairs_dice), key=lambda step: abs(step - place))


def rolls_needed(player, seed, options):
    chance, stairs, rolls = random.Random(seed), (None,) * options.steps, 0
    while None in stairs:
        number, rolls = chance.choice(numbers(options.stairs_dice)), rolls + 1
        if legal_steps(stairs, number, options.stairs_dice):
            stairs = with_number(stairs, player(stairs, number, options), number)
    return rolls


def match(player, rival, seeds, options=None):
    """The shares won and lost outright, and the mean rolls that each needs. Both get the same numbers."""
    options = options or Options()
    games = [(rolls_needed(player, seed, options), rolls_needed(rival, seed, options)) for seed in seeds]
    totals = sum(own < other for own, other in games), sum(own > other for own, other in games)
    return tuple(total / len(games) for total in (*totals, *map(sum, zip(*games, strict=True))))
