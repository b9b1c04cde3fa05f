"""From dice in the tray to an open action."""

from dataclasses import replace

from dicewise.game.actions import turns
from dicewise.game.actions.notices import Course
from dicewise.game.dice import Die, Scene
from dicewise.game.notices import Cue, Notice
from dicewise.game.rolie import throws
from dicewise.game.rolie.outlook import outlook
from dicewise.game.rolie.restart import found_again
from dicewise.game.rolie.sheets import Action
from dicewise.game.rolie.state import State
from dicewise.game.rolie.throws import Tray
from dicewise.game.rules import Step


def see(state: State, scene: Scene) -> Step[State]:
    if state.phase != "roll":
        early = state.action is not None and sum(die.thrown for die in scene.dice) >= 2
        return Step(replace(state, tray=throws.watch(state.tray, scene)), Course.ROLLED_TOO_SOON if early else None)
    if state.restarted:
        tray, scene = found_again(state.tray, scene)
        state = replace(state, tray=tray, restarted=False)
    tray, notice = throws.gather(state.tray, scene)
    if tray.dice != state.tray.dice:
        state = replace(state, review=None, peek=None)
    elif not scene.is_roll:
        return Step(replace(state, tray=tray), notice)
    return _rolled(replace(state, tray=tray), notice)


def type_dice(state: State, dice: tuple[Die, ...]) -> Step[State]:
    """The players have confirmed, typed or corrected the dice."""
    if len(dice) not in (2, 4) or any(die.value not in range(1, 7) for die in dice):
        return Step(state)
    dice = tuple(replace(die, sure=True) for die in dice)
    if state.phase == "roll":
        tray = replace(state.tray, first=dice[:2], second=dice[2:], gone=False)
        return _rolled(replace(state, tray=tray, review=None, peek=None), None)
    if state.action is None or len(dice) != 4 or _values(dice) == state.action.dice:
        return Step(state)
    return turns.corrected(state, state.action, dice, _values(dice))


def _values(dice: tuple[Die, ...]) -> tuple[int, ...]:
    return tuple(die.value or 0 for die in dice)


def _rolled(state: State, notice: Notice | None) -> Step[State]:
    dice = state.tray.dice
    if not all(die.sure for die in dice):
        return Step(state, notice, ask=True)
    notice = notice or (Cue.ROLLED if dice else None)
    if len(dice) < 4:
        return Step(state, notice)
    outlook(state.options.rows, len(state.seats))  # Solved once, while the players think, so no advice waits for it.
    action = Action(state.options, state.settled, state.active, _values(dice), (None,) * len(state.seats))
    lying = {die.id: die for die in (*state.tray.lying, *state.tray.loose)}
    tray = Tray(lying=tuple(lying.values()))
    return Step(turns.opened(replace(state, tray=tray, restarted=False), dice, action), notice)
