"""The store of taught dice: a small picture of each face that was shown, and what it is."""

import itertools
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from dicewise.game.dice import Kind
from dicewise.game.errors import BadInput

FILE_NAME = "taught.sqlite"
# Pictures are what is taught, so lessons outlive any model. Each format is made from the one before by its statements.
_FORMATS = (
    (
        """CREATE TABLE IF NOT EXISTS lessons (
            id INTEGER PRIMARY KEY, kind TEXT NOT NULL, value INTEGER NOT NULL, guided INTEGER NOT NULL,
            png BLOB NOT NULL
        )""",
    ),
    (
        "ALTER TABLE lessons ADD COLUMN showing INTEGER",
        "ALTER TABLE lessons ADD COLUMN replaced_by INTEGER",  # A showing. Taking that back brings this row back.
        "UPDATE lessons SET showing = id",
    ),
)
FORMAT = len(_FORMATS)
_QUERIES = {
    1: "SELECT kind, value, guided, png, id, id FROM lessons ORDER BY id",
    2: "SELECT kind, value, guided, png, id, showing FROM lessons WHERE replaced_by IS NULL ORDER BY id",
}
_SHOWINGS_UNDONE_WHOLE = 30  # A whole guided pass. What earlier ones replaced is deleted.


@dataclass(frozen=True)
class Lesson:
    kind: Kind
    value: int
    guided: bool  # Shown in the guided pass, rather than corrected in play.
    png: bytes  # Centred on the top face.
    id: int = 0
    showing: int = 0  # The same for dice that were taught together.


class LessonStore:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME

    def load(self) -> list[Lesson]:
        """Oldest first. A damaged store is set aside, and one from a newer release is refused untouched."""
        try:
            if not self.path.exists():
                return []
            with closing(sqlite3.connect(self.path)) as database:
                if not (found := self._format(database)):
                    return []
                database.text_factory = partial(str, errors="replace")  # A damaged row must not stop the query.
                rows = database.execute(_QUERIES[found]).fetchall()
        except (OSError, sqlite3.Error) as error:
            damaged = getattr(error, "sqlite_errorname", "") in ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")
            if damaged:
                raise BadInput(
                    f"the taught dice were damaged, and are set aside as {self.set_aside('damaged')}"
                ) from error
            raise BadInput(f"{self.path}: cannot be read: {error}") from error
        return [Lesson(kind, value, bool(guided), *rest) for kind, value, guided, *rest in rows]

    def add(self, new: list[Lesson], replaced: list[Lesson]) -> int:
        """As one showing, whose number it returns."""
        with self._writing() as database:
            (showing,) = database.execute("SELECT coalesce(max(id), 0) + 1 FROM lessons").fetchone()
            database.executemany(
                "INSERT INTO lessons (kind, value, guided, png, showing) VALUES (?, ?, ?, ?, ?)",
                [(lesson.kind, lesson.value, lesson.guided, lesson.png, showing) for lesson in new],
            )
            database.executemany(
                "UPDATE lessons SET replaced_by = ? WHERE id = ?", [(showing, lesson.id) for lesson in replaced]
            )
            database.execute(
                "DELETE FROM lessons WHERE replaced_by <"
                " (SELECT min(showing) FROM (SELECT DISTINCT showing FROM lessons ORDER BY showing DESC LIMIT ?))",
                (_SHOWINGS_UNDONE_WHOLE,),
            )
        return int(showing)

    def take_back(self, showing: int) -> None:
        with self._writing() as database:
            database.execute("DELETE FROM lessons WHERE showing IS ?", (showing,))
            database.execute("UPDATE lessons SET replaced_by = NULL WHERE replaced_by = ?", (showing,))

    def set_aside(self, why: str) -> Path:
        names = (self.path.with_name(f"taught-{why}-{number}.sqlite") for number in itertools.count(1))
        try:
            return self.path.rename(next(name for name in names if not name.exists()))
        except OSError as error:
            raise BadInput(f"{self.path}: cannot be set aside: {error.strerror}") from error

    def _format(self, database: sqlite3.Connection) -> int:
        (found,) = database.execute("PRAGMA user_version").fetchone()
        if found > FORMAT:
            raise BadInput(f"{self.path}: taught by a newer Dicewise (format {found}), so it is left as it is")
        return max(0, int(found))

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path)) as database, database:
                database.execute("PRAGMA secure_delete = ON")
                database.execute("BEGIN IMMEDIATE")
                for statement in itertools.chain(*_FORMATS[self._format(database) :]):
                    database.execute(statement)
                database.execute(f"PRAGMA user_version = {FORMAT}")
                yield database
        except (OSError, sqlite3.Error) as error:
            raise BadInput(f"{self.path}: cannot save what was taught: {error}") from error
