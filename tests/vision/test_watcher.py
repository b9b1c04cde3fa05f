import json
from unittest.mock import Mock

import pytest

from dicewise.device.cli.main import main
from dicewise.game.dice import Trouble
from dicewise.vision import load_picture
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
    "a nudge": lambda film: film.nudge(2, 25, 10).nudge(1, -50, -35),
    "scooping in two grabs": lambda film: film.grab(*film.dice[:3]).grab(*film.dice),
    "a change of light": lambda film: film.relight(0.5).relight(1.35),
    "the light off and on": lambda film: film.relight(0.03).relight(1),
}


@pytest.mark.parametrize("disturbance", DISTURBANCES)
def test_a_disturbance_is_no_roll(reader, disturbance):
    assert_rolls(DISTURBANCES[disturbance](Film().wait().throw(*deal())), reader, FACES)


def test_a_nudged_die_keeps_its_id_and_a_die_taken_away_is_reported_gone(reader):
    film = Film().wait().throw(*deal()).nudge(2, 30, 10)
    *_, (_, before), (_, after) = film.grab(film.dice[3]).scenes(reader)
    assert {d.id for d in after.dice} == {d.id for d in before.dice if d.value != 3}


def test_the_networks_rest_while_a_noisy_tray_is_still(reader):
    counted = Mock(wraps=reader)
    film = Film(grain=12).wait().throw(*deal()).wait(60)
    assert_rolls(film, counted, FACES)
    assert counted.read.call_count == 2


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


def test_watch_prints_each_roll_of_a_video_file_with_all_dice_in_view(tmp_path, capsys):
    film = Film().wait().throw(*deal()[:2]).pass_a_hand().throw(*deal()[2:])
    assert main(["watch", "--json", film.save(tmp_path / "two rolls.mp4")]) == 0
    rolls = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [sorted((d["kind"], d["value"]) for d in roll["dice"]) for roll in rolls] == [FACES[:2], FACES]
    assert all(0 <= roll["at"] - rest / 1000 <= 0.4 for roll, rest in zip(rolls, film.rests, strict=True))
