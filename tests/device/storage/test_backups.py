"""Backups: what they hold, that each format goes on restoring, and that a bad one changes nothing."""

import hashlib
import io
import json
import shutil
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from dicewise.device.cli.main import main
from dicewise.device.settings.folders import settings_file
from dicewise.device.storage.backups import check_backup
from dicewise.device.storage.database import Database
from dicewise.device.storage.devices import Devices, Owner
from dicewise.device.storage.forgetting import without_players
from dicewise.device.storage.lock import only_game_in
from dicewise.device.storage.players import Players
from dicewise.device.storage.restoring import Restoring
from dicewise.game.errors import BadInput
from tests.device.playing import BOOKLET, Box

STORED = Path(__file__).with_name("stored") / "backup-1.zip"
RELEASED = Path(__file__).parents[1] / "released/38f28b5/data"


@pytest.fixture
def run(capsys):
    def run(*words, status=0):
        assert main(list(map(str, words))) == status
        return "".join(capsys.readouterr())

    return run


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def altered(changes, *, sealed=False, **contents):
    """The stored backup with other files, which its list of contents vouches for if it is `sealed`."""
    files = {name: data for name, data in (members(STORED) | changes).items() if data is not None}
    listed = json.loads(files.pop("backup.json")) | contents
    if sealed:
        listed["files"] = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in {**files, "backup.json": json.dumps(listed)}.items():
            archive.writestr(name, data)
    return packed.getvalue()


def test_a_backup_restores_whole_and_holds_no_pairing_and_no_key(tmp_path, run):
    old, new, backup = shutil.copytree(RELEASED, tmp_path / "old"), tmp_path / "new", tmp_path / "all.zip"
    (old / "private").mkdir()
    (old / "private/certificate.pem").write_text("a key")
    (tmp_path / "mine.toml").write_text("points = 7")
    run("backup", "-o", backup, "--data", old, "--settings", tmp_path / "mine.toml")
    small = ("changed.json", "parts.json", "camera.json", "tray.json")
    assert members(backup).keys() == {"backup.json", "games.sqlite", "taught.sqlite", "settings.toml", *small}
    run("restore", backup, "--data", new)
    for words in (["players"], ["export"], ["export", "--rounds"], ["teach", "--list"]):
        assert run(*words, "--data", new) == run(*words, "--data", old) != ""
    assert [files_in(new)[name] for name in small] == [files_in(old)[name] for name in small]
    assert settings_file().read_text() == "points = 7"


def test_a_backup_of_format_1_restores(tmp_path, run):
    assert "with 3 players and 1 game" in run("restore", STORED, "--data", tmp_path)
    lines = map(json.loads, run("progress", "--json", "--data", tmp_path).splitlines())
    assert [(line["name"], line["class"], line["best"]) for line in lines] == [
        ("Ada", "4A", 1),
        ("Zoë", "4A", 0),
        ("Bo", "4B", 0),
    ]
    assert (run("teach", "--list", "--data", tmp_path), settings_file().read_text()) == ("d6 5: 1\n", "points = 7\n")


def test_what_was_there_is_set_aside_and_pupils_devices_join_again(tmp_path, run):
    data = shutil.copytree(RELEASED, tmp_path / "data")
    devices, before = Devices(data), files_in(data)
    teachers, _ = devices.pair(), devices.seat(Owner((1,)))
    settings_file().parent.mkdir(parents=True)
    settings_file().write_text("points = 2")
    for number in (1, 2):
        assert f"before-restore-{number}" in run("restore", STORED, "--data", data)
    del before["devices.json"], before["date.txt"]
    assert files_in(data / "before-restore-1") == before | {"settings.toml": b"points = 2"}
    assert (Devices(data).is_paired(teachers), Devices(data).owners) == (True, {})


