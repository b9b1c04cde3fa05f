"""A result is true, has its reason, and is said once. So is what a setting does."""

from dataclasses import fields

import pytest

from dicewise.device.cli.main import main
from dicewise.device.games.registry import GAMES
from dicewise.game.mathdice.answers import best_ways
from dicewise.game.mathdice.moves import SetDeal
from dicewise.game.mathdice.options import Options
from dicewise.game.mathdice.state import Deal
from tests.device.playing import BOOKLET, Box
from tests.game.playing import Playing

FIRST_STEPS = "roll d12 1 d6 2 5 4"


def said(box, viewer="table"):
    return [sentence["text"] for sentence in box.view.board(viewer)["said"]]


def result(game):
    reveal = game.board()["reveal"]
    return reveal["headline"], reveal["reason"]


def test_together_does_not_tick_a_best_answer_that_nobody_found():
    game = Playing("mathdice", mode="together", deals=1).play(BOOKLET, "send 1 5*3*2", "send 1 pass")
    assert result(game)[1] == "The best number was not one of them."
    assert [past["best_found"] for past in game.board()["recap"]] == [False]
    game = Playing("mathdice", mode="together", deals=1).play(BOOKLET, "send 1 5^2+3", "send 1 pass")
    assert [past["best_found"] for past in game.board()["recap"]] == [True]


@pytest.mark.parametrize(
    ("hints", "headline", "score"), [(0, "You found it!", 1), (2, "You found it", 1), (3, "The hint showed it", 0)]
)
def test_a_drill_says_found_only_when_it_gives_the_point(hints, headline, score):
    game = Playing("mathdice", 1, mode="practice", table="multiply", deals=1)
    game.play(*["send 1 hint"] * hints, f"send 1 {best_ways(game.state, game.state.round.deal)[0].equation}")
    assert (result(game)[0], game.scores, game.board()["recap"][0]["best_found"]) == (headline, [score], bool(score))
    assert [find["shown"] for find in game.board()["reveal"]["found"]] == [not score]


def test_first_steps_reads_from_left_to_right_in_every_mode():
    race = Box("preset=first steps").play(FIRST_STEPS, "send 1 1", "send 1 2-5-4")
    assert race.scores == [0, 0]
    assert "2-5-4 makes -7" in race.board["message"]
    match = Box("preset=first steps", "mode=match").play(FIRST_STEPS, "send 1 2-5-4=1", "send 2 2-(5-4)=1")
    assert match.scores == [0, 1]
    practice = Box("preset=first steps", "mode=practice").play(FIRST_STEPS, "send 1 2-5-4")
    assert practice.board["message"] == "2-5-4 makes -7. Try again."


def test_with_no_number_to_go_by_brackets_are_not_put_into_a_plain_run_of_signs():
    game = Playing("mathdice", 1, mode="practice")
    game.session.decree(SetDeal(0, Deal(1, (2, 5, 4))))
    assert game.play("send 1 2-5-4").said == "MAKES -7"
    assert game.play("send 1 2-5-4=1").scores == [1]


@pytest.mark.parametrize(("drill", "signs"), [("add", "+-"), ("multiply", "+-*/")])
def test_a_drill_in_first_steps_shows_no_sign_that_it_does_not_need(drill, signs):
    box = Box("preset=first steps", f"table={drill}")
    assert "".join(box.game["signs"][0]) == signs
    for _ in range(10):
        shown = str(box.play("send 1 pass").game["reveal"])
        assert "^" not in shown and "root" not in shown
        box.play("keys ok")


@pytest.mark.parametrize(
    ("mode", "moves"),
    [("race", ["send 1 28", "send 1 5^2+3"]), ("match", ["send 1 5^2+3=28", "send 2 pass"]), ("shout", ["buzz 1"])],
)
@pytest.mark.parametrize("points", [1, 4])
def test_the_winner_is_named_once_and_the_best_answer_follows(mode, moves, points):
    box = Box(f"mode={mode}", "names=Ada,Bo", f"points={points}").play(BOOKLET, *moves)
    assert box.board["staged"]
    for viewer in ("table", "scoreboard", 2):
        assert " ".join(said(box, viewer)).count("Ada") == 1
        assert said(box, viewer)[-2:] == ["The best for 28", "5^2+3 = 28"]


def test_the_task_and_the_turn_are_said():
    box = Box("names=Ada,Bo").play(BOOKLET)
    assert said(box) == ["Get close to 28", "Your dice: 5, 2 and 3."]
    assert said(box.play("send 1 27"))[-1] == "Can anybody get closer?"
    box.play("send 2 pass")
    assert [said(box, viewer)[-1] for viewer in ("table", 1, 2)] == [
        "Ada, show how to make 27.",
        "Show how to make 27.",
        "Ada is showing how.",
    ]
    assert said(Box("table=divide"))[-1] == "You will need to divide."


def test_a_setting_that_does_nothing_says_why(tmp_path, capsys):
    (script := tmp_path / "script.txt").write_text(BOOKLET)
    assert main(["play", "--script", str(script), "--set", "seat_operations=add,all"]) == 0
    assert "seat_operations does nothing here. Only a match" in capsys.readouterr().err
    assert main(["play", "--script", str(script), "--set", "preset=first steps", "--set", "mode=practice"]) == 0
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("mode", ["shout", "race", "match", "together", "practice"])
@pytest.mark.parametrize("more", [{}, {"claims": "spoken"}, {"starter": True}], ids=str)
def test_the_box_gives_its_reason_whenever_it_cannot_play(mode, more):
    game, options = GAMES["mathdice"], Options(mode, **more)
    idle = game.idle(options)
    assert ("opponent" in idle) != game.rules.seats_box(options)
    assert idle.keys() <= {"opponent", *(field.name for field in fields(Options))}


@pytest.mark.parametrize(("keys", "typed"), [("5 + - 2", "5-2"), ("5 x x 2", "5^2"), ("5 ^ + ( 2 - / 3", "5+(2/3")])
def test_on_the_keypad_a_second_sign_takes_the_place_of_the_first(keys, typed):
    assert Box("mode=practice").play(BOOKLET, f"keys {keys}").state.round.entry.text == typed


def test_a_head_start_can_be_given_in_the_boxs_menu():
    box = Box(switched_on=True).choose("RULES").choose("P2 START").pad("#").pad("*").choose("PLAY")
    assert box.scores == [0, 2]
