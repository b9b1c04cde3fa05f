"""What drivers and pages send to the loop, and what they get back."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from dicewise.device.board import Board, Viewer
from dicewise.device.display.keypad import Meanings
from dicewise.device.display.panel import OnScreen
from dicewise.device.display.screen import Frame, Line
from dicewise.device.display.tunes import Tune
from dicewise.game.dice import Kind, Scene
from dicewise.game.keys import Key

if TYPE_CHECKING:  # A scripted game needs no OpenCV.
    from dicewise.models.views import Picture
    from dicewise.vision import Reading
    from dicewise.vision.checks import Check

BUZZERS = 4
T_co = TypeVar("T_co", covariant=True)
Edges = tuple[float, float, float, float]  # Left, top, right and bottom, as shares of a picture's width and height.
Clock = Callable[[], float]  # Monotonic milliseconds.


def monotonic_ms() -> float:
    """The real `Clock`."""
    return time.monotonic() * 1000


@dataclass(frozen=True)
class Buzzed:
    buzzer: int
    at: float  # Like every input's, by the `Clock` and from the moment it happened.


@dataclass(frozen=True)
class Pressed:
    """A key of the table's, by its meaning."""

    key: Key
    at: float


@dataclass(frozen=True)
class Pad:
    """A key of the 4x4 keypad by its printed label (0-9, A-D, * or #). The loop knows what it means just now."""

    label: str
    at: float
    held: bool = False


class Request(Protocol[T_co]):
    """Something whole that a page or a script asks of the table, as a frozen dataclass."""

    def carry_out(self, table: Any) -> T_co:
        """On the loop's thread. To refuse, it raises `BadInput` with a sentence for the sender."""


@dataclass(frozen=True)
class Asked:
    request: Request[Any]
    at: float
    outcome: Future[Any] = field(default_factory=Future)  # Settled only once what it changed is saved and shown.


@dataclass(frozen=True)
class Seen:
    """The tray came to rest."""

    scene: Scene
    at: float
    numbered: bool = False  # Its ids are the game's own. A camera counts afresh each time it starts.


@dataclass(frozen=True)
class Fault:
    """A part's trouble in a few words, such as CAMERA LOST, or None once it works again."""

    part: str
    message: str | None
    at: float


@dataclass(frozen=True)
class Tick:
    """Time has passed."""

    at: float


Input = Buzzed | Pressed | Pad | Asked | Seen | Fault | Tick
Post = Callable[[Input], None]  # Safe from any thread. It never blocks and never raises.


@dataclass(frozen=True)
class OnDevice:
    """The player, or the pair, whom a device belongs to."""

    player: int  # The number that they have just now.
    name: str
    seat: int | None  # In the game.
    coming: int | None  # Their number in the next game's line-up.


@dataclass(frozen=True)
class View:
    """The table at one moment. Safe to keep, and to use on any thread."""

    frame: Frame
    lamps: tuple[bool, ...]  # By buzzer.
    guide: str  # One sentence that tells a newcomer what to do next.
    board: Callable[[Viewer], Board]  # Holds only what that viewer may know.
    keypad: Meanings = field(default_factory=dict)
    sounds: tuple[Tune, ...] = ()  # Those that start with this view.
    lines: tuple[Line, ...] = ()  # What the frame says, unless it was drawn dot by dot.
    dice_kinds: frozenset[Kind] = frozenset()  # Of the game in progress.
    shows_tray: bool = False  # A screen that can is to show the camera's picture in place of the frame.
    message: str | None = None  # The board's, in the words that scripts print.
    devices: Mapping[str, OnDevice] = field(default_factory=dict)  # By the digest of each one's token.
    on_screen: OnScreen = field(default_factory=OnScreen)  # The guide, for a television that shows the game itself.
    caps: Mapping[str, str] = field(default_factory=dict)  # What is printed on a key, if not the keypad's label.
    console: bool = False  # The Pi's login prompt is to have the keyboard and the screen.


class Output(Protocol):
    def show(self, view: View) -> None:
        """Called by the loop whenever the view changes, so it must return at once."""


class Eyes(Protocol):
    """The camera and the dice reader, as pages and activities use them."""

    def latest(self) -> tuple[Picture, Sequence[Reading]] | None:
        """The newest picture, and the dice of the latest still scene."""

    def scene(self) -> Scene: ...

    def checks(self) -> list[Check]:
        """Of the newest picture. A camera that proves to mirror is mended here and now."""

    def settling(self) -> bool:
        """Whether the camera is still working on its exposure or focus."""

    @property
    def trouble(self) -> str | None:
        """Why the camera gives no picture, as a sentence."""

    @property
    def kinds(self) -> Sequence[Kind]:
        """Those that it reads just now."""

    def show_picture(self, frame: Picture, fresh: bool = True, drawn: Sequence[tuple[str, int]] = ()) -> None:
        """Read a still. If `fresh` all its dice count as thrown, otherwise only those new since the last still.

        If it reads just the kinds and values that were `drawn`, it doubts none of them.
        """

    def show_photo(self, photo: Picture, vet: Callable[[Scene], None], *, fresh: bool, keep: bool) -> None:
        """The same, unless `vet` raises at what is in it. Only if it may `keep` them do corrections save its dice."""


class Learner(Protocol):
    """What is taught, and untaught. Each future says whether the change was saved."""

    @property
    def last_lesson(self) -> tuple[Kind, int] | None:
        """The face that was saved last, however it was taught."""

    def teach(self, die_ids: Sequence[int], kind: Kind, value: int) -> Future[bool]:
        """Learn that these dice show this face."""

    def take_back(self, saved: Future[bool] | None = None) -> Future[bool]:
        """Forget the last lesson. Given what `teach` returned for it, nothing is forgotten if it was never saved."""

    def forget(self) -> Future[bool]: ...
