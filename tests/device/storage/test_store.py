"""Nothing is lost, and no disk stops a game."""

import csv
import io
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from dicewise.device.cli.main import main
from dicewise.device.storage.database import FILE_NAME
from dicewise.device.storage.migrations import FORMAT
from tests.benchmarks.power_cuts import cut_power
from tests.device.playing import BOOKLET, Box

STORED = Path(__file__).parent / "stored"


def one_point(box):
    return box.play(BOOKLET).claim(1, 28).play("keys 5^2+3 ok")


def test_after_a_power_cut_the_game_waits_paused_with_its_time_and_its_rules(tmp_path):
    one_point(Box("respond_seconds=30", data=tmp_path)).play(BOOKLET).claim(2, 25)
    box = Box("respond_seconds=5", data=tmp_path, switched_on=True).play("wait 500")
    assert box.board["paused"]
    assert (box.pad("#").scores, box.statuses, box.seconds_left) == ([1, 0], [None, "leading"], 29.9)
    assert box.play("keys undo ok undo ok").scores == [0, 0]


@pytest.mark.parametrize("game", ["mathdice", "rolie-polie"])
def test_sigkill_loses_nothing_that_was_shown(tmp_path, game):
    assert sum(cut_power(game, 2, tmp_path, lines=60).values()) == 2


def test_a_store_of_format_1_opens(tmp_path):
    assert [path.name for path in sorted(STORED.iterdir())] == [f"format-{n}.sqlite" for n in range(1, FORMAT)]
    shutil.copy(STORED / "format-1.sqlite", tmp_path / FILE_NAME)
    box = Box(data=tmp_path)
    assert ([seat["name"] for seat in box.board["seats"]], box.scores) == (["Zoë", "Dicewise"], [1, 0])
    assert box.play("keys 5^3/2 ok").scores == [2, 0]
    assert box.play("keys undo ok undo ok").scores == [0, 0]
    assert box.store.memory().chosen == {"answers": "fractions"}
    rolie = box.store.latest("rolie-polie")
    assert (rolie.standing.scores, len(rolie.past)) == ((3, 1), 4)


def garbage(data):
    return random.Random(0).randbytes(len(data))


@pytest.mark.parametrize(
    "spoil",
    [
        garbage,
        lambda data: data[:5000],
        lambda data: data[:4096] + garbage(data[4096:]),
    ],
    ids=["overwritten", "cut short", "bad pages"],
)
def test_a_damaged_store_is_set_aside_and_a_new_one_is_kept(tmp_path, spoil):
    one_point(Box(data=tmp_path)).switch_off()
    damaged = spoil((tmp_path / FILE_NAME).read_bytes())
    (tmp_path / FILE_NAME).write_bytes(damaged)
    (tmp_path / "games.damaged-1.sqlite").write_text("an earlier one")
    box = Box(data=tmp_path)
    assert ("SAVE DAMAGED" in box.text, box.scores) == (True, [0, 0])
    assert (tmp_path / "games.damaged-2.sqlite").read_bytes() == damaged
    one_point(box)
    assert Box(data=tmp_path).scores == [1, 0]


def test_a_newer_store_is_left_untouched(tmp_path, caplog):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.executescript(f"CREATE TABLE later (x); PRAGMA user_version = {FORMAT + 1}")
    before = (tmp_path / FILE_NAME).read_bytes()
    box = one_point(Box(data=tmp_path))
    box.switch_off()
    assert (box.scores, box.board["faults"]) == ([1, 0], ["NOT SAVED"])
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]
    assert caplog.text.count("newer version") == 1


@pytest.mark.parametrize("limit", ["max_page_count = 1", "query_only = 1"], ids=["full", "read-only"])
def test_the_game_goes_on_without_the_disk_and_catches_up_when_it_is_back(tmp_path, monkeypatch, limit):
    one_point(Box("points=9", data=tmp_path)).switch_off()
    connect = sqlite3.connect

    def limited(*arguments, **options):
        db = connect(*arguments, **options)
        db.execute(f"PRAGMA {limit}")
        return db

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", limited)
        box = Box(data=tmp_path)
        for _ in range(5):
            one_point(box)
        assert (box.scores, box.board["faults"]) == ([6, 0], ["NOT SAVED"])
        assert "NOT SAVED" in box.play("keys ok").text
    assert box.play("wait 11").board["faults"] == []
    assert Box(data=tmp_path).play("keys undo ok undo ok").scores == [4, 0]


def test_a_folder_that_cannot_be_made_stops_no_game(tmp_path):
    (tmp_path / "file").touch()
    box = one_point(Box(data=tmp_path / "file" / "data"))
    assert (box.scores, box.board["faults"]) == ([1, 0], ["NOT SAVED"])


def test_past_games_export_as_csv_in_which_names_stay_text(tmp_path, capsys):
    box = one_point(Box("points=1", "players=4", 'names==1+1, Zoë "Z", 007, @home', data=tmp_path))
    one_point(box.pad("#", held=True).pad("#")).play("keys undo ok", BOOKLET).claim(2, 25)
    assert main(["export", "--data", str(tmp_path)]) == 0
    rows = list(csv.DictReader(io.StringIO(capsys.readouterr().out)))
    assert [row["name"] for row in rows[:4]] == ["'=1+1", 'Zoë "Z"', "'007", "'@home"]
    facts = [(row["game_number"], row["finished"], row["rounds"], row["score"], row["winner"]) for row in rows[::4]]
    assert facts == [("1", "yes", "1", "1", "yes"), ("2", "no", "0", "0", "no")]


def test_export_changes_nothing_and_names_what_is_wrong(tmp_path, capsys):
    assert main(["export", "--data", str(tmp_path)]) == 0
    assert (capsys.readouterr().out.count("\n"), list(tmp_path.iterdir())) == (1, [])
    (tmp_path / FILE_NAME).write_text("not a database, but long enough to be looked at")
    assert main(["export", "--data", str(tmp_path)]) == 2
    assert "damaged" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == [FILE_NAME]
