"""A game of Rolie Polie at one moment."""

import random
from dataclasses import dataclass, field

from dicewise.game.actions.state import BaseState
from dicewise.game.rolie import adviser
from dicewise.game.rolie.sheets import Action, Options, Sheet, Write
from dicewise.game.rolie.throws import Tray
from dicewise.game.rules import Level


@dataclass(frozen=True)
class State(BaseState[Options, Sheet, Write, Action]):
    tray: Tray = field(default_factory=Tray)
    restarted: bool = False  # Between the two throws, and the camera has yet to find the first pair again.

    def box_move(self, action: Action, seat: int, level: Level, chance: random.Random) -> Write | None:
        return adviser.box_move(action, seat, level, chance)
