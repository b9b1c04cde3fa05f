"""Ranks a seat's legal moves by expected score. The box plays by it too."""

import random
from dataclasses import dataclass, replace

from dicewise.game.rolie.column import NAMES
from dicewise.game.rolie.outlook import outlook
from dicewise.game.rolie.sheets import LAST_PENALTY, PENALTY, Action, Sheet, Write, ending, locked_columns
from dicewise.game.rules import Level

# How far it looks ahead, from the sheet that is nearest its end. Chosen by simulated games: a horizon shorter than
# the game wins more, since columns that are solved apart would all wait for the same good rolls.
TURNS_A_BOX = 0.3
ROUNDS_A_PENALTY = 0.5
_SLACK: dict[Level, float] = {"hard": 0, "medium": 3, "easy": 7}  # The expected points that a move may throw away.


@dataclass(frozen=True)
class Rated:
    """A move, None being a pass, with the seat's expected score less that of its best rival."""

    write: Write | None
    lead: float
    outcome: int = 0  # 1 if it wins the game at once, -1 if it loses it at once.


def advise(action: Action, seat: int) -> list[Rated]:
    """Every legal move, best first. The active player's action 1 is rated together with its best action 2."""
    turns = _turns_to_come(action.sheets)
    rated = [_rate(action.with_write(seat, write), seat, turns) for write in (*action.legal_writes(seat), None)]
    return sorted(rated, key=_merit, reverse=True)


def box_move(action: Action, seat: int, level: Level, chance: random.Random) -> Write | None:
    """The best move, or at a lower level any that is nearly as good."""
    best, *others = advise(action, seat)
    near = [move for move in others if move.outcome == best.outcome and best.lead - move.lead < _SLACK[level]]
    return chance.choice([best, *near]).write


def _merit(move: Rated) -> tuple[int, float]:
    return move.outcome, move.lead


def _rate(action: Action, seat: int, turns: int) -> Rated:
    write, sheets = action.writes[seat - 1], action.closed()
    over = ending(sheets, action.options) is not None
    if not over and action.number == 1 and seat == action.active:
        second = action.second()
        then = (_rate(second.with_write(seat, move), seat, turns) for move in _contenders(second, seat, turns))
        return replace(max(then, key=_merit), write=write)
    scores = _expected_scores(sheets, 0 if over else turns)
    lead = scores.pop(seat - 1) - max(scores)
    return Rated(write, lead, (lead > 0) - (lead < 0) if over else 0)


def _contenders(action: Action, seat: int, turns: int) -> list[Write | None]:
    """The pass, any lock, and each column's best other entry. Those others change nothing but their own column."""
    table, sheet = outlook(action.options.rows, len(action.sheets)), action.sheets[seat - 1]
    entries = [(sheet.progress(write.column).after(write.value), write) for write in action.legal_writes(seat)]
    entries.sort(key=lambda entry: table.score(entry[0], turns))
    return [*{(write.column, after.has_lock): write for after, write in entries}.values(), None]


def _expected_scores(sheets: tuple[Sheet, ...], turns: int) -> list[float]:
    table, locked = outlook(sheets[0].rows, len(sheets)), locked_columns(sheets)
    return [
        sum(table.score(sheet.progress(name), 0 if name in locked else turns) for name in NAMES)
        - PENALTY * sheet.penalties
        for sheet in sheets
    ]


def _turns_to_come(sheets: tuple[Sheet, ...]) -> int:
    table, locked = outlook(sheets[0].rows, len(sheets)), locked_columns(sheets)

    def life(sheet: Sheet) -> float:
        room = sum(table.room[table.places[sheet.progress(name)]] for name in NAMES if name not in locked)
        return TURNS_A_BOX * room + ROUNDS_A_PENALTY * len(sheets) * (LAST_PENALTY - sheet.penalties)

    return round(min(map(life, sheets)))
