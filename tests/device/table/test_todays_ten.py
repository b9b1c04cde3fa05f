"""Today's ten: which rows it deals, and that it goes by the stored record."""

from itertools import pairwise

import pytest

from dicewise.device.ports import Asked
from dicewise.device.table.requests import Start
from dicewise.device.table.todays_ten import TodaysTen
from dicewise.game.errors import BadInput
from dicewise.game.mathdice.answers import best_ways
from dicewise.game.mathdice.state import Deal
from dicewise.game.mathdice.todays_ten import MOST_AGAIN, Learnt, Tried, choose
from dicewise.game.maths.practice import rows_of
from tests.benchmarks.learner import DRILLS, days, learning, rows, stuck_at_dividing
from tests.device.playing import Box


def rungs(games):
    return [DRILLS.index(game.options.drill) for game in games]


@pytest.mark.slow
def test_a_learner_climbs_the_drills_over_twenty_days_and_meets_missed_rows_again():
    games = days(learning, 20)
    assert rungs(games) == sorted(rungs(games))
    assert rungs(games)[0] == 0 and rungs(games)[-1] >= DRILLS.index("roots")
    missed, again = set(), 0
    for game in games:
        earlier = [deal for deal in game.ten.rows if deal.drill != game.options.drill]
        assert len(rows(game)) == 10 and len(earlier) <= 3
        assert all(DRILLS.index(deal.drill) < DRILLS.index(game.options.drill) for deal in earlier)
        again += len(missed.intersection(earlier))
        missed |= {record.deal for record in game.records if not record.stars}
    assert again >= 5


@pytest.mark.slow
def test_one_who_is_stuck_is_neither_pushed_on_nor_sent_down_nor_given_the_same_ten():
    games = days(stuck_at_dividing, 20)
    assert rungs(games) == sorted(rungs(games))
    assert [game.options.drill for game in games[6:]] == ["divide"] * 14
    assert max(len(rows(one) & rows(other)) for one, other in pairwise(games)) <= 5
    assert len({frozenset(rows(game)) for game in games}) == 20


def test_a_drill_with_few_rows_gives_first_those_that_were_seen_longest_ago():
    deals = [Deal(row.target, row.dice, drill="divide") for row in rows_of("divide", 0)]
    assert len(deals) == 20
    tried = tuple(Tried(deal, sure=at % 4 > 0, games_ago=1 - at // 10) for at, deal in enumerate(deals))
    for seed in range(3):
        _, ten = choose(Learnt(tried, "divide"), "", seed)
        yesterday = {(deal.target, *sorted(deal.scoring)) for deal in deals[10:]}
        assert sum((deal.target, *sorted(deal.scoring)) in yesterday for deal in ten.rows) <= MOST_AGAIN


def test_nobody_is_taken_past_their_level():
    games = days(lambda drill, met: 1, 4, level="basic")
    assert [game.options.drill for game in games] == ["add", "multiply", "divide", "divide"]


def ask(box, request):
    box.post(asked := Asked(request, box.now))
    return asked.outcome.result(0)


def play_ten(box, right):
    for row in range(10):
        answer = best_ways(box.state, box.state.round.deal)[0].equation if row < right else "pass"
        box.play(f"send 1 {answer}", *["keys ok"] * (row < 9))
    return box


def test_the_end_shows_today_against_their_best_and_what_is_next_across_restarts(tmp_path):
    box = Box("names=Ada,Bo", data=tmp_path)
    ask(box, TodaysTen(1))
    assert play_ten(box, 7).game["ending"] == "That was your first ten of adding and subtracting."
    box.switch_off()

    box = Box(data=tmp_path)
    ask(box, TodaysTen(1))
    assert (play_ten(box, 5).game["headline"], box.game["ten"]["best"]) == ("5 out of 10", 7)
    assert box.game["ten"]["next"] == "Next time: more adding and subtracting."
    ask(box, Start())
    assert play_ten(box, 10).game["ten"]["next"] == "You have moved up! Next time: multiplying."
    ask(box, Start())
    assert (box.state.options.drill, box.state.seats[0].name) == ("multiply", "Ada")
    ask(box, TodaysTen(2))
    assert (box.state.options.drill, box.state.seats[0].name) == ("add", "Bo")
    assert box.table.choice.options.mode == "race"


def test_it_is_in_the_boxs_menu_once_somebody_is_remembered(tmp_path):
    with pytest.raises(AssertionError, match="no TEN"):
        Box(switched_on=True).choose("TEN")
    Box("names=Ada,Bo", data=tmp_path).switch_off()
    box = Box(data=tmp_path, switched_on=True).choose("TEN").pad("B")
    assert "Bo" in box.text
    assert (box.pad("#").game["is_ten"], box.state.seats[0].name) == (True, "Bo")
    assert "TODAY 3 OF 10" in play_ten(box, 3).play("keys ok").text


def test_a_deleted_player_is_refused(tmp_path):
    with pytest.raises(BadInput, match="deleted"):
        ask(Box(data=tmp_path), TodaysTen(7))


def test_the_projector_is_not_shown_the_ten_of_a_pupil_in_a_class(tmp_path):
    box = Box("names=Ada,Bo", data=tmp_path)
    box.table.extras.players.move([2], "5B")
    ask(box, TodaysTen(1))
    assert box.view.board("scoreboard")["play"]["is_ten"]
    ask(box, TodaysTen(2))
    assert (box.view.board("scoreboard")["game"], box.view.board(1)["play"]["is_ten"]) == (None, True)
