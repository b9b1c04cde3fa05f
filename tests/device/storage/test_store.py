"""Nothing is lost, and no disk stops a game."""

import csv
import io
import json
import os
import random
import shutil
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

import pytest

from dicewise.device.cli.main import main
from dicewise.device.storage import database
from dicewise.device.storage.database import FILE_NAME
from dicewise.device.storage.migrations import FORMAT, format_of
from dicewise.game.errors import BadInput
from tests.benchmarks.power_cuts import PROGRAM, cut_power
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


@pytest.mark.parametrize("game", ["mathdice", "rolie-polie", "class"])
def test_sigkill_loses_nothing_that_was_shown(tmp_path, game):
    assert sum(cut_power(game, 2, tmp_path, lines=60).values()) == 2


def export(capsys, folder, status=0):
    """The number, `finished` and first score of each game, and what was complained of."""
    assert main(["export", "--data", str(folder)]) == status
    out, err = capsys.readouterr()
    rows = [row for row in csv.DictReader(io.StringIO(out)) if row["seat"] == "1"]
    return [(int(row["game_number"]), row["finished"], int(row["score"])) for row in rows], err


def change(folder, statement):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
        assert db.execute(statement).rowcount == 1


def next_game(box):
    return box.play("keys menu ok")


@contextmanager
def limited(monkeypatch, pragma):
    connect = sqlite3.connect

    def connect_limited(path, **options):
        db = connect(path, **options)
        if path != ":memory:":
            db.execute(f"PRAGMA {pragma}")
        return db

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", connect_limited)
        yield


def test_every_older_format_has_a_store_to_test_its_migration_on():
    assert {path.stem.split("-")[1] for path in STORED.iterdir()} == set(map(str, range(1, FORMAT)))


def test_a_store_of_format_2_keeps_its_players_and_takes_a_pair_and_a_class(tmp_path):
    shutil.copy(STORED / "format-2.sqlite", tmp_path / FILE_NAME)
    players = Box(data=tmp_path, switched_on=True).journal.players
    before = [pupil.name for pupil in players.all()]
    players.pair([1, 2])
    assert [pupil.name for pupil in players.all()] == before
    assert [pupil.partner for pupil in players.all()][:3] == [2, 1, None]
    assert ({pupil.class_name for pupil in players.all()}, players.classes()) == ({""}, [])
    players.move([1, 2], "5B")
    assert [(pupil.class_name, pupil.partner) for pupil in players.all()][:3] == [("5B", 2), ("5B", 1), ("", None)]


def test_a_store_of_format_1_opens(tmp_path):
    shutil.copy(STORED / "format-1.sqlite", tmp_path / FILE_NAME)
    box = Box(data=tmp_path)
    assert ([seat["name"] for seat in box.board["seats"]], box.scores) == (["Zoë", "Dicewise"], [1, 0])
    assert box.play("keys 5^3/2 ok").scores == [2, 0]
    assert box.play("keys undo ok undo ok").scores == [0, 0]
    assert box.store.memory().chosen == {"answers": "fractions"}
    rolie = box.store.latest("rolie-polie")
    assert (rolie.standing.scores, len(rolie.past)) == ((3, 1), 4)


def test_a_long_game_of_format_1_keeps_its_rounds_and_its_undo_through_the_migration(tmp_path, capsys):
    """The release wrote a won game, and then 55 rounds of another, of which it kept the last 50."""
    shutil.copy(STORED / "format-1-long.sqlite", tmp_path / FILE_NAME)
    assert export(capsys, tmp_path) == ([(1, "yes", 3), (2, "no", 2)], "")
    assert (tmp_path / FILE_NAME).read_bytes() == (STORED / "format-1-long.sqlite").read_bytes()
    Box(data=tmp_path).play(BOOKLET).claim(2, 28).play("keys 5^2+3 ok").switch_off()
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        assert format_of(db) == FORMAT
    for scores, first, last in ([2, 1], 6, 56), ([2, 0], 6, 55), ([1, 0], 5, 54), ([0, 0], 0, -1):
        box = Box(data=tmp_path)
        assert (box.scores, [record.number for record in box.state.records]) == (scores, [*range(first, last + 1)])
        box.play("keys undo ok").switch_off()


