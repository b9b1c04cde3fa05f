import io
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import cv2
import pytest

from dicewise.device.cli.main import main
from dicewise.game import BadInput
from dicewise.models.render.tray import render_tray
from dicewise.vision.lessons import FILE_NAME
from dicewise.vision.likeness import portrait
from dicewise.vision.taught import LESSONS_A_FACE, TaughtDice
from tests.benchmarks.teaching import CAMERAS, measure
from tests.vision.films import Film, die

FORMATS = Path(__file__).parent / "formats"


class Owner:
    """Shows one rendered die in several poses."""

    def __init__(self, reader, folder):
        self.reader, self.taught = reader, TaughtDice(folder)

    def see(self, kind, value, turn):
        frame = Film([die(kind, value, 400, 225)]).wait(1).frames[0]
        frame = cv2.warpAffine(
            frame, cv2.getRotationMatrix2D((400, 225), 50 * turn, 1), (800, 450), borderMode=cv2.BORDER_REPLICATE
        )
        [reading] = self.reader.read(frame)
        return frame, reading

    def teach(self, kind, value, *, saying=None, turn=0, guided=True):
        self.taught.learn([portrait(*self.see(kind, value, turn))], kind, saying or value, guided=guided)

    def review(self, kind, value):
        frame, reading = self.see(kind, value, 5)
        reviewed = self.taught.review(frame, reading)
        return reviewed.kind, reviewed.value, reviewed.sure

    def review_in_doubt(self, kind, value, guess):
        frame, reading = self.see(kind, value, 5)
        reviewed = self.taught.review(frame, replace(reading, value=guess, sure=False, confidence=0.4))
        return reviewed.value, reviewed.sure


@pytest.fixture
def owner(reader, tmp_path):
    return Owner(reader, tmp_path)


@pytest.mark.parametrize("guess", [7, 1])
def test_a_taught_face_settles_a_doubt(owner, guess):
    assert owner.review_in_doubt("d12", 7, guess) == (guess, False)
    owner.teach("d12", 7)
    assert owner.review_in_doubt("d12", 7, guess) == (7, True)
    assert owner.review_in_doubt("d12", 8, 3) == (3, False)


def test_one_correction_suggests_and_a_second_settles(owner):
    owner.teach("d12", 7, guided=False)
    assert owner.review_in_doubt("d12", 7, 1) == (7, False)
    owner.teach("d12", 7, guided=False, turn=1)
    assert owner.review_in_doubt("d12", 7, 1) == (7, True)


def test_one_mistaken_correction_spoils_nothing(owner):
    owner.teach("d6", 5, saying=3, guided=False)
    assert [owner.review("d6", value) for value in range(1, 7)] == [("d6", value, True) for value in range(1, 7)]
    assert not owner.review_in_doubt("d6", 5, 5)[1]


def test_lessons_against_a_sure_reading_make_the_box_ask(owner):
    owner.teach("d6", 5, saying=3)
    assert owner.review("d6", 5) == ("d6", 3, False)


def test_a_taught_6_does_not_vouch_for_a_9(owner):
    owner.teach("d12", 6)
    assert not owner.review_in_doubt("d12", 9, 6)[1]


def test_teaching_the_same_picture_again_replaces_the_lesson_and_old_lessons_make_room(owner):
    owner.teach("d6", 5, saying=3, guided=False)
    owner.teach("d6", 5, guided=False)
    assert [lesson.value for lesson in owner.taught.lessons] == [5]
    for turn in range(LESSONS_A_FACE + 2):
        owner.teach("d6", 5, turn=turn / 4, guided=False)
    assert len(owner.taught.lessons) == LESSONS_A_FACE


@pytest.mark.parametrize("stored", sorted(FORMATS.glob("*.sqlite")), ids=lambda path: path.stem)
def test_each_released_format_opens_whole(owner, tmp_path, stored):
    shutil.copy(stored, tmp_path / FILE_NAME)
    owner.taught.load()
    assert [(each.kind, each.value, each.guided) for each in owner.taught.lessons] == [
        ("d12", 7, True),
        ("d6", 2, False),
    ]
    assert owner.review_in_doubt("d12", 7, 1) == (7, True)


@pytest.mark.parametrize("stored", sorted(FORMATS.glob("*.sqlite")), ids=lambda path: path.stem)
def test_each_released_format_can_be_added_to_and_taken_back_from(owner, tmp_path, stored):
    shutil.copy(stored, tmp_path / FILE_NAME)
    owner.taught.load()
    before = owner.taught.lessons
    assert (tmp_path / FILE_NAME).read_bytes() == stored.read_bytes()
    owner.teach("d6", 5)
    owner.taught.take_back()
    assert owner.taught.lessons == before
    assert owner.taught.take_back() == before[1:]


