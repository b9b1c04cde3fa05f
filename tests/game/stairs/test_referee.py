from itertools import combinations

import pytest

from dicewise.game.dice import Die
from dicewise.game.errors import BadInput
from dicewise.game.stairs.adviser import advise, best_step
from dicewise.game.stairs.staircase import Options, legal_steps, numbers, refusal, with_number
from tests.game.playing import Playing
from tests.game.stairs.players import best, by_its_size, match


def stairs(players=2, **options):
    return Playing("stairs", players, **options)


def seen(value, id, colour=None, *, thrown=True, sure=True):
    return Die("d10", value, sure, id, thrown, place=(id / 10, 0.5), colour_name=colour)


def test_a_higher_step_must_hold_a_greater_number():
    game = stairs(1).play("roll d10 4 7", "send 1 5", "roll d10 3 0")
    assert [game.refusal(1, move) for move in ("6", "5", "0", "11", "pass", "up")] == [
        *("30<47 ↓", "5 IS FULL", "1 TO 10", "1 TO 10", "IT FITS", "WHICH STEP?")
    ]
    assert game.play("send 1 3").state.settled[0][:5] == (None, None, 30, None, 47)


def test_a_placing_must_leave_enough_numbers_for_the_empty_steps():
    game = stairs(1).play("roll d10 9 9")
    assert game.refusal(1, "9") == "HIGHER ↑"
    game.play("send 1 10", "roll d10 4 1", "send 1 4", "roll d10 4 2")
    assert game.refusal(1, "6") == "LOWER ↓"


def test_with_d6_only_numbers_that_they_can_give_count_as_room():
    game = stairs(1, stairs_dice="d6").play("roll d6 1 6", "send 1 2", "roll d6 2 1")
    assert game.refusal(1, "4") == "LOWER ↓"
    assert game.play("send 1 3", "roll d10 4 7").said == "USE d6"


@pytest.mark.parametrize("held", [(None,) * 4, (None, 14, None, None), (12, None, None, 21), (None, None, 63, None)])
def test_the_legal_and_best_steps_agree_with_listing_every_finished_staircase(held):
    taken = [number for number in held if number]
    spare = [number for number in numbers("d6") if number not in taken]
    whole = (sorted((*taken, *more)) for more in combinations(spare, held.count(None)))
    finished = [each for each in whole if all(number in (None, got) for number, got in zip(held, each, strict=True))]
    for number in numbers("d6"):
        ways = {step: sum(each[step - 1] == number for each in finished) for step in range(1, 5) if not held[step - 1]}
        legal = [step for step, count in ways.items() if count]
        assert list(legal_steps(held, number, "d6")) == legal
        assert [step for step in range(6) if refusal(held, step, number, "d6") is None] == legal
        assert [ways[step] for step in advise(held, number, "d6")] == sorted(filter(None, ways.values()), reverse=True)


def test_the_advice_beats_placing_by_size():
    won, lost, *_ = match(best, by_its_size, range(150))
    assert won > lost


def test_a_number_that_fits_nobody_closes_the_turn_and_undo_lets_it_be_corrected():
    game = stairs().play("roll d10 4 7", "send 1 5", "send 2 5", "roll d10 4 7")
    assert (game.said, game.session.standing.round) == ("NO STEP FOR 47", 3)
    game.play("keys undo ok").correct(7, 4).play("send 1 8", "send 2 7")
    assert (game.scores, game.session.outbox.corrections) == ([2, 2], [])


def test_ok_discards_for_the_rest_and_a_roll_before_it_is_ignored():
    game = stairs().play("roll d10 4 7", "send 1 5", "roll d10 1 2")
    assert (game.said, game.board()["number"]) == ("NOT YET", 47)
    assert game.play("keys ok", "roll d10 1 2").board()["number"] == 12
    assert game.scores == [1, 0]


def test_with_discards_any_a_number_that_fits_may_be_left_out():
    game = stairs(discards="any").play("roll d10 4 7", "send 1 pass", "send 2 5")
    assert (game.scores, game.board()["phase"]) == ([0, 1], "roll")


def test_the_win_is_judged_when_the_turn_closes_and_a_tie_is_shared():
    game = stairs(3, steps=4)
    for step in (1, 2, 3):
        game.play(f"roll d10 {step} 0", f"send 1 {step}", f"send 2 {step}", "keys ok")
    assert game.play("roll d10 5 0", "send 1 4", "send 2 4").winners == []
    assert (game.play("send 3 2").winners, game.scores) == ([1, 2], [4, 4, 1])


