"""Sends the newest view to each open page. Nothing queues up, so a slow page skips views and delays nobody."""

import asyncio
import base64
import json
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from aiohttp import web

from dicewise.device.board import Awaited, Board, timeless
from dicewise.device.display.keypad import HOLD_MS
from dicewise.device.display.tunes import TUNES, Tune
from dicewise.device.ports import Clock, OnDevice, View
from dicewise.device.web.television import prompt, television_board

SEND_SECONDS = 10
CROWD = 8  # Seats.
CATCH_UP_SECONDS = 0.3
# Tables and scoreboards are counted apart, so that onlookers cannot crowd out the players.
MAX_PAGES = 64
MAX_PAGES_AN_ADDRESS = 16
MAX_PAGES_A_SEAT = 3  # Seats are not counted by address, since a whole class may share one.

Role = Literal["table", "scoreboard", "seat", "tv"]


@dataclass(eq=False)
class OpenPage:
    socket: web.WebSocketResponse
    address: str
    role: Role
    allowed: Callable[[], bool]  # Turns false when its pairing or its seat is taken away.
    device: str | None = None  # Of a seat's page, by its digest.
    shown: Board | None = None  # The last that it was sent, without its time.
    used: float = 0.0  # When it last sent anything.
    stale: asyncio.Event = field(default_factory=asyncio.Event)
    sounds: deque[Tune] = field(default_factory=lambda: deque(maxlen=4))
    answers: deque[dict[str, object]] = field(default_factory=lambda: deque(maxlen=64))

    @property
    def controls(self) -> bool:
        return self.role == "table"


