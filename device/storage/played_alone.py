"""Reads back the games that one listed player has played alone."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from dicewise.device.games.game import Game
from dicewise.device.storage.database import Database, StoreTrouble
from dicewise.device.storage.snapshots import Damaged, thaw
from dicewise.game.errors import BadInput

# A summary is JSON behind a checksum. SQLite picks these out, so that other players' games are never unpacked.
_THEIR_GAMES = """
    WITH summaries AS (SELECT id, substr(summary, 10) AS summary FROM games WHERE game = :game AND summary LIKE :like)
    SELECT id FROM summaries WHERE CASE WHEN json_valid(summary) THEN
        json_array_length(summary, '$.seats') = 1
        AND json_extract(summary, '$.seats[0].player') = :player
        AND json_extract(summary, '$.seats[0].partner') IS NULL
    END ORDER BY id DESC"""


def played_alone(database: Database, game: Game[Any], player: int) -> Iterator[Any]:
    """Their states, the latest first, each read only when it is asked for. A damaged one is passed over.

    Raises `BadInput` if the store cannot be read.
    """
    try:
        with database.reading() as db:
            asked = {"game": game.name, "player": player, "like": f'%"player":{player},%'}
            numbers = [number for (number,) in db.execute(_THEIR_GAMES, asked)]
        for number in numbers:
            with database.reading() as db:
                (snapshot,) = db.execute("SELECT state FROM games WHERE id = ?", (number,)).fetchone()
                rows = db.execute("SELECT record FROM records WHERE game_id = ? ORDER BY place", (number,)).fetchall()
            with suppress(Damaged):
                state = thaw(snapshot, game.rules.state_type)
                records = tuple(thaw(stored, game.rules.record_type) for (stored,) in rows)
                yield replace(state, records=records) if records else state
    except (StoreTrouble, Damaged) as error:
        raise BadInput(str(error)) from None
