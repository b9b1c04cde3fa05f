"""A starter, a match on a drill or for a set time, and fair targets."""

from itertools import combinations, combinations_with_replacement

import pytest

from dicewise.game.errors import BadInput
from dicewise.game.mathdice.answers import best_ways
from dicewise.game.mathdice.lessons import CountHands, NeedsHelp
from dicewise.game.mathdice.options import Options
from dicewise.game.mathdice.targets import fair_targets
from dicewise.game.maths.equation import operators_in
from dicewise.game.maths.practice import practice_table
from dicewise.game.maths.solver import solve
from dicewise.game.records import HandsUp, Missed
from tests.benchmarks.fairness import shares_of_wins
from tests.device.playing import BOOKLET
from tests.game.playing import Playing

LEVELS = ("add", "basic", "all")


def match(players=3, **options):
    return Playing("mathdice", players, mode="match", **options)


def best_answer(game):
    return str(best_ways(game.state, game.state.round.deal)[0])


class TestAStarter:
    def test_a_deal_waits_for_the_teacher_whatever_the_clock_and_the_devices_do(self):
        game = match(2, starter=True, minutes=10).play(BOOKLET, "send 1 5^2+3=28", "wait 61")
        assert (game.said, game.board()["phase"], game.board()["clock"]) == ("TIME UP", "claim", None)
        assert game.play("send 2 5*3*2=30").board()["phase"] == "claim"
        assert game.play("keys ok").board()["reveal"]["best"][0]["value"] == "28"
        assert [(each.seat, each.distance) for each in game.state.records[0].answers] == [(1, 0), (2, 2)]

    def test_it_needs_no_device_and_counts_no_miss_for_work_on_paper(self):
        game = match(starter=True, minutes=5, table="multiply").play("wait 90", "keys ok")
        assert (game.state.records[0].answers, game.state.records[0].missed) == ((), ())
        assert game.play("keys ok").board()["round"] == 2

    def test_it_ends_with_the_deal_during_which_its_time_runs_out_and_nobody_wins(self):
        game = match(starter=True, minutes=2, table="add").play("wait 50", "keys ok", "wait 20", "keys ok", "wait 500")
        assert (game.state.over, game.board()["minutes_left"]) == (False, 0)
        game.play(f"send 1 {best_answer(game)}", "keys ok")
        assert (game.state.over, game.state.played, game.winners) == (True, 2, [])

    def test_time_that_runs_out_during_a_reveal_leaves_that_reveal_on_show(self):
        game = match(starter=True, minutes=1, table="add").play("wait 50", "keys ok", "wait 11")
        assert (game.state.over, game.board()["phase"]) == (True, "reveal")

    def test_on_rolled_dice_its_time_starts_with_the_first_deal(self):
        game = match(starter=True, minutes=1).play("wait 600", BOOKLET, "wait 30", "keys ok")
        assert not game.state.over

    def test_the_teachers_notes_are_kept_with_the_deal_and_may_be_changed(self):
        game = match(starter=True, table="divide").play("keys ok")
        for note in (CountHands(0, 1), CountHands(0, 2), NeedsHelp(1, True), NeedsHelp(3, True), NeedsHelp(1, False)):
            assert game.session.decree(note)
        record = game.state.records[0]
        assert record.hands_up == HandsUp(record.hands_up.needed, 2)
        assert record.missed == (Missed(3, "help", record.hands_up.needed),)
        assert record.hands_up.needed[-1] == "/"
        assert [game.board(viewer)["notes"]["needs_help"] for viewer in ("table", "scoreboard", 1)] == [[3], [], []]

    def test_a_match_takes_no_notes(self):
        assert not match().play(BOOKLET, "keys ok").session.decree(CountHands(0, 1))


