"""What a page or a script may ask of the table. Each is a `Request`: whole, and refused in words.

One about the game names the moment that it was meant for. A teacher's are in `classroom.py`.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, TypeVar

from dicewise.device.board import Player
from dicewise.device.games.registry import GAMES
from dicewise.device.ports import Request
from dicewise.device.table.remembering import GuestGames, PickPlayer, Remember
from dicewise.device.table.starter_notes import NoteHands, NoteHelp
from dicewise.device.table.table import Table
from dicewise.device.table.todays_ten import TodaysTen, another_ten
from dicewise.game.dice import VALUES
from dicewise.game.errors import BadInput
from dicewise.game.keys import Key
from dicewise.game.notices import Remark
from dicewise.game.session import Deferred, Session

RECEIPTS = 128  # A page sends its next move only after the answer to its last, so this covers a full class.
MOVED_ON = "Too late: the game has moved on."
NEXT_GAME = "You play from the next game on."
T = TypeVar("T")


def _game_at(table: Table, moment: str) -> Session[Any]:
    if table.session is None or moment != table.moment:
        raise BadInput(MOVED_ON)
    return table.session


def _stopped(table: Table, session: Session[Any]) -> str | None:
    if table.paused:
        return "The game is paused."
    return "Wait a moment: the table has a question to answer." if session.waiting else None


def _running_game_at(table: Table, moment: str) -> Session[Any]:
    session = _game_at(table, moment)
    if why := _stopped(table, session):
        raise BadInput(why)
    return session


def _seat_of(session: Session[Any], player: int) -> int:
    for number, seat in enumerate(session.seats, start=1):
        if seat.buzzer == player:
            return number
    raise BadInput(NEXT_GAME)


@dataclass(frozen=True)
class SendMove:
    """The one way in for a whole move, such as `27` or `7 up`: from the table's page, a device or a script."""

    id: str  # One that is sent twice counts once. A script's has none.
    moment: str
    player: int
    text: str

    def carry_out(self, table: Table) -> None:
        if table.session and self.id in table.session.receipts:
            return
        session = _game_at(table, self.moment)
        seat, outbox = _seat_of(session, self.player), session.outbox
        if table.restarted and all(move.seat != seat for move in session.deferred):
            step = session.tried(seat, self.text)
            outbox.replies[seat] = step.notice if step.state == session.state else None
            if step.state != session.state:
                session.deferred, outbox.decided = (*session.deferred, Deferred(seat, self.text, self.moment)), True
        elif why := _stopped(table, session):
            outbox.replies[seat] = Remark.NOT_NOW
            raise BadInput(why)
        else:
            session.send(seat, self.text)
        if reply := outbox.replies.get(seat):
            raise BadInput(GAMES[session.game].word(reply, session.seats).sentence)
        if self.id:
            session.receipts = (*session.receipts, self.id)[-RECEIPTS:]  # Saved in one write with the move.


@dataclass(frozen=True)
class PressBuzzer:
    moment: str
    player: int

    def carry_out(self, table: Table) -> None:
        session = _running_game_at(table, self.moment)
        table.buzz(session, _seat_of(session, self.player))


@dataclass(frozen=True)
class FromDevice:
    """The request is made for whoever the device belongs to by the time that it is carried out."""

    device: str
    request: SendMove | PressBuzzer

    def carry_out(self, table: Table) -> None:
        own = table.roster.on_devices.get(self.device)
        if own is None or own.seat is None or table.session is None:
            raise BadInput(NEXT_GAME)
        replace(self.request, player=table.session.seats[own.seat - 1].buzzer or 0).carry_out(table)


@dataclass(frozen=True)
class FromScript:
    """A script names a seat and no moment. Its move is then sent as any other."""

    seat: int
    text: str

    def carry_out(self, table: Table) -> None:
        seats = dict(enumerate(table.session.seats if table.session else (), start=1))
        player = seats[self.seat].buzzer if self.seat in seats else None
        SendMove("", table.moment, player or 0, self.text).carry_out(table)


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
class AnswerQuestion:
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
        table.confirm_dice(session, tuple(replace(die, value=value, sure=True) for die, value in pairs))
        if session.state == before and any(die.value != value for die, value in pairs):
            raise BadInput("Give every die its number.")


