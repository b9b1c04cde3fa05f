"""The verdict on a turn of Qwixx or Rolie Polie, as pages show it."""

from typing import TypedDict

from dicewise.device.board import Face
from dicewise.device.games.actions import Terms, count_points
from dicewise.game.actions.sheets import AnyAction
from dicewise.game.actions.state import AnyState
from dicewise.game.actions.verdict import Merit, judge

_VERDICTS = {
    Merit.WON: "{name} made a winning move.",
    Merit.FORCED: "{name} had no other move.",
    Merit.BEST: "{name} made the best move.",
    Merit.CLOSE: "{name} came very close to the best move.",
    Merit.BETTERED: "{name} had a move worth about {points} more.",
    Merit.MISSED_A_WIN: "{name} had a move that would have won the game.",
    Merit.MISSED_A_TIE: "{name} had a move that would have shared the win.",
    Merit.LOST: "{name} ended the game while behind.",
}


class ShownMove(TypedDict):
    action: int
    dice: list[Face]  # The two that make it, or none for a pass.
    sign: str
    words: str


class Advice(TypedDict):
    seat: int
    verdict: str
    praise: bool
    better: list[ShownMove]  # The whole of a better turn, if there was one.
    played: str


def advice(state: AnyState, seat: int, terms: Terms) -> Advice:
    plan = tuple(action for action in state.closed if action.number == 1 or action.active == seat)
    verdict = judge(plan, seat, state.advise)
    return Advice(
        seat=seat,
        verdict=_VERDICTS[verdict.merit].format(name=state.name(seat), points=count_points(round(verdict.loss))),
        praise=verdict.merit in (Merit.WON, Merit.BEST, Merit.CLOSE),
        better=[_shown(action, seat, terms) for action in verdict.better],
        played=", then ".join(terms.in_words(action.writes[seat - 1]) for action in plan),
    )


def _shown(action: AnyAction, seat: int, terms: Terms) -> ShownMove:
    write = action.writes[seat - 1]
    if write is None:
        penalty = ", with a penalty" + " that ends the game" * bool(action.ending())
        words = "pass" + penalty * action.must_write
        return ShownMove(action=action.number, dice=[], sign="", words=words)
    one, sign, other = terms.working(action, write)
    words = terms.in_words(write) + (", a lock" if action.locks(seat) else "")
    return ShownMove(action=action.number, dice=[one, other], sign=sign, words=words)