def test_a_store_of_format_1_is_resumed_from_a_disk_that_cannot_be_written(tmp_path, monkeypatch):
    shutil.copy(STORED / "format-1.sqlite", tmp_path / FILE_NAME)
    with limited(monkeypatch, "query_only = 1"):
        box = Box(data=tmp_path).play("keys 5^3/2 ok")
        assert (box.scores, box.board["faults"]) == ([2, 0], ["NOT SAVED"])
    box.switch_off()
    assert Box(data=tmp_path).play("keys undo ok undo ok").scores == [0, 0]


def test_a_migration_that_fails_half_way_leaves_the_old_format_whole(tmp_path, monkeypatch):
    shutil.copy(STORED / "format-1.sqlite", tmp_path / FILE_NAME)
    with limited(monkeypatch, "max_page_count = 1"):
        Box(data=tmp_path).switch_off()
    assert (tmp_path / FILE_NAME).read_bytes() == (STORED / "format-1.sqlite").read_bytes()


def test_every_round_of_a_long_game_is_kept_and_stored_once(tmp_path):
    box = Box("points=60", data=tmp_path)
    for _ in range(60):
        one_point(box)
    assert (tmp_path / FILE_NAME).stat().st_size < 250_000
    box = Box(data=tmp_path)
    assert [past["round"] for past in box.game["recap"]] == list(range(1, 61))
    box.play("keys undo ok undo ok", "roll d12 1 6 d6 1 2 3", "wait 61")
    records = Box(data=tmp_path).state.records
    assert ([record.deal.target for record in records], records) == ([28] * 58 + [6], box.state.records)


@pytest.mark.parametrize("spoilt", ["replace(summary, 'seats', 'seals')", "CAST(x'ff' AS TEXT)", "NULL", "7"])
def test_a_damaged_summary_costs_only_its_own_game(tmp_path, capsys, spoilt):
    one_point(next_game(one_point(next_game(one_point(Box("points=1", data=tmp_path)))))).switch_off()
    change(tmp_path, f"UPDATE games SET summary = {spoilt} WHERE id = 2")
    games, complaint = export(capsys, tmp_path, status=2)
    assert (games, complaint.count("\n")) == ([(1, "yes", 1), (3, "yes", 1)], 1)
    assert "game 2 is damaged" in complaint
    assert Box(data=tmp_path).scores == [1, 0]


def test_damage_to_the_game_in_progress_starts_another_and_keeps_the_old_results(tmp_path, capsys):
    next_game(one_point(Box("points=1", data=tmp_path))).play(BOOKLET).claim(1, 25).switch_off()
    change(tmp_path, "UPDATE games SET state = replace(state, '25', '26') WHERE id = 2")
    box = Box(data=tmp_path)
    assert ("SAVE DAMAGED" in box.text, box.game["phase"]) == (True, "roll")
    assert export(capsys, tmp_path)[0] == [(1, "yes", 1), (2, "no", 0)]


@pytest.mark.parametrize("column", ["decision", "state"])
def test_a_damaged_undo_row_leaves_the_game_with_less_to_undo(tmp_path, column):
    one_point(one_point(one_point(Box(data=tmp_path)))).switch_off()
    change(tmp_path, f"UPDATE undo SET {column} = {column} || '!' WHERE number = (SELECT min(number) FROM undo)")
    box = Box(data=tmp_path)
    assert ("SAVE DAMAGED" in box.text, box.scores) == (True, [3, 0])
    box.switch_off()
    box = Box(data=tmp_path)
    assert "SAVE DAMAGED" not in box.text
    assert box.play("keys undo ok undo ok undo ok").scores == [1, 0]
    assert [path.name for path in tmp_path.iterdir()] == [FILE_NAME]


def test_a_damaged_round_or_menu_choice_costs_only_itself(tmp_path):
    one_point(one_point(one_point(Box(data=tmp_path)))).switch_off()
    change(tmp_path, "UPDATE records SET record = '' WHERE place = 0")
    change(tmp_path, "UPDATE memory SET value = '' WHERE name = 'menu'")
    Box(data=tmp_path).switch_off()
    box = Box(data=tmp_path)
    assert (box.scores, [record.number for record in box.state.records]) == ([3, 0], [2, 3])
    assert [record.number for record in box.play("keys undo ok").state.records] == [2]


