"""Scenes as the camera reports them. A knocked die has a new id, like a thrown one."""

from dataclasses import replace
from itertools import count

import numpy as np
import pytest

from dicewise.game.dice import Die, Trouble
from dicewise.models.views import Circle
from dicewise.vision import Reading
from dicewise.vision.tracker import Tracker
from tests.game.rolie.playing import Rolie

WHITE, RED = (235, 235, 235), (40, 40, 200)


def thrown(number, value, x, y=0.5, colour=WHITE, sure=True):
    return Die("d6", value, sure, number, True, (x, y), 0.1, colour)


def seen_by_a_tracker(*scenes):
    """The dice of the last scene, as a camera tells of them that has these stills and no frames between."""
    tracker, frame = Tracker(count(1)), np.zeros((100, 200, 3), np.uint8)
    for scene in scenes:
        for track in tracker.tracks:
            track.follow(frame, lambda _: False)
        places = [Circle(100 * die.place[0], 100 * die.place[1], 10) for die in scene]
        readings = [
            Reading("d6", die.value, True, 1, (0, 0, 0, 0), place, place, shade=die.colour)
            for die, place in zip(scene, places, strict=True)
        ]
        tracker.read(frame, readings, 0)
        dice = tracker.settle(tracker.account(frame, lambda _: True), lambda _: False, 100)
    return dice


def lying(die):
    return replace(die, thrown=False)


A, B = thrown(1, 3, 0.2), thrown(2, 4, 0.6)
C, D = thrown(3, 2, 1.0), thrown(4, 6, 1.4)


@pytest.fixture
def table():
    return Rolie().see(A, B)


def opened(table):
    return table.dice if table.state.phase == "action1" else None


def test_the_first_two_are_those_thrown_first_wherever_they_lie(table):
    assert opened(table) is None
    assert opened(table.see(C, lying(B), D, lying(A))) == [3, 4, 2, 6]


@pytest.mark.parametrize("first", [lying(A), thrown(6, 3, 0.05)])
def test_value_and_place_are_only_a_guess_at_a_die_that_slid_unseen(table, first):
    assert opened(table.see(first, C, thrown(5, 4, 0.75), D)) is None
    assert opened(table.keys("ok ok")) == [3, 4, 2, 6]


def test_a_die_that_rolled_over_is_known_by_colour_and_keeps_its_value(table):
    red = [thrown(3, 2, 0.6, colour=RED), thrown(4, 4, 0.7, colour=RED)]
    assert opened(table.see(*seen_by_a_tracker((A, B), (A, *red, thrown(5, 1, 1.5))))) == [3, 4, 2, 4]


def test_a_die_of_another_colour_that_takes_a_first_dies_place_and_number_is_not_that_die(table):
    later = A, replace(B, colour=RED), thrown(3, 2, 1.0, colour=RED), thrown(5, 1, 1.5)
    table.see(*seen_by_a_tracker((A, B), later))
    assert opened(table) == [3, 4, 4, 2]


def test_a_shadow_on_a_first_die_does_not_make_it_another(table):
    later = A, replace(B, colour=(150, 150, 150)), C, D
    assert opened(table.see(*seen_by_a_tracker((A, B), later))) == [3, 4, 2, 6]


def test_it_does_not_matter_which_is_which_if_they_show_the_same(table):
    assert opened(table.see(lying(A), thrown(3, 5, 0.8), thrown(4, 5, 1.1), thrown(5, 5, 1.4))) == [3, 4, 5, 5]


def test_a_die_that_rolled_over_among_its_like_is_asked_about(table):
    table.see(lying(A), thrown(5, 1, 0.7), C, D)
    assert (opened(table), table.said, table.session.editor.stops) == (None, "KNOCKED", (2, 3))
    assert opened(table.keys("1 ok ok")) == [3, 4, 1, 6]
    assert table.session.outbox.corrections == []


