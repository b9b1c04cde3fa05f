"""All that can be read of a damaged store is kept, and what is said of it is true."""

import io
import sqlite3
import zipfile
from contextlib import closing

import pytest

from dicewise.device.cli.main import main
from dicewise.device.storage.database import FILE_NAME
from dicewise.device.storage.history import read_history
from dicewise.device.storage.report import make_report, stored_names
from tests.device.playing import BOOKLET, Box

PAGE, PUPILS, GAMES = 4096, 120, 30


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    folder = tmp_path_factory.mktemp("school")
    main(["players", "--data", str(folder), "--add", ", ".join(f"Pupil {number}" for number in range(PUPILS))])
    box = Box("points=1", "names=Pupil 0, Pupil 1", data=folder)
    for _ in range(GAMES):
        box.play(BOOKLET).claim(1, 28).play("keys 5^2+3 ok", "keys menu ok")
    box.switch_off()
    return (folder / FILE_NAME).read_bytes()


@pytest.mark.parametrize("cut", [PAGE, 2 * PAGE, PAGE + 1000])
def test_a_store_that_is_cut_short_keeps_nearly_all_and_says_how_much(tmp_path, school, cut):
    (tmp_path / FILE_NAME).write_bytes(school[:-cut])
    box = Box(data=tmp_path, switched_on=True)  # A script would add a game, if the last one were lost.
    history = read_history(tmp_path)
    games, rounds = len(history.games), len(history._records)
    assert len(history.pupils) == PUPILS and min(games, rounds) >= GAMES - 8
    assert f"120 players, {games} games and {rounds} rounds were kept." in box.board["message"]


def test_rows_between_two_damaged_pages_are_kept(tmp_path, school):
    data = bytearray(school)
    pages = [at for at in range(PAGE, len(data), PAGE) if b'"standing"' in data[at : at + PAGE]]
    lost = 0
    for at in (pages[1], pages[-2]):
        lost += data[at : at + PAGE].count(b'"standing"')
        data[at : at + PAGE] = bytes(PAGE)
    (tmp_path / FILE_NAME).write_bytes(data)
    assert "rounds were kept." in Box(data=tmp_path).board["message"]
    assert len(read_history(tmp_path).games) >= GAMES - lost > 15


def test_it_is_said_when_nothing_could_be_kept(tmp_path):
    (tmp_path / FILE_NAME).write_text("not a database, but long enough to be looked at")
    assert Box(data=tmp_path).board["message"] == "The saved games were damaged. Nothing could be kept."


@pytest.mark.parametrize("value", ["NULL", "x'ff00'", "1e9"])
def test_a_column_without_a_checksum_may_hold_anything(tmp_path, school, value):
    (tmp_path / FILE_NAME).write_bytes(school)
    spoilt = {"players": ("name", "level", "extra_seconds", "school_id", "listed_as"), "games": ("started", "game")}
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db, db:
        for table, columns in spoilt.items():
            db.execute(f"UPDATE {table} SET {', '.join(f'{column} = {value}' for column in columns)} WHERE id = 1")
    report = make_report(tmp_path, [], {}, stored_names(tmp_path), {})
    assert "versions.json" in zipfile.ZipFile(io.BytesIO(report)).namelist()
    Box("names=Pupil 1, Cy", data=tmp_path).play("keys menu ok").switch_off()
    for words in (["progress"], ["export", "--rounds"], ["players", "--json"], ["players", "--delete", "1"]):
        assert main([*words, "--data", str(tmp_path)]) == 0
