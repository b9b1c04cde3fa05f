"""What drivers and pages send to the loop, and what they get back."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from dicewise.game.events import Event

Frame = NDArray[np.bool_]  # The LED display, rows by columns; True is lit.
Clock = Callable[[], float]  # Monotonic milliseconds.


def monotonic_ms() -> float:
    """The real `Clock`."""
    return time.monotonic() * 1000


@dataclass(frozen=True)
class Pad:
    """A key of the 4x4 keypad by its printed label (0-9, A-D, * or #). The loop knows what it means just now."""

    label: str
    at: float
    held: bool = False


@dataclass(frozen=True)
class Fault:
    """A part's trouble in a few words, such as CAMERA LOST, or None once it works again."""

    part: str
    message: str | None
    at: float


Input = Event | Pad | Fault
Post = Callable[[Input], None]  # Safe from any thread. It never blocks and never raises.


@dataclass(frozen=True)
class View:
    """All that players may see just now. It never holds an answer before the reveal."""

    frame: Frame
    lamps: tuple[bool, ...]
    guide: str  # One sentence that tells a newcomer what to do next.
    keypad: Mapping[str, str] = field(default_factory=dict)  # Printed label to its meaning just now.
    board: Mapping[str, Any] = field(default_factory=dict)  # The game as JSON, for pages.
    sounds: tuple[str, ...] = ()  # Names of tunes that start with this view.


class Output(Protocol):
    def show(self, view: View) -> None:
        """Called by the loop whenever the view changes, so it must return at once."""
