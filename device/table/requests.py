"""What a page may ask of the table. Each is whole, names the moment that it was meant for, and may be refused."""

from dataclasses import dataclass, replace
from typing import Any, Literal, Protocol

from dicewise.device.games.registry import GAMES
from dicewise.device.table.boards import moment_of
from dicewise.device.table.lineup import add_player, players_of, tidy_name
from dicewise.device.table.table import Table
from dicewise.game.dice import VALUES
from dicewise.game.errors import BadInput
from dicewise.game.keys import Key
from dicewise.game.session import Session

RECEIPTS = 128  # A page sends its next move only after the answer to its last, so this covers a full class.
MOVED_ON = "Too late: the game has moved on."


class Request(Protocol):
    def carry_out(self, table: Table) -> None:
        """Raises `BadInput` with a sentence for the sender."""


def _game_at(table: Table, moment: str) -> Session[Any]:
    session = table.session
    if session is None or moment != moment_of(session, GAMES[session.game].board(session.state, "table")):
        raise BadInput(MOVED_ON)
    return session


def _running_game_at(table: Table, moment: str) -> Session[Any]:
    session = _game_at(table, moment)
    if table.paused:
        raise BadInput("The game is paused.")
    if session.waiting:
        raise BadInput("Wait a moment: the table has a question to answer.")
    return session


def _seat_of(session: Session[Any], player: int) -> int:
    for number, seat in enumerate(session.seats, start=1):
        if seat.buzzer == player:
            return number
    raise BadInput("You play from the next game on.")


@dataclass(frozen=True)
class Move:
    id: str
    moment: str
    player: int
    text: str

    def carry_out(self, table: Table) -> None:
        if table.session and self.id in table.session.receipts:
            return
        session = _running_game_at(table, self.moment)
        seat = _seat_of(session, self.player)
        session.send(seat, self.text)
        if reply := session.outbox.replies.get(seat):
            raise BadInput(GAMES[session.game].word(reply, session.seats).sentence)
        session.receipts = (*session.receipts, self.id)[-RECEIPTS:]  # Saved in one write with the move.


@dataclass(frozen=True)
class Buzz:
    moment: str
    player: int

    def carry_out(self, table: Table) -> None:
        session = _running_game_at(table, self.moment)
        table.buzz(session, _seat_of(session, self.player))


@dataclass(frozen=True)
class Say:
    """The table's own word: `ok` closes what everyone is doing, and it or `pass` is the verdict on a seat's."""

    moment: str
    key: Literal["ok", "pass"]
    seat: int | None = None

    def carry_out(self, table: Table) -> None:
        session = _running_game_at(table, self.moment)
        entry = GAMES[session.game].board(session.state, "table")["entry"]
        if entry and self.seat is None:  # The key would land in that entry.
            raise BadInput(f"{session.seats[entry['seat'] - 1].name} is still at the keypad.")
        if self.seat != (entry and entry["seat"]):
            raise BadInput(MOVED_ON)
        session.handle(Key(self.key))


@dataclass(frozen=True)
class Answer:
    """To the question on the box's display, by the keys of one of its buttons."""

    question: str
    keys: list[Key]

    def carry_out(self, table: Table) -> None:
        if table.session is None or table.paused or table.panel().question != self.question:
            raise BadInput(MOVED_ON)
        for key in self.keys:
            table.session.handle(key)


@dataclass(frozen=True)
class Dice:
    """What the first so many of the board's `dice` show."""

    moment: str
    values: list[int]

    def carry_out(self, table: Table) -> None:
        session = _game_at(table, self.moment)
        before, dice = session.state, session.rules.dice(session.state)
        if table.activity or not 0 < len(self.values) <= len(dice):
            raise BadInput(MOVED_ON)
        pairs = list(zip(dice, self.values, strict=False))
        if any(value not in VALUES[die.kind] for die, value in pairs):
            raise BadInput("That number is not on the die.")
        table.go_on()
        session.confirm(tuple(replace(die, value=value, sure=True) for die, value in pairs))
        if session.state == before and any(die.value != value for die, value in pairs):
            raise BadInput("Give every die its number.")
        table.pictured &= any(die.id for die, _ in pairs)


