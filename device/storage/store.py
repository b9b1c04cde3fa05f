"""The journal of games: one SQLite file, in which each save is one transaction."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

from dicewise.device.games import game as games
from dicewise.device.storage.snapshots import Damaged, freeze, thaw
from dicewise.game.editor import Editor
from dicewise.game.rules import Decision, Seat, Standing
from dicewise.game.session import Session

FORMAT = 1
FILE_NAME = "games.sqlite"
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS games (id INTEGER PRIMARY KEY, started TEXT, game TEXT, summary TEXT, state TEXT);
CREATE TABLE IF NOT EXISTS undo (
    game_id INTEGER, number INTEGER, decision TEXT, state TEXT, PRIMARY KEY (game_id, number)
);
CREATE TABLE IF NOT EXISTS memory (name TEXT PRIMARY KEY, value TEXT);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class StoreTrouble(Exception):
    """The store cannot be used just now, but is not damaged. The message says why."""


@dataclass(frozen=True)
class Summary:
    """What any game has beside its own state."""

    seats: tuple[Seat, ...]
    standing: Standing
    decisions: int = 0
    editor: Editor | None = None
    asking_undo: bool = False
    last_die_id: int = 0


@dataclass(frozen=True)
class PastGame:
    number: int
    started: str
    game: str
    summary: Summary


@dataclass(frozen=True)
class MenuMemory:
    """The menu's last choice. `over` has what the settings file said then, so that a later edit to it wins."""

    chosen: dict[str, str] = field(default_factory=dict)
    over: dict[str, str] = field(default_factory=dict)
    buzzers: tuple[int, ...] = ()


@dataclass(frozen=True)
class _Label:
    name: str
    seals: bool


