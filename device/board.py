"""The state of a page, as it is sent in JSON. Every field is always there, so a page may read any of them.

Each game adds its own fields to `Play`, in its `board.py`.
"""

from typing import Any, Literal, TypedDict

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
    score: int | None  # None if this viewer may not know it.
    winner: bool
    away: bool  # Its device was removed, so no round waits for it.


class Awaited(TypedDict):
    dice: list[Kind]
    colours: list[Colour]  # One for each die, or none.
    fresh: bool  # False when they join dice that already lie in the tray.
    optional: bool  # The game would take them, but nothing should ask for them.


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


class Player(TypedDict):
    player: int  # The number on the display. The first four have a buzzer.
    name: str  # Empty if none was given.


class Option(TypedDict):
    name: str
    summary: str


class GameOption(Option):
    title: str
    for_youngest: bool


class Value(TypedDict):
    value: str  # As it is typed.
    title: str
    about: str


class Rule(TypedDict):
    name: str
    label: str
    by_seat: bool
    values: list[str]  # One for each player if it is `by_seat`, and otherwise just one.
    choices: list[Value]
    waits: bool  # The game in progress was begun with another value.
    idle: str | None  # Why it does nothing with the other settings as they are.


class Tile(TypedDict):
    id: int
    name: str


class Remembered(TypedDict):
    player: int
    id: int


class Lobby(TypedDict):
    """The next game, and the menu's activities."""

    game: str
    games: list[GameOption]
    dice_needed: str
    preset: str | None
    presets: list[Option]
    rules: list[Rule]
    opponent: str | None  # None if the box cannot play.
    no_opponent: str | None  # Why it cannot.
    most: int  # Seats, the box's included.
    problem: str | None  # Why it cannot start.
    tiles: list[Tile]  # The listed players whom a tap would add.
    remembered: list[Remembered]  # Those of the line-up who are listed, and not one of a pair.
    on_devices: list[int]  # The players of the line-up who have a device.
    doubts: list[Player]  # For a name that was typed, each listed player whom it may mean.
    activities: list[Option]
    can_switch_off: bool


class Undo(TypedDict):
    number: int
    takes_back: list[str]


class OpenActivity(TypedDict):
    name: str
    summary: str
    raw_keypad: bool
    details: dict[str, Any]  # For its own page script, if it has one.


class Sentence(TypedDict):
    key: str  # One with a new key is said, even if its words were said before.
    text: str
    aloud: str  # With its numbers and signs in words.


Tone = Literal["good", "bad", "plain"]


class Board(TypedDict):
    game: str | None
    title: str | None
    play: Play | None
    seats: list[Card]
    over: bool
    moment: str  # Changes with the round, the phase and the dice. A move made in another moment is refused.
    choosing: bool  # There is no game to go on with, so pages show their first screen.
    lineup: list[Player]  # Of the next game.
    dice: list[Face]  # Those that may be tapped in or corrected now.
    pictured: bool  # The tray's picture is of this game's dice.
    roll: Awaited | None
    paused: bool  # By the menu or an activity.
    stopped: bool  # Paused, or waiting on a question: the clock stands still.
    headline: str | None
    message: str | None  # It stays until the game has moved on.
    staged: bool  # The game's stage says that in its own way, so a page does not show it too.
    tone: Tone
    reply: str | None  # Why this viewer's own last move was refused.
    said: list[Sentence]  # The verdict, the turn and the task, for as long as each holds.
    own_name: str | None  # On a player's device, whose it is.
    shows_code: bool  # The projector shows the code to join a lesson by.
    faults: list[str]
    camera_fault: str | None  # The one of those that matters only while dice are awaited.
    question: str | None
    buttons: list[Button]
    menu: MenuPage | None
    editor: DiceQuestion | None
    # Only the table gets these.
    lobby: Lobby | None  # While the menu is open, or pages are `choosing`.
    guests: list[str]  # The names that could be remembered, with the lobby or at the end of a game.
    undo: Undo | None
    activity: OpenActivity | None


def face(die: Die) -> Face:
    return Face(kind=die.kind, value=die.value, sure=die.sure, colour=die.colour_name)


def button(label: str, *keys: Key) -> Button:
    return Button(label=label, keys=list(keys))


def timeless(board: Board) -> Board:
    """Without the time left, which pages count down by themselves."""
    play = board["play"]
    if play and play["clock"]:
        return {**board, "play": {**play, "clock": {**play["clock"], "left_ms": 0}}}
    return board
