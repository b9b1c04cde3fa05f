from dataclasses import replace
from pathlib import Path

import pytest

from dicewise.device.storage.snapshots import thaw
from dicewise.game.dice import Die, Scene, Trouble
from dicewise.game.notices import MissingDice, TooManyDice, Unreadable
from dicewise.game.throws import Handful, Wanted
from tests.game.playing import Playing

WANTED = ("d12", "d12", "d6", "d6", "d6")
D12 = (Die("d12", 7, id=1), Die("d12", 4, id=2))
D6 = (Die("d6", 5, id=3), Die("d6", 2, id=4), Die("d6", 3, id=5))


def lying(dice):
    return tuple(replace(die, thrown=False) for die in dice)


def after(*scenes):
    hand = Handful()
    for dice in scenes:
        hand = hand.after(Scene(dice), WANTED)
    return hand


def values(*scenes):
    deal = after(*scenes).whole(WANTED)
    return deal and [die.value if die.sure else "?" for die in deal]


def test_dice_may_come_at_once_or_one_throw_after_another():
    assert values(D6 + D12) == [7, 4, 5, 2, 3]
    assert values(D12, lying(D12) + D6[:1], lying(D12 + D6[:1]) + D6[1:]) == [7, 4, 5, 2, 3]


def test_old_dice_do_not_count():
    assert values(D12 + lying(D6)) is None


def test_the_target_stands_when_its_dice_are_picked_up():
    assert values(D12, (), D6) == [7, 4, 5, 2, 3]


def test_a_scooped_up_failed_throw_is_forgotten():
    assert values(D12[:1] + D6, (), (Die("d12", 1, id=8), Die("d12", 2, id=9))) is None


def test_a_d12_knocked_over_before_the_round_counts_as_it_lies():
    assert values(D12, (*lying(D12[:1]), Die("d12", 9, id=6), *D6)) == [7, 9, 5, 2, 3]


def test_taking_out_the_die_too_many_opens_the_round():
    four = (*D12, *D6, Die("d6", 1, id=6))
    assert after(four).amiss(WANTED) == TooManyDice("d6", 1)
    assert values(four, lying(D12 + D6)) == [7, 4, 5, 2, 3]


def test_a_missing_die_is_named_but_a_throw_that_is_yet_to_come_is_not():
    assert after(D12 + D6[:2]).amiss(WANTED) == MissingDice("d6", 1)
    assert after(D12).amiss(WANTED) is None


@pytest.mark.parametrize("trouble", Trouble)
def test_the_cameras_trouble_explains_missing_dice_but_spoils_no_whole_deal(trouble):
    assert Handful().after(Scene(D12, trouble), WANTED).amiss(WANTED) == Unreadable(trouble)
    assert Handful().after(Scene(D12 + D6, trouble), WANTED).amiss(WANTED) is None


@pytest.mark.parametrize("doubtful", [Die("d6", 4, False, 2), Die("other", None, False, 2)])
def test_an_unsure_die_is_taken_for_the_kind_that_is_missing(doubtful):
    deal = after((D12[0], doubtful, *D6)).whole(WANTED)
    assert deal[1] == Die("d12", None, sure=False, id=2)


def test_a_d20_in_the_tray_is_ignored():
    assert values((*D12, Die("other", None, id=9), *D6)) == [7, 4, 5, 2, 3]


def test_a_d10_in_the_tray_is_ignored():
    assert values((*D12, Die("d10", 3, id=9), *D6)) == [7, 4, 5, 2, 3]


@pytest.mark.parametrize("stray", [Die("d10", 3, id=9), Die("other", None, id=9)], ids=["d10", "other"])
def test_dice_of_the_wrong_shape_are_named_when_they_stand_in_for_the_right_ones(stray):
    assert after((D12[0], stray, *D6)).amiss(WANTED) == MissingDice("d12", 1, strays=1)
    assert after((stray, replace(stray, id=10), *D6)).amiss(WANTED) == MissingDice("d12", 2, strays=2)
    assert after((*D12, stray)).amiss(WANTED) is None
    assert after(lying([stray]) + D6).amiss(WANTED) is None


def test_a_die_that_has_left_the_tray_is_not_counted():
    assert values(D12 + D6[:2], D6[2:]) is None


def test_a_game_of_one_kind_takes_a_doubtful_something_for_that_kind():
    scene = Scene((D6[0], D12[0], replace(D12[1], sure=False)))
    assert Wanted(("d6", "d6")).gather(scene) == (D6[0], Die("d6", None, sure=False, id=2))


def test_a_die_that_is_out_of_play_counts_only_in_a_throw_of_the_right_number():
    wanted = Wanted(("d6", "d6"), out_of_play=lambda die: die.value == 5)
    assert (wanted.gather(Scene(D6)), wanted.gather(Scene(D6[:2]))) == (D6[1:], D6[:2])


STORED = [line.split(" ", 2) for line in Path(__file__).with_name("stored_mid_throw.txt").read_text().splitlines()]
THE_REST = {
    "mathdice": ("d6 2 3", [7, 4, 2, 3, 5]),
    "rolie-polie": ("d6 6", [3, 4, 2, 6]),
    "junior": ("d6 1 3 2", [5, 1, 3, 2, 5, 6]),
    "stairs": ("d10 7", [4, 7]),
    "qwixx": ("d6 yellow 5 green 1 blue 6", [3, 4, 2, 5, 1, 6]),
}


@pytest.mark.parametrize(("release", "name", "snapshot"), STORED, ids=[" ".join(each[:2]) for each in STORED])
def test_a_throw_that_a_release_stored_half_way_can_be_finished(release, name, snapshot):
    game, (rest, whole) = Playing(name), THE_REST[name]
    game.session.state = thaw(snapshot, type(game.state))
    rules = game.play(f"roll {rest}").session.rules
    assert (rules.throw(game.state), [die.value for die in rules.dice(game.state)]) == (None, whole)
