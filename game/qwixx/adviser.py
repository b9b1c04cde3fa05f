"""Ranks a seat's legal moves by expected score. The box plays by it too."""

import random
from dataclasses import dataclass
from functools import lru_cache

from dicewise.game.actions.advice import Rated, nearly_best, rank
from dicewise.game.actions.sheets import PENALTY, locked_on
from dicewise.game.qwixx.outlook import outlook
from dicewise.game.qwixx.rows import LENGTH
from dicewise.game.qwixx.sheets import Action, Cross
from dicewise.game.rules import Level

# How far it looks ahead, by the free numbers of the sheet that has the fewest. Chosen by simulated games.
TURNS_A_NUMBER = 0.5
_SLACK: dict[Level, float] = {"hard": 0, "medium": 2, "easy": 5}  # The expected points that a move may throw away.


@dataclass(frozen=True)
class _Foresight:
    turns: int

    def expected_scores(self, action: Action) -> list[float]:
        sheets = action.closed()
        table, locked = outlook(len(sheets)), locked_on(sheets)
        return [
            sum(
                table.item(0 if name in locked else self.turns, row.gone, row.crosses)
                for name, row in sheet.rows.items()
            )
            - PENALTY * sheet.penalties
            for sheet in sheets
        ]

    def contenders(self, action: Action, seat: int) -> list[Cross]:
        return action.legal_writes(seat)


@lru_cache(maxsize=32)
def advise(action: Action, seat: int) -> list[Rated[Cross]]:
    """Every legal move, best first."""
    return rank(action, seat, _Foresight(_turns_to_come(action)))


def box_move(action: Action, seat: int, level: Level, chance: random.Random) -> Cross | None:
    return nearly_best(advise(action, seat), _SLACK[level], chance)


def _turns_to_come(action: Action) -> int:
    locked = action.locked
    free = (sum(LENGTH - row.gone for name, row in sheet.rows.items() if name not in locked) for sheet in action.sheets)
    return round(TURNS_A_NUMBER * min(free))
