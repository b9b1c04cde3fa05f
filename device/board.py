"""The state of a page, as it is sent in JSON. Every field is always there, so a page may read any of them.

Each game adds its own fields to `Play`, in its `board.py`.
"""

from typing import Literal, TypedDict

from dicewise.game.dice import Colour, Die, Kind
from dicewise.game.keys import Key

Viewer = Literal["table", "scoreboard"] | int  # A number is that seat's own device.


class Face(TypedDict):
    kind: Kind
    value: int | None
    sure: bool
    colour: Colour | None


class Countdown(TypedDict):
    left_ms: int
    total_ms: int


class Typing(TypedDict):
    """What is being entered at the shared keypad."""

    seat: int
    kind: Literal["claim", "proof", "value"]
    text: str


Status = Literal["active", "typing", "proving", "leading", "passed", "barred", "out", "done"]


class Play(TypedDict):
    """What any game says of itself."""

    phase: str
    headline: str
    dice: list[Face]
    clock: Countdown | None
    entry: Typing | None
    statuses: list[Status | None]  # By seat.


class Card(TypedDict):
    seat: int
    buzzer: int | None  # None for the box.
    name: str
    score: int
    winner: bool


class Awaited(TypedDict):
    dice: list[Kind]
    colours: list[Colour]  # One for each die, or none.
    fresh: bool  # False when they join dice that already lie in the tray.


class Button(TypedDict):
    """Something useful to do just now, and the keys that do it."""

    label: str
    keys: list[Key]


class MenuPage(TypedDict):
    title: str
    items: list[str]
    at: int
    joined: list[int] | None  # The buzzers so far, while players join.


class DiceQuestion(TypedDict):
    dice: list[Face]
    at: int
    text: str


class Board(TypedDict):
    game: str | None
    title: str | None
    play: Play | None
    seats: list[Card]
    over: bool
    roll: Awaited | None
    paused: bool  # By the menu or an activity.
    stopped: bool  # Paused, or waiting on a question: the clock stands still.
    headline: str | None
    message: str | None
    reply: str | None  # Why this viewer's own last move was refused.
    faults: list[str]
    question: str | None
    buttons: list[Button]
    menu: MenuPage | None
    editor: DiceQuestion | None


def face(die: Die) -> Face:
    return Face(kind=die.kind, value=die.value, sure=die.sure, colour=die.colour_name)


def button(label: str, *keys: Key) -> Button:
    return Button(label=label, keys=list(keys))