def test_only_the_die_in_doubt_is_asked_about(table):
    table.see(lying(A), thrown(5, 1, 0.7), thrown(3, 6, 1.0), D)
    assert len(table.session.editor.stops) == 1


def test_a_question_that_was_left_comes_back_on_ok_and_outlasts_a_scoop(table):
    table.see(lying(A), thrown(5, 1, 0.7), C, D).keys("back").see()
    assert opened(table.keys("ok ok ok")) == [3, 4, 2, 6]


def test_a_bumped_first_die_keeps_its_value_and_is_not_one_of_the_others(table):
    bumped = thrown(5, 1, 0.9, 0.2)
    table.see(lying(A), bumped)
    assert opened(table.see(lying(A), lying(bumped), C, D)) == [3, 4, 2, 6]


def test_a_die_that_missed_the_tray_is_waited_for():
    table = Rolie().see(A)
    assert table.said == "1 MORE"
    table.see(lying(A), B).see(lying(A), lying(B), C)
    assert opened(table) is None
    assert opened(table.see(lying(A), lying(B), lying(C), D)) == [3, 4, 2, 6]


def test_a_fifth_die_holds_the_turn_until_it_is_taken_out(table):
    table.see(lying(A), lying(B), C, D, thrown(5, 1, 0.8))
    assert (opened(table), table.said) == (None, "TOO MANY")
    assert opened(table.see(*map(lying, (A, B, C, D)))) == [3, 4, 2, 6]


def test_four_at_once_open_nothing():
    table = Rolie().see(A, B, C, D)
    assert (table.dice, table.said) == ([], "2 FIRST")
    assert table.see(lying(A), lying(B)).dice == [3, 4]


def test_a_hand_over_the_first_two_changes_nothing(table):
    assert opened(table.see().see(lying(A), lying(B), C, D)) == [3, 4, 2, 6]


def test_scooping_up_the_first_two_starts_the_same_turn_again(table):
    assert table.see(lying(A)).see().dice == []
    table.see(C, D)
    assert (opened(table), table.dice, table.state.turn, table.scores) == (None, [2, 6], 1, [0, 0])


@pytest.mark.parametrize("keys", ["", "ok", "ok 5 up"])
def test_scooping_advances_no_turn_and_costs_no_penalty(table, keys):
    table.see(lying(A), lying(B), C, D).keys(keys)
    before = table.state.phase, table.state.turn, table.scores, table.dice
    table.see(lying(C), lying(D)).see()
    assert (table.state.phase, table.state.turn, table.scores, table.dice) == before


def test_the_last_turns_dice_do_not_count_even_when_pushed_aside(table):
    table.see(lying(A), lying(B), C, D).keys("ok 5 up")
    later = thrown(5, 1, 0.3, 0.1), thrown(6, 2, 1.1), thrown(7, 5, 0.6, 0.9), D
    table.see(*seen_by_a_tracker((A, B), (A, B, C, D), later))
    assert (table.keys("ok ok").dice, table.session.editor) == ([1, 5], None)


def test_an_unsure_first_die_is_asked_about_at_once_and_teaches_the_reader():
    table = Rolie().see(A, replace(B, sure=False)).keys("5 ok")
    assert [(die.id, die.value) for die in table.session.outbox.corrections] == [(2, 5)]
    assert opened(table.see(lying(A), lying(B), C, D)) == [3, 5, 2, 6]


def test_a_second_look_settles_a_doubt():
    table = Rolie().see(A, replace(B, sure=False, value=5)).see(lying(A), lying(B))
    assert (table.dice, table.session.editor) == ([3, 4], None)


def test_a_photo_of_all_four_follows_a_photo_of_the_first_two():
    table = Rolie().roll(3, 4).photo(2, 4, 6, 3)
    assert opened(table) == [3, 4, 2, 6]


def test_darkness_is_named():
    assert Rolie().see(A, trouble=Trouble.TOO_DARK).said == "TOO DARK"
