"""The race, one rule at a time. The deal is 28 from 5, 2 and 3 unless a test rolls another."""

import pytest

from dicewise.device.display.screen import in_turn
from tests.device.playing import BOOKLET, Box


def table(*sets):
    return Box(*sets).play(BOOKLET)


def test_a_closer_claim_restarts_the_fifteen_seconds():
    box = table().claim(1, 25).play("wait 13.9").claim(2, 30).play("wait 13.9")
    assert box.seconds_left == 1
    assert box.statuses == [None, "leading"]


def test_the_clock_stops_while_a_claim_is_typed():
    box = table("players=3").claim(1, 25).play("wait 9.9", "buzz 2", "wait 7", "keys pass")
    assert box.seconds_left == 4.9


def test_a_tie_takes_neither_lead_nor_time_but_frees_the_leader():
    box = table().claim(1, 29).play("wait 4.9").claim(2, 27)
    assert (box.statuses, box.seconds_left) == (["leading", None], 9.9)
    assert box.play("buzz 1").statuses == ["typing", None]


def test_the_next_closer_claim_silences_its_maker_again():
    box = table().claim(1, 30).claim(2, 26).claim(2, 29).play("buzz 2")
    assert box.statuses == [None, "leading"]


@pytest.mark.parametrize(
    ("lines", "reason"), [("keys 25 ok", "TAKEN"), ("keys 10 ok", "TOO FAR"), ("wait 8", "TOO SLOW")]
)
def test_a_refusal_bars_for_five_seconds_and_leaves_at_least_three(lines, reason):
    box = table("players=3").claim(1, 25).play("wait 14", "buzz 2", lines)
    assert reason in box.text
    assert (box.statuses[1], box.seconds_left) == ("barred", 2.9)
    box.claim(3, 26).play("wait 4.4", "buzz 2")
    assert box.statuses[1] == "barred"
    assert box.play("wait 0.2", "buzz 2").statuses[1] == "typing"


def test_a_second_refusal_puts_a_player_out_but_keeps_their_claim():
    box = table().claim(2, 17).claim(1, 25).claim(2, 3).play("wait 5").claim(2, 4)
    assert box.statuses == ["proving", "out"]
    assert box.play("keys 5+2+3 ok", "keys 5x3+2 ok").scores == [0, 1]


def test_if_all_pass_there_is_no_point_and_the_answer_is_shown():
    box = table().play("buzz 1", "keys pass", "buzz 2", "keys pass")
    assert box.scores == [0, 0]
    assert box.game["reveal"]["best"] == [{"value": "28", "ways": ["5^2+3"]}]


def test_of_equal_claims_the_earlier_proves_first_and_each_gets_fresh_time():
    box = table("players=3").claim(3, 26).claim(2, 30).claim(1, 28).play("wait 45")
    assert (box.statuses, box.seconds_left) == (["out", None, "proving"], 44.9)


def test_a_reopened_round_lets_those_who_passed_back_in():
    box = table("players=3").play("buzz 2", "keys pass").claim(1, 28).play("keys ok ok")
    assert (box.statuses, box.seconds_left) == (["out", None, None], 59.9)
    assert box.claim(2, 28).play("keys 5^2+3 ok").scores == [0, 1, 0]


def test_the_round_ends_when_everyone_has_failed():
    box = table().claim(1, 28).play("keys ok ok").claim(2, 28).play("keys 5+2+3 ok")
    assert (box.game["phase"], box.scores) == ("reveal", [0, 0])
    assert "MAKES 10" in box.text


def test_typing_after_one_ok_cancels_giving_up():
    assert table().claim(1, 28).play("keys ok", "keys 5^2+3 ok").scores == [1, 0]


@pytest.mark.parametrize(("typed", "says"), [("5^2+", "UNFINISHED"), ("5^2", "USE 5 2 3"), ("25+3", "USE 5 2 3")])
def test_an_equation_that_is_sent_back_keeps_its_text_and_its_clock(typed, says):
    box = table().claim(1, 28).play("wait 10", f"keys {typed} ok")
    assert says in box.text
    assert (box.game["entry"]["text"], box.seconds_left) == (typed, 34.8)


@pytest.mark.parametrize(("dice", "typed", "says"), [("5 2 2", "5/(2-2)", "INVALID"), ("6 6 6", "6^(6^6)", "TOO BIG")])
def test_an_invalid_proof_costs_the_try(dice, typed, says):
    box = Box().play(f"roll d12 7 4 d6 {dice}").claim(1, 28).play(f"keys {typed} ok")
    assert says in box.text
    assert box.statuses[0] == "out"


@pytest.mark.parametrize("typed", ["5+3", "-1", "5x2x3", "28/", "28/0", "27.5"])
def test_a_claim_that_is_no_whole_number_is_sent_back(typed):
    assert table().claim(1, typed).statuses == ["typing", None]


def test_ok_and_back_do_nothing_on_an_empty_claim():
    assert table().play("buzz 1", "keys ok back ok").statuses == ["typing", None]


def test_forgiving_brackets_show_the_grouping_and_strict_ones_do_not_forgive():
    lines = ("roll d12 5 5 d6 5 2 3", "buzz 1", "keys 25 ok 2+3x5 ok")
    assert "(2+3)*5" in Box().play(*lines).text
    assert Box("brackets=strict").play(*lines).scores == [0, 0]


def test_a_proof_may_leave_out_the_times_sign_before_a_bracket_where_multiplying_is_in_play():
    lines = ("roll d12 5 5 d6 5 2 3", "buzz 1", "keys 25 ok 5(2+3) ok")
    assert Box().play(*lines).scores == [1, 0]
    assert "ONLY + -" in Box("operations=add").play(*lines).text


