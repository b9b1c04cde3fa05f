import json
from dataclasses import replace
from unittest.mock import Mock

import cv2
import numpy as np
import pytest

from dicewise.device.cli.main import main
from dicewise.game.dice import Trouble
from dicewise.models.render.common import hsv
from dicewise.models.render.die import render_die
from dicewise.models.render.tray import toy_style
from dicewise.vision import load_picture
from tests.vision import disturbances
from tests.vision.films import Film, Lying, cut_out, die

FACES = [("d12", 4), ("d12", 7), ("d6", 2), ("d6", 3), ("d6", 5)]
HERE = [(130, 120), (330, 300), (400, 110), (560, 250), (170, 340)]
THERE = [(620, 110), (200, 220), (650, 340), (330, 90), (470, 340)]


def deal(places=HERE, pose=0):
    return [die(*face, *at, pose) for face, at in zip(FACES, places, strict=True)]


def faces(dice):
    return sorted((d.kind, d.value) for d in dice)


def thrown(scene):
    return faces(d for d in scene.dice if d.thrown)


def assert_rolls(film, reader, *expected):
    rolls = film.rolls(reader)
    assert [thrown(scene) for _, scene in rolls] == list(expected)
    assert all(0 <= at - rest <= 400 for (at, _), rest in zip(rolls, film.rests, strict=True))


def test_a_roll_is_reported_once_and_soon(reader):
    assert_rolls(Film().wait().throw(*deal()).wait(30), reader, FACES)


def test_dice_that_lay_there_from_the_start_are_no_roll(reader):
    [(_, scene)] = Film(deal()).wait(20).scenes(reader)
    assert (faces(scene.dice), scene.is_roll) == (FACES, False)


@pytest.mark.parametrize("pause", [10, 0])
@pytest.mark.parametrize("places", [THERE, HERE], ids=["elsewhere", "in the same places"])
def test_the_same_values_thrown_again_are_a_new_roll(reader, places, pause):
    film = Film().wait().throw(*deal())
    assert_rolls(film.grab(*film.dice, pause=pause).throw(*deal(places, pose=1)), reader, FACES, FACES)


def test_only_the_dice_just_thrown_count_as_thrown(reader):
    film = Film().wait().throw(*deal()[:2]).throw(*deal()[2:])
    assert_rolls(film, reader, FACES[:2], FACES[2:])


DISTURBANCES = {
    "a passing hand": lambda film: film.pass_a_hand(),
    "a hand that rests on the dice": lambda film: film.pass_a_hand(linger=12),
    "a hand that fills the picture": lambda film: film.cover(),
    "a die pushed across the tray": lambda film: film.slide(260, 20, 8, slice(2, 3)),
    "a tray slid gently": lambda film: film.slide(130, 30, 6),
    "a tray jerked aside": lambda film: film.slide(150, -30, 1),
    "a nudge": lambda film: film.nudge(2, 25, 10).nudge(1, -50, -35),
    "scooping in two grabs": lambda film: film.grab(*film.dice[:3]).grab(*film.dice),
    "a change of light": lambda film: film.relight(0.5).relight(1.35),
    "the light off and on": lambda film: film.relight(0.03).relight(1),
}


@pytest.mark.parametrize("disturbance", DISTURBANCES)
def test_a_disturbance_is_no_roll(reader, disturbance):
    assert_rolls(DISTURBANCES[disturbance](Film().wait().throw(*deal())), reader, FACES)


@pytest.mark.parametrize("name", disturbances.DISTURBANCES)
def test_throws_are_found_once_each_at_a_restless_table(reader, name):
    film = Film().wait().throw(*deal()[:2]).wait().throw(*deal()[2:]).wait(20)
    rolls = film.disturb(disturbances.DISTURBANCES[name]).rolls(reader)
    assert [thrown(scene) for _, scene in rolls] == [FACES[:2], FACES[2:]]


def test_a_camera_that_is_shaken_from_the_first_frame_invents_no_roll(reader):
    film = Film(deal()).wait(30)
    film.frames[0] = cv2.blur(film.frames[0], (25, 9))
    scenes = film.disturb(disturbances.thumps).scenes(reader)
    assert faces(scenes[-1][1].dice) == FACES
    assert not any(scene.is_roll for _, scene in scenes)


@pytest.mark.parametrize("blur", [0, 40])
def test_nothing_is_reported_while_one_die_still_dances(reader, blur):
    film = Film().wait().throw_and_spin(*deal(), frames=36, blur=blur)
    assert_rolls(film, reader, FACES)


def test_dice_that_never_settle_are_said_to_be_moving(reader):
    scenes = [scene for _, scene in Film().wait().throw_and_spin(*deal(), frames=80).scenes(reader)]
    assert [(scene.trouble, scene.is_roll) for scene in scenes[1:]] == [(Trouble.NOT_STILL, False), (None, True)]


def test_dice_on_an_open_palm_are_no_roll(reader):
    film = Film().wait().hold(die("d6", 1, 360, 270), die("d6", 6, 440, 330), frames=64).throw(*deal()[2:])
    assert_rolls(film, reader, FACES[2:])
    assert Trouble.HELD in [scene.trouble for _, scene in film.scenes(reader)]


