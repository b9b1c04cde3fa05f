"""The game's end of the Wi-Fi helper. A change of network takes a minute at worst, so it is made on a thread."""

import json
import os
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

import cattrs

from dicewise.device.hardware.driver import Driver, Worker
from dicewise.device.ports import Clock, Post
from dicewise.device.wifi.messages import Radio, Wish, as_line
from dicewise.game.errors import BadInput

FIRST_LOOK_MS = 45_000  # By then a Pi has joined any Wi-Fi that it knows.
_HELPER = "DICEWISE_WIFI_SOCKET"  # Only the service sets it, so a laptop's Wi-Fi is never touched.
_ANSWER_SECONDS = 300


def ask_helper(wish: Wish) -> Radio:
    try:
        with socket.socket(socket.AF_UNIX) as helper, helper.makefile("rb") as lines:
            helper.settimeout(_ANSWER_SECONDS)
            helper.connect(os.environ[_HELPER])
            helper.sendall(as_line(wish))
            return cattrs.structure(json.loads(lines.readline()), Radio)
    except (OSError, ValueError):
        return Radio(trouble="The box cannot work its Wi-Fi. Run its installer again.")


class WifiRadio(Driver):
    """Calls `stranded` if the box finds no Wi-Fi at its start."""

    name = "Wi-Fi"

    def __init__(self, clock: Clock, helper: Callable[[Wish], Radio]) -> None:
        super().__init__()
        self.radio: Radio | None = None
        self.moving: Wish | None = None
        self.stranded: Callable[[], None] = lambda: None
        self._clock, self._helper, self._lock = clock, helper, threading.Lock()
        self._first_look_at: float | None = clock() + FIRST_LOOK_MS
        self._looking, self._move_at = True, 0.0

    def look(self) -> None:
        self._looking = True
        self.wake.set()

    def move(self, wish: Wish, *, in_ms: float = 0) -> None:
        wish.check()
        with self._lock:
            if self.moving:
                raise BadInput("The box is already changing its Wi-Fi. Wait a minute.")
            self._move_at, self.moving = self._clock() + in_ms, wish
        self.wake.set()

    def step(self) -> float | None:
        now = self._clock()
        if self.moving and now < self._move_at:
            return self._move_at - now
        if self.moving:
            self._ask(self.moving)
            self.moving = self._first_look_at = None
        elif self._first_look_at is not None and now >= self._first_look_at:
            self._first_look_at = None
            if self._ask(Wish("look")).on == "none":
                self.stranded()
        elif self._looking:
            self._ask(Wish("look"))
        return None if self._first_look_at is None else max(self._first_look_at - self._clock(), 0)

    def close(self) -> None:
        pass

    def _ask(self, wish: Wish) -> Radio:
        self._looking = False
        old, new = self.radio or Radio(), self._helper(wish)
        # On its own Wi-Fi it hears no others. Why a move failed stays until the next, for the phone that comes back.
        keeps_trouble = wish.do == "look" and "off" not in (old.on, new.on) and (old.on, old.name) == (new.on, new.name)
        self.radio = replace(
            new, in_reach=new.in_reach or old.in_reach, trouble=old.trouble if keeps_trouble else new.trouble
        )
        return self.radio


@contextmanager
def open_wifi(post: Post, clock: Clock) -> Iterator[WifiRadio | None]:
    if not os.environ.get(_HELPER):
        yield None
        return
    wifi = WifiRadio(clock, ask_helper)
    worker = Worker(wifi, post, clock)
    try:
        yield wifi
    finally:
        worker.stop()
