"""Games as rows. Each save is one transaction, and a damaged row costs only itself."""

import sqlite3
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from dicewise.device.games.registry import GAMES
from dicewise.device.settings.choice import MenuMemory
from dicewise.device.storage.database import Database
from dicewise.device.storage.snapshots import Damaged, freeze, thaw
from dicewise.game.editor import Editor
from dicewise.game.notices import Recalled
from dicewise.game.rules import Decision, Lesson, Seat, Standing
from dicewise.game.session import Deferred, Session

T = TypeVar("T")


@dataclass(frozen=True)
class Summary:
    """What any game has beside its own state."""

    seats: tuple[Seat, ...]
    standing: Standing
    decisions: int = 0
    editor: Editor | None = None
    asking_undo: bool = False
    last_die_id: int = 0
    receipts: tuple[str, ...] = ()
    deferred: tuple[Deferred, ...] = ()
    lesson: Lesson | None = None


@dataclass(frozen=True)
class _Label:
    """A decision, in the words of the day that it was made."""

    name: str
    seals: bool
    sentence: str = ""


@dataclass
class _OnDisk:
    """What the rows of one session hold, so that a save writes only what is new."""

    session: Session[Any]
    game_id: int
    undo: set[int] = field(default_factory=set)
    records: tuple[Any, ...] = ()

    def __post_init__(self) -> None:
        self.numbers = [seat.buzzer for seat in self.session.seats]


class Store:
    """Methods raise what `Database` does."""

    def __init__(self, folder: Path, *, read_only: bool = False) -> None:
        self.database = Database(folder, read_only=read_only)
        self.damaged_rows: list[str] = []  # A sentence for each that was passed over.
        self._on_disk: _OnDisk | None = None

    def close(self) -> None:
        self.database.close()

    def memory(self) -> MenuMemory | None:
        with self.database.reading() as db:
            row = db.execute("SELECT value FROM memory WHERE name = 'menu'").fetchone()
        return self._thaw(row[0], MenuMemory, "the menu's last choice") if row else None

    def remember(self, memory: MenuMemory) -> None:
        with self.database.writing() as db:
            db.execute("REPLACE INTO memory VALUES ('menu', ?)", (freeze(memory),))

    def latest(self, game: str | None = None) -> Session[Any] | None:
        """The game that was played last, of this kind if one is named."""
        query = """SELECT id, game, summary, state, earlier FROM games WHERE game = coalesce(?, game)
            ORDER BY id IS (SELECT 0 + value FROM memory WHERE name = 'playing') DESC, id DESC"""
        with self.database.reading() as db:
            row = db.execute(query, (game,)).fetchone()
            return self._load(db, *row) if row and row[1] in GAMES else None

    def save(self, session: Session[Any], started: str) -> None:
        """Returns once it is on the disk. Once another session has been saved, this one counts as a new game."""
        summary = Summary(
            session.seats,
            session.standing,
            session.decisions,
            session.editor,
            session.asking_undo,
            session.last_die_id,
            session.receipts,
            session.deferred,
            session.lesson,
        )
        row = freeze(summary), *_snapshot(session.state)
        with self.database.writing() as db:
            known = self._on_disk if self._on_disk and self._on_disk.session is session else None
            update = "UPDATE games SET summary = ?, state = ?, earlier = ? WHERE id = ?"
            if known is None or not db.execute(update, (*row, known.game_id)).rowcount:
                # Only the last game of each kind can be taken up again.
                db.execute("DELETE FROM undo WHERE game_id IN (SELECT id FROM games WHERE game = ?)", (session.game,))
                insert = "INSERT INTO games (started, game, summary, state, earlier) VALUES (?, ?, ?, ?, ?)"
                known = _OnDisk(session, db.execute(insert, (started, session.game, *row)).lastrowid or 0)
            _save_undo(db, known)
            _save_records(db, known)
            db.execute("REPLACE INTO memory VALUES ('playing', ?)", (known.game_id,))
        self._on_disk = _OnDisk(session, known.game_id, set(session.past), _records(session.state))

    def _load(
        self, db: sqlite3.Connection, game_id: int, game: str, stored_summary: str, snapshot: str, earlier: int
    ) -> Session[Any] | None:
        rules, damaged_before = GAMES[game].rules, len(self.damaged_rows)
        rows = db.execute("SELECT place, record FROM records WHERE game_id = ? ORDER BY place", (game_id,))
        what = f"a round of game {game_id}"
        records = {place: record for place, stored in rows if (record := self._thaw(stored, rules.record_type, what))}

        def state_from(snapshot: str, earlier: object, what: str) -> Any:
            state = self._thaw(snapshot, rules.state_type, what)
            if state and records and isinstance(earlier, int):
                before = [record for place, record in records.items() if place < earlier]
                return replace(state, records=(*before, *state.records))
            return state

        summary = self._thaw(stored_summary, Summary, f"game {game_id}")
        state = state_from(snapshot, earlier, f"game {game_id}")
        if summary is None or state is None:
            return None
        session = Session(game, rules, summary.seats, state, decisions=summary.decisions, receipts=summary.receipts)
        query = "SELECT number, decision, state, earlier FROM undo WHERE game_id = ? ORDER BY number"
        for number, stored_label, snapshot, earlier in db.execute(query, (game_id,)):
            what = f"a step of undo in game {game_id}"
            if (label := self._thaw(stored_label, _Label, what)) and (back_to := state_from(snapshot, earlier, what)):
                session.past[number] = Decision(Recalled(label.name, label.sentence), back_to, label.seals)
        session.editor, session.last_die_id, session.deferred = summary.editor, summary.last_die_id, summary.deferred
        session.asking_undo, session.lesson = summary.asking_undo and bool(session.past), summary.lesson
        self._on_disk = _OnDisk(session, game_id)
        # After damage, the next save writes every row afresh.
        if len(self.damaged_rows) == damaged_before and list(records) == list(range(len(records))):
            self._on_disk = _OnDisk(session, game_id, set(session.past), tuple(records.values()))
        return session

    def _thaw(self, stored: object, kind: type[T], what: str) -> T | None:
        try:
            return thaw(stored, kind)
        except Damaged as error:
            self.damaged_rows.append(f"{self.database.path}: {what} is damaged and was passed over: {error}")
            return None


