"""The one loop that hardware, the browser and scripts all feed."""

from collections.abc import Callable, Mapping, Sequence

from dicewise.device.ports import Clock, Output
from dicewise.device.storage.journal import Journal
from dicewise.device.table.inbox import Inbox
from dicewise.device.table.presenter import Presenter
from dicewise.device.table.table import Happened, Table
from dicewise.device.table.watchdog import notify

TICK_MS = 50
CHECK_MS = 1000


class WorkerDied(Exception):
    """Starting afresh is the only cure, and loses nothing."""


class Loop:
    def __init__(
        self, inbox: Inbox, table: Table, journal: Journal, presenter: Presenter, outputs: Sequence[Output]
    ) -> None:
        self.inbox = inbox
        self.table = table
        self._journal = journal
        self._presenter = presenter
        self._outputs = outputs

    def turn(self, until: float) -> None:
        """Nothing is shown before it is saved."""
        happened = self._handle(until)
        self._save(happened)
        self._present(happened)
        for answer in happened.answers:
            answer()

    def _handle(self, until: float) -> Happened:
        """Play everything that happened up to `until`, presses and expiries alike, in the order of their stamps."""
        for event in self.inbox.take(until, self.table.tie_order()):
            self.table.handle(event)
        self.table.advance(until)
        return self.table.take_happened()

    def _save(self, happened: Happened) -> None:
        self._journal.note(happened.changed, happened.menu_memory, self.table.now, urgent=happened.urgent)
        self._journal.keep_up(self.table.now)
        happened.messages += self._journal.take_news()
        self.table.faults.keep("disk", self._journal.fault)

    def _present(self, happened: Happened) -> None:
        if view := self._presenter.changed_view(self.table, happened):
            for output in self._outputs:
                output.show(view)

    def run(
        self,
        clock: Clock,
        stopping: Callable[[], bool],
        workers: Mapping[str, Callable[[], bool]],
        starting_again: Callable[[], bool] = lambda: False,
    ) -> None:
        """Turn until told to stop. The watchdog is fed from here, so that a hang anywhere in a turn starves it."""
        self.turn(clock() - self.inbox.window_ms)
        notify("READY=1")
        checked = clock()
        try:
            while not (stopping() or starting_again()):
                self.inbox.wait(TICK_MS)
                self.turn(clock() - self.inbox.window_ms)
                if clock() - checked >= CHECK_MS:
                    checked = clock()
                    for name, alive in workers.items():
                        if not alive():
                            raise WorkerDied(f"the {name} stopped working")
                    notify("WATCHDOG=1")
        finally:
            notify("WATCHDOG=1" if starting_again() else "STOPPING=1")  # systemd ends what says that it is stopping.

    def close(self) -> None:
        """Save all that is still unsaved, the clock included."""
        self.table.close()
        happened = self.table.take_happened()
        self._journal.note(happened.changed, happened.menu_memory, self.table.now, urgent=True)
        self._journal.finish()
