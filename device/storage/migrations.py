"""The store's formats. Each migration leads from the one before it, and is never changed once it is released."""

import sqlite3

MIGRATIONS = (
    # 1: each game's latest state, its undo history, and what the menu remembers.
    """
    CREATE TABLE games (id INTEGER PRIMARY KEY, started TEXT, game TEXT, summary TEXT, state TEXT);
    CREATE TABLE undo (game_id INTEGER, number INTEGER, decision TEXT, state TEXT, PRIMARY KEY (game_id, number));
    CREATE TABLE memory (name TEXT PRIMARY KEY, value TEXT);
    """,
    # 2: each finished round is stored once. `earlier` counts those that come before a snapshot's own.
    # A player's id is never used again, since games refer to it.
    """
    CREATE TABLE records (game_id INTEGER, place INTEGER, record TEXT, PRIMARY KEY (game_id, place));
    CREATE TABLE players (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT, level TEXT, extra_seconds INTEGER, school_id TEXT, listed_as TEXT
    );
    ALTER TABLE games ADD COLUMN earlier INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE undo ADD COLUMN earlier INTEGER NOT NULL DEFAULT 0;
    """,
    # 3: who shares a seat with whom, once from each side; and classes, each with the plan of its last lesson.
    """
    CREATE TABLE pairs (player INTEGER PRIMARY KEY, partner INTEGER);
    CREATE TABLE classes (id INTEGER PRIMARY KEY, name TEXT, plan TEXT);
    ALTER TABLE players ADD COLUMN class_id INTEGER DEFAULT 0;
    """,
)
FORMAT = len(MIGRATIONS)


def format_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def tables_of(db: sqlite3.Connection) -> list[str]:
    """Without SQLite's own."""
    return [
        name
        for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
    ]


def migrate(db: sqlite3.Connection) -> None:
    """In one transaction, so that a power cut leaves either the old format or the new."""
    steps = "".join(MIGRATIONS[format_of(db) :])
    db.executescript(f"BEGIN IMMEDIATE; {steps} PRAGMA user_version = {FORMAT}; COMMIT;")
