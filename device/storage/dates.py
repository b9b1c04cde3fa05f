"""The date that games are stored with. A Pi has no clock, so without the internet it asks a paired device's."""

import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from dicewise.device.ports import Clock
from dicewise.device.small_store import SmallStore
from dicewise.device.storage.database import StoreTrouble
from dicewise.device.storage.snapshots import Damaged
from dicewise.device.storage.store import Store
from dicewise.game.errors import BadInput

log = logging.getLogger(__name__)
FILE = "date.txt"
_SET_BY_THE_NETWORK = Path("/run/systemd/timesync/synchronized")
_WRITTEN = "%Y-%m-%d %H:%M:%S"
_YEARS = range(2025, 2200)
_NEAR_ENOUGH = timedelta(minutes=1)


def network_set_the_clock() -> bool:
    return _SET_BY_THE_NETWORK.exists()


class Dates:
    """For the loop's thread. Times are local. The system's own clock is never changed, since that takes root."""

    def __init__(self, folder: Path, clock: Clock, system_is_right: Callable[[], bool]) -> None:
        self._file = SmallStore[datetime | None](folder / FILE, None, _read_date, lambda told: f"{told:{_WRITTEN}}")
        self._clock, self._system_is_right = clock, system_is_right
        self._told, self._told_at = self._file.load(), clock()
        self._told_today = False
        self._fresh: tuple[Store, int] | None = None

    def now(self) -> datetime:
        if self._told is None or self._system_is_right():
            return datetime.now()
        since = self._told + timedelta(milliseconds=self._clock() - self._told_at)
        # Nobody knows how long the box was off, but it cannot be earlier than it once was.
        return since if self._told_today else max(since, datetime.now())

    def mend_from_here(self, store: Store) -> None:
        """Games that begin from now on are dated again once a device tells the date."""
        with suppress(StoreTrouble, Damaged), store.database.reading() as db:
            self._fresh = store, db.execute("SELECT coalesce(max(id), 0) FROM games").fetchone()[0]

    def hear(self, told: datetime) -> None:
        if told.year not in _YEARS:
            raise BadInput("This device's date cannot be right.")
        if self._system_is_right():
            return
        behind = told - self.now()
        self._told, self._told_at, self._told_today = told, self._clock(), True
        if abs(behind) < _NEAR_ENOUGH:
            return
        self._file.change(lambda _: told)
        try:
            self._date_again(behind)
        except (StoreTrouble, Damaged) as error:
            log.warning("today's games were not dated again: %s", error)

    def _date_again(self, behind: timedelta) -> None:
        if self._fresh:
            store, last_old = self._fresh
            with store.database.writing() as db:
                db.execute(
                    "UPDATE games SET started = strftime('%Y-%m-%d %H:%M', started, ?) WHERE id > ?",
                    (f"{round(behind / timedelta(minutes=1))} minutes", last_old),
                )


def _read_date(text: str) -> datetime | None:
    told = datetime.strptime(text.strip(), _WRITTEN)
    return told if told.year in _YEARS else None
