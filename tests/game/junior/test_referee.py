import pytest

from dicewise.game.dice import Die
from dicewise.game.junior.sums import ways
from tests.game.junior.players import fewest_dice, most_dice, play
from tests.game.playing import Playing

ROLL = "roll d12 5 d6 5 6 1 3 2"


def junior(players=2, **options):
    return Playing("junior", players, **options)


def test_dice_are_kept_at_once_and_anyone_may_go_again_with_the_rest():
    game = junior().play(ROLL, "send 1 6-1", "send 1 5")
    assert (game.scores, game.board()["owners"], game.board()["best"]) == ([3, 0], [1, 1, 1, None, None], None)
    assert game.refusal(2, "5") == "NO 5"
    assert (game.play("send 2 3+2").scores, game.board()["phase"]) == ([3, 2], "roll")


@pytest.mark.parametrize("text", ["6-1", "6 − 1 = 5", "-1+6", "1-2+6", "6-(3-2)", "5=6-1"])
def test_a_sum_as_people_type_it(text):
    assert junior().play(ROLL, f"send 1 {text}").scores[0] in (2, 3)


@pytest.mark.parametrize(
    ("text", "why"),
    [("5x1", "+ OR -"), ("3+3-1", "ONLY 1 OF 3"), ("6-", "LIKE 6-1"), ("11-6", "NO 11"), ("0+5", "NO 0")],
)
def test_what_is_no_sum_of_free_dice_is_refused(text, why):
    assert junior().play(ROLL).refusal(1, text) == why


def test_a_wrong_try_is_shown_for_what_it_makes_and_costs_nothing():
    game = junior().play(ROLL, "send 1 6-2")
    assert (game.said, game.board()["miss"]) == ("6-2=4", {"seat": 1, "terms": [6, -2]})
    assert game.play("send 1 6-1").scores == [2, 0]


def test_the_round_ends_when_all_have_passed_on_the_same_free_dice():
    game = junior().play(ROLL, "send 1 pass", "send 2 5", "send 2 pass")
    assert game.board()["phase"] == "find"
    assert sum(game.play("send 1 pass").board()["best"]) == 5
    assert len(game.board()["best"]) == 5


def test_a_roll_that_cannot_make_its_target_is_rolled_again():
    game = junior().play("roll d12 12 d6 1 1 2 2 1")
    assert (game.said, game.session.standing.round) == ("NO WAY TO 12", 1)
    assert game.play(ROLL, "send 1 5").scores == [1, 0]


def test_the_furthest_wins_only_when_the_round_ends():
    game = junior(track=1).play(ROLL, "send 1 5")
    assert game.winners == []
    assert game.play("send 2 6-1", "send 1 pass", "send 2 pass").winners == [2]
    assert junior(track=2).play(ROLL, "send 1 6-1", "send 2 3+2", "keys pass ok").winners == [1, 2]


def test_taking_won_dice_away_and_knocking_another_changes_nothing():
    game = junior().play(ROLL, "send 1 6-1")
    game.see(Die("d12", 5, id=1000, thrown=False), Die("d6", 4, id=7), Die("d6", 3, id=1004, thrown=False))
    assert (game.said, game.state.round.free) == ("P1 +2", (5, 3, 2))


def test_the_keypad_mends_slips_and_reaches_seats_without_a_buzzer():
    game = junior(6).play(ROLL, "buzz 2", "keys 56+-1 ok ok", "keys choice choice choice choice choice 5 ok")
    assert game.scores == [0, 2, 0, 0, 1, 0]


def test_corrected_dice_give_back_what_they_do_not_allow():
    game = junior().play(ROLL, "send 1 6-1", "send 2 5").correct(5, 5, 4, 1, 3, 2)
    assert (game.scores, game.said) == ([0, 1], "P1 AGAIN")
    assert game.play("keys undo ok").scores == [2, 1]


def test_each_sum_that_was_kept_is_recorded_and_so_is_a_last_try_that_was_wrong():
    game = junior().play(ROLL, "send 1 6-2", "wait 7.5", "send 1 6-1", "send 2 3-2", "keys pass ok")
    (record,) = game.state.records
    assert [(each.seat, each.equation, each.right, each.tries, each.seconds) for each in record.answers] == [
        (1, "6-1", True, 2, 7.5),
        (2, "3-2", False, 1, 7.5),
    ]


def test_undo_takes_back_the_win():
    game = junior(track=3).play("roll d12 2 d6 3 6 6 2 3", "send 1 6+3+2-3-6", "keys undo ok")
    assert (game.scores, game.winners, game.board()["phase"]) == ([0, 0], [], "find")


@pytest.mark.parametrize(("level", "dice"), [("easy", 2), ("medium", 3), ("hard", 5)])
def test_the_box_waits_and_then_uses_as_many_dice_as_it_can_see(level, dice):
    game = junior(1, box=level).play(ROLL, "wait 8", "buzz 1", "wait 100", "keys back")
    assert game.scores == [0, 0]
    assert game.play("send 1 pass", "wait 2.5").scores == [0, dice]


def test_ways_add_before_they_subtract_and_the_most_dice_come_first():
    assert ways(5, (6, 1, 5)) == ((6, -1), (5,))
    assert ways(12, (1, 2, 3)) == ()


def test_the_most_dice_beat_the_fewest():
    results = [play([most_dice, fewest_dice], seed) for seed in range(40)]
    assert sum(own > other for own, other in results) > 25