def test_a_heap_of_wooden_dice_is_no_hand(reader):
    rng = np.random.default_rng(0)
    wooden = replace(toy_style(rng, "d6"), body=hsv(0.07, 0.5, 0.85))
    places = [(400, 225), (330, 225), (470, 225), (400, 155), (400, 295)]
    heap = [Lying(render_die(rng, wooden, 3, 96, 7), *at, 80) for at in places]
    assert_rolls(Film().wait().throw(*heap), reader, [("d6", 3)] * 5)


def test_it_says_when_the_dice_are_too_blurred_to_be_sure_of(reader):
    film = Film().wait().throw(*deal()).wait()
    *_, (_, scene) = film.disturb(lambda shots: ((cv2.GaussianBlur(f, (0, 0), 7), at) for f, at in shots)).scenes(
        reader
    )
    assert scene.trouble is Trouble.BLURRED


def test_a_nudged_die_keeps_its_id_and_a_die_taken_away_is_reported_gone(reader):
    film = Film().wait().throw(*deal()).nudge(2, 30, 10)
    *_, (_, before), (_, after) = film.grab(film.dice[3]).scenes(reader)
    assert {d.id for d in after.dice} == {d.id for d in before.dice if d.value != 3}


def test_the_networks_rest_while_a_noisy_tray_is_still(reader):
    calls = []
    for frames in (0, 60):
        counted = Mock(wraps=reader)
        assert_rolls(Film(grain=12).wait().throw(*deal()).wait(frames), counted, FACES)
        calls.append(len(counted.mock_calls))
    assert calls[0] == calls[1]


def test_an_elbow_at_the_edge_delays_a_roll_but_does_not_hide_it(reader):
    rolls = Film().wait().throw(*deal()).wait(40).fidget(since=5).rolls(reader)
    assert [thrown(scene) for _, scene in rolls] == [FACES]


def test_nudging_white_dice_on_a_white_table_is_no_roll(reader):
    film = Film(colour=(0.1, 0.04, 0.9)).wait().throw(*deal()[2:])
    assert_rolls(film.nudge(0, 9, 6).nudge(1, 9, 6).nudge(2, -12, 9), reader, FACES[2:])


def test_dice_on_a_black_tray_are_a_roll(reader):
    assert_rolls(Film(colour=(0, 0, 0.03)).wait().throw(*deal()), reader, FACES)


def test_it_says_when_it_is_too_dark_and_the_light_coming_on_is_no_roll(reader):
    scenes = [scene for _, scene in Film(deal()).relight(0.02).relight(1).scenes(reader)]
    assert [(scene.trouble, scene.is_roll) for scene in scenes] == [(Trouble.TOO_DARK, False), (None, False)]


def test_it_says_when_the_dice_are_too_small(reader):
    *_, (_, scene) = Film().wait().throw(Lying(deal()[0].sprite, 300, 200, 36)).scenes(reader)
    assert scene.trouble is Trouble.TOO_SMALL
    assert not any(d.sure for d in scene.dice)


def test_a_film_of_real_dice(reader, check_photos):
    real, labelled = [], []
    for name in ("lurig-d12-pearl", "burks-d12", "lurig-d6-pearl", "burks-d6", "lurig-d12-teal"):
        label = next(label for label in check_photos if label.get("die") == name)
        photo = load_picture(label["path"])
        real.append(cut_out(photo, max(reader.read(photo), key=lambda r: r.confidence * (r.kind != "other"))))
        labelled.append((label["dice"][0]["kind"], label["dice"][0]["value"]))
    first, second = ([Lying(s, *at, 100) for s, at in zip(real, places, strict=True)] for places in (HERE, THERE))
    film = Film(colour=(0.1, 0.15, 0.6)).wait().throw(*first).pass_a_hand().nudge(0, 20, 15).relight(0.6)
    film.grab(*film.dice[:2]).grab(*film.dice).throw(*second)
    assert_rolls(film, reader, sorted(labelled), sorted(labelled))


def test_watch_names_trouble_in_a_line_with_no_dice(tmp_path, capsys):
    assert main(["watch", "--json", Film(deal()).relight(0.02).save(tmp_path / "dark.mp4")]) == 0
    [line] = map(json.loads, capsys.readouterr().out.splitlines())
    assert (line["dice"], line["trouble"]) == ([], "too dark")


def test_watch_prints_each_roll_of_a_video_file_with_all_dice_in_view(tmp_path, capsys):
    film = Film().wait().throw(*deal()[:2]).pass_a_hand().throw(*deal()[2:])
    assert main(["watch", "--json", film.save(tmp_path / "two rolls.mp4")]) == 0
    rolls = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [sorted((d["kind"], d["value"]) for d in roll["dice"]) for roll in rolls] == [FACES[:2], FACES]
    assert all(0 <= roll["at"] - rest / 1000 <= 0.4 for roll, rest in zip(rolls, film.rests, strict=True))
