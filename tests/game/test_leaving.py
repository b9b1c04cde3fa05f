"""Every game goes on without a player who leaves, for now or for good."""

import random

import pytest

from dicewise.game.actions.sheets import points
from tests.game.playing import Playing
from tests.game.test_random_play import do_anything, roll, show_and_store

BOOKLET = "roll d12 7 4 d6 5 2 3"
QWIXX = "roll d6 white 3 4 red 2 yellow 5 green 1 blue 6"
# Each game with a roll, and the moves of seats 1 and 3, after which it waits for seat 2 alone.
WAITING_FOR_2 = [
    ("mathdice", {"mode": "match"}, [BOOKLET, "send 1 5^2+3=28", "send 3 pass"], "reveal"),
    ("mathdice", {}, [BOOKLET, "send 1 25", "send 3 pass"], "prove"),
    ("rolie-polie", {}, ["roll d6 3 4", "roll d6 2 6", "send 1 7 up", "send 3 pass"], "action2"),
    ("qwixx", {}, [QWIXX, "send 1 7 red", "send 3 pass"], "action2"),
    ("junior", {}, ["roll d12 7 d6 1 2 3 4 5", "send 1 pass", "send 3 pass"], "roll"),
    ("stairs", {}, ["roll d10 4", "roll d10 2", "send 1 5", "send 3 4"], "roll"),
]


@pytest.mark.parametrize("how", ["excuse", "unseat"])
@pytest.mark.parametrize(("name", "options", "lines", "phase"), WAITING_FOR_2)
def test_the_round_goes_on_without_the_last_seat_that_it_waited_for(name, options, lines, phase, how):
    game = Playing(name, 3, **options).play(*lines)
    assert game.board()["phase"] != phase
    getattr(game.session, how)(2)
    assert game.board()["phase"] == phase
    assert [seat.buzzer for seat in game.state.seats] == ([1, 3] if how == "unseat" else [1, 2, 3])


@pytest.mark.parametrize(("name", "options", "lines", "phase"), WAITING_FOR_2)
def test_a_seat_that_is_away_is_not_waited_for_until_it_is_back(name, options, lines, phase):
    game = Playing(name, 3, **options)
    game.session.excuse(2)
    assert game.play(*lines).board()["phase"] == phase
    game = Playing(name, 3, **options)
    game.session.excuse(2)
    assert game.play("buzz 2", "keys back", *lines).board()["phase"] != phase


def test_a_seat_goes_with_its_answers_and_the_others_keep_theirs():
    game = Playing("mathdice", 3, mode="match", seat_operations=("all", "all", "add"))
    game.play(BOOKLET, "send 1 5^2+3=28", "send 2 pass", "send 3 5+2+3=10", BOOKLET, "send 1 5^2+3=28")
    game.session.unseat(1)
    [record] = game.state.records
    assert (game.scores, record.winners, [(each.seat, each.claim) for each in record.answers]) == (
        [0, 1],
        (2,),
        [(2, "10")],
    )
    assert (game.state.round.claims, game.board()["levels"], game.session.past) == ((), ["all", "add"], {})


def test_the_turn_of_a_player_who_is_away_passes_on_with_no_penalty():
    game = Playing("qwixx", 3).play(QWIXX)
    game.session.excuse(1)
    game.play("send 2 7 red", "send 3 pass")
    assert (game.state.phase, game.state.active, game.scores) == ("roll", 2, [0, points(1), 0])


def test_when_all_are_away_they_have_gone_over_to_the_table():
    game = Playing("mathdice", mode="match").play(BOOKLET)
    game.session.excuse(1)
    game.session.excuse(2)
    assert game.play("send 1 pass").board()["phase"] == "claim"


def test_a_class_that_shrinks_to_four_keeps_its_secrets():
    game = Playing("mathdice", 5, mode="match")
    game.session.unseat(5)
    assert game.board("scoreboard")["levels"] == [None] * 4


GAMES = [
    *((name, {}) for name in ("rolie-polie", "qwixx", "junior", "stairs")),
    *(("mathdice", {"mode": mode}) for mode in ("race", "match", "together")),
    ("mathdice", {"claims": "spoken", "proof": "spoken"}),
]


@pytest.mark.parametrize(("name", "options"), GAMES)
@pytest.mark.parametrize("seed", range(2))
def test_anybody_may_leave_at_any_moment(name, options, seed):
    chance = random.Random(seed)
    game = Playing(name, 4, box="easy" if seed % 2 and not options else None, seed=seed, **options)
    session = game.session
    for _ in range(250):
        if session.standing.over:
            break
        people = [number for number, seat in enumerate(session.seats, start=1) if not seat.box]
        what, seat = chance.random(), chance.choice(people)
        if what < 0.02 and len(people) > 1:
            others = game.scores[: seat - 1] + game.scores[seat:]
            session.unseat(seat)
            assert all(now >= then - 5 for now, then in zip(game.scores, others, strict=True))  # The box's penalty.
        elif what < 0.07:
            session.excuse(seat)
        elif what < 0.2 and session.rules.throw(game.state):
            roll(game, chance)
        else:
            do_anything(game, chance)
        assert game.state.seats == session.seats
        show_and_store(game, chance)
