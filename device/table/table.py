"""The table: the game, the menu and any activity, and which of them gets each input. One thread owns it."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from dicewise.device.display.keypad import HELD_KEYS
from dicewise.device.display.panel import Message, OnScreen, Panel
from dicewise.device.games.game import Game, moment_of
from dicewise.device.games.registry import GAMES
from dicewise.device.ports import BUZZERS, Asked, Buzzed, Fault, Input, Pad, Pressed, Seen, Tick
from dicewise.device.settings.choice import Choice, MenuMemory
from dicewise.device.storage.devices import Devices
from dicewise.device.storage.players import Players
from dicewise.device.table.activity import Activity, MenuEntry
from dicewise.device.table.faults import Faults
from dicewise.device.table.how_to_play import help_entry
from dicewise.device.table.menu import Menu, Wish
from dicewise.device.table.questions import editor_panel, undo_panel
from dicewise.device.table.roster import Roster
from dicewise.device.table.todays_ten import ten_entries
from dicewise.game.dice import Die
from dicewise.game.errors import BadInput
from dicewise.game.events import Buzz
from dicewise.game.keys import Key
from dicewise.game.notices import Remark
from dicewise.game.rules import Lesson, Seat, Setup
from dicewise.game.session import Outbox, Session

SCRIPT_SEED = 1
DISMISS = Message()  # Clears the message that is showing.
FRESH_START = Message()  # Also clears what pages keep showing.


@dataclass(frozen=True)
class Extras:
    """What this box has beyond a game."""

    activities: Sequence[MenuEntry] = ()
    correct: Callable[[Die], None] | None = None  # Teaches the camera what a die really showed.
    power_off: Callable[[], None] | None = None
    devices: Devices = field(default_factory=Devices)
    players: Players | None = None
    # The states of a listed player's games on their own, the latest first.
    played_alone: Callable[[Game[Any], int], Iterable[Any]] = lambda game, player: ()


@dataclass
class Happened:
    """What the loop has yet to save and to show."""

    changed: list[Session[Any]] = field(default_factory=list)
    menu_memory: MenuMemory | None = None
    urgent: bool = False  # It must be saved before it is shown.
    messages: list[Message] = field(default_factory=list)
    replies: dict[int, Message | None] = field(default_factory=dict)  # To each seat that sent a move.
    answers: list[Callable[[], None]] = field(default_factory=list)  # Each tells a page how its request went.


class Table:
    def __init__(self, choice: Choice, extras: Extras, now: float, *, scripted: bool = False) -> None:
        self.choice = choice
        self.now = now
        self.session: Session[Any] | None = None
        self.menu: Menu | None = None
        self.activity: Activity | None = None
        self.entry: MenuEntry | None = None  # The one that opened the activity.
        self.welcoming = False  # The game began by itself, and nobody has touched it yet.
        self.pictured = False  # The game's dice came from the tray's picture.
        self.restarted = False  # The game is paused only because the box was off.
        self.faults = Faults()
        self.extras = extras
        self.roster = Roster(self, extras.players, extras.devices)
        self._held = False  # A page opened the menu only to stop the clock while it asks something.
        self._scripted = scripted
        self._switched_on = False  # A script's menu stays as it was released.
        self._happened = Happened()
        self._id_base = 0
        self._warned: object = None  # The state in which OK was last asked about.
        self._game_panel: tuple[object, Panel] | None = None

    def switch_on(self, stored: Session[Any] | None, *, at_once: bool) -> None:
        """A stored game waits behind the menu. Without one, a new game starts `at_once`, or with one key."""
        if stored and (stored.decisions or not stored.waits_for_dice):
            self.resume(stored)
            self.restarted = True
        self.roster.switch_on(stored)
        self._switched_on = True
        self._open_menu()
        if at_once and self.session is None:
            self._say(self._grant(Wish.NEW_GAME))
            self.welcoming = self.session is not None

    def resume(self, session: Session[Any]) -> None:
        # The camera numbers its dice afresh at each start, and they must not be taken for those in the stored game.
        self.session, self._id_base = session, session.last_die_id
        session.restart()

    def new_game(self, lesson: Lesson | None = None) -> None:
        """As it is chosen. Raises `BadInput` if the players do not suit it."""
        seats = self.roster.deal()
        self.start(self.choice.game, self.choice.options, seats, lesson or self._lesson_going_on(seats))

    def _lesson_going_on(self, seats: tuple[Seat, ...]) -> Lesson | None:
        """A class that plays again is still in its lesson."""
        last = self.session
        if last is None or last.lesson is None:
            return None
        same = {each for seat in seats for each in seat.ids} & {each for seat in last.seats for each in seat.ids}
        goes_on = same and (last.lesson.class_id or last.state.options == self.choice.options)
        return replace(last.lesson, private=False, arrivals=()) if goes_on else None

    def start(self, game: Game[Any], options: Any, seats: tuple[Seat, ...], lesson: Lesson | None = None) -> None:
        seed = self.choice.general.seed
        if seed is None:
            seed = SCRIPT_SEED if self._scripted else secrets.randbelow(10**6)
        setup = Setup(seats, seed, first_seat=1 if self._scripted else None, lesson=lesson is not None)
        self.session = Session(game.name, game.rules, seats, game.rules.start(options, setup), lesson=lesson)
        self.menu, self.welcoming, self.pictured, self.restarted = None, False, False, False
        self._happened.menu_memory = self.choice.memory
        self.forget_messages()
        self._needs_saving()

    def abandon(self, session: Session[Any]) -> None:
        """Nobody is left to play it, so nothing that was done in it is kept."""
        session.state = session.rules.start(session.state.options, Setup(session.seats))
        session.decisions, session.editor, session.deferred = 0, None, ()
        self._needs_saving()
        self.session, self.welcoming = None, False
        self._open_menu()

    def forget_messages(self) -> None:
        self._happened.messages += [DISMISS, FRESH_START]
        self._happened.replies.clear()

    def pause(self) -> None:
        self._held = False
        if self.menu is None:
            self._needs_saving()
            self._open_menu()

    def hold(self, *, on: bool) -> None:
        """Stop any clock, and start it again unless somebody has paused the game meanwhile."""
        if on and self.due() is not None:
            self.pause()
            self._held = True
        elif not on and self._held and self.menu:
            self.go_on()

    def go_on(self) -> None:
        if self.session:
            welcoming, self.menu, self.welcoming, self.restarted = self.welcoming, None, False, False
            if welcoming:
                self.roster.deal_again()

    def confirm_dice(self, session: Session[Any], dice: tuple[Die, ...]) -> None:
        self.menu, self.welcoming, self.restarted = None, False, False
        session.confirm(dice)
        self.pictured &= any(die.id for die in dice)

    def undo(self, session: Session[Any]) -> None:
        self.go_on()
        dice = session.rules.dice(session.state)
        session.undo()
        self.pictured &= session.rules.dice(session.state) == dice

    def keep_choice(self) -> None:
        """A page has changed the next game."""
        self._happened.menu_memory, self._happened.urgent = self.choice.memory, True
        if self.welcoming:  # Or a roll would start the game that nobody chose.
            self.pause()

    def buzz(self, session: Session[Any], seat: int) -> None:
        if session.handle(Buzz(seat)):
            self._say(DISMISS)

    def begin(self, entry: MenuEntry) -> None:
        """Raises `BadInput` if it cannot open."""
        self.activity, self.entry = entry.open(self.now), entry
        for part, message in self.faults.by_part.items():
            self.activity.handle(Fault(part, message, self.now))

    def close(self) -> None:
        self._end_activity()
        self._needs_saving()

    @property
    def paused(self) -> bool:
        return self.menu is not None or self.activity is not None

    @property
    def playing(self) -> Session[Any] | None:
        """The game in progress: one that somebody has chosen or touched, and that is not over."""
        return self.session if self.session and not (self.welcoming or self.session.standing.over) else None

    @property
    def choosing(self) -> bool:
        """There is no game to go on with, nor a result on show."""
        return self.session is None or self.welcoming or (self.session.standing.over and self.menu is not None)

    @property
    def untouched(self) -> bool:
        """Whether starting the game in progress again, with other players, would lose nothing."""
        session = self.playing
        if session is None or session.decisions or session.state.options != self.choice.options:
            return False
        dice = session.rules.dice(session.state)
        return session.rules.throw(session.state) is not None and all(die.value is None for die in dice)

    @property
    def moment(self) -> str:
        session = self.session
        return moment_of(session, GAMES[session.game].board(session.state, "table")) if session else ""

    @property
    def wants_typed_dice(self) -> bool:
        """A dead camera never stops a game."""
        session = self.session
        if session is None or self.paused or session.waiting or "camera" not in self.faults.by_part:
            return False
        return session.waits_for_dice and bool(session.rules.dice(session.state))

    def tie_order(self) -> list[int]:
        """The buzzers, starting one further on each round."""
        if self.session is None:
            return list(range(1, BUZZERS + 1))
        buzzers = [seat.buzzer for seat in self.session.seats if seat.buzzer]
        first = (self.session.standing.round - 1) % max(len(buzzers), 1)
        return buzzers[first:] + buzzers[:first]

    def due(self) -> float | None:
        return self.session.due() if self.session and not self.paused else None

    def panel(self) -> Panel:
        if self.activity:
            return self.activity.panel(self.now)
        if self.menu:
            return self.menu.panel()
        session = self.session
        assert session, "without a game the menu stays open"
        game = GAMES[session.game]
        if session.asking_undo and (what := session.to_undo):
            return undo_panel(game.word(what, session.seats))
        if session.editor:
            return editor_panel(session.editor)
        # Most turns of the loop change nothing, so the last one is kept.
        if self._game_panel is None or self._game_panel[0] is not session.state:
            self._game_panel = (
                session.state,
                replace(game.panel(session.state), on_screen=game.on_screen(session.state)),
            )
        return self._game_panel[1]

    def take_happened(self) -> Happened:
        happened, self._happened = self._happened, Happened()
        return happened

    def advance(self, until: float) -> None:
        """An input with a stamp in the past is taken as happening now."""
        ms, self.now = max(until - self.now, 0), max(until, self.now)
        if self.activity:
            self._to_activity(self.activity, Tick(self.now))
        elif self.session and not self.paused:
            self.session.elapse(ms)
            self._collect(self.session)

    def handle(self, event: Input) -> None:
        self.advance(event.at)
        by_keypad = isinstance(event, Pad) and self._switched_on
        if isinstance(event, Pad):
            event = self._meaning(event)
        if isinstance(event, Pressed):
            self._say(DISMISS)
        elif isinstance(event, Fault):
            self._say(self.faults.report(event))

        if isinstance(event, Asked):
            self._run(event)
        elif self.activity:
            self._to_activity(self.activity, event)
        elif self.menu:
            self._to_menu(self.menu, event)
        elif self.session:
            self._to_game(self.session, event, by_keypad=by_keypad)
        if self.session:
            self._play_deferred(self.session)
            self._collect(self.session)

    def _run(self, asked: Asked) -> None:
        if not asked.outcome.set_running_or_notify_cancel():
            return
        try:
            answer = partial(asked.outcome.set_result, asked.request.carry_out(self))
        except BadInput as refusal:
            answer = partial(asked.outcome.set_exception, refusal)
        self._happened.answers.append(answer)

    def _meaning(self, pad: Pad) -> Pressed | Pad:
        held = HELD_KEYS.get(pad.label) if pad.held else None
        if self.entry and self.entry.raw_keypad and held is not Key.MENU:
            return pad
        return Pressed(held or self.panel().keypad.get(pad.label, Key.OTHER), pad.at)

    def _play_deferred(self, session: Session[Any]) -> None:
        while session.deferred and not (self.paused or session.waiting):
            move, session.deferred, session.outbox.decided = session.deferred[0], session.deferred[1:], True
            if move.moment == self.moment:
                session.send(move.seat, move.text)
            else:
                session.outbox.replies[move.seat] = Remark.NOT_NOW

    def _to_game(self, session: Session[Any], event: Input, *, by_keypad: bool) -> None:
        on_screen = (self.panel().on_screen if by_keypad else None) or OnScreen()
        match event:
            case Pressed(Key.MENU):
                self.pause()
            case Pressed(key) if self._scripted or not session.is_spare(key):
                if key is Key.OK and on_screen.before_ok and self._warned is not session.state:
                    self._warned = session.state
                    self._say(Message("SURE? # AGAIN", f"{on_screen.before_ok} Press OK again.", "ask", fleeting=True))
                    return
                heeded = session.handle(key)
                if not heeded and key.isdigit() and on_screen.to_a_digit:
                    self._say(Message("BUZZ", on_screen.to_a_digit, fleeting=True))
                if not heeded and self.wants_typed_dice and (key is Key.OK or key.isdigit()):
                    session.edit_dice(only_unsure=True)
                    if key.isdigit() and session.editor:
                        session.handle(key)
            case Buzzed(buzzer):
                for number, seat in enumerate(session.seats, start=1):
                    if seat.buzzer == buzzer:
                        self.buzz(session, number)
            case Seen(scene, _, numbered):
                self.pictured |= session.rules.throw(session.state) is not None
                base = 0 if numbered else self._id_base
                dice = tuple(replace(die, id=die.id + base) if die.id else die for die in scene.dice)
                if session.handle(replace(scene, dice=dice)) and scene.is_roll:
                    self._say(DISMISS)

    def _to_menu(self, menu: Menu, event: Input) -> None:
        if isinstance(event, Buzzed):
            self.roster.buzzed(event.buzzer)
            self._say(menu.buzz(event.buzzer))
        elif isinstance(event, Pressed):
            before = self.choice.memory
            wish = menu.press(event.key)
            if self.choice.memory != before:
                self._happened.menu_memory, self._happened.urgent = self.choice.memory, True
            said = self._grant(wish) if wish else None
            self._say(said or Message(tune="key"))

    def _to_activity(self, activity: Activity, event: Input) -> None:
        leaving = isinstance(event, Pressed) and event.key is Key.MENU
        if not leaving:
            self._happened.messages += [Message(tune=tune) for tune in activity.handle(event)]
        if leaving or activity.finished:
            self._end_activity()

    def _open_menu(self) -> None:
        extras, self._held = self.extras, False
        can_shut_down = extras.power_off is not None
        entries = [*([help_entry(self), *ten_entries(self)] if self._switched_on else ()), *extras.activities]
        self.menu = Menu(
            self.choice, self.session, entries, self.roster, can_shut_down=can_shut_down, scripted=not self._switched_on
        )

    def _grant(self, wish: Wish | MenuEntry) -> Message | None:
        """Do what was chosen in the menu."""
        if isinstance(wish, MenuEntry):
            return _refusal("CANNOT", lambda: self.begin(wish))
        if wish is Wish.NEW_GAME:
            return _refusal("CHECK PLAYERS", self.new_game)
        if wish is Wish.SHUT_DOWN and self.extras.power_off:  # The game was saved as the menu opened.
            goodbye = Message("GOODBYE", "The box is switching off.", "undo")
            return _refusal("STILL ON", self.extras.power_off) or goodbye
        if self.session:
            self.go_on()
            if wish is Wish.DICE:
                self.session.edit_dice()
        return None

    def _end_activity(self) -> None:
        activity, self.activity, self.entry = self.activity, None, None
        if activity:
            activity.close()

    def _collect(self, session: Session[Any]) -> None:
        """Put into words what the rules had to tell, and pass on what they changed."""
        outbox, session.outbox = session.outbox, Outbox()
        game = GAMES[session.game]
        self._happened.messages += [game.word(notice, session.seats) for notice in outbox.notices]
        for seat, reply in outbox.replies.items():
            self._happened.replies[seat] = game.word(reply, session.seats) if reply else None
        if outbox.changed or outbox.decided:
            self.welcoming = False
            self._needs_saving(urgent=outbox.decided)
        for die in outbox.corrections:
            if self.extras.correct and die.id > self._id_base:
                self.extras.correct(replace(die, id=die.id - self._id_base))

    def _needs_saving(self, *, urgent: bool = True) -> None:
        if self.session:
            self._happened.changed.append(self.session)
            self._happened.urgent |= urgent

    def _say(self, message: Message | None) -> None:
        if message:
            self._happened.messages.append(message)


def _refusal(text: str, attempt: Callable[[], None]) -> Message | None:
    """Make the attempt, and say why if it fails."""
    try:
        attempt()
    except BadInput as error:
        return Message(text, f"{error}.", "refused")
    return None
