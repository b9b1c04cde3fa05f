"""What past games say that a child, and a class, should practise."""

import pytest

from dicewise.device.ports import Asked
from dicewise.device.storage.class_list import Listed
from dicewise.device.storage.devices import digest
from dicewise.device.storage.history import read_history
from dicewise.device.storage.learning import learning_of
from dicewise.device.table.classroom import Pair, Present, ShowCode, StartDrill, StartLesson
from dicewise.device.table.requests import FROM_THE_TABLE
from tests.benchmarks.term import measure
from tests.device.playing import BOOKLET, Box

BEST = "5^2+3=28"


def ask(box, request):
    box.post(asked := Asked(request, box.now))
    return asked.outcome.result(0)


def lesson(folder, kind, *, drill="", pairs="chosen"):
    box = Box(data=folder)
    box.journal.players.bring([Listed(name, class_name="4A") for name in ("Ada", "Bo", "Cy", "Di")])
    ask(box, StartLesson([1, 2, 3, 4], kind, drill, 60, "off", pairs))
    return box


def learnt(box, folder):
    box.switch_off()
    return learning_of(read_history(folder, "4a"))


@pytest.mark.slow
def test_a_term_finds_nine_in_ten_planted_weaknesses_and_invents_few(tmp_path):
    (found, planted), (named, others) = measure(tmp_path, "AB")
    assert found >= 0.9 * planted and named <= 0.1 * others


def test_one_who_takes_no_part_in_a_lesson_was_absent_and_those_who_share_a_need_are_named(tmp_path):
    box = lesson(tmp_path, "match")
    box.play(BOOKLET, f"send 1 {BEST}", "send 2 pass", "send 3 pass", "wait 61")
    for _ in range(7):
        box.play(BOOKLET, f"send 1 {BEST}", "wait 61")
    learning = learnt(box, tmp_path)
    assert [(each["passes"], each["timed_out"]) for each in learning.of_each().values()] == [
        (0, 0),
        (1, 7),
        (1, 7),
        (0, 0),
    ]
    assert (learning.shared_needs(), learning.of_all()["drill"]) == ([{"drill": "powers", "ids": [2, 3]}], "powers")


def test_rounds_that_run_out_count_from_when_a_pupils_device_is_first_awake(tmp_path):
    box = lesson(tmp_path, "match")
    for name in ("Bo", "Cy", "Di"):
        ask(box, Present([digest(box.table.roster.arrivals.join(name))]))
        box.play(BOOKLET, f"send 1 {BEST}", "wait 61")
    assert [each["timed_out"] for each in learnt(box, tmp_path).of_each().values()] == [0, 3, 2, 1]


def test_a_need_goes_away_once_it_has_been_met(tmp_path):
    box = lesson(tmp_path, "match")
    for second, third in [("pass", "pass")] * 20 + [(BEST, "pass")] * 8:
        box.play(BOOKLET, "send 1 5x2x3=30", f"send 2 {second}", f"send 3 {third}", "send 4 pass")
    assert learnt(box, tmp_path).shared_needs() == [{"drill": "powers", "ids": [1, 3, 4]}]


def test_one_hard_deal_is_not_enough_however_many_miss_it(tmp_path):
    box = lesson(tmp_path, "match")
    for _ in range(2):
        box.play(BOOKLET, *(f"send {seat} pass" for seat in (1, 2, 3, 4)))
    assert learnt(box, tmp_path).of_all()["drill"] is None


def test_starters_on_paper_say_what_to_teach_by_the_teachers_count(tmp_path):
    box = lesson(tmp_path, "starter")
    for _ in range(8):
        box.play(BOOKLET, f"send 1 {BEST}", "keys ok")
        ask(box, FROM_THE_TABLE["hands_up"](count=1, moment=box.table.moment))
    learning = learnt(box, tmp_path)
    [kept], powers = learning.lessons, learning.of_all()["operations"][4]
    assert (kept["kind"], kept["deals"], kept["had_it"], kept["turns"]) == ("starter", 8, 8, 32)
    assert (powers["needed"], powers["missed"], learning.of_all()["drill"]) == (32, 24, "powers")
    assert learning.shared_needs() == []  # Nobody knows who those were.


def test_a_note_of_help_points_to_a_drill_but_lowers_no_share_of_best_answers(tmp_path):
    box = lesson(tmp_path, "starter").play(BOOKLET, f"send 1 {BEST}", "keys ok")
    for _ in range(8):
        box.play(BOOKLET, "keys ok")
        ask(box, FROM_THE_TABLE["needs_help"](seat=1, on=True, moment=box.table.moment))
    ada = learnt(box, tmp_path).own[1]
    assert [(spell.best, spell.rounds) for spell in ada.then_and_now()] == [(1, 1)]
    assert (ada.progress()["needed_help"], ada.progress()["drill"]) == (8, "powers")


def test_the_projector_shows_the_code_in_a_lesson_but_not_in_one_pupils_drill(tmp_path):
    box = lesson(tmp_path, "match")
    shown = [box.board["shows_code"]]
    for request in (ShowCode(on=False), ShowCode(on=True), StartDrill("add", 1)):
        ask(box, request)
        shown.append(box.board["shows_code"])
    assert shown == [True, False, True, False]


def test_pairs_last_and_one_whose_partner_is_away_keeps_them(tmp_path):
    def seats(ids, pairs):
        ask(box, StartLesson(ids, "starter", "", 5, "fair", pairs))
        return [card["name"] for card in box.board["seats"]]

    box = lesson(tmp_path, "starter", pairs="all")
    assert seats([1, 3], "all") == ["Ada & Cy"]
    assert seats([1, 2, 3, 4], "none") == ["Ada", "Bo", "Cy", "Di"]
    assert seats([1, 2, 3, 4], "chosen") == ["Ada & Bo", "Cy & Di"]
    ask(box, Pair([2, 3]))
    assert sorted(seats([1, 2, 3, 4], "chosen")) == ["Ada", "Bo & Cy", "Di"]
