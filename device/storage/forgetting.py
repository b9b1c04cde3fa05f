"""Takes players out of past games. A seat and its score stay, unnamed, so that the others' results add up."""

import sqlite3
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from dicewise.device.settings.choice import MenuMemory
from dicewise.device.storage.snapshots import Damaged, freeze, plain, thaw
from dicewise.game.rules import Seat
from dicewise.game.session import Session

Unseat = Callable[[Seat], Seat]  # A seat as it is to be remembered.


def without_players(gone: Mapping[int, str], staying: Mapping[int, str]) -> Unseat:
    """Both have names by id. A guest of the same name goes too, as in games from before there was a list."""
    names = {name.casefold() for name in gone.values()}

    def unseat(seat: Seat) -> Seat:
        ids = [each for each in (seat.player, seat.partner) if each]
        if not (gone.keys() & ids if ids else seat.given_name.casefold() in names):
            return seat
        left = next((each for each in ids if each in staying), None)
        return replace(seat, given_name=staying[left], player=left, partner=None) if left else Seat(seat.buzzer)

    return unseat


def without_guests(seat: Seat) -> Seat:
    return seat if seat.player or not seat.given_name else Seat(seat.buzzer)


def forget_in(db: sqlite3.Connection, unseat: Unseat) -> None:
    for game_id, stored in db.execute("SELECT id, summary FROM games").fetchall():
        with suppress(Damaged):
            summary = plain(stored)
            before = thaw(freeze(summary["seats"]), tuple[Seat, ...])
            if (after := tuple(map(unseat, before))) != before:
                _rewrite(db, game_id, summary, before, after)
    for (stored,) in db.execute("SELECT value FROM memory WHERE name = 'menu'").fetchall():
        with suppress(Damaged):
            db.execute("REPLACE INTO memory VALUES ('menu', ?)", (freeze(forgetful(thaw(stored, MenuMemory), unseat)),))


def forgetful(memory: MenuMemory, unseat: Unseat) -> MenuMemory:
    """The next game's line-up, without those who go."""
    seats = []
    for number, name in (memory.names or {}).items():
        player, partner, *_ = (*memory.pupils.get(number, ()), None, None)
        seats.append(Seat(number, name, player=player, partner=partner))
    staying = [seat for seat in map(unseat, seats) if seat.given_name]
    return replace(
        memory,
        names=memory.names and {seat.buzzer or 0: seat.given_name for seat in staying},
        pupils={seat.buzzer or 0: tuple(filter(None, (seat.player, seat.partner))) for seat in staying if seat.player},
    )


def forget_at_table(session: Session[Any], unseat: Unseat) -> None:
    """The same for the game in memory, or its next save would bring them back."""
    before, after = session.seats, tuple(map(unseat, session.seats))
    if after != before:
        state = _state_without(plain(freeze(session.state)), before, after)
        session.state, session.seats = thaw(freeze(state), session.rules.state_type), after
        session.past.clear()
        session.asking_undo = False


def _rewrite(
    db: sqlite3.Connection, game_id: int, summary: Any, before: tuple[Seat, ...], after: tuple[Seat, ...]
) -> None:
    db.execute("DELETE FROM undo WHERE game_id = ?", (game_id,))
    db.execute("UPDATE games SET summary = ? WHERE id = ?", (freeze({**summary, "seats": after}), game_id))
    for place, stored in db.execute("SELECT place, record FROM records WHERE game_id = ?", (game_id,)).fetchall():
        with suppress(Damaged):
            record = freeze(_record_without(plain(stored), _emptied(before, after)))
            db.execute("REPLACE INTO records VALUES (?, ?, ?)", (game_id, place, record))
    (stored,) = db.execute("SELECT state FROM games WHERE id = ?", (game_id,)).fetchone()
    state = ""  # One that is damaged could never be played again, and may hold the name.
    with suppress(Damaged):
        state = freeze(_state_without(plain(stored), before, after))
    db.execute("UPDATE games SET state = ? WHERE id = ?", (state, game_id))


def _emptied(before: tuple[Seat, ...], after: tuple[Seat, ...]) -> set[int]:
    return {
        number for number, (old, new) in enumerate(zip(before, after, strict=True), 1) if old != new and not new.player
    }


def _state_without(state: Any, before: tuple[Seat, ...], after: tuple[Seat, ...]) -> Any:
    records = [_record_without(record, _emptied(before, after)) for record in state.get("records", ())]
    return {**state, "seats": after, "records": records}


def _record_without(record: Any, seats: Collection[int]) -> Any:
    """Whatever a game lists by seat in a record: its answers, claims and proofs."""
    return {
        name: [item for item in value if not (isinstance(item, dict) and item.get("seat") in seats)]
        if isinstance(value, list)
        else value
        for name, value in record.items()
    }
