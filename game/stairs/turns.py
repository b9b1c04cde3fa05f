"""The course of a turn: the roll, the placings, and corrected dice."""

import random
from dataclasses import replace

from dicewise.game.dice import VALUES, Die, Scene
from dicewise.game.events import Left
from dicewise.game.leaving import without_seat
from dicewise.game.notices import Cue, Notice, Remark, together
from dicewise.game.records import Answered, Played
from dicewise.game.rules import Decision, Step
from dicewise.game.stairs import throws
from dicewise.game.stairs.adviser import box_step
from dicewise.game.stairs.notices import Discarded, FitsNobody, News, NoStepFor, Placed
from dicewise.game.stairs.state import DISCARD, State, Turn
from dicewise.game.stairs.throws import Tray


def see(state: State, scene: Scene) -> Step[State]:
    if state.turn or state.winners:
        early = state.turn is not None and scene.is_roll
        return Step(state, News.ROLLED_TOO_SOON if early else None)
    tray, notice = throws.gather(state.tray, scene, state.options.stairs_dice)
    if notice or tray == state.tray:
        return Step(replace(state, tray=tray), notice)
    return _rolled(state, tray)


def type_dice(state: State, dice: tuple[Die, ...]) -> Step[State]:
    """The players have confirmed, typed or corrected the dice."""
    if state.winners or len(dice) not in (1, 2):
        return Step(state)
    if any(die.value not in VALUES[state.options.stairs_dice] for die in dice):
        return Step(state)
    dice = tuple(replace(die, sure=True) for die in dice)
    if state.turn is None:
        # Answering a doubt about one die does not say which is the tens.
        unsettled = state.tray.together and len(dice) == 2 and not all(die.sure for die in state.tray.dice)
        return _rolled(state, Tray(dice, together=unsettled))
    if len(dice) != 2 or replace(state.turn, dice=dice).number == state.turn.number:
        return Step(state)
    # Every step was chosen for another number, so all choose again.
    return replace(_open(state, dice), decision=Decision(Remark.DICE_CORRECTED, _at_rest(state)))


def name_the_tens(state: State, value: int) -> Step[State]:
    """The players say which of two dice that landed together is the tens. Its colour holds for the game."""
    dice = state.tray.dice
    if value not in (die.value for die in dice):
        return Step(state, Cue.QUESTION)
    tens, ones = dice if dice[0].value == value else dice[::-1]
    if tens.colour_name and tens.colour_name != ones.colour_name:
        state = replace(state, tens_colour=tens.colour_name)
    return _open(state, (tens, ones))


def place(state: State, turn: Turn, seat: int, step: int) -> Step[State]:
    """Make a move that the rules allow. The last one closes the turn."""
    decision = Decision(_told(turn, seat, step), _at_rest(state))
    turn = turn.with_step(seat, step)
    entry = None if state.entry and state.entry.seat == seat else state.entry
    state = replace(state, turn=turn, entry=entry)
    if state.awaited:
        return Step(state, decision.what, decision)
    state, news = _close(state, turn)
    return Step(state, together(decision.what, *news), decision)


def close_early(state: State, turn: Turn) -> Step[State]:
    after, news = _close(state, turn)
    return Step(after, together(News.TURN_CLOSED, *news), Decision(News.TURN_CLOSED, _at_rest(state)))


def leave(state: State, left: Left) -> Step[State]:
    if left.for_good:
        state = replace(without_seat(state, left.seat), peek=None)
    return close_early(state, state.turn) if state.turn and not state.awaited else Step(state)


def _at_rest(state: State) -> State:
    return replace(state, entry=None, peek=None)


def _told(turn: Turn, seat: int, step: int) -> Notice:
    return Discarded(seat, turn.number) if step == DISCARD else Placed(seat, turn.number, step)


def _rolled(state: State, tray: Tray) -> Step[State]:
    tray = throws.by_colour(tray, state.options.tens_colour)
    if tray.together:
        tray = throws.by_colour(tray, state.tens_colour)
    state = replace(state, tray=tray, peek=None)
    if not all(die.sure for die in tray.dice):
        return Step(state, ask=True)
    if tray.in_doubt:
        return Step(state, Cue.QUESTION)
    return _open(state, tray.dice) if len(tray.dice) == 2 else Step(state, Cue.ROLLED)


def _open(state: State, dice: tuple[Die, ...]) -> Step[State]:
    plain = tuple(Die(die.kind, die.value, id=die.id, colour_name=die.colour_name) for die in dice)
    turn = Turn(plain, state.settled, (), state.options.keep_room)
    seats = range(1, len(state.seats) + 1)
    turn = replace(turn, steps=tuple(None if turn.fits(seat) else DISCARD for seat in seats))
    state = replace(_at_rest(state), turn=turn, tray=Tray())
    if state.awaited:
        return Step(state, Cue.ROLLED)
    without = tuple(seat for seat in seats if turn.steps[seat - 1] == DISCARD)
    what = FitsNobody(turn.number) if len(without) == len(seats) else NoStepFor(without, turn.number)
    # Undo opens this turn again, in case a die was misread.
    decision = Decision(what, state)
    after, news = _close(state, turn)
    return Step(after, together(decision.what, *news), decision)


def _close(state: State, turn: Turn) -> tuple[State, list[Notice]]:
    news: list[Notice] = []
    for number, seat in enumerate(state.seats, start=1):
        # The box moves last, so that nobody can copy it.
        if seat.box and turn.steps[number - 1] is None:
            chance = random.Random(f"{state.seed} {state.played}")
            step = box_step(turn.before[number - 1], turn.number, state.options.stairs_dice, seat.box, chance)
            turn = turn.with_step(number, step)
            news.append(_told(turn, number, step))
    answers = tuple(_answered(turn, seat, step) for seat, step in enumerate(turn.steps, start=1) if step)
    state = replace(_at_rest(state), settled=turn.after, played=state.played + 1, turn=None, closed=turn)
    state = replace(state, records=(*state.records, Played(state.played, answers)))
    if state.winners:
        news.append(Cue.WON)
    return state, news


def _answered(turn: Turn, seat: int, step: int) -> Answered:
    dice = tuple(die.value or 0 for die in turn.dice)
    return Answered(seat, dice, f"step {step}", distance=abs(step - (turn.best(seat) or step)))