def test_taking_back_restores_what_a_lesson_replaced_or_crowded_out_and_the_store_stays_small(owner, tmp_path):
    pictures = [portrait(*owner.see("d6", 5, 0)) // 2 + level for level in range(50)]
    for picture in pictures:
        owner.taught.learn([picture], "d6", 5, guided=True)
    before = owner.taught.lessons
    owner.taught.learn(pictures[:3], "d6", 5, guided=True)
    owner.taught.learn(pictures[-1:], "d6", 3, guided=False)
    later = TaughtDice(tmp_path)
    assert [[lesson.value for lesson in later.take_back()] for _ in range(2)] == [[3], [5, 5, 5]]
    assert later.lessons == before
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        assert database.execute("SELECT count(*) FROM lessons").fetchone()[0] <= LESSONS_A_FACE + 30


def test_a_damaged_store_is_set_aside(owner, tmp_path):
    (tmp_path / FILE_NAME).write_text("not a database" * 99)
    with pytest.raises(BadInput, match="set aside"):
        owner.taught.load()
    owner.teach("d6", 2)
    assert (tmp_path / "taught-damaged-1.sqlite").read_text() == "not a database" * 99
    assert len(owner.taught.lessons) == 1


def test_a_newer_store_is_left_untouched(owner, tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.execute("PRAGMA user_version = 99")
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(BadInput, match="newer"):
        owner.teach("d6", 2)
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_the_command_teaches_from_photos_lists_and_resets(tmp_path, capsys):
    photo, data = str(tmp_path / "fours.png"), ["--data", str(tmp_path / "data")]
    cv2.imwrite(photo, render_tray([("d12", 4), ("d12", 4)], 0))
    for words in (["--face", "D12", "4", photo], ["--list"], ["--reset"], ["--list"]):
        assert main(["teach", *words, *data]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert (lines[:2], lines[3]) == (["Learnt d12 4 from 2 dice.", "d12 4: 2"], "No dice are taught.")


def test_the_command_takes_back_the_last_lesson(tmp_path, capsys):
    for value in (4, 5):
        cv2.imwrite(photo := str(tmp_path / "photo.png"), render_tray([("d12", value)] * 2, 0))
        assert main(["teach", "--face", "d12", str(value), photo]) == 0
    assert [main(["teach", flag]) for flag in ("--undo", "--list", "--undo", "--undo")] == [0] * 4
    assert capsys.readouterr().out.splitlines()[2:] == [
        *("Took back d12 5 from 2 dice.", "d12 4: 2", "Took back d12 4 from 2 dice.", "No dice are taught.")
    ]


@pytest.mark.parametrize("face", ["d12 7", "d6 4"])
@pytest.mark.parametrize(
    ("typed", "flags", "learnt"),
    [("Y\n", [], True), ("\n", [], False), ("", [], False), (None, [], False), (None, ["--yes"], True)],
)
def test_the_command_asks_about_a_face_that_is_surely_another(
    tmp_path, capsys, monkeypatch, face, typed, flags, learnt
):
    cv2.imwrite(photo := str(tmp_path / "four.png"), render_tray([("d12", 4)], 0))
    keyboard = io.StringIO(typed)
    keyboard.isatty = lambda: typed is not None
    monkeypatch.setattr("sys.stdin", keyboard)
    assert main(["teach", "--face", *face.split(), photo, "--data", str(tmp_path), *flags]) == (0 if learnt else 2)
    assert (f"looks like d12 4, not {face}" in "".join(capsys.readouterr())) == (not flags)
    assert (tmp_path / FILE_NAME).exists() == learnt


def test_the_command_learns_a_d10_that_is_as_it_is_said_to_be_with_no_question(tmp_path):
    cv2.imwrite(photo := str(tmp_path / "four.png"), render_tray([("d10", 4)], 0))
    assert main(["teach", "--face", "d10", "4", photo]) == 0


@pytest.mark.parametrize(
    ("dice", "face", "cause"),
    [([], "d6 1", "no die"), ([("d6", 1), ("d6", 2)], "d6 1", "different faces"), ([("d6", 1)], "d6 7", "1 to 6")],
)
def test_the_command_refuses_what_it_cannot_learn(tmp_path, capsys, dice, face, cause):
    cv2.imwrite(str(tmp_path / "photo.png"), render_tray(dice, 0))
    assert main(["teach", "--face", *face.split(), str(tmp_path / "photo.png"), "--data", str(tmp_path)]) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / FILE_NAME).exists()


def test_the_command_goes_through_the_faces_under_a_camera(tmp_path, capsys, monkeypatch):
    film = Film().wait(5).throw(die("d12", 1, 300, 200))
    film.grab(*film.dice, pause=0).throw(die("d12", 2, 500, 250))
    monkeypatch.setattr("sys.stdin", [])
    assert main(["teach", "--camera", film.save(tmp_path / "pass.mp4"), "--data", str(tmp_path)]) == 0
    assert capsys.readouterr().out.endswith("3 is on top. If the box does not move on, press OK.\nFaces learnt: 2.\n")


def test_real_dice_gain_from_teaching_and_others_lose_nothing(check_photos):
    totals = measure([photo for photo in check_photos if "byler" not in photo["file"]], CAMERAS["small, dim and noisy"])
    assert totals["taught dice", "after"]["sure"] > totals["taught dice", "before"]["sure"]
    assert totals["other dice", "after"]["sure"] >= totals["other dice", "before"]["sure"]
    assert totals["taught dice", "after"]["wrong"] == totals["other dice", "after"]["wrong"] == 0


@pytest.mark.parametrize("damage", ["png = 'text'", "png = 5", "value = 'seven'", "kind = x'ff'", "value = 13"])
def test_a_lesson_of_the_wrong_type_is_named_and_the_rest_are_used(owner, tmp_path, capsys, damage):
    owner.teach("d12", 3)
    owner.teach("d12", 7)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database, database:
        database.execute(f"UPDATE lessons SET {damage} WHERE id = 1")
    cv2.imwrite(str(tmp_path / "tray.png"), render_tray([("d6", 2)], 0))
    assert main(["read", "--data", str(tmp_path), str(tmp_path / "tray.png")]) == 0
    assert "damaged and left out: lesson 1\n" in capsys.readouterr().err
    owner.taught.load()
    assert owner.review_in_doubt("d12", 7, 1) == (7, True)
