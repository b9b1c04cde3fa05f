"""A screen that comes before another, as the network's does before JOIN."""

from collections.abc import Callable, Sequence
from typing import Protocol

from dicewise.device.display.panel import Panel
from dicewise.device.display.tunes import Tune
from dicewise.device.ports import Input
from dicewise.device.table.activity import Activity


class Preliminary(Activity, Protocol):
    @property
    def succeeded(self) -> bool: ...


class LeadingOn:
    def __init__(self, first: Preliminary, then: Callable[[float], Activity]) -> None:
        self._first, self._then = first, then
        self._shown: Activity = first

    @property
    def finished(self) -> bool:
        return self._shown.finished

    def handle(self, event: Input) -> Sequence[Tune]:
        tunes = self._shown.handle(event)
        if self._shown is self._first and self._first.succeeded:
            self._shown = self._then(event.at)
        return tunes

    def panel(self, now: float) -> Panel:
        return self._shown.panel(now)

    def close(self) -> None:
        self._shown.close()
