"""`dicewise play --script`, and scripts as people type them."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicewise.device.cli.main import main
from dicewise.device.scripts.script import parse_script
from dicewise.device.scripts.transcript import Transcript
from dicewise.game.errors import BadInput
from tests.device.playing import Box

SCRIPTS = sorted(Path(__file__).parent.glob("*.txt"))


def header(path, name):
    return re.search(rf"^# {name}: (.*)", path.read_text(), re.MULTILINE)[1]


def last_line(capsys, *words):
    assert main(["play", "--json", *map(str, words)]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()][-1]


def assert_plays_as_expected(capsys, path, played=None):
    result = last_line(capsys, "--script", played or path, *header(path, "args").split())
    assert result == json.loads(header(path, "expect")), path.name


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.stem)
def test_a_whole_game_of_each_mode(capsys, path):
    assert_plays_as_expected(capsys, path)


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.stem)
def test_a_script_prints_what_it_printed_in_the_first_release(capsys, path):
    assert main(["play", "--script", str(path), *header(path, "args").split()]) == 0
    assert capsys.readouterr().out == path.with_suffix(".printed").read_text(encoding="utf-8")


def test_the_example_scripts(capsys, shared):
    paths = [path for kind in ("mathdice", "seats", "shout") for path in (shared / "scripts").glob(f"{kind}-*.txt")]
    assert paths
    for path in paths:
        assert_plays_as_expected(capsys, path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_script_saved_on_windows_and_typed_loosely_reads_the_same(capsys, tmp_path, encoding):
    race = SCRIPTS[2]
    text = re.sub(r"(\d) (\d)", r"\1, \2", race.read_text().replace("x", "×")).upper()
    (tmp_path / "loose.txt").write_bytes(text.replace(" ", " \t ").replace("\n", " \r\n\r\n  ").encode(encoding))
    assert_plays_as_expected(capsys, race, tmp_path / "loose.txt")


def test_a_game_played_a_line_at_a_time_from_the_store_ends_the_same(capsys, tmp_path):
    race = SCRIPTS[2]
    for line in race.read_text().replace(" undo ok", "\nkeys undo\nkeys ok").splitlines():
        (tmp_path / "line.txt").write_text(line)
        result = last_line(capsys, "--script", tmp_path / "line.txt", "--data", tmp_path, *header(race, "args").split())
    assert result == json.loads(header(race, "expect"))
    (tmp_path / "line.txt").write_text("keys undo ok undo ok")
    result = last_line(capsys, "--script", tmp_path / "line.txt", "--data", tmp_path)
    assert result == {"over": False, "scores": [0, 0, 1], "winners": []}


def test_without_data_nothing_is_kept(capsys, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert_plays_as_expected(capsys, SCRIPTS[0])
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("jump 3", "'jump' is not one of"),
        ("roll d12 13 4", "a d12 shows 1 to 12, not '13'"),
        ("roll d6 0", "a d6 shows 1 to 6"),
        ("roll d20 3", "d10 or d6, not 'd20'"),
        ("roll d12 d6 3", "not 'd6'"),
        ("roll 7 4", "d10 or d6"),
        ("roll d10 10", "a d10 shows 0 to 9"),
        ("roll d6 red blue 3", "not 'blue'"),
        ("roll d6 3 red", "dice and their values"),
        ("roll", "roll needs dice"),
        ("buzz 3", "no seat 3"),
        ("buzz 0", "a seat from 1 to"),
        ("buzz 1 2", "a seat from 1 to"),
        ("wait -1", "seconds"),
        ("wait nan", "seconds"),
        ("send 3 27", "no seat 3"),
        ("send 1", "a seat and its move"),
        ("keys", "at least one key"),
        ("photo nowhere.jpg", "nowhere.jpg"),
        ("keys " + "1" * 10_000, "too long"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_line_is_named_before_anything_is_played(capsys, tmp_path, line, cause):
    (tmp_path / "bad.txt").write_text(f"roll d12 7 4\n\n{line}\n")
    assert main(["play", "--script", str(tmp_path / "bad.txt")]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert "line 3: " in err
    assert cause in err


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "no such file"), (b"\xff\xd8\0\0", "not a text file"), (b"#" * 10_000_001, "too long")],
    ids=["missing", "binary", "huge"],
)
def test_a_file_that_is_no_script_is_refused(capsys, tmp_path, content, cause):
    if content:
        (tmp_path / "s.txt").write_bytes(content)
    assert main(["play", "--script", str(tmp_path / "s.txt")]) == 2
    assert cause in capsys.readouterr().err


WORDS = st.sampled_from(
    [
        *("roll", "d12", "d6", "buzz", "keys", "wait", "ok", "undo", "menu", "down", "root", "\n", "\n", "\r", ","),
        *"1257²٣^(",
    ]
)


@settings(max_examples=150, derandomize=True, database=None, deadline=None)
@given(st.lists(WORDS | st.text(max_size=3), max_size=12).map(" ".join))
def test_any_line_is_played_or_refused_in_one_line(text):
    box = Box().play("roll d12 7 4 d6 5 2 3").claim(1, 28)
    for start in ("", "keys ", "roll d6 ", "wait ", "buzz "):
        try:
            for _, line in parse_script(start + text, "fuzz"):
                box.do(line)
        except BadInput as error:
            assert re.fullmatch(r"fuzz, line \d+: .+", str(error))
    assert box.scores == [0, 0]


def test_a_wrong_proof_is_named_on_pages_and_a_script_keeps_its_words(capsys, tmp_path, monkeypatch):
    on_pages, show = [], Transcript.show

    def watch(self, view):
        on_pages.append(view.board("table")["message"] or "")
        show(self, view)

    monkeypatch.setattr(Transcript, "show", watch)
    script = tmp_path / "round.txt"
    script.write_text("roll d12 7 4 d6 5 2 3\nbuzz 2\nkeys 28 ok\nkeys 5+2+3 ok\n")
    assert main(["play", "--json", "--script", str(script), "--set", "names=Ada, Bo"]) == 0
    printed = [json.loads(line).get("message") for line in capsys.readouterr().out.splitlines()]
    assert "5+2+3 makes 10, not 28. The round is open again." in printed
    assert "Bo is not right: 5+2+3 makes 10, not 28. The round is open again." in on_pages
