import random
from itertools import product
from typing import get_args

import pytest

from dicewise.game.actions.sheets import points
from dicewise.game.rolie.adviser import advise, box_move
from dicewise.game.rolie.column import Progress
from dicewise.game.rolie.outlook import SHARE, outlook
from dicewise.game.rolie.sheets import Write
from dicewise.game.rolie.values import offered
from dicewise.game.rules import Level
from tests.game.rolie import players
from tests.game.rolie.playing import HIGH, LOW, Rolie


def best(table, seat):
    return advise(table.state.action, seat)[0].write


def test_one_turn_of_the_table_agrees_with_going_through_every_roll():
    def act(column, action, worth):
        rolls = list(product(range(1, 7), repeat=2 * action))
        fitting = ([column.after(v) for v in offered(dice, action) if not column.refusal(v)] for dice in rolls)
        return sum(max(map(worth, [column, *columns])) for columns in fitting) / len(rolls) - worth(column)

    def at_the_end(column):
        return points(column.crosses)

    known = {}

    def before_action_2(column):
        if column not in known:
            known[column] = at_the_end(column) + SHARE / 3 * act(column, 2, at_the_end)
        return known[column]

    for column in (Progress(11, 1, 9, 4, 0), Progress(11, 1, 20, 4, 2), Progress(11, -1, 12, 5, 1)):
        expected = before_action_2(column) + SHARE * act(column, 1, before_action_2)
        assert outlook(11, 3).score(column, 1) == pytest.approx(expected)


def test_every_legal_move_is_listed_with_the_pass():
    moves = [move.write for move in advise(Rolie().roll(6, 6, 1, 1).state.action, 2)]
    legal = {Write(value, column) for column in ("up", "choice") for value in (0, 1, 12)}
    assert len(moves) == len(set(moves))
    assert set(moves) == legal | {Write(12, "down"), Write(36, "down"), Write(36, "choice"), None}


def test_it_passes_rather_than_waste_a_column():
    assert best(Rolie().given(2, up=(1,), down=(15,), choice=(1,)).roll(5, 6, 1, 1), 2) is None


def test_it_takes_the_nearest_value():
    assert best(Rolie().given(2, up=(1, 2), choice=(15,)).roll(2, 1, 1, 1), 2) == Write(3, "up")


def test_it_ends_the_game_only_when_that_wins():
    table = Rolie().given(2, up=(*LOW, 36), down=HIGH)
    assert best(table.roll(5, 5, 1, 1), 2) == Write(0, "down")
    rival = {"up": (*LOW, 15, 16, 18, 20), "choice": (*LOW, 15, 16, 18, 20)}
    table = Rolie().given(2, up=(*LOW, 36), down=HIGH).given(1, **rival)
    assert best(table.roll(5, 5, 1, 1), 2) != Write(0, "down")


def test_it_beats_the_smallest_step():
    wins, own, other = players.match(players.adviser, players.smallest_step, range(100))
    assert wins >= 0.75
    assert own > other


def test_the_levels_differ():
    def level(name):
        chance = random.Random(0)
        return lambda action, seat: box_move(action, seat, name, chance)

    easy, medium, hard = (players.match(level(name), players.smallest_step, range(30))[1] for name in get_args(Level))
    assert easy < medium < hard
