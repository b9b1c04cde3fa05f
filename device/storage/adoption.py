"""Finds the games that a guest has played, and makes them a listed player's."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from dicewise.device.storage.forgetting import pending, unseated
from dicewise.device.storage.names import name_key
from dicewise.device.storage.players import Players, Pupil
from dicewise.device.storage.snapshots import Damaged, plain, seal, thaw
from dicewise.device.storage.store import Summary
from dicewise.game.rules import Seat


@dataclass(frozen=True)
class GuestGame:
    number: int
    started: str
    game: str
    summary: Summary
    seat: int
    shown_seats: tuple[Seat, ...]  # Without anybody who is being deleted.


def is_guest_called(seat: Seat, name: str) -> bool:
    return not seat.ids and bool(seat.given_name) and name_key(seat.given_name) == name_key(name)


def as_listed(seats: Sequence[Seat], pupil: Pupil) -> tuple[Seat, ...]:
    return tuple(replace(seat, player=pupil.id) if is_guest_called(seat, pupil.name) else seat for seat in seats)


def guest_games(players: Players, name: str, *, but_this_one: bool) -> list[GuestGame]:
    """Newest first. A game in which nothing happened is left out, and so may be the one that was played last."""
    with players._using(writing=False) as db:
        (this_one,) = db.execute("SELECT (SELECT 0 + value FROM memory WHERE name = 'playing')").fetchone()
        return [game for game in _games_of(db, name) if not (but_this_one and game.number == this_one)]


def adopt(players: Players, pupil: Pupil, up_to: int) -> None:
    """The games of a guest of their name, as far as the one with that number."""
    with players._using(writing=True) as db:
        for game in [each for each in _games_of(db, pupil.name) if each.number <= up_to]:
            seats = as_listed(game.summary.seats, pupil)
            for column in ("summary", "state"):
                (stored,) = db.execute(f"SELECT {column} FROM games WHERE id = ?", (game.number,)).fetchone()
                with suppress(Damaged):  # The result is in the summary, and stands without the state.
                    edited = seal({**plain(stored), "seats": seats})
                    db.execute(f"UPDATE games SET {column} = ? WHERE id = ?", (edited, game.number))


def _games_of(db: sqlite3.Connection, name: str) -> Iterator[GuestGame]:
    deletions, wanted = pending(db), name_key(name)
    query = """SELECT id, coalesce(CAST(started AS TEXT), ''), coalesce(CAST(game AS TEXT), ''), summary
        FROM games ORDER BY id DESC"""
    for number, started, game, stored in db.execute(query):
        try:
            # Most games are somebody else's, and this is much quicker than reading them whole.
            if all(name_key(seat.get("given_name", "")) != wanted for seat in plain(stored)["seats"]):
                continue
            summary = thaw(stored, Summary)
        except Damaged:
            continue
        seats = unseated(summary.seats, [deletion.who for deletion in deletions if deletion.covers(number)])
        own = [at for at, seat in enumerate(seats, start=1) if is_guest_called(seat, name)]
        if len(own) == 1 and summary.decisions:  # An earlier release let two guests have one name.
            yield GuestGame(number, started, game, summary, own[0], seats)
