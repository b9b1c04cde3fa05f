"""The buzzers and the shared keypad. The keypad goes round the table, so a seat needs no buzzer."""

from dataclasses import replace

from dicewise.game.events import Move, Pass
from dicewise.game.keys import Key
from dicewise.game.notices import Cue
from dicewise.game.rules import Step
from dicewise.game.stairs import moves, turns
from dicewise.game.stairs.moves import Place
from dicewise.game.stairs.notices import IsDone, News
from dicewise.game.stairs.state import Entry, State

_LONGEST_ENTRY = 3  # One more than any step has, so that a slip is refused and not cut short.


def buzz(state: State, seat: int) -> Step[State]:
    if state.turn is None:
        return Step(replace(state, peek=None if state.peek == seat else seat))
    if state.entry and state.entry.text:
        return Step(state)
    if seat not in state.yet_to_place:
        return Step(state, IsDone(seat))
    return Step(replace(state, entry=Entry(seat)), Cue.BUZZED)


def press(state: State, key: Key) -> Step[State]:
    if state.peek:
        return Step(replace(state, peek=None))
    if state.turn is None:
        if state.tray.in_doubt and key.isdigit():
            return turns.name_the_tens(state, int(key))
        return Step(state, ask=key is Key.OK and not all(die.sure for die in state.tray.dice))
    if state.entry:
        return _enter(state, state.entry, key)
    if key is Key.OK:
        return turns.close_early(state, state.turn)
    if state.yet_to_place and (key.isdigit() or key is Key.PASS):
        return _enter(state, Entry((state.awaited or state.yet_to_place)[0]), key)
    return Step(state)


def _enter(state: State, entry: Entry, key: Key) -> Step[State]:
    if key.isdigit():
        return Step(replace(state, entry=Entry(entry.seat, (entry.text + key)[:_LONGEST_ENTRY])))
    if key is Key.BACK:
        return Step(replace(state, entry=Entry(entry.seat, entry.text[:-1]) if entry.text else None))
    if key is Key.PASS:
        return _play(state, Pass(entry.seat))
    if key is Key.OK and entry.text:
        return _play(state, Place(entry.seat, int(entry.text)))
    return Step(state, News.TYPE_A_STEP)


def _play(state: State, move: Move) -> Step[State]:
    """The keypad stays with somebody, so that a second tap on OK does not discard for the rest."""
    step = moves.play(state, move)
    waiting = step.state.awaited
    if not waiting:
        return step
    following = next((seat for seat in waiting if seat >= move.seat), waiting[0])
    return replace(step, state=replace(step.state, entry=Entry(following)))
