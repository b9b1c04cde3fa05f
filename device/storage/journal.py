"""When to save, and what to tell the players if saving fails. The game goes on whatever the disk does."""

import logging
from typing import Any

from dicewise.device.settings.schema import Settings
from dicewise.device.storage.store import MenuMemory, Store, StoreTrouble
from dicewise.device.table.choice import Choice
from dicewise.game.rules import Message
from dicewise.game.session import Session

LAZY_MS = 2000  # Typing and buzzing decide nothing, so they do not wait for the disk.
RETRY_MS = 10_000

log = logging.getLogger(__name__)


class Journal:
    """Without a store it keeps nothing."""

    def __init__(self, store: Store | None, settings: Settings) -> None:
        self._store, self._settings = store, settings
        self.trouble: str | None = None
        self._save_at: float | None = None
        self._memory: MenuMemory | None = None
        self._news: list[Message] = []

    def choice(self) -> Choice:
        try:
            memory = self._store.memory() if self._store else MenuMemory()
        except StoreTrouble:
            memory = MenuMemory()  # The first save will say so.
        return Choice(self._settings, memory)

    def stored_game(self, game: str | None = None) -> Session[Any] | None:
        try:
            return self._store.latest(game) if self._store else None
        except StoreTrouble as error:
            self._report(str(error))
            return None

    def note(self, *, changed: bool, decided: bool, now: float) -> None:
        if decided:
            self._save_at = now
        elif changed and self._save_at is None:
            self._save_at = now + LAZY_MS

    def keep_up(self, session: Session[Any], now: float) -> None:
        if self._save_at is not None and now >= self._save_at:
            self.save(session, now)

    def save(self, session: Session[Any], now: float, memory: MenuMemory | None = None) -> None:
        self._memory, self._save_at = memory or self._memory, None
        if self._store is None:
            return
        try:
            self._store.save(session, self._memory)
        except StoreTrouble as error:
            self._save_at = now + RETRY_MS
            self._report(str(error))
        else:
            self._memory = None
            self._report(None)

    def news(self) -> list[Message]:
        if self._store and (aside := self._store.set_aside):
            self._store.set_aside = None
            log.warning("the store of games was damaged, and is set aside as %s", aside)
            self._news.append(Message("SAVE DAMAGED", "The saved games were damaged, and are set aside.", "fault"))
        news, self._news = self._news, []
        return news

    def _report(self, trouble: str | None) -> None:
        if trouble and not self.trouble:
            log.warning("this game is not being saved: %s", trouble)
            self._news.append(Message("NOT SAVED", "The game goes on, but it cannot be saved.", "fault"))
        elif self.trouble and not trouble:
            self._news.append(Message("SAVED", "The game is being saved again."))
        self.trouble = trouble
