"""Plays a script through the loop, on a simulated clock."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from dicewise.device.display.draw import Shape
from dicewise.device.ports import Input, Output
from dicewise.device.scripts.script import Keys, Line, Photo, Press, Roll, Wait
from dicewise.device.storage.journal import Journal
from dicewise.device.table.inbox import Inbox
from dicewise.device.table.loop import Loop
from dicewise.device.table.presenter import Presenter
from dicewise.device.table.table import Extras, Table
from dicewise.device.textfiles import at_line
from dicewise.game.dice import Die, Scene
from dicewise.game.errors import BadInput
from dicewise.game.events import Buzz, Key, Seen
from dicewise.game.rules import Standing

if TYPE_CHECKING:
    from dicewise.vision import DiceReader, Reading

LINE_MS = 100

log = logging.getLogger(__name__)


class _Photos:
    """Reads each photo once. The models are loaded only for a script that has one."""

    def __init__(self, data: Path | None) -> None:
        self._data = data
        self._reader: DiceReader | None = None
        self._readings: dict[Path, list[Reading]] = {}

    def scene(self, path: Path, ids: Iterator[int]) -> Scene:
        from dicewise.device.camera.reader import taught_reader
        from dicewise.vision import load_picture, scene_of

        if path not in self._readings:
            picture = load_picture(path)
            self._reader = self._reader or taught_reader(self._data, log.warning)
            self._readings[path] = self._reader.read(picture)
        return scene_of(self._readings[path], ids)


class Replay:
    """Goes on, unpaused, from the journal's game if it has one."""

    def __init__(self, journal: Journal, shape: Shape, extras: Extras | None = None, data: Path | None = None) -> None:
        self.now = 0.0
        self.table = Table(journal, extras or Extras(), self.now, scripted=True)
        self._journal = journal
        self.presenter = Presenter(self.table, shape)
        self.outputs: list[Output] = []
        self._loop = Loop(self.table, Inbox(lambda: self.now), self.presenter, self.outputs)
        self._ids = count(1)
        self._photos = _Photos(data)

    def play(self, lines: Sequence[tuple[int, Line]], source: str, game: str | None = None) -> Standing:
        """Raises `BadInput` for a bad line before anything is played or stored."""
        stored = self._journal.stored_game(game)
        seats = (stored or self.table.choice.start(scripted=True)).seats
        self._check(lines, source, max(len(seats), *(seat.buzzer or 0 for seat in seats)))
        if stored:
            self.table.resume(stored)
        else:
            self.table.new_game()
        self._loop.turn(self.now)
        for _, line in lines:
            self.do(line)
        assert self.table.session
        return self.table.session.standing

    def _check(self, lines: Sequence[tuple[int, Line]], source: str, seats: int) -> None:
        rejoined = False
        for number, line in lines:
            with at_line(source, number):
                rejoined |= isinstance(line, Keys) and ("menu",) in line.words
                if isinstance(line, Press) and line.seat > seats and not rejoined:
                    raise BadInput(f"there is no seat {line.seat} at a table of {seats}")
                if isinstance(line, Photo):
                    self._photos.scene(line.path, count(1))

    def do(self, line: Line) -> None:
        match line:
            case Wait(ms):
                return self.wait(ms)
            case Roll(dice):
                self.post(Seen(Scene(tuple(Die(kind, value, id=next(self._ids)) for kind, value in dice)), self.now))
            case Photo(path):
                self.post(Seen(self._photos.scene(path, self._ids), self.now))
            case Press(seat):
                self.post(Buzz(seat, self.now))
            case Keys(words):
                for word in words:
                    self.post(*(Key(name, self.now) for name in word))
        self.wait(LINE_MS)

    def post(self, *events: Input) -> None:
        for event in events:
            self._loop.inbox.post(event)
        self._loop.turn(self.now)

    def wait(self, ms: float) -> None:
        """Stops at each deadline on the way, so that every screen is shown."""
        end = round(self.now + ms, 3)
        while self.now < end:
            due = self.table.due()
            self.now = end if due is None else min(end, self.now + max(due, 0.001))
            self._loop.turn(self.now)
