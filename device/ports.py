"""What drivers and pages send to the loop, and what they get back."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np
from numpy.typing import NDArray

from dicewise.game.dice import Kind, Scene
from dicewise.game.events import Event

if TYPE_CHECKING:  # A scripted game needs no OpenCV.
    from dicewise.models.views import Picture
    from dicewise.vision import Reading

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


class Sight(Protocol):
    """The camera and the dice reader, as pages and activities use them."""

    def latest(self) -> tuple[Picture, Sequence[Reading]] | None:
        """The newest picture, and the dice of the latest still scene."""

    def scene(self) -> Scene: ...

    def show_picture(self, frame: Picture, fresh: bool = True) -> None:
        """Read a still. If `fresh` all its dice count as thrown, otherwise only those new since the last still."""

    def teach(self, die_ids: Sequence[int], kind: Kind, value: int, *, guided: bool) -> Future[bool]:
        """Learn that these dice show this face. The future says whether that was saved."""

    def forget(self) -> Future[bool]: ...
