"""Match, together, practice and the drills."""

import json

import pytest

from dicewise.game.maths.practice import TABLE_NAMES, practice_table
from tests.device.playing import BOOKLET, Box


def everything_shown(box):
    return box.text + box.view.guide + json.dumps(box.board)


class TestMatch:
    def test_claims_and_equations_stay_hidden_until_the_reveal(self):
        box = Box("mode=match").play(BOOKLET, "buzz 2", "keys 17")
        for keys in ("keys ok", "buzz 1", "keys 30 ok", "keys 5x2x3", "keys ok", "keys 5x3+2"):
            assert not any(secret in everything_shown(box) for secret in ("17", '"30', " 30", "5*", "5x"))
            box.play(keys)
        proofs = box.play("keys ok").game["reveal"]["proofs"]
        assert [(proof["claim"], proof["equation"]) for proof in proofs] == [("30", "5*2*3"), ("17", "5*3+2")]
        assert box.scores == [1, 0]

    def test_a_pass_looks_like_a_claim(self):
        passed, claimed = (Box("mode=match").play(BOOKLET, "buzz 1", keys) for keys in ("keys pass", "keys 25 ok"))
        assert everything_shown(passed) == everything_shown(claimed)

    def test_all_who_prove_an_equally_close_answer_score_and_may_win_together(self):
        box = Box("mode=match", "players=3", "points=1").play("roll d12 12 12 d6 6 6 6")
        box.claim(1, 216).claim(2, 144).claim(3, 72).play("keys 6x6x6 ok 6+6+6 ok 6+6x6 ok")
        assert (box.scores, box.winners) == ([1, 0, 1], [1, 3])

    def test_each_seat_is_judged_against_the_best_at_its_own_level(self):
        box = Box("mode=match", "seat_operations=add, all").play(BOOKLET).claim(1, 10).claim(2, 27)
        assert "ONLY + -" in box.play("keys 5x2x3 ok").text
        box.play("keys back back back back back 5+2+3 ok (5-2)^3 ok")
        assert box.scores == [1, 0]
        assert box.game["reveal"]["levels"] == [{"seat": 1, "value": "10", "equation": "5+3+2"}]

    def test_whoever_has_not_claimed_in_time_is_left_out(self):
        box = Box("mode=match").play(BOOKLET).claim(2, 10).play("wait 30")
        assert box.game["phase"] == "claim"
        assert box.play("wait 30", "keys 5+2+3 ok").scores == [0, 1]


class TestTogether:
    def test_it_counts_ways_spots_repeats_and_shows_what_was_missed(self):
        box = Box("mode=together").play("roll d12 3 4 d6 2 3 6", "keys 2x3+6 ok")
        assert "HAD THAT" in box.play("keys 6+3x2 ok").text
        assert "MAKES 36" in box.play("keys 2x3x6 ok").text
        box.play("keys 6+3+2 ok", "keys (6-2)x3 ok", "keys pass ok")
        assert box.scores == [3, 3]
        assert box.game["reveal"]["missed"][0] == {"value": "12", "equation": "6^2/3"}

    def test_spoken_answers_count_once_each(self):
        box = Box("mode=together", "proof=spoken").play(BOOKLET, "keys 28 ok 27 ok")
        assert "HAD THAT" in box.play("keys 28 ok").text
        assert "IMPOSSIBLE" in box.play("keys 26 ok").text
        assert len(box.game["found"]) == 2

    def test_a_find_can_be_undone(self):
        assert Box("mode=together").play(BOOKLET, "keys 5^2+3 ok undo ok").game["found"] == []


class TestPractice:
    def test_retries_are_free_and_show_what_was_made(self):
        box = Box("mode=practice").play(BOOKLET, "wait 999")
        assert "MAKES 30" in box.play("keys 5x2x3 ok").text
        assert (box.play("keys 5^2+3 ok").scores, box.game["stars"][0]) == ([1], 1)

    def test_hints_come_in_four_steps_from_the_keypad(self):
        box = Box("mode=practice").play(BOOKLET)
        assert [box.pad("C").screen.bottom for _ in range(4)] == [
            "MAKE 28",
            "USE POWER",
            "5^2=25",
            "5^2+3=28",
        ]

    @pytest.mark.parametrize(("hints", "score"), [(1, 1), (3, 1), (4, 0)])
    def test_a_hint_costs_the_star_and_the_whole_answer_costs_the_point(self, hints, score):
        box = Box("mode=practice").play(BOOKLET).pad("C" * hints + "592A3#")
        assert (box.game["phase"], box.scores, box.game["stars"][0]) == ("reveal", [score], 0)

    def test_it_is_over_after_ten_deals(self):
        box = Box("mode=practice")
        assert [box.play(BOOKLET).pad("D#").board["over"] for _ in range(10)] == [False] * 9 + [True]


@pytest.mark.parametrize("name", TABLE_NAMES)
def test_a_drill_deals_the_printed_table_and_takes_its_answer_key(name):
    box = Box(f"table={name}", "seed=7")
    table = practice_table(name, 7)
    for row in table.rows:
        assert (box.game["target"], tuple(die["value"] for die in box.game["dice"])) == (row.target, row.dice)
        for way in row.ways[: 1 if table.needs else None]:
            box.play(f"keys {way} ok")
        assert box.game["phase"] == "reveal"
        box.play("keys ok")
    assert (box.board["over"], box.scores) == (True, [10])


def test_the_roots_drill_wants_a_root():
    from dicewise.game.maths.solver import solve

    box = Box("table=roots", "seed=7")
    row = practice_table("roots", 7).rows[-1]
    box.play(*["keys pass ok ok"] * 9)
    plain = next(way for way in solve(row.target, row.dice).best[0].ways if "root" not in str(way))
    assert "USE root" in box.play(f"keys {plain} ok").text
