from dataclasses import replace

import pytest

from dicewise.game.dice import Die, Scene, Trouble
from dicewise.game.hand import Hand, amiss, gather, whole_deal
from dicewise.game.notices import MissingDice, TooManyDice, Unreadable

WANTED = ("d12", "d12", "d6", "d6", "d6")
D12 = (Die("d12", 7, id=1), Die("d12", 4, id=2))
D6 = (Die("d6", 5, id=3), Die("d6", 2, id=4), Die("d6", 3, id=5))


def lying(dice):
    return tuple(replace(die, thrown=False) for die in dice)


def after(*scenes):
    hand = Hand()
    for dice in scenes:
        hand = gather(hand, Scene(dice), WANTED)
    return hand


def values(*scenes):
    deal = whole_deal(after(*scenes), WANTED)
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
    assert amiss(after(four), WANTED) == TooManyDice("d6", 1)
    assert values(four, lying(D12 + D6)) == [7, 4, 5, 2, 3]


def test_a_missing_die_is_named_but_a_throw_that_is_yet_to_come_is_not():
    assert amiss(after(D12 + D6[:2]), WANTED) == MissingDice("d6", 1)
    assert amiss(after(D12), WANTED) is None


@pytest.mark.parametrize("trouble", Trouble)
def test_the_cameras_trouble_explains_missing_dice_but_spoils_no_whole_deal(trouble):
    assert amiss(gather(Hand(), Scene(D12, trouble), WANTED), WANTED) == Unreadable(trouble)
    assert amiss(gather(Hand(), Scene(D12 + D6, trouble), WANTED), WANTED) is None


@pytest.mark.parametrize("doubtful", [Die("d6", 4, False, 2), Die("other", None, False, 2)])
def test_an_unsure_die_is_taken_for_the_kind_that_is_missing(doubtful):
    deal = whole_deal(after((D12[0], doubtful, *D6)), WANTED)
    assert deal[1] == Die("d12", None, sure=False, id=2)


def test_a_d20_in_the_tray_is_ignored():
    assert values((*D12, Die("other", None, id=9), *D6)) == [7, 4, 5, 2, 3]


def test_a_script_may_add_the_missing_die_but_a_camera_must_see_them_all():
    assert values(D12 + D6[:2], D6[2:]) == [7, 4, 3, 5, 2]
    assert values(D12 + D6[:2], (replace(D6[2], place=(0.5, 0.5)),)) is None
