"""Runs one activity on the loop, with its guide in the terminal."""

from collections.abc import Callable, Sequence
from contextlib import closing

from dicewise.device.display.panel import Panel
from dicewise.device.display.screen import Screen, Shape
from dicewise.device.ports import Output, monotonic_ms
from dicewise.device.settings.choice import Choice
from dicewise.device.settings.schema import Settings
from dicewise.device.storage.journal import Journal
from dicewise.device.table.activity import MenuEntry
from dicewise.device.table.inbox import Inbox
from dicewise.device.table.loop import Loop
from dicewise.device.table.presenter import Presenter
from dicewise.device.table.table import Extras, Table


def go_through(
    entry: MenuEntry,
    inbox: Inbox,
    *,
    tell: Callable[[str], None],
    stopping: Callable[[Table], bool],
    outputs: Sequence[Output] = (),
    shape: Shape = (16, 64),
) -> None:
    """Until the activity ends, or `stopping` says so. That is asked after each turn, before `tell` gets a new guide."""
    table = Table(Choice(Settings()), Extras(), monotonic_ms())
    table.switch_on(None, at_once=False)
    table.begin(entry)
    told: Panel | None = None

    def is_over() -> bool:
        nonlocal told
        if stopping(table) or table.activity is None:
            return True
        if (panel := table.panel()) is not told and not _repeats(panel, told):
            tell(panel.guide)
        told = panel
        return False

    with closing(Loop(inbox, table, Journal(), Presenter(shape), outputs)) as loop:
        loop.run(monotonic_ms, is_over, {})


def _repeats(panel: Panel, last: Panel | None) -> bool:
    """The same question about a pattern of dots is a new one, since the display has been arranged another way."""
    return last is not None and isinstance(panel.screen, Screen) and panel.guide == last.guide