def test_a_backup_is_made_beside_a_game_and_leaves_out_a_child_who_was_just_deleted(tmp_path, run):
    with only_game_in(tmp_path):
        box = Box("mode=match", "names=Zebedee,Bo", data=tmp_path).play(BOOKLET, "send 1 5^2+3=28", "send 2 pass")
        with closing(Database(tmp_path)) as database:
            Players(database).remove(without_players({1: "Zebedee"}, {2: "Bo"}))
        run("backup", "-o", tmp_path / "all.zip", "--data", tmp_path)
        assert "in use by a game" in run("restore", tmp_path / "all.zip", "--data", tmp_path, status=2)
        box.switch_off()
    games = members(tmp_path / "all.zip")["games.sqlite"]
    assert (b"Zebedee" in games, b'"Bo"' in games) == (False, True)


def games_with(at, byte):
    games = members(STORED)["games.sqlite"]
    return {"games.sqlite": games[:at] + bytes([byte]) + games[at + 1 :]}


BAD = {
    "not a zip file": lambda: b"Name\nAda",
    "cut short": lambda: STORED.read_bytes()[:-100],
    "it is damaged": lambda: STORED.read_bytes()[:200] + bytes(20) + STORED.read_bytes()[220:],
    "not a backup of Dicewise": lambda: b"PK\x05\x06" + bytes(18),
    "made by a newer Dicewise": lambda: altered({}, format=2),
    "backup.json is damaged": lambda: altered({}, files=7),
    "'taught.sqlite' is missing": lambda: altered({"taught.sqlite": None}),
    "'../tray.json' does not belong": lambda: altered({"../tray.json": b"{}"}, sealed=True),
    "'devices.json' does not belong": lambda: altered({"devices.json": b"{}"}, sealed=True),
    "games.sqlite is not as it was": lambda: altered(games_with(5000, 7)),
    "games.sqlite is damaged": lambda: altered(games_with(4096, 7), sealed=True),
    "games.sqlite is from a newer": lambda: altered(games_with(63, 99), sealed=True),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_backup_is_refused_by_name_and_nothing_changes(tmp_path, run, cause):
    data = shutil.copytree(RELEASED, tmp_path / "data")
    (tmp_path / "bad.zip").write_bytes(BAD[cause]())
    said = run("restore", tmp_path / "bad.zip", "--data", data, status=2)
    assert "bad.zip" in said and cause in said
    assert (files_in(data), len(list(data.iterdir()))) == (files_in(RELEASED), len(files_in(RELEASED)))
    assert not settings_file().exists()


def test_a_restore_that_fails_half_way_puts_everything_back(tmp_path, run, monkeypatch):
    data, rename = shutil.copytree(RELEASED, tmp_path / "data"), Path.rename

    def failing(path, to):
        if path.parent.name.startswith(".restoring") and path.name == "taught.sqlite":
            raise OSError(5, "Input/output error")
        return rename(path, to)

    monkeypatch.setattr(Path, "rename", failing)
    assert "nothing was restored" in run("restore", STORED, "--data", data, status=2)
    assert files_in(data).items() >= files_in(RELEASED).items()


def test_a_damaged_store_is_not_backed_up_and_no_other_file_is_written_over(tmp_path, run):
    (tmp_path / "games.sqlite").write_bytes(games_with(4096, 7)["games.sqlite"])
    assert "is damaged" in run("backup", "-o", tmp_path / "all.zip", "--data", tmp_path, status=2)
    assert "is not a zip" in run("backup", "-o", tmp_path / "games.sqlite", "--data", tmp_path, status=2)
    assert list(files_in(tmp_path)) == ["games.sqlite"]


def test_a_page_can_neither_write_the_settings_file_nor_make_a_file_the_camera(tmp_path):
    restoring = Restoring(tmp_path, settings_file())
    changed = json.dumps({"format": 1, "changed": {"camera": {"to": str(tmp_path / "film.mp4"), "over": None}}})
    with pytest.raises(BadInput, match="camera must be"):
        restoring.ask_for(check_backup(altered({"changed.json": changed.encode()}, sealed=True), "it"))
    restoring.ask_for(check_backup(STORED.read_bytes(), "it"))
    assert restoring.take_up() and "settings-from-backup.toml" in restoring.outcome
    assert not settings_file().exists()
