"""Reads back every game and answer, on any thread, and changes nothing."""

from collections.abc import Container, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from dicewise.device.storage.classes import same_class
from dicewise.device.storage.database import FILE_NAME, StoreTrouble
from dicewise.device.storage.forgetting import emptied, pending, unseated
from dicewise.device.storage.journal import TRIES_AT_END, patiently
from dicewise.device.storage.names import pair_name
from dicewise.device.storage.players import Pupil, labels_of, no_such_class, pupils_in
from dicewise.device.storage.snapshots import Damaged, plain, thaw
from dicewise.device.storage.store import Store, Summary
from dicewise.game.errors import BadInput
from dicewise.game.records import Answered, HandsUp, Missed

_NEXT_GAMES = """SELECT id, coalesce(CAST(started AS TEXT), ''), coalesce(CAST(game AS TEXT), ''), summary, state
    FROM games WHERE id > ? ORDER BY id LIMIT 20"""


@dataclass(frozen=True)
class PastGame:
    number: int
    started: str
    game: str
    mode: str  # Empty for a game that has none.
    drill: str | None
    is_starter: bool
    summary: Summary
    deleted: set[int]  # The seats whose answers the sweeper has yet to remove.


@dataclass(frozen=True)
class PastRound:
    game: PastGame
    number: int
    answers: list[Answered]
    missed: list[Missed]
    hands_up: HandsUp | None


@dataclass
class History:
    class_name: str | None = None
    pupils: dict[int, Pupil] = field(default_factory=dict)
    games: dict[int, PastGame] = field(default_factory=dict)
    damaged_rows: list[str] = field(default_factory=list)  # A sentence for each that was passed over.
    _records: list[tuple[int, str]] = field(default_factory=list)

    @property
    def members(self) -> dict[int, Pupil]:
        """Those whom it was read for."""
        wanted = self.class_name
        return {at: one for at, one in self.pupils.items() if wanted is None or same_class(one.class_name, wanted)}

    def past_rounds(self) -> Iterator[PastRound]:
        """Oldest first."""
        for game_id, stored in self._records:
            if game := self.games.get(game_id):
                try:
                    yield _past_round(game, plain(stored))
                except (Damaged, KeyError, TypeError) as error:
                    self.damaged_rows.append(f"a round of game {game_id} is damaged and was passed over: {error}")

    def rounds(self) -> Iterator[tuple[PastGame, int, list[Answered]]]:
        """Each round's game, number and answers."""
        return ((round.game, round.number, round.answers) for round in self.past_rounds())

    def name(self, game: PastGame, seat_number: int) -> str:
        """What whoever sat there is called now."""
        seat = game.summary.seats[seat_number - 1]
        return pair_name(self.labels[each] for each in seat.ids if each in self.pupils) or seat.name

    @cached_property
    def labels(self) -> dict[int, str]:
        return labels_of(self.pupils.values())


def read_history(folder: Path, class_name: str | None = None) -> History:
    """All of it, or only the games of a class's pupils. An empty name means those who are in no class.

    Raises `BadInput` if the store cannot be read, or nobody is in that class.
    """
    history, after = History(class_name=class_name), 0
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
    if class_name and not history.members:
        raise no_such_class(class_name, history.pupils.values())
    return history


def _read_some(history: History, after: int, store: Store) -> int | None:
    """Returns the last game that it read. One that is being played cannot save meanwhile, so these are few."""
    with store.database.reading() as db:
        games = db.execute(_NEXT_GAMES, (after,)).fetchall()
        if not (games and after):
            history.pupils = {pupil.id: pupil for pupil in pupils_in(db)}
        if not games:
            return None
        deletions, last = pending(db), int(games[-1][0])
        query = "SELECT game_id, record FROM records WHERE game_id > ? AND game_id <= ? ORDER BY game_id, place"
        records = db.execute(query, (after, last)).fetchall()
    members = history.members
    for number, started, game, stored, state in games:
        try:
            if history.class_name is not None and not _seats_any(stored, members):
                continue
            summary = thaw(stored, Summary)
        except Damaged as error:
            history.damaged_rows.append(f"{store.database.path}: game {number} is damaged and was passed over: {error}")
            continue
        seats = unseated(summary.seats, [deletion.who for deletion in deletions if deletion.covers(number)])
        deleted, options = emptied(summary.seats, seats), _options(state)
        played_as = str(options.get("mode", "")), options.get("table"), bool(options.get("starter"))
        history.games[number] = PastGame(number, started, game, *played_as, replace(summary, seats=seats), deleted)
    history._records += [row for row in records if row[0] in history.games]
    return last


def _seats_any(summary: object, ids: Container[int]) -> bool:
    return any(seat.get("player") in ids or seat.get("partner") in ids for seat in plain(summary)["seats"])


def _options(state: str) -> dict[str, Any]:
    try:
        return dict(plain(state)["options"])
    except Damaged:  # Its result is in the summary, and still stands.
        return {}


def _past_round(game: PastGame, record: dict[str, Any]) -> PastRound:
    def kept(name: str) -> Iterator[dict[str, Any]]:
        return (fields for fields in record.get(name, ()) if fields["seat"] not in game.deleted)

    hands = record.get("hands_up")
    return PastRound(
        game,
        record["number"],
        [_answered(**fields) for fields in kept("answers")],
        [Missed(fields["seat"], fields["why"], tuple(fields["needed"])) for fields in kept("missed")],
        HandsUp(tuple(hands["needed"]), hands["had_it"]) if hands else None,
    )


def _answered(dice: list[int], needed: list[str], **fields: Any) -> Answered:
    return Answered(dice=tuple(dice), needed=tuple(needed), **fields)
