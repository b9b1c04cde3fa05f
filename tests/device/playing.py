"""A whole box on a simulated clock, for tests that read like a turn at the table."""

from dicewise.device.display.screen import Screen
from dicewise.device.ports import Pad
from dicewise.device.scripts.replay import Replay
from dicewise.device.scripts.script import parse_script
from dicewise.device.settings.file import load_settings
from dicewise.device.storage.journal import Journal
from dicewise.device.storage.store import Store

BOOKLET = "roll d12 7 4 d6 5 2 3"


class Box(Replay):
    """Starts as a script does or, with `switched_on`, as the real box does. Settings are given as for `--set`."""

    def __init__(self, *sets, data=None, extras=None, switched_on=False, file=None):
        settings = load_settings(file, sets)
        self.store = Store(data) if data else None
        self.journal = Journal(self.store)
        super().__init__(settings, self.journal, None, extras)
        self.sounds = []
        self.outputs.append(self)
        if switched_on:
            self.table.switch_on(self.journal.stored_game(), at_once=False)
            self.post()
        else:
            super().play([], "test")

    def show(self, view):
        self.view = view
        self.sounds += view.sounds

    def play(self, *lines):
        for _, line in parse_script("\n".join(lines), "test"):
            self.do(line)
        return self

    def claim(self, seat, number):
        return self.play(f"buzz {seat}", f"keys {number} ok")

    def pad(self, labels, *, held=False):
        """Press keys of the 4x4 keypad by their printed labels."""
        for label in labels.replace(" ", ""):
            self.post(Pad(label, self.now, held))
            self.wait(100)
        return self

    def choose(self, label):
        """Move down the open menu to an item and press OK."""
        for _ in range(40):
            if self.table.panel().screen.top == label:
                return self.pad("#")
            self.pad("B")
        raise AssertionError(f"the menu has no {label}")

    def switch_off(self):
        self.loop.close()
        self.store.close()

    @property
    def board(self):
        return self.view.board("table")

    @property
    def game(self):
        """The game's own part of the board."""
        return self.board["play"]

    @property
    def winners(self):
        return [seat["seat"] for seat in self.board["seats"] if seat["winner"]]

    @property
    def screen(self):
        return Screen(*self.view.lines)

    @property
    def state(self):
        return self.table.session.state

    @property
    def scores(self):
        return [seat["score"] for seat in self.board["seats"]]

    @property
    def statuses(self):
        return self.game["statuses"]

    @property
    def seconds_left(self):
        return round(self.state.round.running_clock.left / 1000, 1)

    @property
    def text(self):
        """All that the display says just now."""
        return " / ".join(map(str, self.view.lines))
