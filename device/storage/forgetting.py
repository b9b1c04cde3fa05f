"""Takes players out of past games. A seat and its score stay, unnamed, so that the others' results add up.

`forget` does at once all that play can see. It notes the rest in the store, for `sweeper.py`.
"""

import sqlite3
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from dicewise.device.settings.choice import MenuMemory
from dicewise.device.storage.names import name_key, names_in
from dicewise.device.storage.snapshots import Damaged, freeze, plain, seal, thaw
from dicewise.game.rules import Seat
from dicewise.game.session import Session

Unseat = Callable[[Seat], Seat]  # A seat as it is to be remembered.
NOTE = "memory WHERE name = 'deleting'"


@dataclass(frozen=True)
class Forgetting:
    """Who goes. A guest of a player's name goes too, as in games from before there was a list."""

    gone: dict[int, str] = field(default_factory=dict)  # Names by id.
    staying: dict[int, str] | None = None  # If it is known, whoever is in neither counts as a guest.
    guests: bool = False

    def __call__(self, seat: Seat) -> Seat:
        ids = [each for each in (seat.player, seat.partner) if each]
        if not self.gone.keys() & ids:
            listed = ids and (self.staying is None or all(each in self.staying for each in ids))
            if listed or not self._goes_as_a_guest(seat):
                return seat
        for left in ids:
            if self.staying and left in self.staying:
                return replace(seat, given_name=self.staying[left], player=left, partner=None)
        return Seat(seat.buzzer)

    def _goes_as_a_guest(self, seat: Seat) -> bool:
        names = {name_key(name) for name in (seat.given_name, *names_in(seat.given_name)) if name}
        return bool(names) if self.guests else any(name_key(name) in names for name in self.gone.values())


@dataclass(frozen=True)
class Deletion:
    """One that is not yet finished."""

    who: Forgetting
    last_game: int  # Guests who come later are not its business.
    done: tuple[int, ...]

    def covers(self, game: int) -> bool:
        return game <= self.last_game and game not in self.done


def without_players(gone: Mapping[int, str], staying: Mapping[int, str]) -> Forgetting:
    return Forgetting(dict(gone), dict(staying))


without_guests = Forgetting(guests=True)


def forget(db: sqlite3.Connection, who: Forgetting) -> None:
    """From the list, the next game's line-up and the games that can be played on."""
    db.executemany("DELETE FROM players WHERE id = ?", [(each,) for each in who.gone])
    db.executemany("DELETE FROM pairs WHERE ? IN (player, partner)", [(each,) for each in who.gone])
    who = replace(who, staying=listed_in(db))
    live = tuple(game for (game,) in db.execute("SELECT max(id) FROM games GROUP BY game"))
    for game in live:
        forget_in(db, game, [who])
    drop_strays(db)
    for (stored,) in db.execute("SELECT value FROM memory WHERE name = 'menu'").fetchall():
        db.execute("DELETE FROM memory WHERE name = 'menu'")
        with suppress(Damaged):
            db.execute("INSERT INTO memory VALUES ('menu', ?)", (freeze(forgetful(thaw(stored, MenuMemory), who)),))
    note(db, (*pending(db), Deletion(who, max(live, default=0), live)))


def drop_strays(db: sqlite3.Connection) -> None:
    """The rounds and undo of a game that was lost to damage. Nothing says whose they are."""
    for table in ("undo", "records"):
        db.execute(f"DELETE FROM {table} WHERE game_id IN (SELECT game_id FROM {table} EXCEPT SELECT id FROM games)")


def pending(db: sqlite3.Connection) -> tuple[Deletion, ...]:
    with suppress(Damaged):
        for (stored,) in db.execute(f"SELECT value FROM {NOTE}").fetchall():
            return thaw(stored, tuple[Deletion, ...])
    return ()


def note(db: sqlite3.Connection, deletions: Sequence[Deletion]) -> None:
    """With none, it says that only the file is still to be written afresh."""
    db.execute("REPLACE INTO memory VALUES ('deleting', ?)", (freeze(deletions),))


