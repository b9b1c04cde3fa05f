"""Shout and tap, and head starts."""

from itertools import count

import pytest

from dicewise.device.display.draw import scroll_ms
from dicewise.device.settings.choice import Choice, MenuMemory
from dicewise.device.settings.schema import Settings
from dicewise.game.dice import Die
from dicewise.game.errors import BadInput
from dicewise.game.mathdice.options import Options
from tests.device.playing import BOOKLET, Box
from tests.game.playing import Playing

ANOTHER = "roll d12 3 4 d6 6 1 4"
IDS = count(1)


def shout(players=2, **options):
    return Playing("mathdice", players, mode="shout", **options).play(BOOKLET)


def seen(kind, *values, sure=True):
    return [Die(kind, value, sure, next(IDS)) for value in values]


def lying(dice):
    return [Die(die.kind, die.value, id=die.id, thrown=False) for die in dice]


@pytest.mark.parametrize("press", ["buzz 2", "send 2 won", "send 2 Won"])
def test_the_winner_scores_with_one_press_and_the_best_answer_is_shown(press):
    game = shout()
    assert (game.board()["target"], game.board()["clock"], game.board()["reveal"]) == (28, None, None)
    game.play(press, "buzz 1", "send 1 won", "buzz 2")
    assert game.scores == [0, 1]
    assert game.board()["reveal"]["best"][0]["ways"][0] == "5^2+3"
    assert game.state.records[0].answers == ()
    assert game.play(ANOTHER).board()["target"] == 12


@pytest.mark.parametrize("press", ["keys pass", "send 2 pass"])
def test_nobody_wins(press):
    game = shout().play(press, "buzz 1")
    assert (game.scores, game.board()["phase"]) == ([0, 0], "reveal")


def test_there_is_no_clock_no_claim_and_no_typing():
    game = shout(target_by="players", claims="spoken")
    assert game.refusal(1, "28") == game.refusal(1, "5^2+3") == game.refusal(1, "hint") == "WHO WON?"
    game.play("keys 21 ok", "keys 5^2+3 ok", "wait 1000")
    assert (game.scores, game.board()["phase"], game.board()["target"]) == ([0, 0], "shout", 28)


@pytest.mark.parametrize("press", ["keys choice", "send 2 timer"])
def test_the_timer_decides_nothing(press):
    game = shout().play(press, "wait 10", press, "wait 14")
    assert game.board()["clock"] == {"left_ms": 1000, "total_ms": 15000}
    game.play("wait 2")
    assert (game.said, game.board()["clock"], game.board()["phase"]) == ("TIME UP", None, "shout")
    assert game.play("buzz 1").scores == [1, 0]


@pytest.mark.parametrize(
    "rolls", [[ANOTHER], ["roll d12 3 4", "roll d6 6 1 4"], ["roll d6 6 1 4", "roll d12 3 4"]], ids=str
)
def test_a_whole_new_deal_ends_the_round_and_its_best_answer_stays_in_view(rolls):
    game = shout().play(*rolls[:-1])
    assert game.board()["target"] == 28
    board = game.play(rolls[-1]).board()
    assert (game.scores, board["round"], board["target"], board["overtaken"]) == ([0, 0], 2, 12, True)
    assert board["last"]["reveal"]["best"][0]["value"] == "28"
    assert "5^2+3=28" in str(game.game.panel(game.state).screen.bottom)
    assert not game.play("buzz 1", BOOKLET).board()["overtaken"]


def test_dice_that_are_only_moved_about_end_nothing():
    game = shout().see(*seen("d12", 4, 7), *seen("d6", 3, 5, 2))
    assert game.board()["round"] == 1
    shown = seen("d6", 5, 2, 3)
    game.see(*shown).see(*lying(shown), *(big := seen("d12", 3, 4)))
    assert game.board()["round"] == 1
    board = game.see(*lying(big), *seen("d6", 6, 1, 4)).board()
    assert (board["round"], board["target"], [die["value"] for die in board["dice"]]) == (2, 12, [3, 4, 6, 1, 4])