def test_a_damaged_page_costs_only_the_games_on_it(tmp_path, capsys):
    box = Box("points=1", data=tmp_path)
    for _ in range(20):
        next_game(one_point(box))
    box.play(BOOKLET).claim(2, 25).switch_off()
    data = bytearray((tmp_path / FILE_NAME).read_bytes())
    pages = [at for at in range(4096, len(data), 4096) if b'"standing"' in data[at : at + 4096]]
    data[pages[2] : pages[2] + 4096] = bytes(4096)
    (tmp_path / FILE_NAME).write_bytes(data)
    assert Box(data=tmp_path).statuses == [None, "leading"]
    numbers = [number for number, _, _ in export(capsys, tmp_path)[0]]
    assert (numbers[0], numbers[-1]) == (1, 21)
    assert 14 <= len(numbers) < 21


def test_games_that_end_while_the_disk_is_full_are_all_there_once_it_is_not(tmp_path, monkeypatch, capsys):
    box = one_point(Box("points=2", data=tmp_path))
    box.store.close()
    with limited(monkeypatch, "query_only = 1"):
        next_game(one_point(one_point(next_game(one_point(box))))).play(BOOKLET).claim(1, 25)
        assert box.board["faults"] == ["NOT SAVED"]
    assert box.play("wait 11").board["message"] == "The game is being saved again."
    assert export(capsys, tmp_path)[0] == [(1, "yes", 2), (2, "yes", 2), (3, "no", 0)]
    assert Box(data=tmp_path).statuses == ["leading", None]


@pytest.fixture
def other_program(tmp_path, monkeypatch):
    """Has the store of a game at 1-0 locked."""
    one_point(Box(data=tmp_path)).switch_off()
    monkeypatch.setattr(database, "WAIT_SECONDS", 0)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.execute("BEGIN EXCLUSIVE")
        yield db


def test_a_start_waits_for_another_programs_lock_and_goes_on_with_the_old_game(tmp_path, monkeypatch, other_program):
    connect, tries = sqlite3.connect, count(1)

    def connect_until_free(*arguments, **options):
        if next(tries) == 5:
            other_program.rollback()
        return connect(*arguments, **options)

    monkeypatch.setattr(sqlite3, "connect", connect_until_free)
    box = Box(data=tmp_path)
    assert (box.scores, box.board["faults"]) == ([1, 0], [])
    assert box.play("keys undo ok").scores == [0, 0]


def test_a_lock_that_stays_is_named_and_no_new_game_is_started_over_the_old(tmp_path, other_program):
    with pytest.raises(BadInput, match="locked by another program"):
        Box(data=tmp_path)


def test_a_rule_changed_in_the_menu_is_kept_when_it_is_made(tmp_path):
    Box(data=tmp_path).play(BOOKLET).claim(1, 25).play("keys menu").choose("MODE").pad("**")
    box = Box(data=tmp_path, switched_on=True)
    assert (box.state.options.mode, box.table.choice.options.mode) == ("race", "match")


def test_a_second_game_on_one_folder_is_refused_and_told_where_the_first_is(tmp_path, capsys):
    one_point(Box(data=tmp_path)).switch_off()
    (tmp_path / "empty.txt").touch()
    script = ["play", "--script", str(tmp_path / "empty.txt"), "--data", str(tmp_path)]
    live = [*PROGRAM, "--json", "--no-browser", "--port", "0", "--data", tmp_path]
    with subprocess.Popen(live, stdout=subprocess.PIPE) as first:
        try:
            url = json.loads(first.stdout.readline())["url"]
            second = subprocess.run(live, capture_output=True, text=True, timeout=60)
            assert (second.returncode, second.stdout, url in second.stderr) == (2, "", True)
            assert (main(script), url in capsys.readouterr().err) == (2, True)
            assert export(capsys, tmp_path) == ([(1, "no", 1)], "")
        finally:
            first.kill()
    assert main(script) == 0


@pytest.mark.parametrize("words", [["export"], ["sheet"]])
def test_an_output_that_fails_half_way_leaves_the_previous_file_as_it_was(tmp_path, words):
    resource = pytest.importorskip("resource")
    (tmp_path / "out").write_text("%PDF- of last week")
    result = subprocess.run(
        [*PROGRAM[:-1], *words, "-o", tmp_path / "out"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (30, 30)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["%PDF- of last week"]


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
    with limited(monkeypatch, limit):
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