def listed_in(db: sqlite3.Connection) -> dict[int, str]:
    return dict(db.execute("SELECT id, coalesce(CAST(name AS TEXT), '') FROM players"))


def seats_of(stored: object) -> tuple[Seat, ...]:
    """Of a game's summary or state. Raises `Damaged`."""
    return thaw(stored, _Seated).seats


@dataclass(frozen=True)
class _Seated:
    seats: tuple[Seat, ...]


def unseated(seats: tuple[Seat, ...], gone: Sequence[Unseat]) -> tuple[Seat, ...]:
    for unseat in gone:
        seats = tuple(map(unseat, seats))
    return seats


def forgetful(memory: MenuMemory, unseat: Unseat) -> MenuMemory:
    """The next game's line-up, without those who go."""
    seats = []
    for number, name in (memory.names or {}).items():
        player, partner, *_ = (*memory.pupils.get(number, ()), None, None)
        seats.append(Seat(number, name, player=player, partner=partner))
    staying = [seat for seat in map(unseat, seats) if seat.given_name]
    gone = {seat.buzzer for seat in seats} - {seat.buzzer for seat in staying}
    return replace(
        memory,
        buzzers=tuple(number for number in memory.buzzers if number not in gone),
        names=memory.names and {seat.buzzer or 0: seat.given_name for seat in staying},
        pupils={seat.buzzer or 0: tuple(filter(None, (seat.player, seat.partner))) for seat in staying if seat.player},
    )


def forget_at_table(session: Session[Any], unseat: Unseat) -> None:
    """The same for the game in memory, or its next save would bring them back."""
    before, after = session.seats, tuple(map(unseat, session.seats))
    if after != before:
        state = _state_without(plain(freeze(session.state)), before, after)
        session.state, session.seats = thaw(seal(state), session.rules.state_type), after
        session.forget_past()


def forget_in(db: sqlite3.Connection, game: int, gone: Sequence[Unseat]) -> None:
    """A damaged row can never be used again, and may hold the name or an answer, so it is emptied."""
    (summary,) = db.execute("SELECT summary FROM games WHERE id = ?", (game,)).fetchone()
    try:
        before = seats_of(summary)
    except Damaged:
        db.execute("UPDATE games SET summary = '', state = '' WHERE id = ?", (game,))
        for table in ("undo", "records"):
            db.execute(f"DELETE FROM {table} WHERE game_id = ?", (game,))
        return
    if (after := unseated(before, gone)) == before:
        return
    seats = emptied(before, after)
    (state,) = db.execute("SELECT state FROM games WHERE id = ?", (game,)).fetchone()
    state = _edited(state, lambda data: _state_without(data, before, after))
    summary = _edited(summary, lambda data: {**_record_without(data, seats), "seats": after})
    db.execute("UPDATE games SET summary = ?, state = ? WHERE id = ?", (summary, state, game))
    db.execute("DELETE FROM undo WHERE game_id = ?", (game,))
    for row, stored in db.execute("SELECT rowid, record FROM records WHERE game_id = ?", (game,)).fetchall():
        record = _edited(stored, lambda data: _record_without(data, seats))
        db.execute("UPDATE records SET record = ? WHERE rowid = ?", (record, row))


def _edited(stored: object, edit: Callable[[Any], Any]) -> str:
    try:
        return seal(edit(plain(stored)))
    except Damaged:
        return ""


def emptied(before: tuple[Seat, ...], after: tuple[Seat, ...]) -> set[int]:
    """The numbers of the seats whose answers go."""
    return {
        number for number, (old, new) in enumerate(zip(before, after, strict=True), 1) if old != new and not new.player
    }


def _state_without(state: Any, before: tuple[Seat, ...], after: tuple[Seat, ...]) -> Any:
    records = [_record_without(record, emptied(before, after)) for record in state.get("records", ())]
    return {**state, "seats": after, "records": records}


def _record_without(record: Any, seats: Collection[int]) -> Any:
    """Whatever a game lists by seat in a record or summary: answers, claims, proofs and moves that wait."""
    return {
        name: [item for item in value if not (isinstance(item, dict) and item.get("seat") in seats)]
        if isinstance(value, list)
        else value
        for name, value in record.items()
    }