def test_the_keypad_goes_round_and_a_double_tap_discards_for_nobody():
    game = stairs(6).play("roll d10 4 7", "buzz 2", "keys 5 ok ok")
    assert (game.state.entry.seat, game.state.yet_to_place) == (3, (1, 3, 4, 5, 6))
    game.play("keys 4 ok 4 ok 44 ok 4 ok 4 ok 6 ok")
    assert [each.claim for each in game.state.records[-1].answers] == ["step 6", "step 5", *["step 4"] * 4]


def test_a_corrected_number_is_placed_afresh_and_a_0_can_be_typed():
    game = stairs().play("roll d10 4 7", "send 1 5").correct(0, 7)
    assert (game.scores, game.board()["number"]) == ([0, 0], 7)
    assert game.play("keys undo ok").scores == [1, 0]


def test_the_best_step_is_shown_only_once_the_turn_has_closed():
    game = stairs().play("roll d10 4 7", "send 1 2")
    assert [each["best"] for each in game.board()["staircases"]] == [None, None]
    assert [(each["placed"], each["best"]) for each in game.play("send 2 5").board(1)["staircases"]] == [(2, 5)]


def test_either_of_two_equally_good_steps_is_the_best():
    game = stairs(3, stairs_dice="d6", steps=4).play("roll d6 2 2", "send 1 1", "send 2 2", "send 3 4")
    assert [each.distance for each in game.state.records[0].answers] == [0, 1, 3]
    assert [best_step((10, None, None, 20), 15, "d10", near) for near in (2, 3)] == [2, 3]


def test_the_box_places_last():
    game = stairs(1, box="hard").play("roll d10 4 7")
    assert game.scores == [0, 0]
    assert game.play("send 1 1").state.settled[1] == with_number((None,) * 10, 5, 47)


def test_the_die_thrown_first_is_the_tens_even_if_the_other_knocks_it():
    assert stairs().see(seen(4, 1)).see(seen(0, 2), seen(4, 1, thrown=False)).board()["number"] == 40
    assert stairs().see(seen(4, 1)).see(seen(7, 2), seen(4, 3)).board()["number"] == 47


def test_taking_the_tens_die_out_starts_the_roll_again():
    game = stairs().see(seen(4, 1)).see().see(seen(6, 2)).see(seen(6, 2, thrown=False), seen(1, 3))
    assert game.board()["number"] == 61


def test_dice_that_land_together_are_asked_about_and_a_colour_then_holds():
    game = stairs().see(seen(4, 1, "red"), seen(7, 2, "blue"))
    assert game.game.panel(game.state).question == "Is it 47 or 74?"
    assert game.play("keys 5 7").board()["number"] == 74
    assert game.play("keys ok").see(seen(1, 3, "red"), seen(2, 4, "blue")).board()["number"] == 21


def test_the_named_colour_is_the_tens_whichever_is_thrown_first():
    assert stairs(tens_die="blue").play("roll d10 red 4", "roll d10 blue 7").board()["number"] == 74


def test_a_doubtful_die_is_asked_about():
    game = stairs().see(seen(6, 1, sure=False)).play("keys 9 ok").see(seen(6, 1, thrown=False), seen(0, 2))
    assert game.board()["number"] == 90


@pytest.mark.parametrize("steps", [3, 13])
def test_steps_are_four_to_twelve(steps):
    with pytest.raises(BadInput, match="4 to 12"):
        Options(steps=steps)


def test_as_published_only_the_order_matters_and_both_dice_are_thrown_at_once():
    game = stairs(1, stairs_rules="published")
    assert game.session.rules.throw(game.state).colours == ("red", "blue")
    game.see(seen(8, 1, "blue"), seen(9, 2, "red")).play("send 1 5")
    assert game.state.settled[0][4] == 98
    assert game.board()["staircases"][0]["verdict"] == "left too little room to fill every step."
    assert game.play("roll d10 9 9").refusal(1, "4") == "99>98 ↑"


def test_as_published_the_fullest_stairs_win_once_no_number_fits_anybody():
    game = stairs(stairs_rules="published", steps=4).play("roll d10 0 0", "send 1 3", "send 2 2")
    assert game.play("roll d10 9 8", "send 1 4", "send 2 3").winners == []
    assert (game.play("roll d10 9 9", "send 2 4").winners, game.scores) == ([2], [2, 3])
    assert game.board()["ending"] == "No number fits any more, so the fullest stairs win: 3 of 4 steps."


def test_where_room_cannot_be_kept_the_best_step_lets_the_most_be_filled():
    held = (40, None, None, None, None, 44)
    assert (advise(held, 43, "d10"), advise(held, 43, "d10", keep_room=False)) == ([], [4, 5, 3, 2])
