"""Ranks a seat's legal moves by expected score. The box plays by it too."""

import random
from dataclasses import dataclass

from dicewise.game.actions.advice import Rated, nearly_best, rank
from dicewise.game.actions.sheets import LAST_PENALTY, PENALTY, locked_on
from dicewise.game.rolie.column import NAMES
from dicewise.game.rolie.outlook import outlook
from dicewise.game.rolie.sheets import Action, Sheet, Write
from dicewise.game.rules import Level

# How far it looks ahead, from the sheet that is nearest its end. Chosen by simulated games: a horizon shorter than
# the game wins more, since columns that are solved apart would all wait for the same good rolls.
TURNS_A_BOX = 0.3
ROUNDS_A_PENALTY = 0.5
_SLACK: dict[Level, float] = {"hard": 0, "medium": 3, "easy": 7}  # The expected points that a move may throw away.


@dataclass(frozen=True)
class _Foresight:
    turns: int

    def expected_scores(self, action: Action) -> list[float]:
        sheets = action.closed()
        table, locked = outlook(action.options.rows, len(sheets)), locked_on(sheets)
        return [
            sum(table.score(sheet.progress(name), 0 if name in locked else self.turns) for name in NAMES)
            - PENALTY * sheet.penalties
            for sheet in sheets
        ]

    def contenders(self, action: Action, seat: int) -> list[Write]:
        """Any lock, and each column's best other entry. Those others change nothing but their own column."""
        table, sheet = outlook(action.options.rows, len(action.sheets)), action.sheets[seat - 1]
        entries = [(sheet.progress(write.column).after(write.value), write) for write in action.legal_writes(seat)]
        entries.sort(key=lambda entry: table.score(entry[0], self.turns))
        return list({(write.column, after.has_lock): write for after, write in entries}.values())


def advise(action: Action, seat: int) -> list[Rated[Write]]:
    """Every legal move, best first."""
    return rank(action, seat, _Foresight(_turns_to_come(action.sheets)))


def box_move(action: Action, seat: int, level: Level, chance: random.Random) -> Write | None:
    return nearly_best(advise(action, seat), _SLACK[level], chance)


def _turns_to_come(sheets: tuple[Sheet, ...]) -> int:
    table, locked = outlook(sheets[0].rows, len(sheets)), locked_on(sheets)

    def life(sheet: Sheet) -> float:
        room = sum(table.room[table.places[sheet.progress(name)]] for name in NAMES if name not in locked)
        return TURNS_A_BOX * room + ROUNDS_A_PENALTY * len(sheets) * (LAST_PENALTY - sheet.penalties)

    return round(min(map(life, sheets)))
