"""Rolie Polie with seats on their own devices, and what the keypad must not hold up or lose."""

import pytest

from dicewise.device.ports import Seen
from dicewise.game.dice import Die, Scene
from tests.device.playing import Box

ROLL = ("roll d6 3 4", "roll d6 2 6")


def table(*sets, **keywords):
    return Box("game=rolie-polie", *sets, **keywords)


def test_action_1_closes_when_the_last_of_eight_has_answered():
    box = table("players=8").play(*ROLL, *(f"send {seat} 7 up" for seat in range(2, 8)), "send 8 pass")
    assert (box.game["phase"], box.statuses[7], box.screen.bottom) == ("action1", "passed", "P8 PASS")
    assert box.play("send 1 pass").game["sheets"][0]["pass_costs"]
    assert box.play("send 1 pass").scores == [-5, 1, 1, 1, 1, 1, 1, 0]


def test_the_keypad_may_give_the_last_answer_but_alone_it_waits_for_ok():
    keypad = ("buzz 1", "keys pass")
    assert table().play(*ROLL, "send 2 7 up", *keypad).game["phase"] == "action2"
    assert table().play(*ROLL, "buzz 2", "keys 7 up", *keypad).game["phase"] == "action1"


def test_a_seat_that_passed_may_think_again_and_one_that_wrote_may_not():
    assert table().play(*ROLL, "send 2 pass", "send 2 7 up", "send 2 1 down", "keys ok").scores == [0, 1]


def test_a_second_buzz_is_answered_and_takes_over_only_after_a_refusal():
    box = table().play(*ROLL, "buzz 1", "buzz 2")
    assert (box.screen.bottom, box.statuses[0]) == ("P2 WAIT", "typing")
    assert box.play("keys 13 up", "buzz 2", "keys 7 up").scores == [0, 1]


def test_undo_names_all_that_goes():
    box = table("names=Ada").play(*ROLL, "keys ok", "send 1 pass", "roll d6 1 1", "keys undo")
    assert box.table.panel().question == (
        "Take this back? Ada: pass. Ada takes a penalty. The dice that were rolled since then go too."
    )


def test_the_result_says_why():
    box = table("names=Ada").play(*[*ROLL, "keys ok pass ok"] * 7, "keys down")
    assert box.game["ending"] == "The game ended because Ada took a fourth penalty."
    assert box.screen.bottom == "4 PENALTIES"


def test_a_die_is_corrected_between_the_throws():
    box = table().play("roll d6 3 4", "keys menu down ok", "keys ok 5 ok ok", "roll d6 2 6")
    assert box.state.action.dice == (3, 5, 2, 6)


FIRST, SECOND = [(3, 0.2), (4, 0.4)], [(4, 0.6), (6, 0.8)]


@pytest.mark.parametrize("scenes", [[SECOND], [FIRST, FIRST + SECOND], [SECOND + FIRST], [[], SECOND]])
def test_the_first_pair_outlasts_a_restart(tmp_path, scenes):
    def see(box, scenes):
        known = set()
        for spots in scenes:
            dice = [Die("d6", value, True, round(x * 10), x not in known, (x, 0.5), 0.1) for value, x in spots]
            known = {x for _, x in spots}
            box.post(Seen(Scene(tuple(dice)), box.now))
        return box

    see(table(data=tmp_path), [FIRST]).switch_off()
    assert see(table(data=tmp_path), scenes).state.action.dice == (3, 4, 4, 6)


def test_players_may_be_asked_for_the_operation():
    box = table("operation_by=players").play("roll d6 2 2", "roll d6 1 6", "send 2 4 up", "send 2 2-2=4 up")
    assert (box.scores, "another sign" in box.view.board(2)["reply"]) == ([0, 0], True)
    assert "NOT THAT WAY" in box.play("buzz 1").pad("4A B").text
    box.pad("A").play("send 2 2 × 2 = 4 up")
    assert [answer.equation for answer in box.state.records[0].answers] == ["2+2", "2*2"]
