"""Which dice a script leaves lying when it throws more."""

import pytest

from tests.device.playing import Box

CASES = [
    ("mathdice", ["d12 7 4 d6 5 2", "d6 3"], [7, 4, 3, 5, 2]),
    ("mathdice", ["d12 7 4 d6 5", "d6 3"], [7, 4, 3]),
    ("mathdice", ["d12 7 4", "d12 1 2", "d6 5 2 3"], [1, 2, 5, 2, 3]),
    ("rolie-polie", ["d6 3", "d6 4", "d6 2", "d6 6"], [3, 4, 2, 6]),
    ("rolie-polie", ["d6 3", "d6 4 5", "d6 2 6"], [4, 5, 2, 6]),
    ("rolie-polie", ["d6 3 4", "d6 2 4 6 3"], [3, 4, 2, 6]),
    ("stairs", ["d10 4", "d10 7"], [4, 7]),
    ("stairs", ["d10 4", "d10 7 4"], [7, 4]),
    ("qwixx", ["d6 white 3 red 2", "d6 white 4", "d6 yellow 5 green 1 blue 6"], [3, 4, 2, 5, 1, 6]),
    ("qwixx", ["d6 white 3 4 red 2 yellow 5", "d6 white 1 1 blue 6"], [1, 1, 6]),
]


@pytest.mark.parametrize(("game", "rolls", "values"), CASES)
def test_earlier_dice_stay_only_where_the_new_ones_go_with_them(game, rolls, values):
    box = Box(f"game={game}").play(*(f"roll {dice}" for dice in rolls))
    assert [die.value for die in box.table.session.rules.dice(box.state) if die.value] == values


def test_a_throw_is_finished_by_a_later_script(tmp_path):
    Box(data=tmp_path).play("roll d12 7 4 d6 5 2").switch_off()
    box = Box(data=tmp_path).play("roll d6 3")
    assert [die.value for die in box.state.round.deal.dice] == [7, 4, 3, 5, 2]
    box.switch_off()
