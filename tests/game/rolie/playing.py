"""A game of Rolie Polie that tests play as people would."""

from dataclasses import replace
from itertools import count

from dicewise.device.games.rolie import GAME
from dicewise.device.scripts.scenes import whole_scene
from dicewise.game.dice import Die, Scene
from dicewise.game.events import Buzz
from dicewise.game.keys import NAMED_KEYS, key_for
from dicewise.game.rolie.referee import RoliePolie
from dicewise.game.rolie.sheets import FilledBox, Options
from dicewise.game.rules import Seat, Setup
from dicewise.game.session import Session

LOW = (1, 2, 3, 4, 5, 12)  # Six boxes of a rising column.
HIGH = (36, 30, 25, 24, 20, 12)


class Rolie:
    def __init__(self, players=2, *, box=None, first_seat=1, seed=0, **options):
        seats = tuple(Seat(buzzer) for buzzer in range(1, players + 1)) + ((Seat(None, box=box),) if box else ())
        rules = RoliePolie()
        self.session = Session(
            "rolie-polie", rules, seats, rules.start(Options(**options), Setup(seats, seed, first_seat))
        )
        self._ids = count(1)

    @property
    def state(self):
        return self.session.state

    @property
    def scores(self):
        return list(self.session.standing.scores)

    @property
    def said(self):
        messages = [GAME.word(notice, self.session.seats) for notice in self.session.outbox.notices]
        return next((message.text for message in reversed(messages) if message.text), None)

    @property
    def dice(self):
        return [die.value for die in self.state.dice or self.state.tray.dice]

    def values(self, seat, column):
        return list(self.state.sheets[seat - 1].values(column))

    def given(self, seat, penalties=0, **columns):
        """Start from a sheet that is partly filled."""
        boxes = tuple(FilledBox(value, name, "") for name, values in columns.items() for value in values)
        sheets = list(self.state.settled)
        sheets[seat - 1] = replace(sheets[seat - 1], boxes=boxes, penalties=penalties)
        self.session.state = replace(self.state, settled=tuple(sheets))
        return self

    def see(self, *dice, trouble=None):
        self.session.handle(Scene(dice, trouble))
        return self

    def roll(self, *values):
        """Two at a time, as a script does."""
        for start in range(0, len(values), 2):
            self.photo(*values[start : start + 2])
        return self

    def photo(self, *values):
        dice = tuple(Die("d6", value, id=next(self._ids)) for value in values)
        self.session.handle(whole_scene(dice, self.session.rules.throw(self.state)))
        return self

    def buzz(self, seat):
        self.session.handle(Buzz(seat))
        return self

    def keys(self, words):
        for word in words.split():
            for name in [word] if word in NAMED_KEYS else word:
                self.session.handle(key_for(name))
        return self

    def correct(self, *values):
        self.session.edit_dice()
        return self.keys(" ".join(f"{value} ok" for value in values))
