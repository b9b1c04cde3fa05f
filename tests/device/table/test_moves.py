"""Whole moves with a sender, and what each viewer is told of them."""

from tests.device.playing import BOOKLET, Box

ROLIE = "game=rolie-polie"


def replies(box):
    return [box.view.board(viewer)["reply"] for viewer in ("table", "scoreboard", 1, 2)]


def test_sent_moves_and_the_keypad_reach_the_same_state():
    typed = Box().play(BOOKLET).claim(1, 25).claim(2, 28).play("keys 5^2+3 ok")
    sent = Box().play(BOOKLET, "send 1 25", "send 2 28", "send 2 5² + 3")
    assert (sent.state.records[0].proofs, sent.scores) == (typed.state.records[0].proofs, [0, 1])


def test_a_refused_move_changes_nothing_and_only_its_sender_is_told():
    box = Box().play(BOOKLET, "send 2 five")
    assert (box.statuses, box.board["message"], box.sounds) == ([None, None], None, ["roll"])
    assert replies(box) == [None, None, None, "Type just the number."]
    assert replies(box.play("send 2 25")) == [None] * 4


def test_a_seat_cannot_move_out_of_turn_for_the_box_or_while_the_game_is_paused():
    assert Box().play(BOOKLET).claim(1, 28).play("send 2 5^2+3").scores == [0, 0]
    assert Box("opponent=easy").play(BOOKLET, "send 2 28").state.round.claims == ()
    box = Box().play(BOOKLET, "keys menu", "send 1 28")
    assert (box.state.round.claims, replies(box)[2]) == ((), "You cannot do that just now.")


def test_in_a_match_a_seat_sees_its_own_claim_and_nobody_else_does():
    box = Box("mode=match").play(BOOKLET, "send 2 5x3+2=17")
    claims = [box.view.board(viewer)["play"]["claims"] for viewer in ("table", "scoreboard", 1, 2)]
    assert claims == [[None, None]] * 3 + [[None, "17"]]


def test_a_sent_write_leaves_the_keypad_to_whoever_has_it_and_can_be_undone():
    box = Box(ROLIE).play("roll d6 3 4", "roll d6 2 6", "buzz 1", "keys 1", "send 2 13 up")
    assert replies(box)[3] == "13 cannot be made from 3 and 4."
    assert box.play("send 2 7 UP", "keys up").scores == [1, 1]
    assert box.play("keys undo ok undo ok").scores == [0, 0]


def test_a_view_stays_as_it_was_when_the_game_moves_on():
    box = Box().play(BOOKLET)
    before = box.view
    box.claim(1, 25)
    assert (before.board(1)["play"]["claims"], box.view.board(1)["play"]["claims"]) == ([None, None], ["25", None])


def test_a_view_names_the_kinds_of_dice_in_play():
    assert (Box().view.dice_kinds, Box(ROLIE).view.dice_kinds) == ({"d6", "d12"}, {"d6"})
