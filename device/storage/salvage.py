"""Copies all that can still be read of a damaged store into a new one."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from dicewise.device.storage.classes import mend_classes
from dicewise.device.storage.forgetting import drop_strays, pending, seats_of
from dicewise.device.storage.migrations import migrate, tables_of
from dicewise.device.storage.names import names_in, unmarked
from dicewise.device.storage.snapshots import Damaged, plain

_COUNTED = {"player": "players", "game": "games", "round": "records"}
_LAST_ROW = 2**40
_LONGER_STRIDE = 1.02  # Past damage, so that at most one row in fifty of the gap is stepped over.


def salvage(old: sqlite3.Connection, new: sqlite3.Connection) -> str:
    """Returns a sentence that says how much that was."""
    migrate(new)
    with suppress(sqlite3.DatabaseError):
        old.execute("PRAGMA writable_schema = ON")  # Or SQLite reads nothing of a file that is cut short.
    with new:
        for table in (*tables_of(new), "sqlite_sequence"):
            with suppress(sqlite3.DatabaseError):
                columns = [column[0] for column in old.execute(f"SELECT * FROM {table} LIMIT 0").description]
                marks = ", ".join("?" for _ in columns)
                insert = f"INSERT OR IGNORE INTO {table} ({', '.join(columns)}) VALUES ({marks})"
                new.executemany(insert, _readable_rows(old, table))
        # Of SQLite's own count of the players and the old one, the higher stays.
        new.execute("DELETE FROM sqlite_sequence WHERE rowid != (SELECT rowid FROM sqlite_sequence ORDER BY seq DESC)")
        _go_through_games(new)
        mend_classes(new)
        drop_strays(new)
    kept = {noun: new.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for noun, table in _COUNTED.items()}
    players, games, rounds = (f"{count:,} {noun}{'' if count == 1 else 's'}" for noun, count in kept.items())
    return f"{players}, {games} and {rounds} were kept." if any(kept.values()) else "Nothing could be kept."


def _readable_rows(db: sqlite3.Connection, table: str) -> Iterator[tuple[Any, ...]]:
    start, stride = 1, 1.0
    while start < _LAST_ROW:
        with suppress(sqlite3.DatabaseError):
            row = db.execute(f"SELECT rowid, * FROM {table} WHERE rowid >= ? ORDER BY 1 LIMIT 1", (start,)).fetchone()
            if row is None:
                return
            if start <= row[0] < _LAST_ROW:
                start, stride = row[0] + 1, 1.0
                yield row[1:]
                continue
        start, stride = start + int(stride), stride * _LONGER_STRIDE


def _go_through_games(db: sqlite3.Connection) -> None:
    """Lists again those whom only games still know, or they could not be deleted and others would get their ids."""
    deleted = {each for deletion in pending(db) for each in deletion.who.gone}
    for game, summary in db.execute("SELECT id, summary FROM games ORDER BY id DESC").fetchall():
        try:
            seats, lesson = seats_of(summary), plain(summary).get("lesson")
        except Damaged:
            db.execute("DELETE FROM games WHERE id = ?", (game,))
            continue
        for seat in seats:
            names = names_in(seat.given_name) if seat.partner else [seat.given_name]
            for player, name in zip((seat.player, seat.partner), (*map(unmarked, names), ""), strict=False):
                if player and player not in deleted:
                    row = (player, name, seat.level, seat.extra_seconds, name, lesson["class_id"] if lesson else 0)
                    db.execute("INSERT OR IGNORE INTO players VALUES (?, ?, ?, ?, '', ?, ?)", row)