class Store:
    """Opens itself when it is needed, so a disk that comes back is used again. Methods raise `StoreTrouble`."""

    def __init__(self, folder: Path, *, read_only: bool = False) -> None:
        self.path = folder / FILE_NAME
        self.set_aside: Path | None = None  # Where a damaged store went.
        self._read_only = read_only
        self._connection: sqlite3.Connection | None = None
        self._session: Session[Any] | None = None
        self._id = 0
        self._undo: set[int] = set()

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def latest(self, game: str | None = None) -> Session[Any] | None:
        """The game that was played last, of this kind if one is named."""
        try:
            with self._open() as db:
                return self._load(db, game)
        except Damaged:
            return None

    def memory(self) -> MenuMemory:
        try:
            with self._open() as db:
                row = db.execute("SELECT value FROM memory WHERE name = 'menu'").fetchone()
                return thaw(row[0], MenuMemory) if row else MenuMemory()
        except Damaged:
            return MenuMemory()

    def past_games(self) -> list[PastGame]:
        """Raises `Damaged` too."""
        with self._open() as db:
            rows = db.execute("SELECT id, started, game, summary FROM games ORDER BY id").fetchall()
            return [PastGame(number, started, game, thaw(summary, Summary)) for number, started, game, summary in rows]

    def save(self, session: Session[Any], memory: MenuMemory | None = None) -> None:
        """Returns once it is on the disk."""
        try:
            self._save(session, memory)
        except Damaged:
            try:
                self._save(session, memory)
            except Damaged as error:
                raise StoreTrouble(f"{self.path} is damaged as soon as it is written") from error

    def _save(self, session: Session[Any], memory: MenuMemory | None) -> None:
        summary = Summary(
            session.seats, session.standing, session.decisions, session.editor, session.asking_undo, session.last_die_id
        )
        row = freeze(summary), freeze(session.state)
        with self._open() as db:
            game_id, saved = self._id, self._undo
            update = "UPDATE games SET summary = ?, state = ? WHERE id = ?"
            if session is not self._session or not db.execute(update, (*row, game_id)).rowcount:
                # Only the last game of each kind can be taken up again.
                db.execute("DELETE FROM undo WHERE game_id IN (SELECT id FROM games WHERE game = ?)", (session.game,))
                started = datetime.now().isoformat(" ", "minutes")
                added = db.execute("INSERT INTO games VALUES (NULL, ?, ?, ?, ?)", (started, session.game, *row))
                game_id, saved = added.lastrowid or 0, set()
            for number in saved - session.past.keys():
                db.execute("DELETE FROM undo WHERE game_id = ? AND number = ?", (game_id, number))
            for number in session.past.keys() - saved:
                decision = session.past[number]
                stored = freeze(_Label(decision.name, decision.seals)), freeze(decision.back_to)
                db.execute("REPLACE INTO undo VALUES (?, ?, ?, ?)", (game_id, number, *stored))
            db.execute("REPLACE INTO memory VALUES ('playing', ?)", (game_id,))
            if memory:
                db.execute("REPLACE INTO memory VALUES ('menu', ?)", (freeze(memory),))
        self._session, self._id, self._undo = session, game_id, set(session.past)

    def _load(self, db: sqlite3.Connection, game: str | None) -> Session[Any] | None:
        query = """SELECT id, game, summary, state FROM games WHERE game = coalesce(?, game)
            ORDER BY id IS (SELECT 0 + value FROM memory WHERE name = 'playing') DESC, id DESC"""
        row = db.execute(query, (game,)).fetchone()
        if row is None or row[1] not in games.NAMES:
            return None
        rules, summary = games.game_named(row[1]).rules, thaw(row[2], Summary)
        past = {}
        query = "SELECT number, decision, state FROM undo WHERE game_id = ? ORDER BY number"
        for number, stored, state in db.execute(query, row[:1]).fetchall():
            label = thaw(stored, _Label)
            past[number] = Decision(label.name, thaw(state, rules.state_type), label.seals)
        session = Session(row[1], rules, summary.seats, thaw(row[3], rules.state_type), past, summary.decisions)
        session.editor, session.last_die_id = summary.editor, summary.last_die_id
        session.asking_undo = summary.asking_undo and bool(past)
        self._session, self._id, self._undo = session, row[0], set(past)
        return session

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        """One transaction. A damaged store is set aside before `Damaged` is raised."""
        try:
            self._connection = self._connection or self._connect()
            with self._connection:
                yield self._connection
        except (sqlite3.Error, OSError, Damaged, UnicodeError) as error:
            self.close()
            if not _is_damage(error):
                raise StoreTrouble(f"{self.path}: {getattr(error, 'strerror', None) or error}") from error
            if not self._read_only:
                self._put_aside()
            raise Damaged(f"{self.path} is damaged: {error}") from error

    def _connect(self) -> sqlite3.Connection:
        if not self._read_only:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        db = sqlite3.connect(self.path, timeout=1)
        try:
            version = db.execute("PRAGMA user_version").fetchone()[0]
            if version > FORMAT:
                raise StoreTrouble(f"{self.path} is from a newer version of Dicewise and is left as it is")
            if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise Damaged("its pages do not add up")
            # A rollback journal leaves one plain file, which can be read on a read-only disk and set aside whole.
            db.execute("PRAGMA synchronous = EXTRA")
            if version < FORMAT:
                if db.execute("SELECT 1 FROM sqlite_master").fetchone():
                    raise Damaged("it is not a store of games")
                db.executescript(_SCHEMA)
        except BaseException:
            db.close()
            raise
        return db

    def _put_aside(self) -> None:
        names = (self.path.with_name(f"games.damaged-{number}.sqlite") for number in count(1))
        aside = next(name for name in names if not name.exists())
        try:
            for suffix in ("-journal", ""):
                if (part := Path(f"{self.path}{suffix}")).exists():
                    part.rename(f"{aside}{suffix}")
        except OSError as error:
            raise StoreTrouble(f"{self.path} is damaged and cannot be set aside: {error.strerror}") from error
        self.set_aside, self._session = aside, None


def _is_damage(error: Exception) -> bool:
    """Anything but trouble with the disk, or with another program that has the store open."""
    if isinstance(error, OSError):
        return False
    disk = ("BUSY", "LOCKED", "READONLY", "IOERR", "FULL", "CANTOPEN", "PERM", "NOMEM", "PROTOCOL")
    return not str(getattr(error, "sqlite_errorname", "")).removeprefix("SQLITE_").startswith(disk)