def _records(state: Any) -> tuple[Any, ...]:
    return tuple(getattr(state, "records", ()))


def _snapshot(state: Any) -> tuple[str, int]:
    """The state with only its last record, and the number of those left out."""
    records = _records(state)
    if not records:
        return freeze(state), 0
    return freeze(replace(state, records=records[-1:])), len(records) - 1


def _save_undo(db: sqlite3.Connection, known: _OnDisk) -> None:
    session = known.session
    if not known.undo:
        db.execute("DELETE FROM undo WHERE game_id = ?", (known.game_id,))
    for number in known.undo - session.past.keys():
        db.execute("DELETE FROM undo WHERE game_id = ? AND number = ?", (known.game_id, number))
    for number in session.past.keys() - known.undo:
        decision = session.past[number]
        words = GAMES[session.game].word(decision.what, session.seats)
        label = freeze(_Label(words.text, decision.seals, words.sentence))
        db.execute(
            "REPLACE INTO undo VALUES (?, ?, ?, ?, ?)", (known.game_id, number, label, *_snapshot(decision.back_to))
        )


def _save_records(db: sqlite3.Connection, known: _OnDisk) -> None:
    records = _records(known.session.state)
    # Once a seat has gone, every round calls those after it by another number.
    same_seats = [seat.buzzer for seat in known.session.seats[: len(known.numbers)]] == known.numbers
    kept = min(len(records), len(known.records)) if same_seats else 0
    while kept and records[kept - 1] != known.records[kept - 1]:  # Undo took these back.
        kept -= 1
    db.execute("DELETE FROM records WHERE game_id = ? AND place >= ?", (known.game_id, kept))
    rows = [(known.game_id, place, freeze(records[place])) for place in range(kept, len(records))]
    db.executemany("INSERT INTO records VALUES (?, ?, ?)", rows)