@dataclass(frozen=True)
class Undo:
    number: int

    def carry_out(self, table: Table) -> None:
        session = table.session
        if session is None or table.activity or self.number != next(reversed(session.past), None):
            raise BadInput("Something else has happened since. Look at Undo again.")
        table.go_on()
        dice = session.rules.dice(session.state)
        session.asking_undo = True
        session.handle(Key.OK)
        table.pictured &= session.rules.dice(session.state) == dice


@dataclass(frozen=True)
class Pause:
    def carry_out(self, table: Table) -> None:
        table.pause()


@dataclass(frozen=True)
class Resume:
    def carry_out(self, table: Table) -> None:
        table.go_on()


@dataclass(frozen=True)
class Hold:
    """Stop any clock while a page shows help or asks a question, and start it again afterwards."""

    on: bool

    def carry_out(self, table: Table) -> None:
        if self.on and table.due() is not None:
            table.pause()
            table.held = True
        elif not self.on and table.held and table.menu:
            table.go_on()


@dataclass(frozen=True)
class Start:
    def carry_out(self, table: Table) -> None:
        if table.activity:
            raise BadInput(MOVED_ON)
        table.new_game()


@dataclass(frozen=True)
class Choose:
    """A setting of the next game."""

    name: str
    value: str

    def carry_out(self, table: Table) -> None:
        choice = table.choice
        presets = {preset.name: preset for preset in choice.game.presets}
        if self.name == "preset" and self.value in presets:
            choice.pick_preset(presets[self.value])
        elif self.name in ("game", "opponent", *choice.game.choices):
            choice.pick(self.name, self.value)
        else:
            raise BadInput(f"{choice.game.title} has no such choice.")
        table.keep_choice()


@dataclass(frozen=True)
class Rename:
    player: int
    name: str

    def carry_out(self, table: Table) -> None:
        if self.player not in players_of(table.choice):
            raise BadInput("That player has left.")
        table.choice.rename(self.player, tidy_name(self.name))
        table.keep_choice()


@dataclass(frozen=True)
class AddPlayer:
    def carry_out(self, table: Table) -> None:
        add_player(table.choice)
        table.keep_choice()


@dataclass(frozen=True)
class RemovePlayer:
    player: int

    def carry_out(self, table: Table) -> None:
        others = [player for player in players_of(table.choice) if player != self.player]
        if not others:
            raise BadInput("Somebody has to play.")
        table.choice.join(others)
        table.choice.rename(self.player, "")
        table.keep_choice()


@dataclass(frozen=True)
class Begin:
    """An activity, by its label in the menu."""

    name: str

    def carry_out(self, table: Table) -> None:
        entry = next((entry for entry in table.extras.activities if entry.label == self.name), None)
        if entry is None or table.activity:
            raise BadInput("That cannot be opened just now.")
        table.pause()
        table.begin(entry)


@dataclass(frozen=True)
class SwitchOff:
    def carry_out(self, table: Table) -> None:
        if table.menu is None or table.extras.power_off is None:  # The game was saved as the menu opened.
            raise BadInput("The box cannot be switched off from here.")
        table.extras.power_off()


FROM_A_SEAT: dict[str, type[Request]] = {"move": Move, "buzz": Buzz}
FROM_THE_TABLE: dict[str, type[Request]] = {
    **FROM_A_SEAT,
    "say": Say,
    "answer": Answer,
    "dice": Dice,
    "undo": Undo,
    "pause": Pause,
    "resume": Resume,
    "hold": Hold,
    "start": Start,
    "choose": Choose,
    "rename": Rename,
    "add_player": AddPlayer,
    "remove_player": RemovePlayer,
    "begin": Begin,
    "switch_off": SwitchOff,
}
