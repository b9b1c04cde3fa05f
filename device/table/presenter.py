"""Makes the `View` of a table: its look, with the passing message and any faults on top."""

from dataclasses import replace
from typing import Any

import numpy as np

from dicewise.device.display.draw import Shape, draw, scroll_ms
from dicewise.device.display.panel import Panel, Screen
from dicewise.device.games.game import game_named
from dicewise.device.ports import Frame, View
from dicewise.device.table.table import DISMISS, Table
from dicewise.game.rules import MAX_SEATS, Message
from dicewise.game.session import Session

MESSAGE_MS = 2000
HURRIED_MS = 1500  # On 32x8 a message hides the deal, so it is brief while a clock runs.


class Presenter:
    def __init__(self, table: Table, shape: Shape, *, sound: bool = True) -> None:
        self._table, self._shape, self._sound = table, shape, sound
        self._message: Message | None = None
        self._message_at = 0.0
        self._lines: tuple[str, ...] = ()
        self._since = 0.0
        self._last: View | None = None
        self.screen: Screen | None = None  # What the latest frame says, unless it was drawn dot by dot.

    def changed_view(self) -> View | None:
        """The view, if it differs from the last one."""
        view = self._view()
        last = self._last
        if last and not view.sounds and _same(view, last):
            return None
        self._last = view
        return view

    def _view(self) -> View:
        table, tunes = self._table, []
        for message in table.settle():
            if message.text or message is DISMISS:
                self._message, self._message_at = (message if message.text else None), table.now
            tunes += [message.tune] if message.tune and self._sound else []
        look = table.look()
        guide = look.guide
        if table.wants_typed_dice:
            guide = "There is no camera just now. Roll the dice, then type each number and press OK."
        frame = self._frame(look)
        buzzers = set(look.lamps)
        if table.session and not table.paused:
            buzzers = {table.session.seats[seat - 1].buzzer or 0 for seat in look.lamps}
        lamps = tuple(buzzer in buzzers for buzzer in range(1, MAX_SEATS + 1))
        return View(frame, lamps, guide, dict(look.keypad), self._board(look), tuple(dict.fromkeys(tunes)))

    def _frame(self, look: Panel) -> Frame:
        if not isinstance(look.screen, Screen):
            self.screen = None
            return look.screen
        self.screen = screen = self._with_message(look.screen) or self._with_faults(look.screen)
        if (lines := screen.lines(self._shape[0])) != self._lines:
            self._lines, self._since = lines, self._table.now
        return draw(screen, self._shape, self._table.now - self._since)

    def _with_message(self, screen: Screen) -> Screen | None:
        if self._message is None:
            return None
        text = self._message.text
        least = HURRIED_MS if screen.bar is not None and self._shape[0] < 16 else MESSAGE_MS
        if self._table.now - self._message_at < max(least, scroll_ms(Screen("", text, text, screen.bar), self._shape)):
            return replace(screen, bottom=text, brief=text)
        self._message = None
        return None

    def _with_faults(self, screen: Screen) -> Screen:
        """Faults take their turn on the display only between rounds."""
        table, session = self._table, self._table.session
        between = session and not session.waiting and (session.rules.throw(session.state) or session.standing.over)
        if not table.faults or table.activity or not (between or table.menu):
            return screen
        notes = "\n".join([*table.faults.values(), *["TYPE DICE"] * table.wants_typed_dice])
        return replace(screen, bottom=f"{screen.bottom}\n{notes}", brief=f"{screen.lines(8)[0]}\n{notes}")

    def _board(self, look: Panel) -> dict[str, Any]:
        table, session = self._table, self._table.session
        board: dict[str, Any] = dict.fromkeys(("question", "menu", "editor", "roll"))
        board |= {"paused": table.paused, "faults": list(table.faults.values()), "buttons": [], "seats": []}
        board["message"] = (self._message.sentence or self._message.text) if self._message else None
        if session is None:
            return board | dict(look.board)
        stopped = table.paused or session.waiting
        own = table.game_look(session).board
        board |= _common(session) | dict(own) | {"seats": _seats(session, own.get("seats", ()))}
        if stopped:
            board |= {"clock": board.get("clock") and board["clock"] | {"running": False}, "buttons": []}
            board |= {"question": None} | ({"roll": None} if table.paused else {}) | dict(look.board)
        return board


def _common(session: Session[Any]) -> dict[str, Any]:
    standing, throw = session.standing, session.rules.throw(session.state)
    return {
        "game": session.game,
        "title": game_named(session.game).title,
        "over": standing.over,
        "winners": list(standing.winners),
        "round": standing.round,
        "roll": throw and {"dice": list(throw.kinds), "fresh": throw.fresh},
    }


def _seats(session: Session[Any], extras: Any) -> list[dict[str, Any]]:
    standing, own = session.standing, dict(enumerate(extras, start=1))
    return [
        {"seat": number, "buzzer": seat.buzzer, "name": seat.name, "label": seat.label, "box": bool(seat.box)}
        | {"score": standing.scores[number - 1], "winner": number in standing.winners}
        | own.get(number, {})
        for number, seat in enumerate(session.seats, start=1)
    ]


def _same(view: View, last: View) -> bool:
    """Pages run the clock down themselves, so it alone is no news."""

    def rest(view: View) -> tuple[object, ...]:
        clock = view.board.get("clock")
        return view.lamps, view.guide, view.keypad, {**view.board, "clock": clock and clock | {"left_ms": 0}}

    return np.array_equal(view.frame, last.frame) and rest(view) == rest(last)
