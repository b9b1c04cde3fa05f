"""When to save, and what to tell the players if saving fails. The game goes on whatever the disk does."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Any, TypeVar

from dicewise.device.display.panel import Message
from dicewise.device.games.game import Game
from dicewise.device.settings.choice import MenuMemory
from dicewise.device.storage.database import StoreLocked, StoreTrouble
from dicewise.device.storage.played_alone import played_alone
from dicewise.device.storage.players import Players
from dicewise.device.storage.snapshots import Damaged
from dicewise.device.storage.store import Store
from dicewise.device.storage.sweeper import Sweeper
from dicewise.game.errors import BadInput
from dicewise.game.session import Session

LAZY_MS = 2000  # Typing and buzzing decide nothing, so they do not wait for the disk.
RETRY_MS = 10_000
TRIES_AT_START = 30  # While another program has the store locked. Each takes a second.
TRIES_AT_END = 10

T = TypeVar("T")
log = logging.getLogger(__name__)


class Journal:
    """Without a store it keeps nothing."""

    def __init__(self, store: Store | None = None, today: Callable[[], datetime] = datetime.now) -> None:
        self._store, self._today = store, today
        self._sweeper = Sweeper(store.database) if store else None
        self._unsaved: list[tuple[Session[Any], str]] = []  # Oldest first, each with the time when it was first noted.
        self._memory: MenuMemory | None = None
        self._save_at: float | None = None
        self._troubled = False
        self._news: list[Message] = []

    @property
    def fault(self) -> str | None:
        return "NOT SAVED" if self._troubled else None

    @property
    def players(self) -> Players | None:
        return Players(self._store.database) if self._store else None

    def played_alone(self, game: Game[Any], player: int) -> Iterator[Any]:
        return played_alone(self._store.database, game, player) if self._store else iter(())

    def menu_memory(self) -> MenuMemory | None:
        return self._recall(Store.memory)

    def stored_game(self, game: str | None = None) -> Session[Any] | None:
        return self._recall(lambda store: store.latest(game))

    def note(self, changed: Iterable[Session[Any]], memory: MenuMemory | None, now: float, *, urgent: bool) -> None:
        if self._store is None:
            return
        for session in changed:
            if not self._unsaved or self._unsaved[-1][0] is not session:
                self._unsaved.append((session, self._today().isoformat(" ", "minutes")))
        self._memory = memory or self._memory
        if urgent:
            self._save_at = now
        elif self._unsaved and self._save_at is None:
            self._save_at = now + LAZY_MS

    def keep_up(self, now: float) -> None:
        if self._store is None or self._save_at is None or now < self._save_at:
            if self._sweeper and not self._troubled:
                self._sweeper.keep_up(now)
            return
        try:
            self._save(self._store)
        except StoreTrouble as error:
            self._save_at = now + RETRY_MS
            self._report(error)
        else:
            self._save_at = None
            self._report(None)

    def finish(self) -> None:
        """There will be no later chance, so this waits for a lock to pass."""
        try:
            if self._store:
                patiently(self._save, self._store, TRIES_AT_END)
        except StoreTrouble as error:
            self._report(error)
        if self._sweeper and not self._troubled:
            self._sweeper.finish()

    def take_news(self) -> list[Message]:
        store = self._store
        salvaged = store and store.database.set_aside
        if store and salvaged:
            kept = store.database.kept
            log.warning("the store of games was damaged, and is set aside as %s. %s", store.database.set_aside, kept)
            self._news.append(Message("SAVE DAMAGED", f"The saved games were damaged. {kept}", "fault"))
            store.database.set_aside = None
        if store and store.damaged_rows:
            for row in dict.fromkeys(store.damaged_rows):
                log.warning("%s", row)
            if not salvaged:  # Or this would cover the count of what was kept.
                words = "A part of what was saved is damaged. The rest is kept."
                self._news.append(Message("SAVE DAMAGED", words, "fault"))
            store.damaged_rows.clear()
        news, self._news = self._news, []
        return news

    def _recall(self, read: Callable[[Store], T]) -> T | None:
        """Raises `BadInput` rather than start a new game over one that is only locked away."""
        try:
            return patiently(partial(_despite_damage, read), self._store, TRIES_AT_START) if self._store else None
        except StoreLocked as error:
            raise BadInput(f"{error}: close that, and start again") from None
        except StoreTrouble as error:
            self._report(error)
        return None

    def _save(self, store: Store) -> None:
        _despite_damage(self._write, store)

    def _write(self, store: Store) -> None:
        while self._unsaved:
            store.save(*self._unsaved[0])
            del self._unsaved[0]
        if self._memory:
            store.remember(self._memory)
            self._memory = None

    def _report(self, trouble: StoreTrouble | None) -> None:
        if trouble and not self._troubled:
            log.warning("this game is not being saved: %s", trouble)
            self._news.append(Message("NOT SAVED", "The game goes on, but it cannot be saved.", "fault"))
        elif self._troubled and not trouble:
            self._news.append(Message("SAVED", "The game is being saved again."))
        self._troubled = trouble is not None


def _despite_damage(use: Callable[[Store], T], store: Store) -> T:
    for _ in range(2):
        with suppress(Damaged):  # The file has been set aside, so the second try has a new one.
            return use(store)
    raise StoreTrouble(f"{store.database.path} is damaged as soon as it is written")


def patiently(use: Callable[[Store], T], store: Store, tries: int) -> T:
    """Try again while another program has the store locked."""
    for _ in range(tries - 1):
        with suppress(StoreLocked):
            return use(store)
    return use(store)
