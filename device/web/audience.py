"""Sends the newest view to each open page. Nothing queues up, so a slow page skips views and delays nobody."""

import asyncio
import base64
import json
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from aiohttp import web

from dicewise.device.board import Awaited, Board, Viewer
from dicewise.device.display.keypad import HOLD_MS
from dicewise.device.display.tunes import TUNES, Tune
from dicewise.device.ports import Clock, View

SEND_SECONDS = 10
# Tables and scoreboards are counted apart, so that onlookers cannot crowd out the players.
MAX_PAGES = 64
MAX_PAGES_AN_ADDRESS = 16


@dataclass(eq=False)
class Page:
    socket: web.WebSocketResponse
    address: str
    viewer: Viewer
    allowed: Callable[[], bool]  # Turns false when its pairing is forgotten.
    stale: asyncio.Event = field(default_factory=asyncio.Event)
    sounds: deque[Tune] = field(default_factory=lambda: deque(maxlen=4))

    @property
    def controls(self) -> bool:
        return self.viewer == "table"


class Audience:
    """Lives on the server's thread."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._shown_at = 0.0
        self.view: View | None = None
        self.board: Board | None = None  # The table's.
        self.tray: dict[str, Any] = {}
        self.pages: set[Page] = set()
        self._news = asyncio.Event()

    @property
    def roll(self) -> Awaited | None:
        """The dice that the table is waiting for."""
        return self.board["roll"] if self.board else None

    async def moved_on(self, board: Board | None, seconds: float) -> None:
        """Wait until the game shows something other than `board`, but no longer than `seconds`."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self.board == board:
                    self._news.clear()
                    await self._news.wait()

    def has_room(self, address: str, viewer: Viewer) -> bool:
        alike = [page.address for page in self.pages if page.viewer == viewer]
        return len(alike) < MAX_PAGES and alike.count(address) < MAX_PAGES_AN_ADDRESS

    def show(self, view: View, sounds: list[Tune]) -> None:
        board = view.board("table")
        same_board = board == self.board
        self.view, self.board = view, board
        if not same_board:
            self._shown_at = self._clock()
            self._news.set()
        for page in self.pages:
            if page.controls:
                page.sounds.extend(sounds)
            if page.viewer != "scoreboard" or not same_board:
                page.stale.set()

    def show_tray(self, **changes: Any) -> None:
        self.tray.update(changes)
        for page in self.pages:
            if page.controls:
                page.stale.set()

    def _message(self, view: View, page: Page) -> str:
        # The age lets a page that joins in mid-round show the right time.
        message: dict[str, Any] = {"board": view.board(page.viewer), "age_ms": round(self._clock() - self._shown_at)}
        # The display may be showing the pairing code, so a scoreboard gets neither it nor the guide.
        if page.controls:
            height, width = view.frame.shape
            bits = base64.b64encode(np.packbits(view.frame).tobytes()).decode()
            message |= {
                "frame": {"width": width, "height": height, "bits": bits},
                "lamps": [bool(lamp) for lamp in view.lamps],
                "guide": view.guide,
                "keypad": dict(view.keypad),
                "hold_ms": HOLD_MS,
                "tunes": [TUNES[name] for name in page.sounds],
                "tray": self.tray,
            }
            page.sounds.clear()
        return json.dumps(message, separators=(",", ":"))

    async def feed(self, page: Page) -> None:
        """Keep `page` up to date. Returns when it has gone, stopped reading or lost its pairing."""
        while page.allowed():
            page.stale.clear()
            if self.view is not None:
                try:
                    async with asyncio.timeout(SEND_SECONDS):
                        await page.socket.send_str(self._message(self.view, page))
                except (TimeoutError, ConnectionError):
                    return
            await page.stale.wait()
