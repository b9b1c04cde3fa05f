"""Things on the menu that are not games, such as the self-test. A game stays paused while one is open."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from dicewise.device.display.panel import Panel
from dicewise.device.display.tunes import Tune
from dicewise.device.ports import Input


class Activity(Protocol):
    """Runs on the loop's thread, so nothing here may wait. Held # or the `menu` key always leaves it."""

    @property
    def finished(self) -> bool: ...

    def handle(self, event: Input) -> Sequence[Tune]:
        """Takes every input as it was posted, and a `Tick` at least ten times a second. Returns tunes to start."""

    def panel(self, now: float) -> Panel: ...

    def close(self) -> None:
        """Called once, however the activity ends."""


@dataclass(frozen=True)
class MenuEntry:
    label: str  # Eight letters at most.
    summary: str  # For pages, such as "Test the box's parts".
    open: Callable[[float], Activity]  # Given the time.
    raw_keypad: bool = False  # True to get `Pad` events, rather than the key that `Panel.keypad` makes of each.
