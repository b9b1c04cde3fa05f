"""The SQLite file: opening it in any format, and telling damage from trouble that will pass."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from dicewise.device.storage.migrations import FORMAT, format_of, migrate
from dicewise.device.storage.salvage import salvage
from dicewise.device.storage.snapshots import Damaged

FILE_NAME = "games.sqlite"
WAIT_SECONDS = 1  # For another program's lock. The game stands still meanwhile.
_ASIDE = "games.damaged-{}.sqlite"
_LOCK_ERRORS = ("SQLITE_BUSY", "SQLITE_LOCKED")
_DISK_ERRORS = tuple(
    f"SQLITE_{name}" for name in ("READONLY", "IOERR", "FULL", "CANTOPEN", "PERM", "NOMEM", "PROTOCOL")
)


class StoreTrouble(Exception):
    """The store cannot be used just now, but is not damaged. The message says why."""


class StoreLocked(StoreTrouble):
    """Another program is using it."""


class Database:
    """Opens itself when it is needed, so a disk that comes back is used again.

    Its transactions raise `StoreTrouble`, or `Damaged` if the file as a whole is. Unless it is `read_only`, such a file
    has then been set aside, and a new one holds those of its rows that could still be read.
    """

    def __init__(self, folder: Path, *, read_only: bool = False) -> None:
        self.path = folder / FILE_NAME
        self.set_aside: Path | None = None  # Where a damaged file went.
        self.kept = ""  # How much of it could be read, as a sentence.
        self.unswept = True  # There may be a deletion that the sweeper does not know of.
        self._read_only = read_only
        self._connection: sqlite3.Connection | None = None

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """An older format is migrated in memory, so that reading needs no room and no right to write."""
        with self._transaction() as db:
            db.execute("BEGIN")
            if format_of(db) == FORMAT:
                yield db
                return
            with closing(connect(":memory:")) as copy:
                db.backup(copy)
                migrate(copy)
                yield copy

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        with self._transaction() as db:
            if format_of(db) < FORMAT:
                migrate(db)
            yield db

    def all_set_aside(self) -> list[Path]:
        return sorted(self.path.parent.glob(_ASIDE.format("*")))

    def take(self, draft: Path) -> None:
        """The draft becomes the store, and the old file's transaction ends.

        That must hold the lock until here, so that no other program is half way through a write.
        """
        if os.name == "nt":  # Windows replaces no open file, which is as good as the lock.
            self.close()
        shutil.copymode(self.path, draft)
        draft.replace(self.path.resolve())
        self.close()
        self._connection = _tuned(connect(self.path))

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._open() as db:
                yield db
        except OSError as error:
            self.close()
            raise StoreTrouble(f"{self.path}: {error.strerror}") from error
        except (sqlite3.Error, Damaged) as error:
            self.close()
            code = str(getattr(error, "sqlite_errorname", ""))
            if code.startswith(_LOCK_ERRORS):
                raise StoreLocked(f"{self.path} is locked by another program") from error
            if code.startswith(_DISK_ERRORS):
                raise StoreTrouble(f"{self.path}: {error}") from error
            if self._read_only:
                raise Damaged(f"{self.path} is damaged: {error}") from error
            self._put_aside()
            raise Damaged(f"{self.path} was damaged, and is set aside as {self.set_aside}. {self.kept}") from error

    def _open(self) -> sqlite3.Connection:
        if self._connection:
            return self._connection
        if not self._read_only:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        db = self._connection = connect(self.path)
        version = format_of(db)
        if version > FORMAT:
            self.close()
            raise StoreTrouble(f"{self.path} is from a newer version of Dicewise and is left as it is")
        if version < 1 and db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise Damaged("it is not a store of games")
        if not self._read_only and db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise Damaged("its pages do not add up")
        return _tuned(db)

    def _put_aside(self) -> None:
        names = (self.path.with_name(_ASIDE.format(number)) for number in count(1))
        aside = next(name for name in names if not name.exists())
        try:
            with drafting(self.path) as draft:
                with closing(connect(self.path)) as old, closing(connect(draft)) as new:
                    self.kept = salvage(old, new)
                for suffix in ("-journal", ""):
                    if (part := Path(f"{self.path}{suffix}")).exists():
                        part.rename(f"{aside}{suffix}")
                shutil.move(draft, self.path)
        except (OSError, sqlite3.Error) as error:
            raise StoreTrouble(f"{self.path} is damaged and cannot be set aside: {error}") from error
        self.set_aside, self.unswept = aside, True


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """A name for the file that is to take this one's place. Any that a power cut left there goes first."""
    draft = Path(f"{path.resolve()}.new")
    for left in (draft, Path(f"{draft}-journal")):
        left.unlink(missing_ok=True)
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def connect(path: Path | str) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=WAIT_SECONDS)
    db.text_factory = lambda data: data.decode(errors="replace")  # A spoilt byte then fails only its row's checksum.
    return db


def _tuned(db: sqlite3.Connection) -> sqlite3.Connection:
    # A rollback journal leaves one plain file, which can be read on a read-only disk and set aside whole.
    db.execute("PRAGMA synchronous = EXTRA")
    db.execute("PRAGMA secure_delete = ON")
    db.execute("PRAGMA temp_store = MEMORY")
    db.execute("PRAGMA cache_size = -256")  # In kB. The usual 2 MB would fill with old games.
    return db