@dataclass(frozen=True)
class Undo:
    number: int

    def carry_out(self, table: Table) -> None:
        session = table.session
        if session is None or table.activity or self.number != next(reversed(session.past), None):
            raise BadInput("Something else has happened since. Look at Undo again.")
        table.undo(session)


@dataclass(frozen=True)
class Pause:
    def carry_out(self, table: Table) -> None:
        table.pause()


@dataclass(frozen=True)
class Resume:
    def carry_out(self, table: Table) -> None:
        table.go_on()


@dataclass(frozen=True)
class StopClock:
    """Stop any clock while a page shows help or asks a question, and start it again afterwards."""

    on: bool

    def carry_out(self, table: Table) -> None:
        table.hold(on=self.on)


@dataclass(frozen=True)
class Start:
    def carry_out(self, table: Table) -> None:
        if table.activity:
            raise BadInput(MOVED_ON)
        if again := another_ten(table):
            again.carry_out(table)
        else:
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
        table.roster.rename(self.player, self.name)


@dataclass(frozen=True)
class AddPlayer:
    def carry_out(self, table: Table) -> None:
        table.roster.add()


@dataclass(frozen=True)
class RemovePlayer:
    player: int

    def carry_out(self, table: Table) -> None:
        table.roster.remove(self.player)


@dataclass(frozen=True)
class WelcomeBack:
    player: int

    def carry_out(self, table: Table) -> None:
        table.roster.arrivals.welcome_back(self.player)


@dataclass(frozen=True)
class Offers:
    """Whom a new device may pick. With a `name`, only those whom it may mean, if that is in doubt."""

    name: str | None = None

    def carry_out(self, table: Table) -> list[Player]:
        return [
            Player(player=number, name=seat.name) for number, seat in table.roster.arrivals.offers(self.name).items()
        ]


@dataclass(frozen=True)
class Join:
    """Returns the device's new token."""

    name: str = ""
    player: int | None = None  # One of the `Offers`, in place of a name.
    shown: str = ""  # What that offer was called, since numbers change hands.
    new: bool = False  # None of those whom the name may mean.
    was: str = ""  # The digest of the token that the device has had until now.

    def carry_out(self, table: Table) -> str:
        table.roster.arrivals.release_device(self.was)
        return table.roster.arrivals.join(self.name, self.player, shown=self.shown, as_new=self.new)


@dataclass(frozen=True)
class RemoveDevice:
    player: int

    def carry_out(self, table: Table) -> None:
        table.roster.arrivals.remove_device(self.player)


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


@dataclass(frozen=True)
class Errand(Generic[T]):
    """Work for the loop's thread that touches neither the game nor who is playing, such as reading a setting."""

    job: Callable[[Table], T]

    def carry_out(self, table: Table) -> T:
        return self.job(table)


FROM_A_SEAT: dict[str, type[SendMove | PressBuzzer]] = {"move": SendMove, "buzz": PressBuzzer}
FROM_THE_TABLE: dict[str, type[Request[object]]] = {
    **FROM_A_SEAT,
    "say": Say,
    "answer": AnswerQuestion,
    "dice": Dice,
    "undo": Undo,
    "pause": Pause,
    "resume": Resume,
    "hold": StopClock,
    "start": Start,
    "todays_ten": TodaysTen,
    "hands_up": NoteHands,
    "needs_help": NoteHelp,
    "choose": Choose,
    "rename": Rename,
    "add_player": AddPlayer,
    "remove_player": RemovePlayer,
    "pick_player": PickPlayer,
    "guest_games": GuestGames,
    "remember": Remember,
    "welcome_back": WelcomeBack,
    "begin": Begin,
    "switch_off": SwitchOff,
}
