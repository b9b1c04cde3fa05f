"""From dice in the tray to an open action."""

from dataclasses import replace

from dicewise.game.actions import turns
from dicewise.game.actions.notices import Course
from dicewise.game.dice import VALUES, Die, Scene
from dicewise.game.notices import Cue
from dicewise.game.qwixx import throws
from dicewise.game.qwixx.rows import NAMES
from dicewise.game.qwixx.sheets import Action
from dicewise.game.qwixx.state import State
from dicewise.game.rules import Step

_A_THROW = 3  # Fewer new dice than this were knocked.


def see(state: State, scene: Scene) -> Step[State]:
    thrown = tuple(die for die in scene.dice if die.thrown and die.kind == "d6")
    if state.phase == "roll-off":
        return Step(replace(state, last_throw=thrown[:6]) if thrown else state)
    if state.phase != "roll":
        return Step(state, Course.ROLLED_TOO_SOON if state.action and len(thrown) >= _A_THROW else None)
    tray, notice = throws.gather(state.tray, scene, state.wanted)
    if tray == state.tray:
        return Step(state, notice)
    state = replace(state, tray=tray, review=None, peek=None)
    if len(tray.thrown) != len(state.wanted):
        return Step(state, notice)
    return _open(state, state.rolling) if all(die.sure for die in state.rolling) else Step(state, ask=True)


def type_dice(state: State, dice: tuple[Die, ...]) -> Step[State]:
    """The players have confirmed, typed or corrected the dice."""
    before = state.rolling if state.phase == "roll" else state.dice
    if state.phase in ("roll-off", "over") or len(dice) != len(before):
        return Step(state)
    if any(die.value not in VALUES["d6"] for die in dice):
        return Step(state)
    dice = tuple(replace(old, value=new.value, sure=True) for old, new in zip(before, dice, strict=True))
    if state.action is None:
        return _open(replace(state, tray=throws.learn(state.tray, dice)), dice)
    if _values(dice) == state.action.dice:
        return Step(state)
    step = turns.corrected(state, state.action, dice, _values(dice))
    learnt = throws.learn(replace(state.tray, thrown=state.last_throw), dice)
    return replace(step, state=replace(step.state, tray=replace(learnt, thrown=())))


def _open(state: State, dice: tuple[Die, ...]) -> Step[State]:
    action = Action(state.options, state.settled, state.active, _values(dice), (None,) * len(state.seats))
    state = replace(state, tray=replace(state.tray, thrown=()), last_throw=state.tray.thrown)
    return Step(turns.opened(state, dice, action), Cue.ROLLED)


def _values(dice: tuple[Die, ...]) -> tuple[int, ...]:
    by_colour = {die.colour_name: die.value for die in dice}
    return tuple(value or 0 for value in (dice[0].value, dice[1].value, *map(by_colour.get, NAMES)))
