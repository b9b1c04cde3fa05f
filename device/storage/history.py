"""Reads back every game and answer, on any thread, and changes nothing."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any

from dicewise.device.storage.database import StoreTrouble
from dicewise.device.storage.journal import TRIES_AT_END, patiently
from dicewise.device.storage.players import Pupil, pupils_in
from dicewise.device.storage.snapshots import Damaged, plain, thaw
from dicewise.device.storage.store import Store, Summary
from dicewise.game.errors import BadInput
from dicewise.game.progress import Log, Progress, closest
from dicewise.game.records import Answered


@dataclass(frozen=True)
class PastGame:
    number: int
    started: str
    game: str
    mode: str  # Empty for a game that has none.
    summary: Summary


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
                    yield game, record["number"], [_answered(**fields) for fields in record.get("answers", ())]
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
                for player in (seat.player, seat.partner):
                    if player in own:
                        own[player].add(day, answer)
                        everyone.add(day, answer)
        playing = max(sum(map(bool, own.values())), 1)
        return {each: log.progress() for each, log in own.items()}, everyone.progress(playing)

    def name(self, game: PastGame, seat_number: int) -> str:
        """What whoever sat there is called now."""
        seat = game.summary.seats[seat_number - 1]
        names = [self.pupils[each].name for each in (seat.player, seat.partner) if each in self.pupils]
        return " & ".join(names) or seat.name


def read_history(folder: Path) -> History:
    """Raises `BadInput` if the store cannot be read."""
    with closing(Store(folder, read_only=True)) as store:
        try:
            return patiently(_read, store, TRIES_AT_END) if store.database.path.exists() else History()
        except (StoreTrouble, Damaged, OSError) as error:
            raise BadInput(str(error)) from None


def _read(store: Store) -> History:
    # A game that is being played cannot save meanwhile, so rows are only fetched here.
    with store.database.reading() as db:
        pupils = pupils_in(db)
        games = db.execute("SELECT id, started, game, summary, state FROM games ORDER BY id").fetchall()
        records = db.execute("SELECT game_id, record FROM records ORDER BY game_id, place").fetchall()
    history = History({pupil.id: pupil for pupil in pupils}, _records=records)
    for number, started, game, summary, state in games:
        try:
            history.games[number] = PastGame(number, started, game, _mode(state), thaw(summary, Summary))
        except Damaged as error:
            history.damaged_rows.append(f"{store.database.path}: game {number} is damaged and was passed over: {error}")
    return history


def _mode(state: str) -> str:
    try:
        return str(plain(state)["options"].get("mode", ""))
    except Damaged:  # Its result is in the summary, and still stands.
        return ""


def _answered(dice: list[int], needed: list[str], **fields: Any) -> Answered:
    return Answered(dice=tuple(dice), needed=tuple(needed), **fields)


def _seat(answer: Answered) -> int:
    return answer.seat
