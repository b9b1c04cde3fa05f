import pytest

from tests.game.rolie.films import Film


@pytest.fixture
def film():
    film = Film()
    film.throw((3, 420, 110), (4, 300, 230))
    assert sorted(film.table.dice) == [3, 4]
    return film


def pairs(film):
    assert film.table.state.phase == "action1"
    return sorted(film.table.dice[:2]), sorted(film.table.dice[2:])


def test_the_other_two_land_beside_the_first(film):
    film.throw((2, 120, 100), (6, 540, 260))
    assert pairs(film) == ([3, 4], [2, 6])


def test_a_first_die_is_knocked_across_the_felt(film):
    film.throw((2, 120, 100), (6, 160, 260), knocks=[(film.cubes[1], 4, 380, 260)])
    assert pairs(film) == ([3, 4], [2, 6])


def test_a_first_die_is_knocked_over_by_a_die_of_another_colour_that_stops_on_its_spot(film):
    film.throw((2, 120, 100), (6, 290, 225), knocks=[(film.cubes[1], 1, 500, 270)], yellow=True)
    assert pairs(film) == ([3, 4], [2, 6])


def test_a_first_die_is_knocked_over_by_its_like_and_the_players_are_asked(film):
    film.throw((2, 120, 100), (6, 290, 225), knocks=[(film.cubes[1], 1, 500, 270)])
    assert (film.table.state.phase, film.table.said) == ("roll", "KNOCKED")
    film.table.keys("2 ok 6 ok")
    assert pairs(film) == ([3, 4], [2, 6])


def test_scooping_between_turns_and_during_them_advances_nothing(film):
    film.throw((2, 120, 100), (6, 540, 260))
    film.scoop(*film.cubes[:2])
    assert pairs(film) == ([3, 4], [2, 6])
    film.table.keys("ok 5 up")
    film.throw((5, 300, 100), (5, 380, 240))
    film.scoop(*film.cubes[:2])
    assert (film.table.state.turn, film.table.scores, film.table.dice) == (2, [1, 0], [5, 5])
    film.throw((1, 140, 250), (3, 520, 110))
    assert pairs(film) == ([5, 5], [1, 3])
