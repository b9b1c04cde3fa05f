"""What pages show and say of a move, a turn and a result, in the four games with a sheet or a track."""

from dataclasses import replace

import pytest

from dicewise.game.qwixx.sheets import Cross
from tests.device.playing import Box
from tests.game.qwixx.test_referee import FIVE, ROLL, SIXES, sheet
from tests.game.rolie.playing import HIGH, LOW, Rolie


def begun(game, *sheets, sets=(), names="Ada,Bo"):
    box = Box(f"game={game}", f"names={names}", *sets)
    box.table.session.state = replace(box.state, settled=(*sheets, *box.state.settled[len(sheets) :]))
    return box


def said(box, viewer="table"):
    return [one["text"] for one in box.view.board(viewer)["said"]]


def test_stairs_says_the_task_the_turn_and_the_verdict():
    box = begun("stairs")
    assert said(box) == ["Roll the tens"]
    assert said(box.play("roll d10 4 7")) == ["Where does 47 go?", "Over to Ada."]
    assert said(box.play("send 1 5"))[-1] == "Over to Bo."
    assert said(box.play("send 2 2"))[1:] == [
        "Ada took the best step!",
        "Bo would have done better on step 5.",
        "Roll the tens",
    ]
    assert said(box, 2)[1:] == ["Bo would have done better on step 5."]


def test_a_child_with_no_step_has_not_passed_and_one_who_leaves_a_number_out_has():
    box = begun("stairs", (47, None, None, None), sets=["steps=4", "discards=any"], names="Ada,Bo,Cy")
    box.play("roll d10 3 0", "send 2 pass")
    assert (box.statuses, box.game["doing"]) == ([None, "passed", None], ["no step", None, "to place"])
    assert said(box, 1)[-1] == "Ada has no step for 30."
    assert box.play("keys ok").game["doing"] == ["no step", None, "not placed"]


def test_a_number_that_only_the_box_can_place_is_not_said_to_fit_nobody():
    box = begun("stairs", (70, None, None, None), (10, 20, None, 90), sets=["steps=4", "opponent=hard"], names="Ada")
    assert box.play("roll d10 6 5").view.message == "Ada has no step for 65. Dicewise: 65 on step 3."
    assert said(box) == ["Dicewise wins!", "The first to fill all 4 steps."]


def test_a_shared_win_of_stairs_says_why():
    box = begun("stairs", *[(10, 20, None, 90)] * 3, sets=["steps=4"], names="Ada,Bo,Cy")
    box.play("roll d10 6 5", "send 1 3", "send 2 3", "send 3 3")
    assert said(box) == ["Ada, Bo and Cy share the win!", "They filled all 4 steps in the same turn."]


def test_jr_says_who_is_at_the_flag_and_why_another_won():
    box = Box("game=junior", "names=Ada,Bo", "track=2").play("roll d12 6 d6 5 1 3 2 1", "send 1 5+1")
    assert said(box) == [
        *("5 + 1 = 6", "Ada keeps 2 dice.", "Ada is at the flag! Finish this round: the furthest wins.", "Make 6 again")
    ]
    assert said(box.play("send 2 3+2+1"))[-2:] == [
        *("Bo wins!", "Ada reached the flag too, but the furthest wins: 3 spaces to 2.")
    ]


@pytest.mark.parametrize(
    ("moves", "why"),
    [
        (["send 1 5+1", "send 2 3+2+1"], "All five dice are used."),
        (["send 1 5+2-1"], "The dice that are left cannot make 6."),
        (["send 1 pass", "send 2 pass"], "The round is over, but 6 could still be made."),
    ],
)
def test_jr_says_why_a_round_ended(moves, why):
    assert why in said(Box("game=junior").play("roll d12 6 d6 5 1 3 2 1", *moves))


ONE_LOCK_TO_GO = sheet(red=FIVE, yellow=FIVE, green=(12, 11, 10, 9, 8, 2))


