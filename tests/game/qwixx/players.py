"""Whole games of Qwixx without the referee, between strategies: functions from an action and a seat to a move."""

import random

from dicewise.game.qwixx.adviser import box_move
from dicewise.game.qwixx.sheets import Action, Options, Sheet


def level(name):
    chance = random.Random(0)
    return lambda action, seat: box_move(action, seat, name, chance)


def careful(action, seat):
    """The cross that skips the fewest numbers: if it skips one at most, locks, or skips four to save a penalty."""

    def skips(cross):
        row = action.sheets[seat - 1].rows[cross.row]
        return -1 if row.gone + row.skips(cross.number) == 10 else row.skips(cross.number)

    cross = min(action.legal_writes(seat), key=skips, default=None)
    return cross if cross and skips(cross) <= (4 if action.must_write else 1) else None


def play(strategies, seed):
    """The final scores. The seat that starts rotates with the seed."""
    chance, count = random.Random(seed), len(strategies)
    sheets, active = (Sheet(),) * count, seed % count + 1
    while True:
        action = Action(Options(), sheets, active, tuple(chance.choices(range(1, 7), k=6)), (None,) * count)
        for seat, move in [(seat, strategy(action, seat)) for seat, strategy in enumerate(strategies, 1)]:
            action = action.with_write(seat, move)
        if not action.ending():
            action = action.second()
            action = action.with_write(active, strategies[active - 1](action, active))
        sheets, active = action.closed(), active % count + 1
        if action.ending():
            return [sheet.score for sheet in sheets]


def match(one, other, seeds):
    """The share of games that `one` wins outright, and the two mean scores."""
    scores = [play([one, other], seed) for seed in seeds]
    return sum(a > b for a, b in scores) / len(scores), *(sum(side) / len(scores) for side in zip(*scores, strict=True))
