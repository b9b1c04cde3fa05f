"""What children press at a box with nobody to help them."""

import pytest

from dicewise.device.games.registry import GAMES
from tests.device.numpad_games import QWIXX
from tests.device.playing import BOOKLET, Box

ROLIE = ("roll d6 3 4", "roll d6 2 6")


def playing(*settings):
    box = Box("names=Ada,Bo", *settings, switched_on=True).choose("PLAY")
    return box.play("buzz 1") if box.game["phase"] == "roll-off" else box


@pytest.mark.parametrize(
    ("game", "rolls", "keys", "late"),
    [
        ("qwixx", [QWIXX], "3A", "Bo"),
        ("rolie-polie", ROLIE, "1A", "Bo"),
        ("stairs", ["roll d10 3 8"], "*", "Ada and Bo"),
    ],
)
def test_one_ok_takes_nobodys_go_away(game, rolls, keys, late):
    box = playing(f"game={game}").play(*rolls, "buzz 1").pad(keys)
    before = box.game["phase"]
    box.pad("#")
    assert (box.game["phase"], box.board["message"]) == (before, f"Go on without {late}? Press OK again.")
    assert box.pad("#").game["phase"] != before


def test_a_pass_in_rolie_polie_shows_and_is_not_waited_for():
    box = playing("game=rolie-polie").play(*ROLIE, "buzz 1").pad("D")
    assert (box.statuses[0], box.game["awaited"]) == ("passed", [2])
    box.play("buzz 2").pad("1A")
    assert box.view.on_screen.say == "Everybody has had their go."
    assert box.pad("#").game["phase"] == "action2"


@pytest.mark.parametrize("sign", "CD")
def test_in_jr_a_sign_that_is_not_allowed_keeps_the_sum_and_its_player(sign):
    box = playing("game=junior").play("roll d12 6 d6 2 3 1 4 5", "buzz 1").pad(f"2{sign}")
    assert box.board["message"] == "Only add and take away."
    assert box.pad("A4#").scores == [2, 0]


@pytest.mark.parametrize("sign", "ABC")
def test_a_sum_that_is_typed_for_a_claim_is_not_run_together(sign):
    box = playing().play(BOOKLET, "buzz 1").pad(f"5{sign}2#")
    assert (box.game["claims"], box.board["tone"]) == ([None, None], "bad")


@pytest.mark.parametrize(
    ("game", "roll"), [("mathdice", BOOKLET), ("junior", "roll d12 6 d6 2 3 1 4 5"), ("qwixx", QWIXX)]
)
def test_typing_before_buzzing_is_answered_until_the_buzz(game, roll):
    box = playing(f"game={game}").play(roll).pad("2")
    assert box.board["message"].startswith("Buzz first")
    assert box.play("buzz 1").board["message"] is None


@pytest.mark.parametrize("game", GAMES)
def test_help_tells_the_rules_of_the_chosen_game_and_goes_back_to_the_menu(game):
    box, told = Box(f"game={game}", switched_on=True).choose("HELP"), []
    while box.table.activity:
        told.append(box.board["headline"])
        box.pad("#")
    assert told == GAMES[game].how_to_play(box.table.choice.options)
    assert len(told) >= 3 and box.table.menu