class Audience:
    """Lives on the server's thread."""

    def __init__(self, clock: Clock, network: Callable[[], bool], has_voice: Callable[[], bool] = bool) -> None:
        self._clock, self._network, self._has_voice = clock, network, has_voice
        self._shown_at = 0.0
        self.view: View | None = None
        self.board: Board | None = None  # The table's.
        self.tray: dict[str, Any] = {}
        self.pages: list[OpenPage] = []  # Oldest first.
        self.devices: Mapping[str, OnDevice] = {}
        self.begun = asyncio.Event()  # There is a view.
        self._news = asyncio.Event()
        self._catching_up: asyncio.TimerHandle | None = None

    @property
    def roll(self) -> Awaited | None:
        """The dice that the table is waiting for."""
        return self.board["roll"] if self.board else None

    def has_television(self) -> bool:
        """For any thread."""
        return any(page.role == "tv" for page in list(self.pages))

    async def moved_on(self, board: Board | None, seconds: float) -> None:
        """Wait until the game shows something other than `board`, but no longer than `seconds`."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self.board == board:
                    self._news.clear()
                    await self._news.wait()

    def admit(self, page: OpenPage) -> bool:
        """A seat always gets in: its oldest line is most likely one that a sleeping phone left behind."""
        alike = [other for other in self.pages if (other.role, other.device) == (page.role, page.device)]
        if page.role == "seat" and len(alike) >= MAX_PAGES_A_SEAT:
            self.leave(alike[0])
        elif len(alike) >= MAX_PAGES or sum(other.address == page.address for other in alike) >= MAX_PAGES_AN_ADDRESS:
            return False
        self.pages.append(page)
        if page.role in ("seat", "tv"):
            self._refresh_tables()
        return True

    def leave(self, page: OpenPage) -> None:
        if page in self.pages:
            self.pages.remove(page)
            page.stale.set()
            if page.role in ("seat", "tv"):
                self._refresh_tables()

    def refresh(self) -> None:
        """Who may see what has changed."""
        for page in self.pages:
            page.stale.set()

    def show(self, view: View, sounds: list[Tune]) -> None:
        board, last = view.board("table"), self.board
        moved = {device for device, own in self.devices.items() if view.devices.get(device) != own}
        prompted = self.view is None or (view.on_screen, view.keypad) != (self.view.on_screen, self.view.keypad)
        self.view, self.board, self.devices = view, board, view.devices
        self.begun.set()
        if board != last:
            self._shown_at = self._clock()
            self._news.set()
        # Others count the clock down by themselves, and only the table shows the display.
        news = last is None or timeless(board) != timeless(last) or _left_ms(board) > _left_ms(last)
        in_a_crowd = news and last is not None and _is_one_of_many(board, last)
        for page in self.pages:
            if page.role in ("table", "tv"):
                page.sounds.extend(sounds)
            if page.role == "tv" and (prompted or sounds):
                page.stale.set()
            if page.controls or page.device in moved or (news and not (in_a_crowd and page.role == "seat")):
                page.stale.set()
        if in_a_crowd and self._catching_up is None:
            self._catching_up = asyncio.get_running_loop().call_later(CATCH_UP_SECONDS, self._catch_up)

    def _catch_up(self) -> None:
        """Forty answers must not cost forty times forty messages, so seats get only what has changed for them."""
        self._catching_up = None
        for page in self.pages:
            if page.role == "seat" and self.view and page.shown != timeless(self._board(self.view, page)):
                page.stale.set()

    def show_tray(self, **changes: Any) -> None:
        self.tray.update(changes)
        self._refresh_tables()

    def _refresh_tables(self) -> None:
        for page in self.pages:
            if page.role in ("table", "tv"):
                page.stale.set()

    def _board(self, view: View, page: OpenPage) -> Board:
        """A player who waits for the next game watches this one."""
        if page.role == "tv":
            return television_board(view)
        if own := self.devices.get(page.device or ""):
            return {**view.board(own.seat or "scoreboard"), "own_name": own.name}
        return view.board("table" if page.controls else "scoreboard")

    def _listed_devices(self) -> list[dict[str, Any]]:
        """One for each seat that has any."""
        awake = {own.player for page in self.pages if (own := self.devices.get(page.device or ""))}
        names = {own.player: own.name for own in self.devices.values()}
        return [{"player": player, "awake": player in awake, "name": name} for player, name in sorted(names.items())]

    def _speaker(self) -> OpenPage | None:
        """One device speaks for the room: the television, or else the table used last, since untapped it is mute."""
        if self.has_television() and self._has_voice():
            return None
        return max((page for page in self.pages if page.controls), key=lambda page: page.used)

    def _message(self, view: View, page: OpenPage) -> str:
        # The age lets a page that joins in mid-round show the right time.
        age_ms = round(self._clock() - self._shown_at)
        message: dict[str, Any] = {"board": self._board(view, page), "age_ms": age_ms}
        page.shown = timeless(message["board"])
        if page.role == "tv":
            tunes = [TUNES[name] for name in page.sounds]
            message |= {"prompt": prompt(view, message["board"], speaks=self._has_voice()), "tunes": tunes}
            page.sounds.clear()
        elif page.role != "scoreboard":
            own = self.devices.get(page.device or "")
            message |= {"player": own and own.player, "answers": list(page.answers)}
            page.answers.clear()
        # The display may be showing a code, so only a table gets it and the guide.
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
                "speaks": page is self._speaker(),
                "tray": self.tray,
                "network": self._network(),
                "devices": self._listed_devices(),
            }
            page.sounds.clear()
        return json.dumps(message, separators=(",", ":"))

    async def feed(self, page: OpenPage) -> None:
        """Keep `page` up to date. Returns when it has gone, stopped reading or lost its place."""
        while page.allowed() and page in self.pages:
            page.stale.clear()
            if self.view is not None:
                try:
                    async with asyncio.timeout(SEND_SECONDS):
                        await page.socket.send_str(self._message(self.view, page))
                except (TimeoutError, ConnectionError):
                    return
            await page.stale.wait()


def _left_ms(board: Board) -> int:
    play = board["play"]
    return play["clock"]["left_ms"] if play and play["clock"] else 0


def _is_one_of_many(board: Board, last: Board) -> bool:
    """Whether this is some move among a crowd's, rather than a turn of the game that all must see at once."""
    if len(board.get("seats", ())) <= CROWD:
        return False
    return (board["moment"], board["stopped"]) == (last["moment"], last["stopped"]) and _left_ms(board) <= _left_ms(
        last
    )
