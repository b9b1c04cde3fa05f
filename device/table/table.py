"""The table: the game, the menu and any activity, and which of them gets each input. One thread owns it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from dicewise.device.activities.activity import Activity, MenuEntry
from dicewise.device.display.panel import Panel
from dicewise.device.games.game import game_named
from dicewise.device.ports import Fault, Input, Pad
from dicewise.device.storage.journal import Journal
from dicewise.device.table.menu import Item, Menu
from dicewise.device.table.questions import editor_look, undo_look
from dicewise.game.dice import Die
from dicewise.game.errors import BadInput
from dicewise.game.events import Buzz, Key, Seen, Tick
from dicewise.game.rules import MAX_SEATS, Message
from dicewise.game.session import Outbox, Session

_HELD = {"*": "undo", "#": "menu"}
DISMISS = Message()  # Clears the message that is showing.


@dataclass(frozen=True)
class Extras:
    """What this box has beyond a game."""

    activities: Sequence[MenuEntry] = ()
    correct: Callable[[Die], None] | None = None  # Teaches the camera what a die really showed.
    power_off: Callable[[], None] | None = None


class Table:
    def __init__(self, journal: Journal, extras: Extras, now: float, *, scripted: bool = False) -> None:
        self._journal, self._extras, self._scripted = journal, extras, scripted
        self.now = now
        self.choice = journal.choice()
        self.session: Session[Any] | None = None
        self.menu: Menu | None = None
        self.activity: Activity | None = None
        self._raw_keypad = False
        self._faults: dict[str, str] = {}
        self._messages: list[Message] = []
        self._id_base = 0
        self._look: tuple[object, Panel] | None = None

    def switch_on(self, game: str | None, *, at_once: bool) -> None:
        """A stored game waits behind the menu. Without one, a new game starts `at_once`, or with one key."""
        stored = self._journal.stored_game(game)
        if stored and (stored.decisions or not stored.rules.throw(stored.state)):
            self.resume(stored)
        if self.session or not at_once or self._start():
            self.open_menu()

    def resume(self, session: Session[Any]) -> None:
        # The camera numbers its dice afresh at each start, and they must not be taken for those in the stored game.
        self.session, self._id_base = session, session.last_die_id

    def new_game(self) -> None:
        """Raises `BadInput` if the players do not suit the game."""
        session = self.choice.start(scripted=self._scripted)
        self._save()
        self.session, self.menu = session, None
        self._journal.save(session, self.now, self.choice.memory)

    @property
    def paused(self) -> bool:
        return self.menu is not None or self.activity is not None

    @property
    def faults(self) -> dict[str, str]:
        return self._faults | ({"disk": "NOT SAVED"} if self._journal.trouble else {})

    def tie_order(self) -> list[int]:
        """The buzzers, starting one further on each round."""
        if self.session is None:
            return list(range(1, MAX_SEATS + 1))
        buzzers = [seat.buzzer for seat in self.session.seats if seat.buzzer]
        first = (self.session.standing.round - 1) % max(len(buzzers), 1)
        return buzzers[first:] + buzzers[:first]

    def due(self) -> float | None:
        return self.session.due() if self.session and not self.paused else None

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
        if isinstance(event, Fault):
            self._note_fault(event)
        if isinstance(event, Pad) and not (self.activity and self._raw_keypad and not _leaves(event)):
            meaning = (event.held and _HELD.get(event.label)) or self.look().keypad.get(event.label)
            event = Key(meaning or "", event.at)
        if isinstance(event, Key):
            self._messages.append(DISMISS)
        if self.activity:
            self._to_activity(self.activity, event)
        elif self.menu:
            self._to_menu(self.menu, event)
        elif self.session:
            self._to_game(self.session, event)
        if self.session:
            self._collect(self.session)

    def settle(self) -> list[Message]:
        """Save what must not be lost, and only then hand over what there is to say."""
        if self.session:
            self._journal.keep_up(self.session, self.now)
        messages, self._messages = self._messages + self._journal.news(), []
        return messages

    def close(self) -> None:
        self._end_activity()
        self._save()

    def look(self) -> Panel:
        if self.activity:
            return self.activity.look(self.now)
        if self.menu:
            return self.menu.look()
        assert self.session, "without a game the menu stays open"
        if self.session.asking_undo and (decision := self.session.last_decision):
            return undo_look(decision)
        if self.session.editor:
            return editor_look(self.session.editor)
        return self.game_look(self.session)

    def game_look(self, session: Session[Any]) -> Panel:
        """Most turns of the loop change nothing, so the last one is kept."""
        if self._look is None or self._look[0] is not session.state:
            self._look = session.state, game_named(session.game).look(session.state)
        return self._look[1]

    def open_menu(self) -> None:
        session = self.session
        playing = session is not None and not session.standing.over
        first = [Item("RESUME", "Go on with the game", self._leave_menu)] if playing else []
        if session and playing and session.rules.dice(session.state):
            first.append(Item("DICE", "Correct the dice, or type them", partial(self._edit_dice, session)))
        confirm = "Leave this game and start another?" if session and playing and session.past else ""
        first.append(Item("NEW GAME" if playing else "PLAY", "Start a new game", self._start, confirm=confirm))
        last = [Item(entry.label, entry.summary, partial(self._begin, entry)) for entry in self._extras.activities]
        if self._extras.power_off:
            last.append(Item("SHUT DOWN", "Switch the box off", self._shut_down, confirm="Switch the box off?"))
        self.menu = Menu(self.choice, first, last, self._leave_menu)

    def _save(self) -> None:
        if self.session:
            self._journal.save(self.session, self.now)

    def _say(self, message: Message | None) -> None:
        if message:
            self._messages.append(message)

    def _collect(self, session: Session[Any]) -> None:
        outbox, session.outbox = session.outbox, Outbox()
        self._messages += outbox.messages
        self._journal.note(changed=outbox.changed, decided=outbox.decided, now=self.now)
        for die in outbox.corrections:
            if self._extras.correct and die.id > self._id_base:
                self._extras.correct(replace(die, id=die.id - self._id_base))

    def _note_fault(self, fault: Fault) -> None:
        if fault.message is None:
            if self._faults.pop(fault.part, None):
                self._say(Message(f"{fault.part} OK", f"The {fault.part} works again."))
        elif self._faults.get(fault.part) != fault.message:
            self._faults[fault.part] = fault.message
            self._say(Message(fault.message, f"{fault.message.capitalize()}.", "fault"))

    def _to_game(self, session: Session[Any], event: Input) -> None:
        if isinstance(event, Key) and event.name == "menu":
            self._save()
            self.open_menu()
        elif isinstance(event, Key):
            typing = event.name == "ok" or event.name.isdigit()
            if not session.handle(event) and typing and self.wants_typed_dice:
                session.edit_dice(only_unsure=True)
                if event.name != "ok" and session.editor:
                    session.handle(event)
        elif isinstance(event, Buzz):
            for number, seat in enumerate(session.seats, start=1):
                if seat.buzzer == event.seat and session.handle(Buzz(number, event.at)):
                    self._messages.append(DISMISS)
        elif isinstance(event, Seen):
            dice = tuple(replace(die, id=die.id and die.id + self._id_base) for die in event.scene.dice)
            if session.handle(Seen(replace(event.scene, dice=dice), event.at)) and event.scene.is_roll:
                self._messages.append(DISMISS)

    @property
    def wants_typed_dice(self) -> bool:
        """A dead camera never stops a game."""
        session = self.session
        if session is None or self.paused or session.waiting or "camera" not in self._faults:
            return False
        return bool(session.rules.throw(session.state) and session.rules.dice(session.state))

    def _to_menu(self, menu: Menu, event: Input) -> None:
        if isinstance(event, Key) and event.name:
            self._say(menu.press(event.name) or Message(tune="key"))
        elif isinstance(event, Buzz):
            # In the middle of a game, a stray buzz must not take the menu off RESUME.
            if self.session is None or self.session.standing.over:
                menu.start_joining()
            self._say(menu.buzz(event.seat))

    def _leave_menu(self) -> None:
        if self.session:
            self.menu = None

    def _edit_dice(self, session: Session[Any]) -> None:
        self.menu = None
        session.edit_dice()

    def _start(self) -> Message | None:
        try:
            self.new_game()
        except BadInput as error:
            return Message("CHECK PLAYERS", f"{error}.", "refused")
        return None

    def _shut_down(self) -> Message:
        self._save()
        try:
            if self._extras.power_off:
                self._extras.power_off()
        except BadInput as error:
            return Message("STILL ON", f"{error}.", "refused")
        return Message("GOODBYE", "The box is switching off.", "undo")

    def _begin(self, entry: MenuEntry) -> Message | None:
        try:
            self.activity, self._raw_keypad = entry.open(self.now), entry.raw_keypad
        except BadInput as error:
            return Message("CANNOT", f"{error}.", "refused")
        for part, message in self._faults.items():
            self.activity.handle(Fault(part, message, self.now))
        return None

    def _to_activity(self, activity: Activity, event: Input) -> None:
        leaving = isinstance(event, Key) and event.name == "menu"
        if not leaving and not (isinstance(event, Key) and not event.name):
            self._messages += [Message(tune=tune) for tune in activity.handle(event)]
        if leaving or activity.finished:
            self._end_activity()

    def _end_activity(self) -> None:
        activity, self.activity = self.activity, None
        if activity:
            activity.close()


def _leaves(pad: Pad) -> bool:
    return pad.held and pad.label == "#"
