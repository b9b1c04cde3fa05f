from dataclasses import replace

from dicewise.game.dice import Die
from dicewise.game.qwixx.adviser import advise
from dicewise.game.qwixx.sheets import Cross, Sheet
from tests.game.playing import Playing
from tests.game.qwixx.players import careful, level, match

ROLL = "roll d6 white 3 4 red 2 yellow 5 green 1 blue 6"
SIXES = "roll d6 white 6 6 red 6 yellow 6 green 1 blue 1"
FIVE = (2, 3, 4, 5, 6)
ORANGE, RED = (30, 120, 230), (30, 30, 200)


def qwixx(*sheets, players=2, **options):
    game = Playing("qwixx", players, **options)
    game.session.state = replace(game.state, settled=(*sheets, *game.state.settled[len(sheets) :]))
    return game


def sheet(penalties=0, **rows):
    return Sheet(tuple(Cross(number, row) for row, numbers in rows.items() for number in numbers), penalties)


def throw(first_id, *dice):
    """As a camera sees it. Each die is a value, the camera's name for its colour, and perhaps its shade."""
    return [
        Die("d6", value, id=id, place=(id / 50, 0.5), colour_name=name, colour=shade[0] if shade else None)
        for id, (value, name, *shade) in enumerate(dice, start=first_id)
    ]


def values(game):
    return [die["value"] for die in game.board()["dice"]]


def test_action_1_is_the_white_sum_and_action_2_a_white_die_with_the_rows_own():
    game = qwixx().play(ROLL)
    assert game.refusal(1, "5 red") == "NOT 5"
    game.play("send 1 7 green", "send 2 pass")
    assert [game.refusal(*move) for move in ((2, "5 red"), (1, "7 red"), (1, "5 purple"))] == [
        *("NOT NOW", "NOT 7", "NUMBER OR PASS")
    ]
    assert (game.play("send 1 Green 5").scores, game.state.active) == ([3, 0], 2)


def test_crosses_go_from_left_to_right_only():
    game = qwixx(sheet(red=[7], blue=[6])).play(ROLL)
    assert (game.refusal(1, "7 red"), game.refusal(1, "7 blue")) == ("NEED >7", "NEED <6")


def test_only_an_active_player_who_crossed_nothing_takes_a_penalty():
    game = qwixx().play(ROLL, "keys ok", "send 1 pass")
    assert game.scores == [-5, 0]
    assert game.play(ROLL, "send 2 7 red", "keys ok", "send 2 pass").scores == [-5, 1]


def test_a_lock_needs_five_crosses_is_shared_within_the_action_and_its_die_leaves_at_once():
    game = qwixx(sheet(red=FIVE), sheet(red=FIVE), sheet(red=FIVE[:4]), players=3).play(SIXES)
    assert game.refusal(3, "12 red") == "NEED 5 ✗"
    assert game.play("send 1 12 red", "send 2 12 red", "send 3 pass").scores == [28, 28, 10]
    assert (game.refusal(1, "12 red"), len(values(game))) == ("LOCKED", 5)
    game.play("send 1 pass")
    assert game.session.rules.throw(game.state).colours == ("white", "white", "yellow", "green", "blue")
    assert values(game.play(ROLL)) == [3, 4, 5, 1, 6]  # The red die was thrown by mistake.


def test_the_second_lock_ends_the_game_in_action_1_without_a_penalty():
    game = qwixx(sheet(), sheet(red=FIVE), sheet(yellow=FIVE), players=3)
    game.play(SIXES, "send 2 12 red", "send 3 12 yellow", "send 1 pass")
    assert (game.scores, game.winners) == ([0, 28, 28], [2, 3])
    assert game.play("keys undo ok").winners == []


def test_a_fourth_penalty_ends_the_game():
    assert qwixx(sheet(3)).play(ROLL, "keys ok", "keys pass ok").winners == [2]


def test_the_keypad_asks_before_a_long_skip_and_reaches_a_fifth_seat():
    game = qwixx(players=5).play(ROLL, "keys down down down down down 7 red")
    assert game.game.panel(game.state).question == "Cross 7 red and skip 5 numbers for good?"
    assert game.play("keys ok").scores == [0, 0, 0, 0, 1]


def test_corrected_white_dice_rub_out_what_they_do_not_allow():
    game = qwixx().play(ROLL, "send 1 7 red", "send 2 pass").correct(3, 5, 2, 5, 1, 6)
    assert (game.scores, game.state.phase, game.said) == ([0, 0], "action1", "P1 NOT 7")


def test_a_missing_die_is_named_and_may_be_rolled_alone():
    game = qwixx().play("roll d6 white 3 4 red 2 yellow 5 blue 6")
    assert game.said == "green MISSING"
    assert values(game.play("roll d6 green 1")) == [3, 4, 2, 5, 1, 6]


def test_a_doubtful_colour_is_asked_about_once():
    def dice(first_id, red, orange):
        plain = [(1, "white"), (2, "white"), (3, "green"), (4, "blue")]
        return throw(first_id, *plain, (red, "red", RED), (orange, "red", ORANGE))

    game = qwixx().see(*dice(1, 5, 6))
    editor = game.session.editor
    assert [(editor.dice[at].colour_name, editor.dice[at].value) for at in editor.stops] == [("red", 5), ("yellow", 6)]
    game.play("keys 6 ok 5 ok")  # These players use the orange one for red.
    assert (values(game), game.session.outbox.corrections) == ([1, 2, 6, 5, 3, 4], [])
    game.play("keys ok", "send 1 pass").see(*dice(11, 1, 2))
    assert (game.session.editor, values(game)) == (None, [1, 2, 2, 1, 3, 4])


def test_swapping_two_colours_in_the_editor_holds_for_the_game_and_teaches_no_faces():
    def dice(first_id, green, blue):
        plain = [(1, "white"), (1, "white"), (1, "red"), (1, "yellow")]
        return throw(first_id, *plain, (green, "green", (120, 130, 20)), (blue, "blue", (140, 110, 20)))

    game = qwixx().see(*dice(1, 2, 3)).correct(1, 1, 1, 1, 3, 2)
    assert game.session.outbox.corrections == []
    assert values(game.play("keys ok", "send 1 pass").see(*dice(11, 4, 5)))[4:] == [5, 4]


def test_a_stray_die_of_another_colour_is_left_out():
    dice = throw(1, (1, "white"), (2, "white"), (6, "black"), (3, "red"), (4, "yellow"), (5, "green"), (6, "blue"))
    assert values(qwixx().see(*dice)) == [1, 2, 3, 4, 5, 6]


def test_the_advice_takes_a_lock_that_wins_and_passes_over_a_long_skip():
    game = qwixx(sheet(red=FIVE, green=(12, 11, 10, 9, 8, 2))).play(SIXES.replace("red 6", "red 1"))
    assert (advise(game.state.action, 1)[0].write, advise(game.state.action, 1)[0].outcome) == (Cross(12, "red"), 1)
    assert advise(qwixx().play(ROLL).state.action, 2)[0].write is None


def test_the_box_plays_its_own_turn_once_the_others_are_done():
    game = qwixx(players=1, box="hard").play(ROLL, "send 1 7 red", "send 1 pass")
    game.play("roll d6 white 1 1 red 2 yellow 1 green 1 blue 1", "send 1 pass")
    assert (game.state.active, len(game.state.settled[1].crosses)) == (1, 2)


def test_the_advice_beats_a_careful_player():
    assert match(level("hard"), careful, range(20))[0] > 0.5
