"""Finishes deletions between the loop's turns: past games, then any damaged stores, then the file itself.

A deletion is noted in the store until all that is done, so after a power cut it starts again.
"""

import logging
import sqlite3
import time
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from dicewise.device.storage.database import Database, StoreTrouble, connect, drafting
from dicewise.device.storage.forgetting import NOTE, Deletion, Forgetting, forget_in, listed_in, note, pending
from dicewise.device.storage.rewriting import MOMENT_S, moment, rewrite
from dicewise.device.storage.salvage import salvage
from dicewise.device.storage.snapshots import Damaged
from dicewise.game.errors import BadInput

PAUSE_MS = 40  # Between steps, so that a burst of moves is not slowed by one each.
RETRY_MS = 60_000
_LAST_SECONDS = 5
_UNFINISHED = "a deletion is not finished, and will be tried again: %s"
log = logging.getLogger(__name__)


class Sweeper:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._steps: Generator[None, None, None] | None = None
        self._next_at = float("-inf")
        self._worker = ThreadPoolExecutor(1)

    def keep_up(self, now: float) -> None:
        """Takes one short step, if there is any to take."""
        if now >= self._next_at:
            try:
                self._next_at = now + (PAUSE_MS if self.step() else 0)
            except (StoreTrouble, Damaged) as error:
                log.warning(_UNFINISHED, error)
                self._next_at = now + RETRY_MS

    def finish(self) -> None:
        """As the game stops. What takes longer than systemd would wait is left for the next start."""
        end = time.monotonic() + _LAST_SECONDS
        try:
            while self.step() and time.monotonic() < end:
                pass
        except (StoreTrouble, Damaged) as error:
            log.warning(_UNFINISHED, error)
        self._stop()

    def step(self) -> bool:
        """Says whether there are more. Raises what `Database` does, and then starts again at the next call."""
        if self._database.unswept:
            self._stop()
            self._database.unswept, self._steps = False, self._sweep()
        try:
            if self._steps and next(self._steps, "done") is None:
                return True
        except (StoreTrouble, Damaged):
            self._database.unswept = True
            raise
        self._steps = None
        return False

    def _stop(self) -> None:
        if self._steps:
            self._steps.close()

    def _sweep(self) -> Generator[None, None, None]:
        if not self._database.path.exists():
            return
        with self._database.reading() as db:
            deletions = pending(db)
            begun = db.execute(f"SELECT 1 FROM {NOTE}").fetchone()
        if deletions:
            yield from self._past_games(deletions)
            for aside in self._database.all_set_aside():
                work = self._worker.submit(_forget_in_copy, aside, [deletion.who for deletion in deletions])
                while wait([work], MOMENT_S).not_done:
                    yield
                work.result()
            with self._database.writing() as db:
                note(db, ())  # The note has names, and must not get into the new file.
            yield
        if begun:
            yield from rewrite(self._database, f"DELETE FROM {NOTE}")

    def _past_games(self, deletions: Sequence[Deletion]) -> Iterator[None]:
        with self._database.reading() as db:
            games = [game for (game,) in db.execute("SELECT id FROM games")]
        while games:
            with self._database.writing() as db:
                time_left = moment()
                while games:
                    game = games.pop()
                    forget_in(db, game, [deletion.who for deletion in deletions if deletion.covers(game)])
                    if not time_left():
                        break
            yield


def sweep(database: Database) -> None:
    """To the end, where no game is being played. Raises `BadInput` if it cannot."""
    sweeper = Sweeper(database)
    try:
        while sweeper.step():
            pass
    except (StoreTrouble, Damaged) as error:
        raise BadInput(_UNFINISHED % error) from None


def _forget_in_copy(aside: Path, gone: Sequence[Forgetting]) -> None:
    """A damaged store cannot be edited, so what can be read of it takes its place, without them."""
    try:
        with drafting(aside) as draft:
            with closing(connect(aside)) as old, closing(connect(draft)) as new:
                salvage(old, new)
                with new:
                    there = [_as_listed(who, listed_in(new)) for who in (*(each.who for each in pending(new)), *gone)]
                    new.executemany("DELETE FROM players WHERE id = ?", [(each,) for who in there for each in who.gone])
                    new.execute("DELETE FROM pairs")
                    new.execute("DELETE FROM memory")
                    new.execute("DELETE FROM undo")
                    for (game,) in new.execute("SELECT id FROM games").fetchall():
                        forget_in(new, game, there)
                new.execute("VACUUM")
            Path(f"{aside}-journal").unlink(missing_ok=True)
            draft.replace(aside)
    except (OSError, sqlite3.Error) as error:
        raise StoreTrouble(f"{aside}: {error}") from error


def _as_listed(who: Forgetting, listed: dict[int, str]) -> Forgetting:
    """An older release numbered the players afresh if it lost their list, so in a copy an id may be another's."""
    gone: dict[int, str] = {}
    staying = (who.staying or {}).values()
    for player, name in who.gone.items():
        namesakes = [each for each in listed if listed[each].casefold() == name.casefold()]
        if player in namesakes or (not namesakes and listed.get(player) not in staying):  # The second was renamed.
            namesakes = [player]
        gone |= dict.fromkeys(namesakes or [0], name)  # With no id, the name still finds a guest.
    return replace(who, gone=gone, staying={each: name for each, name in listed.items() if each not in gone})
