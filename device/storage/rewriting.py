"""Writes the store afresh, so that nothing deleted lingers in it, a moment at a time while games go on being saved.

SQLite's own VACUUM would hold every save up until it was done.
"""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress

from dicewise.device.storage.database import Database, StoreTrouble, connect, drafting
from dicewise.device.storage.migrations import migrate, tables_of

MOMENT_S = 0.015
_ROWS = 20  # Between two looks at the clock.


def moment() -> Callable[[], bool]:
    """Says whether a step that began now has time left."""
    end = time.monotonic() + MOMENT_S
    return lambda: time.monotonic() < end


def rewrite(database: Database, finally_run: str) -> Iterator[None]:
    """Each step is short. The statement is run on the copy alone, just before that takes the store's place."""
    try:
        with drafting(database.path) as draft, closing(connect(draft)) as new:
            new.execute("PRAGMA journal_mode = MEMORY")  # A copy that is cut short is thrown away.
            migrate(new)
            with database.writing() as db:
                version = _watch(db)
            for table in tables_of(new):
                after: int | None = 0
                while after is not None:
                    with database.writing() as db, new:
                        after = _copy_some(db, new, table, after)
                    yield
            db.execute("BEGIN IMMEDIATE")
            try:
                if _version(db) != version:
                    raise StoreTrouble(f"{database.path} was changed while it was being written afresh")
                with new:
                    _catch_up(db, new)
                    new.execute(finally_run)
                new.close()
                database.take(draft)
            finally:
                with suppress(sqlite3.ProgrammingError):  # If all went well, it is closed.
                    db.rollback()
    except (OSError, sqlite3.Error) as error:
        raise StoreTrouble(f"{database.path} could not be written afresh: {error}") from error


def _version(db: sqlite3.Connection) -> object:
    """Changes if anything but this connection has written."""
    return db, db.execute("PRAGMA data_version").fetchone()


def _watch(db: sqlite3.Connection) -> object:
    """From now on, this connection notes each row that it changes."""
    db.executescript("DROP TABLE IF EXISTS temp.touched; CREATE TEMP TABLE touched (name, row)")
    for table in tables_of(db):
        for change, row in (("INSERT", "new"), ("UPDATE", "new"), ("DELETE", "old")):
            db.execute(
                f"""CREATE TEMP TRIGGER IF NOT EXISTS {table}_{change} AFTER {change} ON {table}
                BEGIN INSERT INTO touched VALUES ('{table}', {row}.rowid); END"""
            )
    return _version(db)


def _copy_some(db: sqlite3.Connection, new: sqlite3.Connection, table: str, after: int) -> int | None:
    """Returns the last row that was copied, or None if there are no more."""
    time_left = moment()
    while last := _copy(db, new, table, f"rowid > {after} ORDER BY rowid LIMIT {_ROWS}"):
        after = last
        if not time_left():
            return after
    return None


def _catch_up(db: sqlite3.Connection, new: sqlite3.Connection) -> None:
    for table, row in db.execute("SELECT DISTINCT * FROM touched").fetchall():
        new.execute(f"DELETE FROM {table} WHERE rowid = {row}")
        _copy(db, new, table, f"rowid = {row}")
    new.execute("DELETE FROM sqlite_sequence")  # It can have no trigger.
    _copy(db, new, "sqlite_sequence", "true")


def _copy(db: sqlite3.Connection, new: sqlite3.Connection, table: str, where: str) -> int | None:
    found = db.execute(f"SELECT rowid, * FROM {table} WHERE {where}")
    columns, rows = ["rowid", *(column[0] for column in found.description[1:])], found.fetchall()
    new.executemany(f"REPLACE INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' for _ in columns)})", rows)
    return rows[-1][0] if rows else None
