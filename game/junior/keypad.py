"""The buzzers and the shared keypad: buzz, type the sum, and press OK."""

from dataclasses import replace

from dicewise.game.events import Pass
from dicewise.game.junior import moves, rounds
from dicewise.game.junior.notices import News
from dicewise.game.junior.state import DICE, Entry, State
from dicewise.game.keys import Key
from dicewise.game.notices import Cue, Notice
from dicewise.game.rules import Step

_LONGEST_ENTRY = 9  # Five dice and four signs.


def buzz(state: State, seat: int) -> Step[State]:
    if state.round is None or state.entry:
        return Step(state)
    return Step(replace(state, entry=Entry(seat), giving_up=False), Cue.BUZZED)


def press(state: State, key: Key) -> Step[State]:
    if state.round is None:
        return Step(state, ask=key is Key.OK and state.hand.whole(DICE) is not None)
    if state.giving_up:
        if key is Key.OK:
            return rounds.give_up(state, state.round, state.players)
        return Step(replace(state, giving_up=False))
    if key is Key.CHOICE:  # For those who have no buzzer.
        later = [seat for seat in state.players if state.entry and seat > state.entry.seat]
        return Step(replace(state, entry=Entry((later or state.players)[0])), Cue.BUZZED)
    if state.entry:
        return _enter(state, state.entry, key)
    if key is Key.PASS:
        return Step(replace(state, giving_up=True), Cue.QUESTION)
    return Step(state, News.BUZZ_FIRST if key.isdigit() else None)


def _enter(state: State, entry: Entry, key: Key) -> Step[State]:
    def showing(text: str, notice: Notice | None = None) -> Step[State]:
        return Step(replace(state, entry=Entry(entry.seat, text[:_LONGEST_ENTRY])), notice)

    text = entry.text
    if key.isdigit():
        # No die has two digits, so a second one mends the first.
        return showing(text[:-1] + key if text[-1:].isdigit() else text + key)
    if key in (Key.PLUS, Key.MINUS) and text:
        return showing(text.rstrip("+-") + key)
    if key is Key.BACK:
        return showing(text[:-1]) if text else Step(replace(state, entry=None))
    if key is Key.PASS:
        return moves.play(replace(state, entry=None), Pass(entry.seat))
    if key not in (Key.OK, Key.EQUALS):
        return Step(state, News.ADD_OR_SUBTRACT if key in (Key.TIMES, Key.DIVIDE, Key.POWER, Key.ROOT) else None)
    move = moves.read(entry.seat, text)
    return Step(state, move) if isinstance(move, Notice) else moves.play(state, move)