def test_a_target_that_is_thrown_before_the_winner_taps_is_kept():
    game = shout().play("roll d12 3 4", "buzz 2", "roll d6 6 1 4")
    assert (game.scores, game.board()["target"], game.board()["phase"]) == ([0, 1], 12, "shout")


def test_an_unsure_die_in_the_new_deal_is_asked_about():
    game = shout().see(*seen("d12", 3, 4), *seen("d6", 6, 1), *seen("d6", 4, sure=False))
    assert game.session.editor
    board = game.play("keys 5 ok").board()
    assert ([die["value"] for die in board["dice"]], board["overtaken"]) == ([3, 4, 6, 1, 5], True)


@pytest.mark.parametrize("slip", ["buzz 1", "keys pass", ANOTHER])
def test_undo_opens_the_round_for_the_real_winner(slip):
    game = shout().play(slip, "keys undo ok")
    assert (game.scores, game.board()["target"], game.board()["round"]) == ([0, 0], 28, 1)
    assert game.play("buzz 2").scores == [0, 1]


def test_the_first_to_the_points_wins_and_undo_takes_even_that_back():
    game = shout(points=2).play("buzz 1", ANOTHER, "buzz 1", BOOKLET, "buzz 2")
    assert (game.scores, game.winners) == ([2, 0], [1])
    assert game.play("keys undo ok").winners == []


def test_a_player_with_no_buzzer_presses_their_number():
    assert shout(8).play("keys 2", "keys 7").scores == [0, 0, 0, 0, 0, 0, 1, 0]


def test_it_is_for_two_to_eight_people():
    assert len(Box("mode=shout", "opponent=easy").scores) == 2
    for players in (1, 9):
        with pytest.raises(BadInput, match="2 to 8 players"):
            Box("mode=shout", f"players={players}")


def test_on_the_box_an_open_round_lasts_through_a_power_cut(tmp_path):
    Box("mode=shout", data=tmp_path).play(ANOTHER, "keys pass", BOOKLET).switch_off()
    box = Box(data=tmp_path, switched_on=True).choose("RESUME").pad("C")
    assert box.seconds_left == 14.9
    for shape in ((16, 64), (8, 32)):
        assert scroll_ms(box.table.panel().screen, shape) == 0
    box.play("buzz 2")
    assert (box.scores, box.view.lamps) == ([0, 1], (False, True, False, False))
    assert "5^2+3=28" in box.text
    assert box.play(ANOTHER).pad("D").game["phase"] == "reveal"


@pytest.mark.parametrize(("mode", "scores"), [("shout", 2), ("race", 2), ("match", 2), ("together", 0)])
def test_a_head_start(mode, scores):
    assert Box(f"mode={mode}", "players=3", "head_start=0, 2").scores == [0, scores, 0]


def test_a_head_start_counts_towards_the_win():
    game = shout(head_start=(0, 3)).play("buzz 2")
    assert (game.scores, game.winners) == ([0, 4], [2])


@pytest.mark.parametrize("start", [(0, 4), (-1,), (0,) * 41])
def test_a_head_start_that_will_not_do_is_refused(start):
    with pytest.raises(BadInput, match="head_start"):
        Options(head_start=start)


def test_the_menu_skips_points_that_a_head_start_has_reached():
    choice = Box("head_start=0, 2", "points=10").table.choice
    choice.step("points")
    assert choice.options.points == 3


def test_a_remembered_head_start_gives_way_to_fewer_points():
    memory = MenuMemory({"head_start": "0, 6", "points": "7", "mode": "shout"})
    assert Choice(Settings(), memory).options == Options("shout", points=7, head_start=(0, 6))
    assert Choice(Settings(from_flags={"points": 2}), memory).options == Options("shout", points=2)
