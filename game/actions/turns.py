"""The course of a turn once the dice are known: the two actions, and corrected dice."""

import random
from dataclasses import replace

from dicewise.game.actions.notices import Course, Deed, Did, Ended, Locked, RubbedOut, Wrote
from dicewise.game.actions.sheets import AnyAction, locked_on
from dicewise.game.actions.state import Entry, StateT
from dicewise.game.dice import Die
from dicewise.game.events import Left
from dicewise.game.leaving import without_seat
from dicewise.game.notices import Cue, Notice, Remark, together
from dicewise.game.records import Played
from dicewise.game.rules import Decision, Step


def begin(state: StateT, seat: int) -> Step[StateT]:
    """This seat has won the roll-off."""
    decision = Decision(Did(seat, Deed.ROLLED_THE_SIX), state)
    return Step(replace(state, phase="roll", active=seat), Did(seat, Deed.STARTS), decision)


def opened(state: StateT, dice: tuple[Die, ...], action: AnyAction) -> StateT:
    return replace(at_rest(state), phase="action1", dice=dice, action=action, closed=())


def play(state: StateT, seat: int, write: object | None, *, typed: bool = False) -> Step[StateT]:
    """A write, or None for a pass. If it is allowed and the last, it closes the action.

    An action 1 whose moves were all `typed` waits for OK.
    """
    action = state.action
    if action is None or seat not in state.yet_to_write:
        return Step(state, Remark.NOT_NOW)
    if write and (refusal := action.refusal(seat, write)):
        return Step(state, refusal)
    if write is None and seat not in state.awaited:
        return Step(state)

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


def close_first_action(state: StateT, action: AnyAction) -> Step[StateT]:
    return _close_first(state, action, at_rest(state))


def leave(state: StateT, left: Left) -> Step[StateT]:
    """A turn that was theirs passes on, with no penalty. In action 1 the others may still write."""
    theirs = state.active == left.seat
    if left.for_good:
        state = _without(state, left.seat)
    if theirs and state.phase in ("roll", "action2"):
        after = _next_turn(state, state.active, turn=state.turn + (state.phase == "action2"))
        return Step(after, Did(after.active, Deed.STARTS))
    if state.action and state.by_device and not state.awaited:
        return close_first_action(state, state.action)
    return Step(state)


def _without(state: StateT, gone: int) -> StateT:
    """Whoever sat next becomes the active player, if that was theirs."""

    def followed(active: int) -> int:
        return (active - (active > gone) - 1) % (len(state.seats) - 1) + 1

    after = replace(without_seat(state, gone), active=followed(state.active), review=None, peek=None)
    closed = (each for each in after.closed if each.number == 1 or each.active != gone)
    return replace(
        after,
        action=after.action and replace(after.action, active=after.active),
        closed=tuple(replace(each, active=followed(each.active)) for each in closed),
    )


def _next_turn(state: StateT, first: int, *, turn: int) -> StateT:
    """It goes to the first seat from `first` on that is not away."""
    count = len(state.seats)
    active = next(at % count + 1 for at in range(first - 1, first + count) if not state.seats[at % count].away)
    return at_rest(replace(state, phase="roll", active=active, turn=turn, dice=(), action=None))


def at_rest(state: StateT) -> StateT:
    """With nothing typed, asked or on show."""
    return replace(state, entry=Entry(state.active) if state.phase == "action2" else None, review=None, peek=None)


def corrected(state: StateT, action: AnyAction, dice: tuple[Die, ...], values: tuple[int, ...]) -> Step[StateT]:
    """Every entry of this turn meets the rule check again, and one that fails is rubbed out."""
    decision = Decision(Remark.DICE_CORRECTED, at_rest(state))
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


def _close_first(state: StateT, action: AnyAction, back_to: StateT, *last_move: Notice) -> Step[StateT]:
    after, news = _close(state, action)
    decision = Decision(together(*last_move, Course.ACTION_1_CLOSED, *news), back_to)
    if after.phase == "action2":
        news.append(Did(state.active, Deed.WRITES_ALONE))
    return Step(after, together(*last_move, *news), decision)


def _close(state: StateT, action: AnyAction) -> tuple[StateT, list[Notice]]:
    news: list[Notice] = []
    for number, seat in enumerate(state.seats, 1):
        # The box moves last, so that its move gives nothing away.
        if seat.box and (action.number == 1 or number == action.active):
            move = state.box_move(action, number, seat.box, random.Random(f"{state.seed} {state.turn} {action.number}"))
            action = action.with_write(number, move)
            news.append(Wrote(number, move))
    sheets = action.closed()
    for name in sorted(locked_on(sheets) - action.locked):
        news.append(Locked(name))
    if sheets != action.written():
        news.append(Did(action.active, Deed.TAKES_A_PENALTY))

    answers = tuple(state.as_answer(action, seat, write) for seat, write in enumerate(action.writes, start=1) if write)
    state = replace(state, settled=sheets, action=None, closed=(*state.closed, action), passed=(), by_device=False)
    state = replace(state, records=(*state.records, Played(state.turn, answers)))
    if cause := action.ending():
        news.append(Ended(cause))
        return at_rest(replace(state, phase="over")), news
    if action.number == 2 or state.seats[state.active - 1].away:
        return _next_turn(state, state.active + 1, turn=state.turn + 1), news
    state = at_rest(replace(state, phase="action2", action=action.second()))
    if state.seats[state.active - 1].box:
        state, more = _close(state, action.second())
        news += more
    return state, news
