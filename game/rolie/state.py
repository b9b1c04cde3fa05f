"""A game of Rolie Polie at one moment."""

import random
from dataclasses import dataclass, field
from functools import lru_cache

from dicewise.game.actions.advice import Rated
from dicewise.game.actions.state import BaseState
from dicewise.game.rolie import adviser
from dicewise.game.rolie.sheets import Action, Options, Sheet, Write
from dicewise.game.rolie.throws import Tray
from dicewise.game.rules import Level

_advise = lru_cache(maxsize=32)(adviser.advise)  # The record and every page ask for the same.


@dataclass(frozen=True)
class State(BaseState[Options, Sheet, Write, Action]):
    tray: Tray = field(default_factory=Tray)
    restarted: bool = False  # Between the two throws, and the camera has yet to find the first pair again.

    def box_move(self, action: Action, seat: int, level: Level, chance: random.Random) -> Write | None:
        return adviser.box_move(action, seat, level, chance)

    def advise(self, action: Action, seat: int) -> list[Rated[Write]]:
        return _advise(action, seat)