def test_a_lock_that_wins_is_no_mistake_though_another_plan_wins_by_more():
    box = begun("qwixx", ONE_LOCK_TO_GO).play(SIXES)
    assert box.state.advise(box.state.action, 1)[0].write != Cross(12, "red")
    box.play("send 1 12 red", "send 2 pass")
    assert (box.game["reviews"][0]["verdict"], box.game["reviews"][0]["better"]) == ("Ada made a winning move.", [])
    assert box.state.records[-1].answers[0].distance == 0
    assert said(box) == ["Ada wins with 71 points!", "The game ended because Ada locked two rows."]
    assert box.play("keys choice").screen.top == "BEST 12 RED ✓"


def plan(box, at=0):
    moves = box.game["reviews"][at]["better"]
    return [(move["action"], [(die["colour"], die["value"]) for die in move["dice"]], move["words"]) for move in moves]


def test_qwixx_advice_is_the_whole_plan_with_its_actions_and_dice():
    box = begun("qwixx").play("roll d6 white 1 1 red 2 yellow 6 green 1 blue 1", "send 1 pass", "send 2 pass")
    assert box.game["reviews"] == []  # It would give action 2 away.
    box.play("send 1 7 yellow")
    assert plan(box) == [(1, [("white", 1), ("white", 1)], "2 red"), (2, [("white", 1), ("red", 2)], "3 red")]
    ada, bo = box.game["reviews"]
    assert (ada["played"], bo["played"], len(bo["better"])) == ("pass, then 7 yellow", "pass", 1)
    assert said(box)[1:] == [ada["verdict"], "Bo’s turn", "Roll 6 dice."]
    assert ada["verdict"].startswith("Ada had a move worth about")


def test_a_good_action_1_stays_in_the_plan_and_a_missed_win_is_called_that():
    box = begun("qwixx", ONE_LOCK_TO_GO).play("roll d6 white 1 6 red 6 yellow 1 green 1 blue 1")
    box.play("send 1 7 yellow", "send 2 pass", "send 1 pass")
    assert box.game["reviews"][0]["verdict"] == "Ada had a move that would have won the game."
    assert [words for *_, words in plan(box)] == ["7 yellow", "12 red, a lock"]
    assert "THEN" in box.play("keys choice choice").text


def test_ending_the_game_while_behind_is_called_that():
    box = begun("qwixx", sheet(3)).play(ROLL, "keys ok")
    assert box.game["sheets"][0]["pass_costs"] == "Pass, and take a penalty of 5 points? This ends the game."
    assert box.play("send 1 pass").game["reviews"][0]["verdict"] == "Ada ended the game while behind."


def test_asking_about_a_lock_says_all_that_it_does():
    box = begun("qwixx", ONE_LOCK_TO_GO).play(SIXES, "buzz 1", "keys 12 red")
    assert box.board["question"] == box.game["sheets"][0]["rows"][0]["cells"][-1]["question"]
    assert box.board["question"] == (
        "Cross 12 red and lock the row for everyone? The lock scores as one more. "
        "You skip 5 numbers. This ends the game."
    )
    box = begun("rolie-polie", *Rolie().given(1, up=LOW).state.settled).play("roll d6 6 6", "roll d6 1 1")
    assert box.play("buzz 1", "keys 36 up").board["question"] == (
        "Write 36 up and lock the column for everyone? The lock scores as one more. You skip 4 rows."
    )


def test_rolie_polie_judges_the_whole_turn_too():
    sheets = Rolie().given(1, up=LOW, down=(*HIGH, 0)).state.settled
    box = begun("rolie-polie", *sheets).play("roll d6 6 6", "roll d6 1 1", "send 1 36 up", "send 2 pass")
    assert box.game["reviews"][0]["verdict"] == "Ada made a winning move."
    box = begun("rolie-polie", *sheets).play("roll d6 6 2", "roll d6 6 1")
    assert said(box) == ["Over to Ada.", "Action 1: use the first two dice."]
    box.play("keys ok", "send 1 1 choice")
    assert plan(box)[-1] == (2, [(None, 6), (None, 6)], "36 up, a lock")
    assert box.state.records[-1].answers[0].distance > 0
