"""A game of Qwixx at one moment."""

import random
from dataclasses import dataclass, field

from dicewise.game.actions.advice import Rated
from dicewise.game.actions.sheets import locked_on
from dicewise.game.actions.state import BaseState
from dicewise.game.dice import Colour, Die
from dicewise.game.qwixx import adviser, throws
from dicewise.game.qwixx.rows import NAMES
from dicewise.game.qwixx.sheets import Action, Cross, Options, Sheet
from dicewise.game.qwixx.throws import Tray
from dicewise.game.rules import Level


@dataclass(frozen=True)
class State(BaseState[Options, Sheet, Cross, Action]):
    tray: Tray = field(default_factory=Tray)
    last_throw: tuple[Die, ...] = ()  # As the camera saw it: the dice of the roll-off, or of the open turn.

    def box_move(self, action: Action, seat: int, level: Level, chance: random.Random) -> Cross | None:
        return adviser.box_move(action, seat, level, chance)

    def advise(self, action: Action, seat: int) -> list[Rated[Cross]]:
        return adviser.advise(action, seat)

    @property
    def wanted(self) -> tuple[Colour, ...]:
        """The dice that are still in play."""
        locked = locked_on(self.settled)
        return ("white", "white", *(name for name in NAMES if name not in locked))

    @property
    def rolling(self) -> tuple[Die, ...]:
        """A die for each of `wanted`, as far as they have been thrown."""
        return throws.in_order(self.tray, self.wanted)

    @property
    def in_doubt(self) -> bool:
        """Whether all the dice lie there, and wait only for an answer about some."""
        return self.phase == "roll" and len(self.tray.thrown) == len(self.wanted)
