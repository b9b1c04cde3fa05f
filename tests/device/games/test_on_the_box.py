"""MathDice Jr, Fill the Stairs and Qwixx through the loop: scripts, the keypad, the store and the printer."""

import csv
import io
import json

import pytest
from pypdf import PdfReader

from dicewise.device.cli.main import main
from dicewise.device.ports import Fault
from tests.device.playing import Box
from tests.device.scripts.test_scripts import assert_plays_as_expected

QWIXX_ROLL = "roll d6 white 1 2 red 3 yellow 4 green 5 blue 6"
# A short game of each, by the keypad's labels (`pad`) and buzzers alone, with its settings and its scores.
GAMES = {
    "junior": (
        ["track=4"],
        ["roll d12 5 d6 5 6 1 3 2", "buzz 1", "pad 6B1#", "buzz 2", "pad 5#", "buzz 1", "pad 3A2#"],
        [4, 1],
    ),
    "qwixx": (
        [],
        [
            *(QWIXX_ROLL, "buzz 1", "pad 3A", "buzz 2", "pad 3B", "pad 4A"),
            *(QWIXX_ROLL, "pad # D#", QWIXX_ROLL, "pad BD BD", "pad D#") * 3,
            *(QWIXX_ROLL, "pad # D#"),
        ],
        [-12, -19],
    ),
    "stairs": (
        ["steps=4"],
        [
            *("roll d10 0 7", "pad 1# 2#", "roll d10 3 0", "pad 2# 3#"),
            *("roll d10 6", "roll d10 0", "buzz 2", "pad 4# 3#", "roll d10 9 1", "pad 4#"),
        ],
        [4, 3],
    ),
}
FIRST_ANSWERS = {"junior": ("5", "'6-1"), "qwixx": ("3 red", "1+2"), "stairs": ("step 1", "")}
ADAS_ROUNDS_AND_BEST = {"junior": (1, 1), "qwixx": (2, 2), "stairs": (4, 4)}
each_game = pytest.mark.parametrize("name", GAMES)


def do(box, line):
    return box.pad(line.removeprefix("pad ")) if line.startswith("pad ") else box.play(line)


@each_game
def test_the_example_scripts(capsys, shared, name):
    paths = sorted((shared / "scripts").glob(f"{name}-*.txt"))
    assert paths
    for path in paths:
        assert_plays_as_expected(capsys, path)


@each_game
def test_a_game_at_the_keypad_with_a_power_cut_after_every_line_is_exported_and_can_be_undone(name, tmp_path, capfd):
    sets, lines, scores = GAMES[name]
    for line in lines:
        box = do(Box(f"game={name}", "names=Ada,Bo", *sets, data=tmp_path), line)
        box.switch_off()
    assert (box.board["over"], box.scores) == (True, scores)
    assert main(["export", "--data", str(tmp_path)]) == 0
    rows = list(csv.DictReader(io.StringIO(capfd.readouterr().out)))
    assert [(row["game"], int(row["score"])) for row in rows] == [(name, score) for score in scores]
    assert main(["export", "--rounds", "--data", str(tmp_path)]) == 0
    first = next(csv.DictReader(io.StringIO(capfd.readouterr().out)))
    assert (first["round"], first["claim"], first["equation"]) == ("1", *FIRST_ANSWERS[name])
    assert main(["progress", "--json", "--data", str(tmp_path)]) == 0
    ada = json.loads(capfd.readouterr().out.splitlines()[0])
    assert (ada["name"], ada["rounds"], ada["best"]) == ("Ada", *ADAS_ROUNDS_AND_BEST[name])
    box = Box(data=tmp_path).play("keys undo ok")
    assert not box.board["over"]
    box.switch_off()


@pytest.mark.parametrize(
    ("name", "typed"), [("junior", [11, 5, 6, 1, 3, 2]), ("stairs", [0, 7]), ("qwixx", [1, 2, 3, 4, 5, 6])]
)
def test_without_a_camera_the_dice_are_typed(name, typed):
    box = Box(f"game={name}")
    box.post(Fault("camera", "NO CAMERA", box.now))
    box.pad("".join(f"{value}#" for value in typed))
    assert ([die["value"] for die in box.game["dice"]], box.board["roll"]) == (typed, None)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("--game junior --set track=37", ["ThinkFun", "36", "Finish"]),
        ("--game qwixx", ["Steffen Benndorf", "yellow", "78"]),
        ("--game stairs --set stairs_dice=d6 --set steps=12", ["Math for Love", "11 to 66", "12"]),
    ],
)
def test_a_sheet_follows_the_settings_and_credits_the_game(tmp_path, words, expected):
    assert main(["sheet", *words.split(), "-o", str(tmp_path / "sheet.pdf")]) == 0
    (page,) = PdfReader(tmp_path / "sheet.pdf").pages
    assert [text for text in (*expected, "not connected") if text not in page.extract_text()] == []


@pytest.mark.parametrize(
    ("words", "why"), [("--game mathdice", "no sheet"), ("--game stairs --set steps=2", "4 to 12")]
)
def test_a_sheet_that_cannot_be_is_refused(capsys, words, why):
    assert main(["sheet", *words.split(), "-o", "-"]) == 2
    assert why in capsys.readouterr().err
