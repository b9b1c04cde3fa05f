"""A deleted child really goes, however that is interrupted, and takes nothing of anybody else's."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from dicewise.device.cli.main import main
from dicewise.device.storage import rewriting
from dicewise.device.storage.database import FILE_NAME, Database
from dicewise.device.storage.forgetting import without_guests, without_players
from dicewise.device.storage.history import read_history
from dicewise.device.storage.players import Players
from dicewise.device.storage.snapshots import plain, seal
from dicewise.device.storage.spreadsheets import answers_csv
from dicewise.device.storage.sweeper import Sweeper, sweep
from dicewise.game.errors import BadInput
from tests.device.playing import BOOKLET, Box

GAMES = 4
ZEBEDEE = without_players({1: "Zebedee"}, {2: "Bo"})


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """Zebedee, Bo and a guest have a round in each game. Only he ever answers 5*3+2."""
    folder = tmp_path_factory.mktemp("played")
    box = Box("mode=match", "players=3", "names=Zebedee, Bo, Quentin", "points=99", data=folder)
    for game in range(GAMES):
        if game:
            box.table.new_game()
        box.play(BOOKLET, "send 1 5x3+2=17", "send 2 5x2x3=30", "send 3 5+2+3=10")
    box.switch_off()
    return folder / FILE_NAME


@pytest.fixture
def folder(tmp_path, played, monkeypatch):
    monkeypatch.setattr(rewriting, "MOMENT_S", 0)  # So that each step is the least that it can be.
    (tmp_path / "data").mkdir()
    shutil.copy(played, tmp_path / "data")
    return tmp_path / "data"


def execute(folder, script):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        db.executescript(script)


def traces(folder):
    return [path.name for path in folder.iterdir() if any(it in path.read_bytes() for it in (b"Zebedee", b"5*3+2"))]


def answers(folder):
    """How many each name has."""
    rows = answers_csv(read_history(folder)).splitlines()[1:]
    return {name: count for name in ("Zebedee", "Bo", "Quentin", "Player") if (count := "".join(rows).count(name))}


def players(folder, *words):
    return main(["players", "--data", str(folder), *words])


def test_the_loop_leaves_past_games_for_later_turns_and_nothing_shows_him_meanwhile(folder):
    with closing(Database(folder)) as database:
        Players(database).remove(ZEBEDEE)
    assert (traces(folder), answers(folder)) == ([FILE_NAME], {"Bo": GAMES, "Quentin": GAMES})
    box = Box(data=folder)
    for _ in range(30):
        box.play("wait 0.05")
    assert (traces(folder), answers(folder)) == ([], {"Bo": GAMES, "Quentin": GAMES})


def test_a_power_cut_after_any_step_only_delays_it(folder, tmp_path):
    execute(folder, "PRAGMA secure_delete = OFF; CREATE TABLE t AS SELECT * FROM games; DROP TABLE t")  # Free pages.
    cuts = []
    with closing(Database(folder)) as database:
        Players(database).remove(ZEBEDEE)
        sweeper = Sweeper(database)
        while not cuts or sweeper.step():
            cuts.append(shutil.copytree(folder, tmp_path / f"cut-{len(cuts)}"))
    assert len(cuts) > GAMES + 5 and any(len(list(cut.iterdir())) == 2 for cut in cuts)
    for cut in (*cuts, folder):
        assert answers(cut) == {"Bo": GAMES, "Quentin": GAMES}
        Box(data=cut).switch_off()
        assert (traces(cut), [path.name for path in cut.iterdir()]) == ([], [FILE_NAME])
        assert answers(cut) == {"Bo": GAMES, "Quentin": GAMES}


def test_all_that_is_played_or_changed_during_the_sweep_is_kept(folder):
    with closing(Database(folder)) as database:
        Players(database).remove(ZEBEDEE)
    box, rounds, inode = Box(data=folder), 0, (folder / FILE_NAME).stat().st_ino
    while (folder / FILE_NAME).stat().st_ino == inode:
        assert rounds < 40
        round = BOOKLET, "send 1 pass", "send 2 5^2+3=28", "send 3 pass", "wait 0.05"
        box.play(*round, "keys undo ok", *round)
        rounds += 1
    box.play(BOOKLET, "send 2 5^2+3=28", "wait 3")
    again = Box(data=folder)
    assert (again.state.records, again.scores) == (box.state.records, box.scores)
    assert (again.table.session.past.keys(), traces(folder)) == (box.table.session.past.keys(), [])
    assert rounds > 1 and answers(folder)["Bo"] == GAMES + rounds


def test_what_another_program_adds_meanwhile_is_kept_and_his_id_is_never_used_again(folder):
    with closing(Database(folder)) as database:
        Players(database).remove(without_players({3: "Quentin"}, {}))
        sweeper = Sweeper(database)
        while len(list(folder.iterdir())) == 1:
            sweeper.step()
        assert players(folder, "--add", "Cy") == 0
        for now in range(0, 10**6, 10**4):
            sweeper.keep_up(now)
        assert [(pupil.id, pupil.name) for pupil in Players(database).all()] == [(1, "Zebedee"), (2, "Bo"), (4, "Cy")]
    assert b"Quentin" not in (folder / FILE_NAME).read_bytes()


def test_a_second_deletion_joins_the_first_and_a_later_guest_is_spared(folder):
    execute(folder, "DELETE FROM players WHERE id = 3")
    with closing(Database(folder)) as database:
        Players(database).remove(without_guests)
        sweeper = Sweeper(database)
        sweeper.step()
        with database.writing() as db:  # A game like the first, with the same guest, and then another.
            for game in (GAMES + 1, GAMES + 2):
                db.execute(
                    "INSERT INTO games SELECT ?, started, game, summary, state, 0 FROM games WHERE id = 1", (game,)
                )
                db.execute("INSERT INTO records SELECT ?, place, record FROM records WHERE game_id = 1", (game,))
        Players(database).remove(ZEBEDEE)
        while sweeper.step():
            pass
    assert (traces(folder), answers(folder)) == ([], {"Bo": GAMES + 2, "Quentin": 2})


def test_with_no_room_for_a_new_file_it_is_said_and_finished_later(folder):
    (folder / f"{FILE_NAME}.new").mkdir()
    with closing(Database(folder)) as database:
        Players(database).remove(ZEBEDEE)
        with pytest.raises(BadInput, match="not finished, and will be tried again"):
            sweep(database)
    (folder / f"{FILE_NAME}.new").rmdir()
    before = (folder / FILE_NAME).stat()
    Box(data=folder).switch_off()
    assert ((folder / FILE_NAME).stat().st_ino != before.st_ino, traces(folder)) == (True, [])


def test_after_the_list_is_lost_to_damage_the_games_give_it_back_and_he_goes_from_the_damaged_file_too(
    folder, tmp_path
):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db, (folder / FILE_NAME).open("r+b") as file:
        for (page,) in db.execute("SELECT rootpage FROM sqlite_master WHERE name IN ('players', 'sqlite_sequence')"):
            file.seek((page - 1) * 4096)
            file.write(bytes(4096))
    Box(data=folder).switch_off()
    assert {each: pupil.name for each, pupil in read_history(folder).pupils.items()} == {
        1: "Zebedee",
        2: "Bo",
        3: "Quentin",
    }
    assert players(folder, "--delete", "Zebedee") == 0
    assert (traces(folder), answers(folder)) == ([], {"Bo": GAMES, "Quentin": GAMES})
    shutil.copy(folder / "games.damaged-1.sqlite", tmp_path / FILE_NAME)
    assert answers(tmp_path) == {"Bo": GAMES, "Quentin": GAMES}


def test_he_goes_from_a_store_whose_list_an_older_release_lost(folder):
    execute(folder, "DELETE FROM players")
    assert (players(folder, "--add", "Zebedee"), players(folder, "--delete", "Zebedee")) == (0, 0)
    assert (traces(folder), answers(folder)) == ([], {"Bo": GAMES, "Quentin": GAMES})
    assert (players(folder, "--delete-guests"), answers(folder)) == (0, {})


def test_in_a_damaged_file_with_other_ids_the_right_child_goes(folder, tmp_path):
    (folder / FILE_NAME).rename(folder / "games.damaged-1.sqlite")
    assert (players(folder, "--add", "Bo, Zebedee, Cy, Quentin"), players(folder, "--delete", "Cy")) == (0, 0)
    assert players(folder, "--delete", "Zebedee") == 0
    shutil.copy(folder / "games.damaged-1.sqlite", tmp_path / FILE_NAME)
    assert (traces(folder), answers(tmp_path)) == ([], {"Bo": GAMES, "Quentin": GAMES})


def test_his_move_that_still_waited_in_a_past_game_goes_and_anothers_stays(folder):
    waiting = [{"seat": 1, "text": "5*3+2=17", "moment": ""}, {"seat": 2, "text": "5+3-2=6", "moment": ""}]
    with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
        (summary,) = db.execute("SELECT summary FROM games WHERE id = 1").fetchone()
        db.execute("UPDATE games SET summary = ? WHERE id = 1", (seal(plain(summary) | {"deferred": waiting}),))
    assert (players(folder, "--delete", "Zebedee"), traces(folder)) == (0, [])
    assert [move.seat for move in read_history(folder).games[1].summary.deferred] == [2]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE games SET summary = summary || '!' WHERE id = 2",
        "UPDATE games SET state = state || '!' WHERE id = 2",
        "UPDATE records SET record = record || '!' WHERE game_id = 2",
        "UPDATE memory SET value = 'Zebedee' WHERE name = 'menu'",
        "UPDATE undo SET game_id = 99",
    ],
)
def test_he_goes_from_damaged_rows_too(folder, damage):
    execute(folder, damage)
    assert (players(folder, "--delete", "Zebedee"), traces(folder)) == (0, [])
    assert answers(folder)["Bo"] >= GAMES - 1
