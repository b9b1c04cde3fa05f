"""Shout and tap: the players call out, prove aloud and agree who won. The box only keeps the score."""

from collections.abc import Sequence
from dataclasses import replace

from dicewise.game.dice import Die, Scene
from dicewise.game.mathdice.notices import Deed, Did, News
from dicewise.game.mathdice.rounds import close_round
from dicewise.game.mathdice.state import Countdown, Round, State
from dicewise.game.notices import Cue, Notice
from dicewise.game.rules import Decision, Step
from dicewise.game.throws import Handful

BOOKLET_SECONDS = 15


def win(state: State, round: Round, seat: int) -> Step[State]:
    return _close(state, round, Did(seat, Deed.WON), (seat,))


def nobody_wins(state: State, round: Round) -> Step[State]:
    return _close(state, round, News.NOBODY_WON)


def timer_seconds(state: State) -> float:
    return state.options.respond_seconds or BOOKLET_SECONDS


def start_timer(state: State, round: Round) -> Step[State]:
    """Or start it again, after a closer call."""
    return Step(replace(state, round=replace(round, clock=Countdown.of(timer_seconds(state)))), Cue.BUZZED)


def time_up(state: State, round: Round) -> Step[State]:
    return Step(replace(state, round=replace(round, clock=None)), News.TIME_UP)


def new_dice(state: State, round: Round, scene: Scene) -> Handful:
    """What has been thrown of another deal. Players move dice about to show an equation, and that is no throw."""
    hand = state.hand.after(scene, state.options.kinds)
    if scene.in_order:
        return hand
    moved = {kind for kind in ("d12", "d6") if _faces(hand.dice, kind) == _faces(round.deal.dice, kind)}
    if all(die.kind in moved for die in hand.dice):
        return Handful()
    # Small dice that were moved before the big ones were thrown belong to the old deal.
    just_thrown = {die.kind for die in scene.dice if die.thrown}
    stale = "d6" in moved and "d6" not in just_thrown
    return replace(hand, dice=tuple(die for die in hand.dice if not (stale and die.kind == "d6")))


def overtake(state: State, round: Round) -> Step[State]:
    """A whole new deal ends the round with no point."""
    step = _close(state, round, News.NOBODY_WON)
    *earlier, record = step.state.records
    return replace(step, state=replace(step.state, records=(*earlier, replace(record, overtaken=True))))


def _close(state: State, round: Round, what: Notice, winners: Sequence[int] = ()) -> Step[State]:
    """Undo opens the round again, since it is mostly the wrong name that was tapped."""
    step = close_round(state, round, what, winners)
    back_to = replace(state, round=replace(round, clock=None), hand=Handful())
    after = step.state
    if not after.over and [die.kind for die in state.hand.dice] == ["d12"] * state.options.kinds.count("d12"):
        after = replace(after, hand=state.hand)  # The next target was thrown before the winner had tapped.
    return Step(after, step.notice, Decision(what, back_to, seals=True))


def _faces(dice: Sequence[Die], kind: str) -> list[int]:
    return sorted(die.value or 0 for die in dice if die.kind == kind)
