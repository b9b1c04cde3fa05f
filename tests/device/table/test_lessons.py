"""What the projector and the pupils see in a lesson, however small it is."""

import json

import pytest

from dicewise.device.games.plans import Plan
from dicewise.device.games.registry import CLASS_GAME, CLASSWORK
from dicewise.device.table.starter_notes import NoteHands, NoteHelp
from dicewise.game.errors import BadInput
from dicewise.game.rules import Lesson, Seat
from tests.device.playing import BOOKLET, Box


def lesson(plan, *settings, **options):
    box = Box("names=Ada,Bo,Cy", *settings, **options)
    box.table.choice.pick_all(CLASSWORK.lesson(plan))
    box.table.new_game(Lesson())
    box.post()
    return box


def test_three_pupils_are_shown_no_level_no_last_place_and_no_named_slip():
    box = lesson(Plan("match", targets="off"))
    box.table.session.reseat((box.state.seats[0], Seat(2, "Bo", level="add"), box.state.seats[2]))
    box.play(BOOKLET, "send 1 5^2+3=28", "send 2 5+3-2=6", "send 3 5*3*2=28")
    for viewer in ("scoreboard", 1):
        board = box.view.board(viewer)
        play = board["play"]
        assert [card["score"] for card in board["seats"]] == [1, None, None]
        assert (play["levels"][1:], play["reveal"]["levels"]) == ([None, None], [])
        assert [proof["seat"] for proof in play["reveal"]["proofs"]] == [1]
        assert [slip["count"] for slip in play["reveal"]["slips"]] == [1]
        assert not any(name in json.dumps([board["said"], board["message"], play]) for name in ("Bo", "Cy"))
    assert "Your equation is not right." in [each["text"] for each in box.view.board(3)["said"]]


def test_the_last_of_three_cannot_be_told_from_who_is_leading():
    box = lesson(Plan("match", targets="off"))
    box.play(BOOKLET, "send 1 5^2+3=28", "send 2 5^2+3=28", "send 3 pass")
    box.play(BOOKLET, "send 1 5^2+3=28", "send 2 pass", "send 3 pass")
    assert (box.scores, box.view.board("scoreboard")["play"]["leaders"]) == ([2, 1, 0], [1])


def test_one_pupils_drill_is_only_for_them_and_the_table():
    box = Box()
    box.table.start(CLASS_GAME, CLASSWORK.drill("divide"), (Seat(1, "Zoë"),), Lesson(private=True))
    box.post()
    blank = box.view.board("scoreboard")
    assert "Zoë" not in json.dumps(blank, ensure_ascii=False)
    assert (blank["game"], blank["seats"], blank["said"], blank["play"]["dice"]) == (None, [], [], [])
    for line in ("send 1 " + "+".join(map(str, box.state.round.deal.scoring)), "send 1 hint", "send 1 pass"):
        assert box.play(line).view.board("scoreboard") == blank
        assert box.view.board(1)["play"]["target"] == box.game["target"]
    assert box.play("send 1 next").game["round"] == 2


def test_a_plan_leaves_nothing_of_the_last_one_behind():
    box = lesson(Plan("starter", "powers", 5))
    box.table.choice.pick_all(CLASSWORK.lesson(Plan("match", minutes=0)))
    options = box.table.choice.options
    assert (options.mode, options.starter, options.table, options.minutes) == ("match", False, None, None)
    assert options.reachable == "fair"


def test_a_starter_and_its_notes_last_through_a_power_cut(tmp_path):
    box = lesson(Plan("starter", "add", 5), data=tmp_path).play("wait 100", "keys ok")
    for note in (NoteHands(box.table.moment, 2), NoteHelp(box.table.moment, 3, on=True)):
        note.carry_out(box.table)
    box.play("wait 1").switch_off()
    box = Box(data=tmp_path, switched_on=True).choose("RESUME")
    assert (box.game["notes"]["had_it"], box.game["notes"]["needs_help"], box.game["minutes_left"]) == (2, [3], 4)


def test_revealing_a_starters_deal_is_no_bad_news():
    box = lesson(Plan("starter", "add", 5)).play("keys ok")
    assert (box.board["tone"], box.sounds[-1]) == ("good", "right")


def test_a_note_that_comes_after_the_next_deal_is_refused():
    box = lesson(Plan("starter", "add", 5)).play("keys ok")
    late = NoteHands(box.table.moment, 2)
    with pytest.raises(BadInput, match="moved on"):
        late.carry_out(box.play("keys ok").table)


def test_a_drill_that_is_chosen_for_a_match_or_a_starter_leaves_it_one():
    choice = Box().table.choice
    choice.pick("mode", "match")
    choice.pick("table", "divide")
    choice.step("table")
    assert (choice.options.mode, choice.options.drill) == ("match", "powers")
    assert Box("starter=on", "table=add").game["is_starter"]
    assert Box("table=add").game["mode"] == "practice"
