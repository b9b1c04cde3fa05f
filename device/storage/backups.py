"""Makes a backup, and checks one. It is a zip of the files named here, so pairings and keys can never get into it."""

import hashlib
import io
import json
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path

import cattrs

from dicewise.device.files import quoted
from dicewise.device.storage import migrations
from dicewise.device.storage.database import FILE_NAME as GAMES
from dicewise.device.storage.database import Database
from dicewise.device.storage.sweeper import sweep
from dicewise.game.errors import BadInput
from dicewise.vision import lessons

FORMAT = 1
MAX_BYTES = 100_000_000
MAX_UNPACKED_BYTES = 1_000_000_000
SETTINGS = "settings.toml"  # The one file that is not kept in the data folder.
STORES = {GAMES: migrations.FORMAT, lessons.FILE_NAME: lessons.FORMAT}  # Each with its newest format.
SMALL_FILES = ("changed.json", "parts.json", "camera.json", "tray.json")
_CONTENTS = "backup.json"
_MAX_SMALL_BYTES = 1_000_000
_WAIT_SECONDS = 10  # For a game that is saving.
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError, OverflowError)


@dataclass(frozen=True)
class _Contents:
    """These field names are the stored format."""

    format: int
    made: str
    files: dict[str, str]  # The SHA-256 of each.


@dataclass(frozen=True)
class Backup:
    """One that has passed every check."""

    archive: bytes
    names: tuple[str, ...]
    made: str
    players: int
    games: int

    def unpack(self, folder: Path) -> None:
        with zipfile.ZipFile(io.BytesIO(self.archive)) as archive:
            archive.extractall(folder, self.names)

    def read(self, name: str) -> bytes:
        with zipfile.ZipFile(io.BytesIO(self.archive)) as archive:
            return archive.read(name)


def make_backup(folder: Path, settings: Path, now: datetime) -> bytes:
    """A game may be running. Raises `BadInput` rather than make one that could not be restored."""
    small = {name: folder / name for name in SMALL_FILES} | {SETTINGS: settings}
    packed, digests = io.BytesIO(), {}
    try:
        with tempfile.TemporaryDirectory() as scratch, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for name in (name for name in STORES if (folder / name).exists()):
                _copy_store(folder / name, copy := Path(scratch, name))
                archive.write(copy, name)
                digests[name] = _digest(copy)
            for name, path in small.items():
                if path.is_file():
                    archive.writestr(name, content := path.read_bytes())
                    digests[name] = hashlib.sha256(content).hexdigest()
            contents = _Contents(FORMAT, now.isoformat(" ", "minutes"), digests)
            archive.writestr(_CONTENTS, json.dumps(asdict(contents), indent=2))
            unpacked = sum(member.file_size for member in archive.infolist())
    except OSError as error:
        raise BadInput(f"no backup was made: {error.filename or folder}: {error.strerror}") from None
    if not digests.keys() - {SETTINGS}:
        raise BadInput(f"there is nothing to back up in {folder}")
    if packed.tell() > MAX_BYTES or unpacked > MAX_UNPACKED_BYTES:
        raise BadInput(f"{folder} holds too much for a backup: stop the game, and copy the folder")
    return packed.getvalue()


def check_backup(archive: bytes, source: str) -> Backup:
    """Reads all of it, in a scratch folder. Raises `BadInput`, naming the `source` and what is wrong with it."""
    try:
        if len(archive) > MAX_BYTES:
            raise BadInput(f"it is over {MAX_BYTES:,} bytes")
        with tempfile.TemporaryDirectory() as scratch:
            contents = _unpack_checked(archive, Path(scratch))
            for name in STORES.keys() & contents.files.keys():
                _check_store(Path(scratch, name), name)
            players, games = _counts(Path(scratch, GAMES))
    except BadInput as error:
        raise BadInput(f"{source} cannot be restored, and nothing has changed: {error}") from None
    except OSError as error:
        raise BadInput(f"{source} could not be checked, and nothing has changed: {error.strerror}") from None
    return Backup(archive, tuple(contents.files), contents.made, players, games)


def _copy_store(path: Path, copy: Path) -> None:
    with _blaming(str(path)), closing(sqlite3.connect(path, timeout=_WAIT_SECONDS)) as store:
        store.execute("BEGIN")
        store.execute(
            "SELECT 1 FROM sqlite_master"
        ).fetchone()  # Takes the lock, for which the copy would wait for ever.
        with closing(sqlite3.connect(copy)) as other:
            store.backup(other)
    _check_store(copy, str(path))
    if path.name == GAMES:
        with closing(Database(copy.parent)) as database:
            sweep(database)  # A child who was deleted a moment ago must not live on in the backup.


def _unpack_checked(packed: bytes, folder: Path) -> _Contents:
    try:
        with zipfile.ZipFile(io.BytesIO(packed)) as archive:
            sizes = {member.filename: member.file_size for member in archive.infolist()}
            if sizes.get(_CONTENTS, _MAX_SMALL_BYTES) >= _MAX_SMALL_BYTES:
                raise BadInput("it is not a backup of Dicewise")
            contents = _contents(archive.read(_CONTENTS))
            for name in sorted(sizes.keys() | contents.files.keys()):
                if name not in sizes:
                    raise BadInput(f"{quoted(name)} is missing from it")
                if name != _CONTENTS and not (name in contents.files and name in (*STORES, *SMALL_FILES, SETTINGS)):
                    raise BadInput(f"{quoted(name)} does not belong in it")
            if sum(sizes.values()) > MAX_UNPACKED_BYTES or sizes.get(SETTINGS, 0) > _MAX_SMALL_BYTES:
                raise BadInput("it holds far more than any backup")
            archive.extractall(folder, list(contents.files))
    except BadInput:
        raise
    except _BAD_ZIP:
        raise BadInput("it is damaged, cut short, or not a zip file") from None
    for name, digest in contents.files.items():
        if _digest(folder / name) != digest:
            raise BadInput(f"its {name} is not as it was when the backup was made")
    return contents


def _contents(text: bytes) -> _Contents:
    try:
        stored = json.loads(text)
        newer = stored["format"] > FORMAT
        contents = None if newer else cattrs.structure(stored, _Contents)
    except (ValueError, TypeError, KeyError, RecursionError, cattrs.BaseValidationError):
        raise BadInput(f"its {_CONTENTS} is damaged") from None
    if contents is None:
        raise BadInput("it was made by a newer Dicewise")
    if not contents.files:
        raise BadInput("it is empty")
    return contents


def _check_store(path: Path, called: str) -> None:
    with _blaming(called), closing(sqlite3.connect(path)) as store:
        if migrations.format_of(store) > STORES[path.name]:
            raise BadInput(f"{called} is from a newer Dicewise")
        if store.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError("its pages do not add up")


def _counts(path: Path) -> tuple[int, int]:
    """Of players and games. The store is brought up to date first, as it will be when it is played on."""
    with _blaming(GAMES), closing(sqlite3.connect(path)) as store:
        migrations.migrate(store)
        players, games = store.execute("SELECT (SELECT count(*) FROM players), count(*) FROM games").fetchone()
    return players, games


@contextmanager
def _blaming(called: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise BadInput(f"{called} cannot be read: {error}") from None
    except sqlite3.Error as error:
        raise BadInput(f"{called} is damaged: {error}") from None


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
