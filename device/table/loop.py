"""The one loop that hardware, the browser and scripts all feed."""

from collections.abc import Callable, Mapping, Sequence

from dicewise.device.ports import Clock, Output
from dicewise.device.table.inbox import WINDOW_MS, Inbox
from dicewise.device.table.presenter import Presenter
from dicewise.device.table.table import Table
from dicewise.device.table.watchdog import notify

TICK_MS = 50
CHECK_MS = 1000


class WorkerDied(Exception):
    """Starting afresh is the only cure, and loses nothing."""


class Loop:
    def __init__(self, table: Table, inbox: Inbox, presenter: Presenter, outputs: Sequence[Output]) -> None:
        self.table, self.inbox, self._presenter, self._outputs = table, inbox, presenter, outputs

    def turn(self, until: float) -> None:
        """Play everything that happened up to `until`, presses and expiries alike, in the order of their stamps."""
        for event in self.inbox.take(until, self.table.tie_order()):
            self.table.handle(event)
        self.table.advance(until)
        if view := self._presenter.changed_view():
            for output in self._outputs:
                output.show(view)

    def run(self, clock: Clock, stopping: Callable[[], bool], workers: Mapping[str, Callable[[], bool]]) -> None:
        """Turn until told to stop. The watchdog is fed from here, so that a hang anywhere in a turn starves it."""
        self.turn(clock() - WINDOW_MS)
        notify("READY=1")
        checked = clock()
        try:
            while not stopping():
                self.inbox.wait(TICK_MS)
                self.turn(clock() - WINDOW_MS)
                if clock() - checked >= CHECK_MS:
                    checked = clock()
                    for name, alive in workers.items():
                        if not alive():
                            raise WorkerDied(f"the {name} stopped working")
                    notify("WATCHDOG=1")
        finally:
            notify("STOPPING=1")
