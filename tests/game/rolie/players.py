"""Whole games between strategies, each a function from an action and a seat to a move."""

import random

from dicewise.game.rolie.adviser import advise
from dicewise.game.rolie.column import RISING
from dicewise.game.rolie.sheets import Action, Options, Sheet, ending
from dicewise.game.rolie.values import VALUES


def adviser(action, seat):
    return advise(action, seat)[0].write


def step_size(action, seat, write):
    """How many makeable values the entry passes over, counting from the column's start if it is empty."""
    before = action.sheets[seat - 1].progress(write.column)
    order = VALUES if before.after(write.value).direction == RISING else VALUES[::-1]
    return abs(order.index(write.value) - (-1 if before.last is None else order.index(before.last))) - 1


def smallest_step(action, seat):
    """Always writes if it can, and passes over as few values as it can."""
    return min(action.legal_writes(seat), key=lambda write: step_size(action, seat, write), default=None)


def careful(action, seat):
    """The smallest step, but only if it passes over two values at most or saves a penalty."""
    write = smallest_step(action, seat)
    return write if write and (action.must_write or step_size(action, seat, write) <= 2) else None


def play(strategies, seed, options=None):
    """The final sheets. The seat that starts rotates with the seed."""
    options, chance, count = options or Options(), random.Random(seed), len(strategies)
    sheets, active = (Sheet(options.rows),) * count, seed % count + 1
    while not ending(sheets, options):
        action = Action(options, sheets, active, tuple(chance.choices(range(1, 7), k=4)), (None,) * count)
        for seat, move in [(seat, strategy(action, seat)) for seat, strategy in enumerate(strategies, 1)]:
            action = action.with_write(seat, move)
        if not ending(action.closed(), options):
            action = action.second()
            action = action.with_write(active, strategies[active - 1](action, active))
        sheets, active = action.closed(), active % count + 1
    return sheets


def match(one, other, seeds):
    """The share of games that `one` wins outright, and the two mean scores."""
    scores = [[sheet.score for sheet in play([one, other], seed)] for seed in seeds]
    return sum(a > b for a, b in scores) / len(scores), *(sum(side) / len(scores) for side in zip(*scores, strict=True))
