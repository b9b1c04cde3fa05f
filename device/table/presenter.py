"""Makes the `View` of a table: its panel, with the passing message and any faults on top. It changes nothing."""

from dataclasses import replace

import numpy as np

from dicewise.device.board import timeless
from dicewise.device.display.draw import draw, scroll_ms
from dicewise.device.display.numpad import CAPS, screen_for_numpad, sentence_for_numpad
from dicewise.device.display.panel import Message, OnScreen, Panel
from dicewise.device.display.screen import Frame, Line, Screen, Shape, in_turn
from dicewise.device.ports import BUZZERS, View
from dicewise.device.table.boards import Boards
from dicewise.device.table.table import DISMISS, Happened, Table
from dicewise.game.keys import Key

MESSAGE_MS = 2000
HURRIED_MS = 1500  # On 32x8 a message hides the deal, so it is brief while a clock runs.


class Presenter:
    def __init__(self, shape: Shape, *, sound: bool = True, numpad: bool = False) -> None:
        self._shape = shape
        self._sound = sound
        self._numpad = numpad
        self._boards = Boards()
        self._message: Message | None = None
        self._message_at = 0.0
        self._lines: tuple[Line, ...] = ()
        self._lines_since = 0.0
        self._last: View | None = None

    def changed_view(self, table: Table, happened: Happened) -> View | None:
        """The view, if it may differ from the last one for any viewer."""
        if self._numpad:
            happened = replace(happened, messages=[*map(_for_numpad, happened.messages)])
        self._hear(table, happened)
        view = self._view(table, happened)
        if self._last and not (happened.replies or view.sounds) and _same(view, self._last):
            return None
        self._last = view
        return view

    def _hear(self, table: Table, happened: Happened) -> None:
        for message in happened.messages:
            if message is DISMISS:
                self._message = None
            elif message.text:
                self._message, self._message_at = message, table.now

    def _view(self, table: Table, happened: Happened) -> View:
        panel, session = table.panel(), table.session
        frame = self._draw(table, panel.screen)
        guide, on_screen = panel.guide, panel.on_screen
        if table.wants_typed_dice:
            guide, on_screen = "There is no camera just now. Roll the dice, then type each number and press OK.", None
        if self._numpad:
            guide = sentence_for_numpad(guide)
        if table.activity and not on_screen:  # Its buttons become keys, so the words that name them are not needed.
            keys = {each["keys"][0]: each["label"] for each in panel.buttons}
            on_screen = OnScreen(panel.details.get("say", guide), {**keys, Key.MENU: "Leave"})
        tunes = [message.tune for message in happened.messages if message.tune and self._sound]
        return View(
            frame=frame,
            lamps=_lamps(table, panel),
            guide=guide,
            board=self._boards.of(table, panel, happened),
            keypad=panel.keypad,
            sounds=tuple(dict.fromkeys(tunes)),
            lines=self._lines,
            dice_kinds=session.rules.kinds(session.state) if session else frozenset(),
            shows_tray=panel.details.get("shows") == "tray",
            message=self._boards.message_for_scripts,
            devices=table.roster.on_devices,
            on_screen=on_screen or OnScreen(guide),
            caps=CAPS if self._numpad else {},
            console=panel.details.get("shows") == "console",
        )

    def _draw(self, table: Table, screen: Screen | Frame) -> Frame:
        if not isinstance(screen, Screen):
            self._lines = ()
            return screen
        screen = self._with_message(screen, table.now) or _with_faults(screen, table)
        screen = screen_for_numpad(screen) if self._numpad else screen
        if (lines := screen.lines(self._shape[0])) != self._lines:
            self._lines, self._lines_since = lines, table.now
        return draw(screen, self._shape, table.now - self._lines_since)

    def _with_message(self, screen: Screen, now: float) -> Screen | None:
        if self._message is None:
            return None
        text = self._message.text
        least = HURRIED_MS if screen.bar is not None and self._shape[0] < 16 else MESSAGE_MS
        if now - self._message_at < max(least, scroll_ms(Screen("", text, text, screen.bar), self._shape)):
            return replace(screen, bottom=text, brief=text)
        self._message = None
        return None


def _for_numpad(message: Message) -> Message:
    """The very same one if it names no key, since some are known by their identity."""
    sentence = sentence_for_numpad(message.sentence)
    return message if sentence == message.sentence else replace(message, sentence=sentence)


def _with_faults(screen: Screen, table: Table) -> Screen:
    """Faults take their turn on the display only between rounds."""
    session = table.session
    between = session and not session.waiting and (session.waits_for_dice or session.standing.over)
    notes = list(table.faults.by_part.values())
    if not notes or table.activity or not (between or table.menu):
        return screen
    if table.wants_typed_dice:
        notes.append("TYPE DICE")
    return replace(screen, bottom=in_turn(screen.bottom, *notes), brief=in_turn(*screen.lines(8), *notes))


def _lamps(table: Table, panel: Panel) -> tuple[bool, ...]:
    lit: set[int | None] = set(panel.lamps)
    if table.session and not table.paused:
        lit = {table.session.seats[seat - 1].buzzer for seat in panel.lamps}
    return tuple(buzzer in lit for buzzer in range(1, BUZZERS + 1))


def _same(view: View, last: View) -> bool:
    """Pages run the clock down themselves, so it alone is no news."""

    def rest(view: View) -> tuple[object, ...]:
        return view.lamps, view.guide, view.on_screen, view.keypad, view.devices, timeless(view.board("table"))

    return np.array_equal(view.frame, last.frame) and rest(view) == rest(last)
