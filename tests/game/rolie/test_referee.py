import pytest

from dicewise.game.errors import BadInput
from dicewise.game.rolie.column import Progress
from dicewise.game.rolie.sheets import Options
from dicewise.game.rolie.values import VALUES, made_by
from tests.game.rolie.playing import HIGH, LOW, Rolie


def dice_for(value):
    return next((a, b) for a in range(1, 7) for b in range(1, 7) if value in made_by(a, b))


def test_what_two_dice_can_make():
    assert (*range(13), 15, 16, 18, 20, 24, 25, 30, 36) == VALUES
    assert made_by(2, 6) == {8: "6+2", 4: "6-2", 12: "6*2", 3: "6/2"}
    assert set(made_by(4, 6)) == {10, 2, 24}


def test_the_first_to_roll_a_six_buzzes_in_and_the_turn_goes_left():
    table = Rolie(3, first_seat=None).roll(6, 6, 6, 6)
    assert table.state.phase == "roll-off"
    table.buzz(3).roll(1, 2, 3, 4)
    assert (table.state.active, table.dice) == (3, [1, 2, 3, 4])
    table.keys("ok 4 up")
    assert table.state.active == 1


def test_an_active_player_who_writes_only_from_the_first_two_takes_no_penalty():
    table = Rolie().roll(3, 4, 2, 6).buzz(1).keys("7 up ok pass")
    assert (table.scores, table.state.active) == ([1, 0], 2)


def test_a_pass_that_costs_a_penalty_asks_first_and_only_the_active_player_pays():
    table = Rolie().roll(3, 4, 2, 6).keys("ok pass back")
    assert (table.scores, table.state.phase) == ([0, 0], "action2")
    assert table.keys("pass ok").scores == [-5, 0]


def test_six_boxes_with_the_12_and_then_36_make_eight_crosses():
    table = Rolie().given(1, up=LOW).roll(6, 6, 1, 1).buzz(1).keys("36 up ok")
    assert (table.state.sheets[0].progress("up").crosses, table.scores) == (8, [36, 0])


@pytest.mark.parametrize(
    ("column", "filled", "value", "refusal"),
    [
        ("up", (2, 3, 4, 5, 12), 36, "NEED 6 BOXES"),
        ("up", (7,), 7, "NEED >7"),
        ("up", (7,), 0, "NEED >7"),
        ("up", (7,), 15, "NEED 12"),
        ("up", (), 36, "NEED 12"),
        ("up", (1, 2, 3, 4, 5), 6, "NEED 12"),
        ("up", (*LOW, 15, 16, 18, 20), 24, "NEED 36"),
        ("up", (12, 15, 16, 18, 20), 24, "FULL"),
        ("up", (12, 15, 16, 18, 20), 36, "NEED 6 BOXES"),
        ("down", (20,), 24, "NEED <20"),
        ("down", (), 0, "NEED 12"),
        ("down", (*HIGH, 9, 8, 7, 6), 5, "NEED 0"),
        ("choice", (11,), 3, "NEED >11"),
        ("choice", (15,), 16, "NEED <15"),
        ("choice", (12,), 12, "NOT 12"),
        ("choice", (12,), 0, "NEED 6 BOXES"),
        ("choice", (12, 15), 9, "NEED >15"),
        ("choice", (12, 9), 15, "NEED <9"),
    ],
)
def test_a_refusal_has_its_reason_and_the_entry_stays_open(column, filled, value, refusal):
    table = Rolie().given(1, **{column: filled}).roll(*dice_for(value), 1, 1).buzz(1).keys(f"{value} {column}")
    assert (table.said, table.values(1, column)) == (refusal, list(filled))
    assert (table.state.entry.seat, table.state.entry.text) == (1, "")


@pytest.mark.parametrize(("column", "value"), [("up", 0), ("down", 36), ("choice", 0), ("choice", 36)])
def test_0_and_36_may_start_a_column_and_lock_nothing(column, value):
    table = Rolie().roll(6, 6, 1, 1).buzz(2).keys(f"{value} {column} ok")
    assert (table.scores, table.state.action.locked) == ([0, 1], set())


def test_each_action_has_its_own_dice():
    table = Rolie().roll(1, 1, 5, 5).buzz(1).keys("6 up")
    assert table.said == "CAN'T MAKE 6"
    table.keys("pass ok 10 up 2 up")
    assert table.values(1, "up") == []
    assert table.keys("6 up").state.sheets[0].boxes[0].operation == "5+1"


def test_a_third_digit_is_refused_and_not_dropped():
    assert Rolie().roll(3, 4, 1, 1).buzz(1).keys("125 up").said == "CAN'T MAKE 125"


@pytest.mark.parametrize("key", ["back", "5", "pass", "up"])
def test_any_key_but_ok_declines_to_skip_rows(key):
    table = Rolie().roll(3, 4, 1, 1).buzz(1).keys(f"12 up {key}")
    assert table.values(1, "up") == []
    assert table.keys("7 up").values(1, "up") == [7]


@pytest.mark.parametrize(("rows", "early", "lockable"), [(11, 0, False), (11, 1, True), (12, 0, True), (7, 4, False)])
def test_whether_an_early_12_can_still_lock(rows, early, lockable):
    assert Progress(rows, 1, 12, early, 1).can_lock() == lockable


