from tests.benchmarks.opponents import alone, wins
from tests.device.playing import BOOKLET, Box


def test_each_level_beats_the_one_below_it():
    assert wins("easy", "medium", 20) >= 15
    assert wins("medium", "hard", 20) >= 15


def test_the_easy_box_is_slower_and_sometimes_wrong():
    (easy_s, _, easy_wrong), (hard_s, _, hard_wrong) = alone("easy", 60), alone("hard", 60)
    assert easy_s > 2 * hard_s > 6
    assert easy_wrong > hard_wrong


def test_the_box_takes_the_last_seat_and_must_prove_like_anyone():
    box = Box("opponent=hard").play(BOOKLET, "buzz 2")
    assert [seat["buzzer"] for seat in box.board["seats"]] == [1, None]
    assert box.statuses == [None, None]
    proofs = box.play("wait 60").game["reveal"]["proofs"]
    assert (box.scores, proofs[0]["seat"], proofs[0]["right"]) == ([0, 1], 2, True)


def test_the_box_passes_in_the_end_so_a_game_without_clocks_goes_on():
    box = Box("opponent=easy", "preset=first steps").play("roll d12 12 d6 1 1 1").claim(1, 11).play("wait 60")
    assert box.statuses == ["proving", "passed"]


def test_it_plays_a_match_too():
    box = Box("opponent=hard", "mode=match").play(BOOKLET).claim(1, 28).play("wait 20", "keys 5^2+3 ok", "wait 5")
    assert [proof["seat"] for proof in box.game["reveal"]["proofs"]] == [1, 2]
