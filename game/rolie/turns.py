"""The course of a turn: the roll, the two actions, and corrected dice."""

import random
from dataclasses import replace

from dicewise.game.dice import Die, Scene
from dicewise.game.notices import Cue, Notice, Remark, together
from dicewise.game.records import Answered, Played
from dicewise.game.rolie import throws
from dicewise.game.rolie.adviser import box_move
from dicewise.game.rolie.notices import Deed, Did, Ended, Locked, News, RubbedOut, Wrote
from dicewise.game.rolie.outlook import outlook
from dicewise.game.rolie.restart import found_again
from dicewise.game.rolie.sheets import Action, Write, ending, locked_columns
from dicewise.game.rolie.state import Entry, State
from dicewise.game.rolie.throws import Tray
from dicewise.game.rules import Decision, Step


def see(state: State, scene: Scene) -> Step[State]:
    if state.phase != "roll":
        early = state.action is not None and sum(die.thrown for die in scene.dice) >= 2
        return Step(replace(state, tray=throws.watch(state.tray, scene)), News.ROLLED_TOO_SOON if early else None)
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
    return _corrected(state, state.action, dice)


def answer(state: State, action: Action, seat: int, write: Write | None, *, typed: bool) -> Step[State]:
    """Make a move that the rules allow, and close the action if it was the last."""
    what, back_to = Wrote(seat, write), at_rest(state)
    action = action.with_write(seat, write)
    if action.number == 2:
        after, news = _close(state, action)
        return Step(after, together(*news) if news else what, Decision(together(what, *news), back_to))
    state = replace(
        state,
        action=action,
        entry=None if state.entry and state.entry.seat == seat else state.entry,
        passed=tuple(sorted({*state.passed} - {seat} if write else {*state.passed, seat})),
        by_device=state.by_device or not typed,
    )
    if state.by_device and not state.awaited:
        return _close_first(state, action, back_to, what)
    return Step(state) if typed and not write else Step(state, what, Decision(what, back_to))


def close_first_action(state: State, action: Action) -> Step[State]:
    return _close_first(state, action, at_rest(state))


def _close_first(state: State, action: Action, back_to: State, *last_move: Notice) -> Step[State]:
    after, news = _close(state, action)
    decision = Decision(together(*last_move, News.ACTION_1_CLOSED, *news), back_to)
    if after.phase == "action2":
        news.append(Did(state.active, Deed.WRITES_ALONE))
    return Step(after, together(*last_move, *news), decision)


def at_rest(state: State) -> State:
    """With nothing typed, asked or on show."""
    return replace(state, entry=Entry(state.active) if state.phase == "action2" else None, review=None, peek=None)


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
    opened = replace(state, phase="action1", tray=tray, dice=dice, action=action, closed=(), restarted=False)
    return Step(opened, notice)


def _close(state: State, action: Action) -> tuple[State, list[Notice]]:
    news: list[Notice] = []
    for number, seat in enumerate(state.seats, 1):
        # The box moves last, so that its move gives nothing away.
        if seat.box and (action.number == 1 or number == action.active):
            move = box_move(action, number, seat.box, random.Random(f"{state.seed} {state.turn} {action.number}"))
            action = action.with_write(number, move)
            news.append(Wrote(number, move))
    sheets = action.closed()
    for name in sorted(locked_columns(sheets) - action.locked):
        news.append(Locked(name))
    if sheets != action.written():
        news.append(Did(action.active, Deed.TAKES_A_PENALTY))

    state = replace(state, settled=sheets, action=None, closed=(*state.closed, action), passed=(), by_device=False)
    state = replace(state, records=(*state.records, _record(state, action)))
    if cause := ending(sheets, state.options):
        news.append(Ended(cause))
        return at_rest(replace(state, phase="over")), news
    if action.number == 2:
        following = state.active % len(state.seats) + 1
        return at_rest(replace(state, phase="roll", active=following, turn=state.turn + 1, dice=())), news
    state = at_rest(replace(state, phase="action2", action=action.second()))
    if state.seats[state.active - 1].box:
        state, more = _close(state, action.second())
        news += more
    return state, news


def _record(state: State, action: Action) -> Played:
    answers = [
        Answered(seat, action.dice[: 2 * action.number], f"{write.value} {write.column}", action.operation(write))
        for seat, write in enumerate(action.writes, start=1)
        if write
    ]
    return Played(state.turn, tuple(answers))


def _corrected(state: State, action: Action, dice: tuple[Die, ...]) -> Step[State]:
    """Every entry of this turn meets the rule check again, and one that fails is rubbed out."""
    decision = Decision(Remark.DICE_CORRECTED, at_rest(state))
    values = _values(dice)
    first = replace(state.closed[0] if action.number == 2 else action, dice=values)
    if action.number == 2 and sorted(values[:2]) == sorted(action.dice[:2]):
        after = replace(state, dice=dice, action=replace(action, dice=values), closed=(first,))
        return Step(at_rest(after), Cue.ROLLED, decision)

    # New first dice give everyone new choices, so action 1 opens again.
    news: list[Notice] = []
    for number, (seat, move) in enumerate(zip(state.seats, first.writes, strict=True), 1):
        refusal = first.refusal(number, move) if move else None
        if refusal or seat.box:
            first = first.with_write(number, None)
        if refusal and not seat.box:
            news.append(RubbedOut(number, refusal))
    after = replace(state, phase="action1", settled=first.sheets, dice=dice, action=first, closed=(), passed=())
    if action.number == 2:
        after = replace(after, records=state.records[:-1])
    return Step(at_rest(after), together(*news) if news else Cue.ROLLED, decision)
