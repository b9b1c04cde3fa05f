"""How good a player's whole turn was. The active player's two actions are one plan, and are judged as one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from dicewise.game.actions.advice import Rated, loss, played
from dicewise.game.actions.sheets import AnyAction

_NEARLY = 1  # Expected points.

Plan = tuple[AnyAction, ...]  # A seat's actions of one turn, each with its move written in.


class Merit(Enum):
    WON = auto()
    FORCED = auto()
    BEST = auto()
    CLOSE = auto()
    BETTERED = auto()
    MISSED_A_WIN = auto()
    MISSED_A_TIE = auto()
    LOST = auto()  # It ended the game while behind, and need not have.


@dataclass(frozen=True)
class Verdict:
    merit: Merit
    better: Plan = ()
    loss: float = 0  # In expected points.


def judge(plan: Plan, seat: int, advise: Callable[[Any, int], Sequence[Rated[Any]]]) -> Verdict:
    """`plan` is what the seat played in a turn that is over."""
    ranked = [advise(action, seat) for action in plan]
    writes = [action.writes[seat - 1] for action in plan]
    chosen = list(map(played, ranked, writes))
    if chosen[-1].outcome > 0 and plan[-1].ending():
        return Verdict(Merit.WON)
    losses = list(map(loss, ranked, writes))
    slips = (at for at, move in enumerate(chosen) if losses[at] or move.outcome < ranked[at][0].outcome)
    at = next(slips, None)
    if at is None:
        return Verdict(Merit.FORCED if all(len(moves) == 1 for moves in ranked) else Merit.BEST)

    best = ranked[at][0]
    better = (*plan[:at], plan[at].with_write(seat, best.write))
    if best.then:
        better += (better[-1].second().with_write(seat, best.then.write),)
    if best.outcome > 0:
        return Verdict(Merit.MISSED_A_WIN, better)
    if chosen[-1].outcome < best.outcome:
        return Verdict(Merit.MISSED_A_TIE if better[-1].ending() else Merit.LOST, better)
    return Verdict(Merit.CLOSE if sum(losses) < _NEARLY else Merit.BETTERED, better, sum(losses))
