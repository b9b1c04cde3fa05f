"""Reads back every game and answer, on any thread, and changes nothing."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import groupby
from pathlib import Path
from typing import Any

from dicewise.device.storage.database import FILE_NAME, StoreTrouble
from dicewise.device.storage.forgetting import emptied, pending, unseated
from dicewise.device.storage.journal import TRIES_AT_END, patiently
from dicewise.device.storage.names import pair_name
from dicewise.device.storage.players import Pupil, labels_of, pupils_in
from dicewise.device.storage.snapshots import Damaged, plain, thaw
from dicewise.device.storage.store import Store, Summary
from dicewise.game.errors import BadInput
from dicewise.game.progress import Log, Progress, closest
from dicewise.game.records import Answered

_NEXT_GAMES = """SELECT id, coalesce(CAST(started AS TEXT), ''), coalesce(CAST(game AS TEXT), ''), summary, state
    FROM games WHERE id > ? ORDER BY id LIMIT 20"""


@dataclass(frozen=True)
class PastGame:
    number: int
    started: str
    game: str
    mode: str  # Empty for a game that has none.
    summary: Summary
    deleted: set[int]  # The seats whose answers the sweeper has yet to remove.


@dataclass
class History:
    pupils: dict[int, Pupil] = field(default_factory=dict)
    games: dict[int, PastGame] = field(default_factory=dict)
    damaged_rows: list[str] = field(default_factory=list)  # A sentence for each that was passed over.
    _records: list[tuple[int, str]] = field(default_factory=list)

    def rounds(self) -> Iterator[tuple[PastGame, int, list[Answered]]]:
        """Each round's game, number and answers, oldest first."""
        for game_id, stored in self._records:
            if game := self.games.get(game_id):
                try:
                    record = plain(stored)
                    answers = (_answered(**fields) for fields in record.get("answers", ()))
                    yield game, record["number"], [answer for answer in answers if answer.seat not in game.deleted]
                except (Damaged, KeyError, TypeError) as error:
                    self.damaged_rows.append(f"a round of game {game_id} is damaged and was passed over: {error}")

    def progress(self) -> tuple[dict[int, Progress], Progress]:
        """Of each player by id, and of them all. Only answers that have a best one count."""
        own, everyone = {each: Log() for each in self.pupils}, Log()
        for game, _, answers in self.rounds():
            day = game.started[:10]
            aimed = sorted((answer for answer in answers if answer.seat and answer.has_best), key=_seat)
            for number, group in groupby(aimed, _seat):
                seat, answer = game.summary.seats[number - 1], closest(group)
                logs = [own[player] for player in seat.ids if player in own]
                for log in (*logs, everyone) if logs else ():  # A pair's answer is one of the class's.
                    log.add(day, answer)
        playing = max(sum(map(bool, own.values())), 1)
        return {each: log.progress() for each, log in own.items()}, everyone.progress(playing)

    def name(self, game: PastGame, seat_number: int) -> str:
        """What whoever sat there is called now."""
        seat = game.summary.seats[seat_number - 1]
        return pair_name(self.labels[each] for each in seat.ids if each in self.pupils) or seat.name

    @cached_property
    def labels(self) -> dict[int, str]:
        return labels_of(self.pupils.values())


def read_history(folder: Path) -> History:
    """Raises `BadInput` if the store cannot be read."""
    history, after = History(), 0
    try:
        while (folder / FILE_NAME).exists():
            # Opened afresh each time, since a deletion ends by putting a new file in its place.
            with closing(Store(folder, read_only=True)) as store:
                last = patiently(partial(_read_some, history, after), store, TRIES_AT_END)
            if last is None:
                break
            after = last
    except (StoreTrouble, Damaged, OSError) as error:
        raise BadInput(str(error)) from None
    return history


def _read_some(history: History, after: int, store: Store) -> int | None:
    """Returns the last game that it read. One that is being played cannot save meanwhile, so these are few."""
    with store.database.reading() as db:
        games = db.execute(_NEXT_GAMES, (after,)).fetchall()
        if not games:
            history.pupils = {pupil.id: pupil for pupil in pupils_in(db)}
            return None
        deletions, last = pending(db), int(games[-1][0])
        query = "SELECT game_id, record FROM records WHERE game_id > ? AND game_id <= ? ORDER BY game_id, place"
        history._records += db.execute(query, (after, last)).fetchall()
    for number, started, game, stored, state in games:
        try:
            summary = thaw(stored, Summary)
        except Damaged as error:
            history.damaged_rows.append(f"{store.database.path}: game {number} is damaged and was passed over: {error}")
            continue
        seats = unseated(summary.seats, [deletion.who for deletion in deletions if deletion.covers(number)])
        deleted = emptied(summary.seats, seats)
        history.games[number] = PastGame(number, started, game, _mode(state), replace(summary, seats=seats), deleted)
    return last


def _mode(state: str) -> str:
    try:
        return str(plain(state)["options"].get("mode", ""))
    except Damaged:  # Its result is in the summary, and still stands.
        return ""


def _answered(dice: list[int], needed: list[str], **fields: Any) -> Answered:
    return Answered(dice=tuple(dice), needed=tuple(needed), **fields)


def _seat(answer: Answered) -> int:
    return answer.seat
