"""Plays a script through the loop, on a simulated clock."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from dicewise.device.files import at_line
from dicewise.device.ports import Asked, Buzzed, Input, Output, Pressed, Seen
from dicewise.device.scripts.scenes import whole_scene
from dicewise.device.scripts.script import BuzzLine, KeysLine, PhotoLine, RollLine, ScriptLine, SendLine, WaitLine
from dicewise.device.settings.choice import Choice
from dicewise.device.settings.parts import PartSettings
from dicewise.device.settings.schema import Settings
from dicewise.device.storage.journal import Journal
from dicewise.device.table.inbox import Inbox
from dicewise.device.table.lineup import seats_for
from dicewise.device.table.loop import Loop
from dicewise.device.table.presenter import Presenter
from dicewise.device.table.requests import FromScript
from dicewise.device.table.table import Extras, Table
from dicewise.game.dice import Die, Scene
from dicewise.game.errors import BadInput
from dicewise.game.keys import Key
from dicewise.game.rules import Standing

LINE_MS = 100

ReadPhoto = Callable[[Path, Iterator[int]], Scene]  # Given the ids for its dice.


class Replay:
    """Goes on, unpaused, from the journal's game if it has one."""

    def __init__(
        self, settings: Settings, journal: Journal, read_photo: ReadPhoto, extras: Extras | None = None
    ) -> None:
        self.now = 0.0
        extras = replace(extras or Extras(), players=journal.players, played_alone=journal.played_alone)
        self.table = Table(Choice(settings, journal.menu_memory()), extras, self.now, scripted=True)
        self.outputs: list[Output] = []
        presenter = Presenter(settings.section(PartSettings).display_shape)
        self.loop = Loop(Inbox(lambda: self.now), self.table, journal, presenter, self.outputs)
        self._journal = journal
        self._read_photo = read_photo

    def play(self, lines: Sequence[tuple[int, ScriptLine]], source: str, game: str | None = None) -> Standing:
        """Raises `BadInput` for a bad line before anything is played or stored."""
        stored = self._journal.stored_game(game)
        seats = stored.seats if stored else seats_for(self.table.choice)
        self._check(lines, source, max(len(seats), *(seat.buzzer or 0 for seat in seats)))
        if stored:
            self.table.resume(stored)
        else:
            self.table.new_game()
        self.loop.turn(self.now)
        for _, line in lines:
            self.do(line)
        assert self.table.session
        return self.table.session.standing

    def _check(self, lines: Sequence[tuple[int, ScriptLine]], source: str, seats: int) -> None:
        rejoined = False
        for number, line in lines:
            with at_line(source, number):
                rejoined |= isinstance(line, KeysLine) and (Key.MENU,) in line.words
                if isinstance(line, BuzzLine | SendLine) and line.seat > seats and not rejoined:
                    raise BadInput(f"there is no seat {line.seat} at a table of {seats}")
                if isinstance(line, PhotoLine):
                    self._read_photo(line.path, count(1))

    def do(self, line: ScriptLine) -> None:
        match line:
            case WaitLine(ms):
                return self.wait(ms)
            case RollLine(dice):
                self._throw(dice)
            case PhotoLine(path):
                self._throw(self._read_photo(path, count(1)).dice)
            case BuzzLine(seat):
                self.post(Buzzed(seat, self.now))
            case SendLine(seat, move):
                self.post(Asked(FromScript(seat, move), self.now))
            case KeysLine(words):
                for word in words:
                    self.post(*(Pressed(key, self.now) for key in word))
        self.wait(LINE_MS)

    def _throw(self, dice: tuple[Die, ...]) -> None:
        session = self.table.session
        ids = count(session.last_die_id + 1 if session else 1)
        thrown = tuple(replace(die, id=next(ids)) for die in dice)
        scene = whole_scene(thrown, session.rules.throw(session.state) if session else None)
        self.post(Seen(scene, self.now, numbered=True))

    def post(self, *events: Input) -> None:
        for event in events:
            self.loop.inbox.post(event)
        self.loop.turn(self.now)

    def wait(self, ms: float) -> None:
        """Stops at each deadline on the way, so that every screen is shown."""
        end = round(self.now + ms, 3)
        while self.now < end:
            due = self.table.due()
            self.now = end if due is None else min(end, self.now + max(due, 0.001))
            self.loop.turn(self.now)
