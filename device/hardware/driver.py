"""Gives a driver a thread. Drivers have none of their own, so tests can step them on a simulated clock."""

import logging
import threading
from abc import ABC, abstractmethod

from dicewise.device.ports import Clock, Fault, Post

log = logging.getLogger(__name__)
_RETRY_MS = 1000


class Driver(ABC):
    name: str

    def __init__(self) -> None:
        self.wake = threading.Event()  # Set it to have `step` called at once.

    @abstractmethod
    def step(self) -> float | None:
        """Do what is due. Returns the milliseconds until more is, or None to wait until woken."""

    @abstractmethod
    def close(self) -> None:
        """Leave the part dark and silent, and let go of it."""


class Worker:
    """Steps one driver. An error is named on the display and the step is tried again: the game goes on."""

    def __init__(self, driver: Driver, post: Post, clock: Clock) -> None:
        self._driver, self._post, self._clock = driver, post, clock
        self._stopping = self._failing = False
        self._thread = threading.Thread(target=self._run, name=driver.name, daemon=True)
        self._thread.start()

    def alive(self) -> bool:
        return self._thread.is_alive()

    def stop(self) -> None:
        self._stopping = True
        self._driver.wake.set()
        self._thread.join(timeout=2)

    def _run(self) -> None:
        while True:
            self._driver.wake.clear()
            if self._stopping:
                return
            pause = self._step()
            self._driver.wake.wait(None if pause is None else pause / 1000)

    def _step(self) -> float | None:
        name = self._driver.name
        try:
            pause = self._driver.step()
        except Exception:  # The libraries share no base class for their errors.
            if not self._failing:
                log.exception("the %s failed", name)
                self._post(Fault(name, f"{name.upper()} FAULT", self._clock()))
            self._failing = True
            return _RETRY_MS
        if self._failing:
            self._failing = False
            self._post(Fault(name, None, self._clock()))
        return pause