class TestAMatch:
    def test_on_a_drill_it_deals_that_drills_rows_and_goes_on_past_the_tenth(self):
        game, rows = match(2, table="powers", minutes=60), []
        for _ in range(12):
            rows.append((game.board()["target"], game.state.round.deal.scoring))
            game.play(f"send 1 {best_answer(game)}", "send 2 pass", "keys ok")
        assert rows[:10] == [(row.target, row.dice) for row in practice_table("powers", 0).rows]
        assert len(set(rows)) == 12
        assert (game.scores, game.state.over) == ([12, 0], False)

    def test_a_drill_lends_its_signs_to_a_pupil_at_a_lower_level(self):
        assert match(2, table="multiply", seat_operations=("add", "add")).board()["signs"][0] == ["+", "-", "*", "/"]

    def test_a_drill_of_roots_wants_a_root_and_counts_a_miss_against_roots(self):
        game = match(2, table="roots", minutes=60)
        while (other := solve(game.board()["target"], game.state.round.deal.scoring).best[0].equation) and (
            "root" in operators_in(other)
        ):
            game.play("keys ok ok")
        assert game.refusal(1, f"{other}={game.board()['target']}") == "USE root"
        game.play("send 1 pass", "send 2 pass")
        assert game.state.records[-1].missed[0].needed[-1] == "root"

    def test_for_a_set_time_the_most_points_win(self):
        game = match(2, minutes=2, points=1).play(BOOKLET, "send 2 5^2+3=28", "send 1 pass", "wait 100", BOOKLET)
        assert not game.play("wait 30").state.over
        game.play("send 1 pass", "send 2 pass")
        assert (game.winners, game.board()["ending"]) == ([2], "The most points when time ran out.")

    def test_undo_gives_no_time_back(self):
        game = match(2, minutes=2).play(BOOKLET, "send 1 pass", "wait 50", "keys undo ok")
        assert game.state.played_ms == 50_000

    def test_a_pass_and_a_time_out_are_misses_but_being_away_is_not(self):
        game = match().play(BOOKLET, "send 1 pass")
        game.session.excuse(3)
        missed = game.play("wait 61").state.records[0].missed
        assert missed == (Missed(1, "pass", ("+", "^")), Missed(2, "time", ("+", "^")))

    @pytest.mark.parametrize("minutes", [0, -1, 1441, float("nan")])
    def test_a_length_that_will_not_do_is_refused(self, minutes):
        with pytest.raises(BadInput, match="minutes"):
            Options(minutes=minutes)


class TestFairTargets:
    def test_adding_the_dice_up_is_never_the_best_and_the_best_is_never_far(self):
        rooms = [frozenset(levels) for count in (1, 2, 3) for levels in combinations(LEVELS, count)]
        for dice in combinations_with_replacement(range(1, 7), 3):
            for room in rooms:
                small = fair_targets(dice, room, 12)
                assert small and max(small) <= 12, "even one big die must have a target"
                targets = {*fair_targets(dice, room), *small}
                for target, level in ((target, level) for target in targets for level in room):
                    [best] = solve(target, dice, operations=level).best
                    assert best.value != sum(dice) and abs(best.value - target) <= 1

    def test_pupils_with_more_signs_need_them_where_the_dice_allow(self):
        assert fair_targets((2, 3, 5), frozenset(["add"])) == (4, 6)
        assert fair_targets((2, 3, 5), frozenset(["add", "basic"])) == (1, 7)

    def test_a_rolled_target_stands_if_it_is_fair_to_those_in_the_room(self):
        kept = match(2, reachable="fair").play(BOOKLET).board()
        assert (kept["target"], kept["picked"]) == (28, False)
        mixed = match(2, reachable="fair", seat_operations=("add",)).play(BOOKLET).board()
        assert mixed["picked"] and mixed["target"] in fair_targets((2, 3, 5), frozenset(("add", "all")))

    @pytest.mark.slow
    def test_equally_able_pupils_win_about_equally_often_at_every_level(self):
        assert shares_of_wins(None, 0.5, rounds=150)["add"] > 0.42
        assert all(0.28 < share < 0.39 for share in shares_of_wins("fair", 0.5, rounds=150).values())
