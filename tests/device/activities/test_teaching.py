import shutil
from dataclasses import replace

import pytest

from dicewise.device.activities.teaching import Teaching
from dicewise.device.camera.eyes import BoxEyes
from dicewise.device.camera.misreads import kept_misreads
from dicewise.device.display.draw import scroll_ms
from dicewise.device.ports import Pressed
from dicewise.game.keys import Key
from dicewise.models.render.tray import render_tray
from dicewise.vision import DiceReader
from tests.vision.test_eyes import lessons


def saved(eyes):
    """Wait for the disk."""
    eyes.tutor.teach([], "d6", 1).result()


def press(teaching, *keys):
    """A second apart. Returns the last key's tunes."""
    return [teaching.handle(Pressed(key, 1000 * second)) for second, key in enumerate(keys)][-1]


def said(teaching):
    """What a page says. The same must fit both displays."""
    panel = teaching.panel(0)
    assert scroll_ms(panel.screen, (16, 64)) == scroll_ms(panel.screen, (8, 32)) == 0
    return panel.details["say"]


@pytest.fixture
def lesson(tmp_path):
    with BoxEyes(lambda event: teaching.handle(event), lambda: 0, tmp_path) as eyes:
        teaching = Teaching(eyes, eyes.tutor)
        yield eyes, teaching


def test_the_guided_pass_needs_no_key_while_each_face_is_shown_as_asked(lesson, tmp_path):
    eyes, teaching = lesson
    for seed, (kind, value) in enumerate(teaching.steps):
        look = teaching.panel(0)
        assert f"every {kind} so that {value} is" in look.guide
        assert scroll_ms(look.screen, (16, 64)) == scroll_ms(look.screen, (8, 32)) == 0
        eyes.show_picture(render_tray([(kind, value)] * 2, seed))
    saved(eyes)
    assert (teaching.is_complete, teaching.faces_saved) == (True, 18)
    assert lessons(tmp_path) == [(kind, value, True) for kind, value in teaching.steps for _ in range(2)]
    teaching.handle(Pressed(Key.OK, 0))
    assert teaching.finished


def test_ok_teaches_a_face_that_is_read_otherwise_but_never_the_same_die_twice(lesson, tmp_path):
    eyes, teaching = lesson
    assert teaching.handle(Pressed(Key.OK, 0)) == ("refused",)
    eyes.show_picture(render_tray([("d12", 7), ("d6", 3)], 1))
    assert press(teaching, Key.OK, Key.OK) == ("right",)
    assert teaching.handle(Pressed(Key.OK, 0)) == ("refused",)
    assert "has not moved" in teaching.panel(0).guide
    saved(eyes)
    assert lessons(tmp_path) == [("d12", 1, True)]

    for key in ("choice", "ok"):
        teaching.handle(Pressed(Key(key), 0))
    saved(eyes)
    assert lessons(tmp_path) == []


@pytest.mark.parametrize("dice", [[("d12", 12)], [("d12", 1), ("d12", 12)]], ids=["alone", "one of two"])
def test_a_face_that_is_surely_another_is_learnt_only_after_a_yes(lesson, tmp_path, dice):
    eyes, teaching = lesson
    eyes.show_picture(render_tray(dice, 1))
    for hasty in range(2):
        teaching.handle(Pressed(Key.OK, 200 * hasty))
        assert said(teaching) == "The box sees 12 on a die, not 1. Does every die really show 1?"
    press(teaching, Key.BACK)
    saved(eyes)
    assert (said(teaching).startswith("Turn every big die so that 1"), lessons(tmp_path)) == (True, [])
    press(teaching, Key.OK, Key.OK)
    saved(eyes)
    assert lessons(tmp_path) == [("d12", 1, True)] * len(dice)


def test_turning_the_die_answers_the_question(lesson, tmp_path):
    eyes, teaching = lesson
    eyes.show_picture(render_tray([("d12", 7)], 1))
    press(teaching, Key.OK)
    eyes.show_picture(render_tray([("d12", 4)], 2))
    assert press(teaching, Key.OK) == ("ask",)
    assert "sees 4" in said(teaching)
    eyes.show_picture(render_tray([("d12", 1)], 3))
    saved(eyes)
    assert ("so that 2" in said(teaching), lessons(tmp_path)) == (True, [("d12", 1, True)])


@pytest.mark.parametrize(
    ("reading", "words"),
    [({"sure": False}, "so that 2"), ({"kind": "other", "value": None}, "does not look like a big die")],
)
def test_a_doubtful_die_needs_no_question_but_an_odd_one_does(lesson, monkeypatch, reading, words):
    (eyes, teaching), read = lesson, DiceReader.read
    monkeypatch.setattr(DiceReader, "read", lambda *a, **k: [replace(die, **reading) for die in read(*a, **k)])
    eyes.show_picture(render_tray([("d12", 7)], 1))
    press(teaching, Key.OK)
    assert words in said(teaching)


@pytest.mark.parametrize("key", [Key.UNDO, Key.UP])
def test_lessons_are_taken_back_one_by_one_even_after_the_last_face(lesson, tmp_path, key):
    eyes, teaching = lesson
    assert press(teaching, key) == ("refused",)
    for value in (1, 2):
        eyes.show_picture(render_tray([("d12", value)] * 2, value))
    press(teaching, Key.DOWN, Key.DOWN)
    assert [button["label"] for button in teaching.panel(0).buttons] == ["Done", "Take back last lesson"]
    for value in (2, 1):
        assert press(teaching, key) == ("undo",)
        saved(eyes)
        assert said(teaching) == f"That lesson is taken back. Pick up each big die and put it down with {value} on top."
        assert (lessons(tmp_path), teaching.faces_saved) == ([("d12", 1, True)] * 2 * (value - 1), value - 1)


def test_a_correction_from_a_game_is_named_and_taken_back_with_its_close_up(lesson, tmp_path):
    eyes, teaching = lesson
    eyes.show_picture(render_tray([("d12", 7)], 1))
    eyes.tutor.correct(eyes.scene().dice[0].id, "d12", 11)
    saved(eyes)
    press(teaching, Key.UNDO)
    assert said(teaching) == "The last lesson was the 11 on a big die. Take it back?"
    press(teaching, Key.BACK)
    saved(eyes)
    assert lessons(tmp_path) and kept_misreads(tmp_path)
    press(teaching, Key.UNDO, Key.OK)
    saved(eyes)
    assert (lessons(tmp_path), kept_misreads(tmp_path)) == ([], {})


def test_taking_back_a_lesson_that_was_never_saved_spares_the_one_before(lesson, tmp_path):
    eyes, teaching = lesson
    store = tmp_path / "taught.sqlite"
    eyes.show_picture(render_tray([("d12", 1)], 1))
    saved(eyes)
    store.rename(tmp_path / "away")
    store.mkdir()
    eyes.show_picture(render_tray([("d12", 2)], 2))
    saved(eyes)
    store.rmdir()
    shutil.move(tmp_path / "away", store)
    press(teaching, Key.UNDO)
    saved(eyes)
    assert lessons(tmp_path) == [("d12", 1, True)]