def test_an_operation_that_is_not_in_play_is_sent_back():
    box = table("operations=basic").claim(1, 28).play("keys 5^2+3 ok")
    assert (box.scores, box.statuses[0]) == ([0, 0], "proving")


def test_a_fraction_counts_only_when_the_settings_say_so():
    lines = ("roll d12 9 7 d6 5 3 2", "buzz 1", "keys 125/2 ok")
    assert "WHOLE ONLY" in Box().play(*lines).text
    box = Box("answers=fractions").play(*lines, "wait 15", "keys 5^3/2 ok")
    assert (box.scores, box.game["stars"][0]) == ([1, 0], 1)


def test_only_the_best_answer_earns_a_star():
    box = table().claim(1, 30).play("wait 15", "keys 5x2x3 ok")
    assert (box.scores, box.game["stars"][0]) == ([1, 0], 0)


def test_clocks_that_are_off_never_run_out():
    box = Box("preset=first steps").play("roll d12 9 d6 5 2 3", "wait 9999", "buzz 1", "wait 9999", "keys 10 ok")
    assert box.play("wait 9999", "buzz 2", "keys pass", "wait 9999", "keys 5+2+3 ok").scores == [1, 0]


@pytest.mark.parametrize(("claim", "key", "scores"), [(30, "ok", [1, 0]), (30, "pass", [0, 0]), (26, "ok", [0, 0])])
def test_a_spoken_proof_needs_the_table_and_a_number_that_can_be_made(claim, key, scores):
    assert table("proof=spoken").claim(1, claim).play("wait 15", f"keys {key}").scores == scores


def test_new_d12_beside_old_d6_open_nothing():
    box = table().play("wait 60", "roll d12 3 3")
    assert box.game["phase"] == "reveal"
    assert box.play("roll d6 1 2 3").game["target"] == 9


def test_a_finished_game_ignores_rolls_and_ok():
    box = table("points=1").claim(2, 28).play("keys 5^2+3 ok", BOOKLET, "keys ok ok ok ok")
    assert (box.board["over"], box.winners, box.game["phase"]) == (True, [2], "over")


def test_the_keypad_alone_types_brackets_roots_and_fractions():
    box = Box("answers=fractions").play("roll d12 5 5 d6 3 5 6", "buzz 2").pad("D")
    assert box.statuses[1] == "passed"
    assert box.play("buzz 1").pad("50D2# 7 3 0 5 8 9 6 #").scores == [1, 0]


class TestUndo:
    def test_it_names_a_claim_and_goes_back_to_before_the_buzz(self):
        box = table().play("wait 9.9").claim(1, 25).play("keys undo")
        assert "P1 25" in box.text
        assert (box.play("keys ok").statuses, box.seconds_left) == ([None, None], 49.9)

    def test_any_other_key_cancels_it_and_no_time_is_lost(self):
        box = table().claim(1, 25).play("keys undo", "wait 100", "keys 5")
        assert (box.statuses, box.seconds_left) == (["leading", None], 14.8)

    def test_a_wrong_verdict_gives_the_try_back(self):
        assert table().claim(1, 28).play("keys 5+2+3 ok undo ok 5^2+3 ok").scores == [1, 0]

    def test_a_shown_answer_is_never_replayed(self):
        box = table().claim(1, 28).play("keys 5^2+3 ok", BOOKLET).claim(1, 25).claim(2, 28).play("keys 5^2+3 ok")
        assert (box.play("keys undo ok").scores, box.game["phase"]) == ([1, 0], "roll")
        assert (box.play("keys undo ok").scores, box.game["phase"]) == ([0, 0], "roll")
        assert "NO UNDO" in box.play("keys undo").text

    def test_it_reaches_past_a_round_in_which_nothing_was_decided(self):
        box = table().claim(1, 28).play("keys 5^2+3 ok", BOOKLET, "wait 61", "keys undo ok")
        assert box.scores == [0, 0]

    def test_a_pass_cannot_be_taken_back_once_the_answer_is_shown(self):
        box = table().play("buzz 1", "keys pass", "wait 61", "keys undo ok")
        assert box.game["phase"] == "roll"


class TestReveal:
    def pages(self, box, count):
        return [box.play("keys down").text for _ in range(count)]

    def test_it_steps_through_the_best_answer(self):
        assert self.pages(table().play("wait 61"), 2) == ["5^2=25 / STEP 1", "25+3=28 / STEP 2"]

    def test_it_lists_every_way_and_then_the_next_closest(self):
        pages = self.pages(Box().play("roll d12 3 4 d6 2 3 6", "wait 61"), 6)
        assert pages[2:5] == ["2*3+6=12 / WAY 1/3", "(6-2)*3=12 / WAY 2/3", "6^2/3=12 / WAY 3/3"]
        assert pages[5].endswith("=11 / NEXT BEST")

    def test_it_shows_both_of_two_best_answers(self):
        box = Box().play("roll d12 12 12 d6 6 6 6", "wait 63")
        assert box.screen.top == in_turn("(6+6)*6=72", "6*6*6=216")

    def test_the_recap_has_each_rounds_deal_claims_best_answer_and_stars(self):
        box = table("points=1").play("wait 61", BOOKLET).claim(1, 25).claim(2, 28).play("keys 5^2+3 ok ok")
        assert self.pages(box, 2) == ["28 | 5 2 3  #1 / 5^2+3=28", "28 | 5 2 3  #2 / P1:25 ; P2:28 ★ ; 5^2+3=28"]
        assert [past["stars"] for past in box.game["recap"]] == [[], [2]]
