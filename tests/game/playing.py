"""Any game's rules, played by the lines of a script but without the loop."""

from dataclasses import replace
from itertools import count

from dicewise.device.games.registry import GAMES
from dicewise.device.scripts.scenes import whole_scene
from dicewise.device.scripts.script import BuzzLine, KeysLine, RollLine, SendLine, parse_script
from dicewise.game.dice import Scene
from dicewise.game.events import Buzz
from dicewise.game.rules import Seat, Setup
from dicewise.game.session import Session


class Playing:
    def __init__(self, name, players=2, *, box=None, seed=0, first_seat=1, **options):
        self.game = GAMES[name]
        rules = self.game.rules
        seats = tuple(Seat(buzzer) for buzzer in range(1, players + 1)) + ((Seat(None, box=box),) if box else ())
        state = rules.start(rules.options_type(**options), Setup(seats, seed, first_seat))
        self.session = Session(name, rules, seats, state)
        self._ids = count(1000)

    @property
    def state(self):
        return self.session.state

    @property
    def scores(self):
        return list(self.session.standing.scores)

    @property
    def winners(self):
        return list(self.session.standing.winners)

    @property
    def said(self):
        messages = [self.game.word(notice, self.session.seats) for notice in self.session.outbox.notices]
        return next((message.text for message in reversed(messages) if message.text), None)

    def board(self, viewer="table"):
        return self.game.board(self.state, viewer)

    def play(self, *lines):
        for _, line in parse_script("\n".join(lines), "test"):
            if isinstance(line, RollLine):
                self.roll(*(replace(die, id=next(self._ids)) for die in line.dice))
            elif isinstance(line, SendLine):
                self.session.send(line.seat, line.move)
            elif isinstance(line, BuzzLine):
                self.session.handle(Buzz(line.seat))
            elif isinstance(line, KeysLine):
                for key in (key for word in line.words for key in word):
                    self.session.handle(key)
            else:
                self.session.elapse(line.ms)
        return self

    def roll(self, *dice):
        self.session.handle(whole_scene(dice, self.session.rules.throw(self.state)))
        return self

    def see(self, *dice, trouble=None):
        self.session.handle(Scene(dice, trouble))
        return self

    def refusal(self, seat, move):
        """What the display would say of a move that must change nothing."""
        before = self.state
        self.session.send(seat, move)
        assert self.state == before
        return self.game.word(self.session.outbox.replies[seat], self.session.seats).text

    def correct(self, *values):
        self.session.edit_dice()
        return self.play(*(f"keys {value} ok" for value in values))
