"""Seats on their own devices, calling out, and a whole class. The deal is 28 from 5, 2 and 3."""

import json
from dataclasses import replace

import pytest

from dicewise.game.keys import Key
from dicewise.game.mathdice.moves import SetDeal
from dicewise.game.mathdice.state import TABLE, Deal
from dicewise.game.maths.solver import solve
from dicewise.game.rules import Seat
from tests.device.playing import BOOKLET, Box


def table(*sets):
    return Box(*sets).play(BOOKLET)


def reply(box, seat):
    return box.view.board(seat)["reply"]


class TestRace:
    def test_claims_wait_behind_the_keypad_and_are_weighed_in_order(self):
        box = table("players=8").play("buzz 1", "keys 2", "send 8 30", "send 7 25", "send 6 pass", "keys 5 ok")
        assert box.statuses == [None] * 5 + ["passed", "barred", "leading"]
        assert box.play("keys undo ok undo ok undo ok undo ok").statuses == [None] * 8

    def test_a_hit_at_the_keypad_ends_the_claiming_for_those_who_waited(self):
        box = table().play("buzz 1", "send 2 28", "keys 28 ok", "send 2 5^2+3", "send 1 5^^2+3")
        assert box.scores == [1, 0]

    def test_a_sent_claim_stops_no_clock_and_the_leader_is_told_to_wait(self):
        box = table().play("send 1 25", "wait 5", "send 1 30")
        assert (box.seconds_left, reply(box, 1)) == (9.8, "You are in the lead. Wait for the others.")

    def test_a_second_buzz_is_answered(self):
        assert table().play("buzz 1", "buzz 2").screen.bottom == "P2 WAIT"

    def test_a_proof_is_given_up_with_the_pass_key(self):
        assert table().claim(1, 28).pad("D#").statuses == ["out", None]

    def test_a_spare_ok_is_known_only_just_after_a_decision(self):
        box = table().claim(1, 28)
        assert box.table.session.is_spare(Key.OK)
        assert not box.play("wait 1").table.session.is_spare(Key.OK)

    def test_without_a_clock_the_box_keeps_nobody_waiting(self):
        box = Box("preset=first steps", "opponent=easy").play("roll d12 12 d6 5 2 3").claim(1, 10)
        assert box.view.guide == "Dicewise is thinking."
        assert box.play("wait 6").game["phase"] == "prove"

    def test_the_display_shows_eight_scores_in_turn(self):
        assert str(Box("players=8").screen.bottom).endswith("P5:0  P6:0 ; P7:0  P8:0")


class TestCallingOut:
    def calling(self, *sets):
        return table("claims=spoken", "players=3", *sets)

    def test_each_buzz_takes_the_lead_and_fresh_time_and_undo_takes_it_back(self):
        box = self.calling().play("buzz 1", "wait 10", "buzz 1", "buzz 2")
        assert (box.statuses, box.seconds_left) == ([None, "leading", None], 14.9)
        assert (box.play("keys undo ok").statuses, box.seconds_left) == (["leading", None, None], 4.7)

    def test_each_earlier_leader_has_one_try_and_then_the_round_reopens(self):
        box = self.calling().play("buzz 1", "buzz 2", "buzz 1", "keys ok", "keys 28 ok 5+2+3 ok")
        assert box.game["wants"] == [None, "claim", None]
        assert box.play("keys pass").game["wants"] == [None, None, "buzz"]
        assert box.play("buzz 3", "keys 30 ok 5x2x3 ok").scores == [0, 0, 1]

    def test_a_sent_number_need_not_be_typed_again(self):
        assert self.calling("proof=spoken").play("send 2 30", "keys ok", "keys ok").scores == [0, 1, 0]


