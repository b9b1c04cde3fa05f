"""Ranks a seat's legal moves by its expected lead. Each game says what a sheet is worth. The box plays by it too."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Protocol, TypeVar

from dicewise.game.actions.sheets import AnyAction, WriteT

_A = TypeVar("_A", bound=AnyAction, contravariant=True)


@dataclass(frozen=True)
class Rated(Generic[WriteT]):
    """A move, None being a pass, with the seat's expected score less that of its best rival."""

    write: WriteT | None
    lead: float
    outcome: int = 0  # 1 if it wins the game at once, -1 if it loses it at once.
    then: "Rated[WriteT] | None" = None  # In the active player's action 1: the action 2 that this rating counts on.


class Foresight(Protocol[_A]):
    def expected_scores(self, action: _A) -> list[float]:
        """By seat, if the game goes on once `action` has closed."""

    def contenders(self, action: _A, seat: int) -> Sequence[Any]:
        """The writes that could be the best in this action 2."""


def rank(action: _A, seat: int, foresight: Foresight[_A]) -> list[Rated[Any]]:
    """Every legal move, best first. The active player's action 1 is rated together with its best action 2."""
    rated = [_rate(action.with_write(seat, write), seat, foresight) for write in (*action.legal_writes(seat), None)]
    return sorted(rated, key=_merit, reverse=True)


def nearly_best(ranked: Sequence[Rated[WriteT]], slack: float, chance: random.Random) -> WriteT | None:
    """Any move that throws away fewer expected points than `slack`, or else the best."""
    best, *others = ranked
    near = [move for move in others if move.outcome == best.outcome and best.lead - move.lead < slack]
    return chance.choice([best, *near]).write


def played(ranked: Sequence[Rated[WriteT]], write: WriteT | None) -> Rated[WriteT]:
    return next(move for move in ranked if move.write == write)


def in_hindsight(ranked: Sequence[Rated[WriteT]], write: WriteT | None) -> list[Rated[WriteT]]:
    """With the move that was played first, if it wins: winning by more is no better."""
    return sorted(ranked, key=lambda move: not (move.write == write and move.outcome > 0))


def loss(ranked: Sequence[Rated[WriteT]], write: WriteT | None) -> float:
    """The expected points that a move gave up, against the best."""
    return round(abs(in_hindsight(ranked, write)[0].lead - played(ranked, write).lead), 1)


def _merit(move: Rated[Any]) -> tuple[int, float]:
    return move.outcome, move.lead


def _rate(action: _A, seat: int, foresight: Foresight[_A]) -> Rated[Any]:
    write, over = action.writes[seat - 1], action.ending() is not None
    if not over and action.number == 1 and seat == action.active:
        second = action.second()
        moves = (*foresight.contenders(second, seat), None)
        then = max((_rate(second.with_write(seat, move), seat, foresight) for move in moves), key=_merit)
        return replace(then, write=write, then=then)
    scores = [float(sheet.score) for sheet in action.closed()] if over else foresight.expected_scores(action)
    lead = scores.pop(seat - 1) - max(scores, default=0)  # All the others may have left.
    return Rated(write, lead, (lead > 0) - (lead < 0) if over else 0)
