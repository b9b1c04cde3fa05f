"""Which die is which, from rendered pictures and from bare shades."""

from dataclasses import replace

import numpy as np
import pytest

from dicewise.game.dice import Die
from dicewise.vision import DiceReader
from dicewise.vision.colours import colours_of
from tests.game.playing import Playing
from tests.game.qwixx.test_referee import qwixx, sheet, throw, values
from tests.vision.lamps import LAMPS, TABLES, lit, thrown

SET = ("white", "white", "red", "yellow", "green", "blue")
CREAM, RED, YELLOW = (120, 175, 230), (20, 30, 190), (25, 150, 225)  # Under a warm lamp.
GREEN, BLUE, ORANGE = (40, 110, 50), (100, 80, 45), (15, 85, 230)


def asked(game):
    editor = game.session.editor
    return [editor.dice[at].colour_name for at in editor.stops] if editor else []


def nameless(*shades, showing=(1, 2, 3, 4, 5, 6), first_id=1):
    return throw(first_id, *((value, None, shade) for value, shade in zip(showing, shades, strict=False)))


def outcome(dice):
    """The values by colour, with the whites in order, and the colours that were asked about."""
    game = Playing("qwixx").see(*dice)
    shown = values(game)
    return [*sorted(shown[:2]), *shown[2:]], asked(game)


def shuffled(seed):
    return [(SET[at], int(at) + 1) for at in np.random.default_rng(seed).permutation(6)]


@pytest.fixture(scope="module")
def reader():
    return DiceReader()


@pytest.mark.parametrize(("seed", "table"), list(enumerate(TABLES)))
def test_a_picture_of_a_throw_is_sorted_under_every_lamp(reader, seed, table):
    canvas, *_ = thrown(shuffled(seed), table, seed)
    for lamp in LAMPS:
        readings = enumerate(reader.read(lit(canvas, lamp)), start=1)
        dice = [Die(r.kind, r.value, id=id, colour=r.shade, colour_name=r.colour) for id, r in readings]
        assert outcome(dice) == ([1, 2, 3, 4, 5, 6], []), lamp


@pytest.mark.parametrize(("seed", "table"), list(enumerate(TABLES, start=10)))
def test_shades_alone_sort_a_throw_and_a_wrong_name_is_never_silently_believed(seed, table):
    order = shuffled(seed)
    canvas, *circles = thrown(order, table, seed, tilt=30)
    for lamp in LAMPS:
        shades = [shade for shade, _ in colours_of(lit(canvas, lamp), *circles)]
        dice = nameless(*shades, showing=[value for _, value in order])
        assert outcome(dice) == ([1, 2, 3, 4, 5, 6], []), lamp
        for at, wrong in enumerate(SET):
            shown, doubts = outcome([replace(die, colour_name=wrong) if die is dice[at] else die for die in dice])
            assert shown == [1, 2, 3, 4, 5, 6] or doubts


def test_the_one_die_without_a_name_is_the_colour_that_is_left_if_it_looks_so():
    named = [(1, "white", CREAM), (2, "white", CREAM), (3, "red", RED), (4, "yellow", YELLOW), (5, "green", GREEN)]
    assert outcome(throw(1, *named, (6, None, BLUE))) == ([1, 2, 3, 4, 5, 6], [])
    assert outcome(throw(1, *named, (6, None, ORANGE)))[1] == ["blue"]


def test_a_stand_in_is_asked_about_once():
    game = qwixx().see(*nameless(CREAM, CREAM, ORANGE, YELLOW, GREEN, BLUE))
    assert asked(game) == ["red"]
    game.play("keys ok", "keys ok", "send 1 pass")
    game.see(*nameless(YELLOW, ORANGE, CREAM, CREAM, GREEN, BLUE, first_id=11))
    assert (asked(game), values(game)) == ([], [3, 4, 2, 1, 5, 6])


@pytest.mark.parametrize(("showing", "doubts"), [((5, 6), ["green", "blue"]), ((5, 5), ["green"])])
def test_two_dice_of_one_shade_are_both_asked_about_only_if_they_differ(showing, doubts):
    assert (
        outcome(nameless(CREAM, CREAM, RED, YELLOW, (70, 95, 40), (71, 95, 40), showing=(1, 2, 3, 4, *showing)))[1]
        == doubts
    )


def test_a_locked_row_leaves_fewer_colours_to_choose_from():
    game = qwixx(sheet(green=(12, 11, 10, 9, 8, 2))).see(*nameless(BLUE, CREAM, RED, CREAM, YELLOW))
    assert (asked(game), values(game)) == ([], [2, 4, 3, 5, 1])