def test_seven_rows_go_straight_from_12_to_the_lock():
    table = Rolie(rows=7).given(1, up=LOW).roll(6, 6, 5, 5).keys("ok 30 up")
    assert table.said == "NEED 36"


def test_one_entry_a_seat_and_one_seat_at_the_keypad():
    table = Rolie().roll(3, 4, 1, 1).buzz(1).buzz(2).keys("ok 1 up").buzz(1).keys("7 up")
    assert (table.scores, table.state.phase) == ([1, 0], "action1")


def test_a_player_who_only_looked_may_buzz_again():
    assert Rolie().roll(3, 4, 1, 1).buzz(2).keys("pass").buzz(2).keys("7 up").scores == [0, 1]


def test_a_lock_is_shared_within_the_action_and_binds_from_the_next():
    table = Rolie(3).given(2, up=LOW).given(3, up=LOW).roll(6, 6, 1, 1)
    table.buzz(2).keys("36 up ok").buzz(3).keys("36 up ok").buzz(1).keys("0 up ok 7 up")
    assert (table.scores, table.said) == ([1, 36, 36], "LOCKED")


def test_an_end_in_action_1_leaves_out_action_2_and_its_penalty():
    table = Rolie().given(2, up=(*LOW, 36), down=HIGH).roll(2, 2, 1, 1).buzz(2).keys("0 down ok")
    assert not table.session.standing.over
    table.keys("ok")
    assert (table.scores, table.session.standing.winners) == ([0, 72], (2,))


@pytest.mark.parametrize(("end", "over"), [("one-player", False), ("any-two", True)])
def test_two_players_with_a_lock_each(end, over):
    table = Rolie(end=end).given(1, up=(*LOW, 36)).given(2, down=HIGH).roll(2, 2, 1, 1).buzz(2).keys("0 down ok ok")
    assert table.session.standing.over == over
    assert table.session.standing.winners == ((1, 2) if over else ())


def test_three_locked_columns_end_the_game():
    table = Rolie(3).given(1, up=(*LOW, 36)).given(2, down=(*HIGH, 0)).given(3, choice=LOW)
    assert table.roll(6, 6, 1, 1).buzz(3).keys("36 choice ok ok").session.standing.winners == (1, 2, 3)


def test_a_fourth_penalty_ends_the_game_and_can_be_undone():
    table = Rolie().given(1, penalties=3).roll(1, 2, 3, 4).keys("ok pass ok")
    assert (table.scores, table.session.standing.winners) == ([-20, 0], (2,))
    assert table.keys("undo ok 4 up").scores == [-14, 0]


def test_undo_reopens_action_1_and_lifts_its_locks():
    table = Rolie().given(1, up=LOW).roll(6, 6, 1, 1).buzz(1).keys("36 up ok ok undo ok")
    assert table.buzz(2).keys("0 up").scores == [36, 1]


def test_a_roll_during_an_action_changes_nothing():
    table = Rolie().roll(3, 4, 2, 6).roll(1, 1).keys("ok").roll(5, 5)
    assert (table.dice, table.said) == ([3, 4, 2, 6], "NOT YET")
    assert table.keys("5 up").dice == []


def test_corrected_dice_put_every_entry_through_the_rule_check():
    table = Rolie().roll(3, 4, 2, 6).buzz(1).keys("7 up").buzz(2).keys("1 up").correct(5, 4, 2, 6)
    assert (table.scores, table.said) == ([0, 1], "P1 CAN'T MAKE 7")
    assert table.state.sheets[1].boxes[0].operation == "5-4"
    assert table.keys("undo ok").scores == [1, 1]


def test_correcting_the_first_two_in_action_2_reopens_action_1_and_lifts_a_false_lock():
    table = Rolie().given(2, up=LOW).roll(6, 6, 1, 1).buzz(2).keys("36 up ok ok").correct(6, 5, 1, 1)
    assert (table.state.phase, table.scores) == ("action1", [0, 21])
    assert table.buzz(2).keys("30 up ok 4 up").scores == [1, 28]


def test_correcting_the_other_two_leaves_action_1_closed():
    table = Rolie().roll(3, 4, 2, 6).keys("ok").correct(3, 4, 2, 5).keys("24 down")
    assert table.said == "CAN'T MAKE 24"
    assert table.keys("20 down").scores == [1, 0]


def test_all_four_dice_can_be_typed():
    assert Rolie().correct(3, 4, 2, 6).buzz(1).keys("7 up").scores == [1, 0]


def test_advice_comes_only_after_the_action_and_swallows_no_entry():
    table = Rolie().roll(1, 2, 3, 4).keys("choice").buzz(1).keys("choice")
    assert table.state.review is None
    table.keys("1 up ok choice")
    assert table.state.review is not None
    assert table.keys("2 up").values(1, "up") == [1, 2]


def test_the_box_takes_its_turn_with_dice_rolled_for_it():
    table = Rolie(1, box="hard", first_seat=None).keys("ok").roll(6, 6, 5, 1)
    assert table.scores == [0, 0]
    table.keys("ok")
    assert (len(table.state.sheets[1].boxes), table.state.active, table.state.phase) == (2, 1, "roll")
    assert table.keys("undo ok").scores == [0, 0]


@pytest.mark.parametrize("rows", [6, 15])
def test_rows_out_of_range(rows):
    with pytest.raises(BadInput, match="rows must be from 7 to 14"):
        Options(rows=rows)