class TestMatch:
    @pytest.mark.parametrize("move", ["28", "5^2+3", "5^2+=28", "5^2+2=27"])
    def test_what_goes_back_for_mending_changes_nothing(self, move):
        box = table("mode=match").play(f"send 1 {move}")
        assert reply(box, 1) and box.statuses == [None, None]

    @pytest.mark.parametrize("move", ["5+2+3=28", "2-5-3=-6", "5/2x3=7.5"])
    def test_a_wrong_answer_is_taken_without_a_word(self, move):
        box = table("mode=match").play(f"send 1 {move}")
        assert (reply(box, 1), box.statuses[0]) == (None, "done")
        assert box.play("keys ok").scores == [0, 0]

    def test_the_latest_answer_stands_even_if_it_is_a_pass(self):
        box = table("mode=match", "players=3").play("send 1 28=5²+3", "send 1 pass", "send 2 pass", "send 2 5+2+3=10")
        assert box.play("wait 60").scores == [0, 1, 0]

    def test_the_keypad_and_a_device_do_not_hold_each_other_up(self):
        box = table("mode=match").play("buzz 1", "keys 2", "send 2 5x2x3=30", "keys 8 ok", "keys 5^2+3 ok")
        assert box.scores == [1, 0]

    def test_the_best_answer_is_that_of_the_highest_level(self):
        box = table("mode=match", "operations=add", "seat_operations=all").play("keys ok")
        assert (box.game["reveal"]["best"][0]["value"], box.game["levels"]) == ("28", ["all", "add"])

    def test_a_class_sees_the_ways_and_the_slips_but_no_name_to_a_slip(self):
        moves = ["5^2+3=28"] * 3 + ["3+5^2=28", "5x2x3=30"] + ["5x2+3=28"] * 2 + ["pass"] * 33
        box = table("mode=match", "players=40").play(*(f"send {n} {move}" for n, move in enumerate(moves, 1)))
        shown = box.view.board("scoreboard")["play"]["reveal"]
        assert [(way["equation"], way["count"]) for way in shown["tally"]] == [("5^2+3", 4), ("5*2*3", 1)]
        assert shown["slips"] == [{"value": "28", "equation": "5*2+3", "makes": "13", "count": 2}]
        assert [proof["seat"] for proof in shown["proofs"]] == box.game["leaders"] == [1, 2, 3, 4]
        assert box.view.board(6)["play"]["reveal"]["proofs"][-1]["seat"] == 6

    def test_a_latecomer_answers_at_once_and_stays_through_undo(self):
        box = table("mode=match").play("send 1 pass")
        assert box.table.session.seat(Seat(3, "Cy"))
        assert box.play("keys undo ok", "send 3 5^2+3=28", "keys ok").scores == [0, 0, 1]

    def test_extra_time_is_only_for_those_who_have_it(self):
        box = table("mode=match")
        box.table.session.seat(Seat(3, extra_seconds=30))
        box.play("wait 80", "send 1 5^2+3=28")
        assert reply(box, 1) == "Time is up."
        assert box.play("send 3 5+2+3=10").scores == [0, 0, 1]


class TestFinding:
    def test_together_asks_for_a_handful_that_really_differ(self):
        box = Box("mode=together").play("roll d12 2 2 d6 2 2 1", "send 2 (2+2)x1")
        assert (box.game["goal"], "HAD THAT" in box.play("keys 1 root (2+2) ok").text) == (6, True)

    def test_the_reveal_says_out_of_how_many_and_whether_the_best_was_among_them(self):
        shown = table("mode=together").play("keys 5", "send 2 5x2x3", "keys back pass ok").game["reveal"]
        assert (shown["goal"], shown["best_found"]) == ("1 of 5 found", False)

    def test_a_sent_find_leaves_the_keypad_alone(self):
        assert table("mode=together").play("keys 5^", "send 2 5x2x3", "keys 2+3 ok").game["headline"] == "2 of 5 found"

    def test_a_poor_result_is_not_praised(self):
        box = table("mode=practice", "deals=3").play("keys 5^2+3 ok", *[BOOKLET, "send 1 pass"] * 2, "keys ok")
        assert (box.screen.top, box.game["ending"][-7:]) == ("GOOD TRY", "1 of 3.")

    def test_every_try_and_hint_is_counted(self):
        box = table("mode=practice").play("keys 5+2+3 ok 5x2x3 ok choice", "wait 9.8", "keys 5^2+3 ok")
        [answer] = box.state.records[0].answers
        assert (answer.tries, answer.hints, answer.seconds, answer.distance) == (3, 1, 10, 0)
        assert answer.needed == ("+", "^")


class TestDrills:
    def test_undo_never_deals_a_row_that_was_shown(self):
        box, seen = Box("table=powers", "deals=2"), []
        for keys in ("pass ok ok", "pass ok undo ok undo ok ok", "pass ok ok", "pass ok"):
            seen.append(replace(box.state.round.deal))
            box.play(f"keys {keys}")
        assert (len(set(seen)), box.board["over"]) == (4, True)

    def test_the_first_hint_says_something_and_the_last_is_announced(self):
        box = Box("table=multiply").play("send 1 hint")
        assert box.game["hints"][0].startswith("Start with")
        assert "NO POINT" in box.play("send 1 hint").text and "costs the point" in box.game["next_hint"]

    def test_copying_the_target_scores_nothing(self):
        box = Box("table=add", "proof=spoken")
        assert box.play(f"keys {box.game['target']} ok").scores == [0]


class TestDeals:
    def test_players_may_work_the_target_out(self):
        box = Box("target_by=players").play("roll d12 7 4")
        assert "28" not in box.text + json.dumps(box.play("roll d6 5 2 3", "wait 99").board) + box.text
        assert "TRY AGAIN" in box.play("keys 27 ok").text
        assert (box.play("keys 28 ok").game["target"], box.seconds_left) == (28, 59.9)

    def test_a_target_out_of_reach_is_replaced(self):
        target = Box("reachable=add").play("roll d12 12 11 d6 5 2 3").game["target"]
        assert solve(target, [5, 2, 3], operations="add").best[0].value == target
        assert Box("reachable=add").play("roll d12 5 2 d6 5 2 3").game["target"] == 10

    def test_a_deal_that_is_set_comes_next(self):
        box = table()
        box.table.session.decree(SetDeal(TABLE, Deal(17, (1, 4, 4))))
        assert box.play("wait 60", BOOKLET).game["target"] == 17
