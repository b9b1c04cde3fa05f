"""Asks for the game's page on the television, by a file that systemd/dicewise-tv.path watches for."""

import logging
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from dicewise.device.hardware.driver import Driver
from dicewise.device.ports import Clock

log = logging.getLogger(__name__)
PATIENCE_MS = 120_000  # For the page to come. A first start from a slow card takes a good part of it.
AGAIN_MS = 30_000  # For it to come back. A browser whose page has crashed does not end by itself.
REST_MS = 5000
TRIES = 3
LEAST_MEMORY = 1_500_000_000  # Bytes. A Pi with 2 GB has a little less than that for programs.
_REQUEST = "DICEWISE_TV_FILE"  # Only the service sets it.
_STEP_MS = 500


def why_no_browser() -> str | None:
    if not os.environ.get(_REQUEST):
        return "It shows dots, since only the service shows the game's page."
    if os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") < LEAST_MEMORY:
        return "It shows dots, since the game's page needs a Pi with 2 GB of memory."
    if not (shutil.which("cage") and shutil.which("chromium")):
        return "It shows dots, since the game's page needs a browser: run the installer again."
    return None


class Kiosk(Driver):
    """A browser that shows no page is started afresh. If that does not help, the television is left to the dots."""

    name = "browser"

    def __init__(self, clock: Clock, has_screen: Callable[[], bool]) -> None:
        super().__init__()
        self.lent = False  # The console has the screen.
        self._clock, self._has_screen, self._request = clock, has_screen, Path(os.environ[_REQUEST])
        self._port: int | None = None
        self._is_showing: Callable[[], bool] = lambda: False
        self._asked, self._due, self._failures = False, clock(), 0

    @property
    def has_given_up(self) -> bool:
        return self._failures >= TRIES

    def open(self, port: int, is_showing: Callable[[], bool]) -> None:
        """Once the page is there to be shown."""
        self._is_showing, self._port = is_showing, port
        self.wake.set()

    def step(self) -> float:
        now = self._clock()
        if self._port is None or self.lent or self.has_given_up or not self._has_screen():
            self.close()
            self._due = now
        elif self._asked and self._is_showing():
            self._due, self._failures = now + AGAIN_MS, 0
        elif now >= self._due and self._asked:
            self.close()
            self._due, self._failures = now + REST_MS, self._failures + 1
            log.warning("the television's browser showed no page: see journalctl -u dicewise-tv")
        elif now >= self._due:
            self._request.write_text(f"{self._port}\n")
            self._request.chmod(0o644)  # The browser is another user.
            self._asked, self._due = True, now + PATIENCE_MS
        return _STEP_MS

    def close(self) -> None:
        if self._asked:
            self._asked = False
            with suppress(FileNotFoundError):
                self._request.unlink()
