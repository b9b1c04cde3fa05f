"""The one queue. It holds each input back for a moment, so that the earliest press wins whenever it arrives."""

import threading
from collections import deque
from dataclasses import replace
from itertools import groupby

from dicewise.device.ports import BUZZERS, Buzzed, Clock, Input

WINDOW_MS = 20
_MOST_WAITING = 10_000


class Inbox:
    def __init__(self, clock: Clock, window_ms: float = WINDOW_MS) -> None:
        self.window_ms = window_ms
        self._clock = clock
        self._posted: deque[Input] = deque(maxlen=_MOST_WAITING)
        self._held: list[Input] = []
        self._bell = threading.Event()

    def post(self, event: Input) -> None:
        """Safe from any thread."""
        now = self._clock()
        # A stamp from the future, such as a film's, would wait here for ever.
        self._posted.append(event if event.at <= now + 1 else replace(event, at=now))
        self._bell.set()

    @property
    def empty(self) -> bool:
        return not (self._posted or self._held)

    def wait(self, most_ms: float) -> None:
        """Sleep until an input is posted or has been held long enough."""
        if self._held:
            most_ms = min(most_ms, self._held[0].at + self.window_ms - self._clock())
        self._bell.wait(max(most_ms, 0) / 1000)
        self._bell.clear()

    def take(self, until: float, buzzers: list[int]) -> list[Input]:
        """The inputs stamped up to `until`, earliest first. Presses with equal stamps go in the order of `buzzers`."""
        while self._posted:
            self._held.append(self._posted.popleft())
        self._held.sort(key=lambda event: event.at)
        ripe = [event for event in self._held if event.at <= until]
        del self._held[: len(ripe)]
        ranks = {buzzer: rank for rank, buzzer in enumerate(buzzers)}

        def rank(event: Input) -> int:
            return ranks.get(event.buzzer, BUZZERS) if isinstance(event, Buzzed) else 0

        ordered: list[Input] = []
        for _, group in groupby(ripe, key=lambda event: (event.at, isinstance(event, Buzzed))):
            ordered += sorted(group, key=rank)
        return ordered
