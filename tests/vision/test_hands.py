"""What covers the tray is known by being there: the game must work for every child."""

from dataclasses import replace

import cv2
import pytest

from dicewise.game.dice import Trouble
from dicewise.models.views import Circle
from tests.vision.films import FRAME_MS, HEIGHT, Film, die
from tests.vision.hands import SKINS, Cup, Palm, Pinch
from tests.vision.test_watcher import FACES, assert_rolls, deal, faces, thrown

TRAYS = {"green": (0.42, 0.7, 0.42), "wood": (0.085, 0.55, 0.72), "white": (0.1, 0.03, 0.9), "black": (0, 0, 0.14)}
GLOVES = {"blue": "3a62c4", "white": "f0f0f0", "black": "181818", "as green as the felt": "206b46"}
SHOWN = (die("d6", 3, 355, 230), die("d6", 5, 450, 275))
PAIR = [("d6", 3), ("d6", 5)]


def empty(tray="green"):
    return Film(colour=TRAYS[tray]).wait(4)


@pytest.mark.parametrize("tray", TRAYS)
@pytest.mark.parametrize("skin", SKINS)
def test_dice_shown_on_a_palm_are_no_roll_whatever_the_skin_and_the_tray(reader, skin, tray):
    assert_rolls(empty(tray).reach(Palm(skin), 400, 250, *SHOWN, stay=20).throw(*deal()[2:]), reader, FACES[2:])


@pytest.mark.parametrize("tray", ["green", "white"])
@pytest.mark.parametrize("glove", GLOVES)
def test_dice_shown_on_a_glove_are_no_roll(reader, glove, tray):
    assert_rolls(empty(tray).reach(Palm(GLOVES[glove]), 400, 250, *SHOWN, stay=20), reader)


@pytest.mark.parametrize("sleeve", GLOVES)
def test_a_sleeve_does_not_part_a_hand_from_its_owner(reader, sleeve):
    shown = [lying.moved(0, -90) for lying in SHOWN]
    assert_rolls(empty().reach(Palm(SKINS[6], GLOVES[sleeve]), 400, 160, *shown, stay=20), reader)


@pytest.mark.parametrize("tray", TRAYS)
@pytest.mark.parametrize("skin", SKINS[::3])
def test_a_die_between_two_fingers_is_a_roll_only_once_it_is_let_go(reader, skin, tray):
    film = empty(tray).reach(Pinch(skin), 400, 130, die("d6", 5, 400, 130), stay=20, leaves=True)
    assert_rolls(film, reader, [("d6", 5)])


def test_dice_that_are_shown_for_a_long_time_are_never_a_roll(reader):
    scenes = [scene for _, scene in empty().reach(Palm(SKINS[7]), 400, 250, *SHOWN, stay=220).scenes(reader)]
    assert Trouble.HELD in [scene.trouble for scene in scenes]
    assert not any(scene.is_roll for scene in scenes)


@pytest.mark.parametrize("leather", ["181818", "7a4a28", "206b46"])
def test_dice_under_a_cup_are_one_roll_when_it_is_lifted(reader, leather):
    under = die("d6", 3, 400, 120), die("d6", 5, 340, 220), die("d6", 2, 450, 270)
    rolls = empty().throw_under(Cup(leather), 400, 200, *under).rolls(reader)
    assert [thrown(scene) for _, scene in rolls] == [FACES[2:]]


@pytest.mark.parametrize("stay", [10, 100])
def test_a_cup_that_is_put_over_the_dice_and_lifted_again_is_no_roll(reader, stay):
    assert_rolls(empty().throw(*SHOWN).reach(Cup("7a4a28"), 400, 250, stay=stay), reader, PAIR)


def test_a_hand_that_rests_beside_a_throw_does_not_hold_it_up(reader):
    film = empty().lay(lambda canvas: Palm(SKINS[2]).draw(canvas, 640, 330)).wait(4).throw(*SHOWN[:1])
    assert_rolls(film, reader, PAIR[:1])


def test_a_fingertip_is_not_told_of_as_a_die_of_another_kind(reader, monkeypatch):
    read, tip = reader.read, Circle(570, 130, 52)

    def read_the_tip_too(*args, **kwargs):
        readings = read(*args, **kwargs)
        return readings + [replace(reading, kind="other", value=None, die=tip) for reading in readings[:1]]

    monkeypatch.setattr(reader, "read", read_the_tip_too)
    film = empty().lay(lambda canvas: Pinch(SKINS[2]).draw(canvas, 628, 130)).wait(4).throw(*SHOWN[:1])
    [(_, scene)] = film.rolls(reader)
    assert faces(scene.dice) == PAIR[:1]


@pytest.mark.parametrize("tray", ["green", "wood"])
def test_dice_may_land_where_a_hand_was_when_watching_began(reader, tray):
    film = Film(colour=TRAYS[tray]).lay(lambda canvas: Palm(SKINS[7]).draw(canvas, 400, 250)).wait()
    film.marks.clear()
    assert_rolls(film.throw(*SHOWN), reader, PAIR)


def score_sheet(canvas):
    cv2.rectangle(canvas, (200, 100), (620, HEIGHT), (0.8, 0.75, 0.6), -1)


def test_dice_thrown_on_a_sheet_that_has_lain_for_a_while_are_a_roll_at_once(reader):
    assert_rolls(empty().lay(score_sheet).wait(80).throw(*SHOWN), reader, PAIR)


def test_dice_thrown_on_a_sheet_that_was_just_laid_are_a_roll_once_it_has_stayed(reader):
    film = empty().lay(score_sheet).wait(12).throw(*SHOWN).wait(60)
    [(at, scene)] = film.rolls(reader)
    assert thrown(scene) == PAIR
    assert at - film.rests[0] < 60 * FRAME_MS
