"""The shared keypad: it builds up whole moves."""

from dataclasses import replace

from dicewise.game.actions import keypad
from dicewise.game.actions.state import Entry
from dicewise.game.events import Pass
from dicewise.game.keys import Key
from dicewise.game.notices import Cue, Notice
from dicewise.game.rolie import moves
from dicewise.game.rolie.column import Name
from dicewise.game.rolie.moves import Writes
from dicewise.game.rolie.notices import News
from dicewise.game.rolie.refusals import Refusal
from dicewise.game.rolie.sheets import Action, Write
from dicewise.game.rolie.state import State
from dicewise.game.rolie.values import operations_for
from dicewise.game.rules import Step

_COLUMNS: dict[Key, Name] = {Key.UP: "up", Key.DOWN: "down", Key.CHOICE: "choice"}
_SIGNS = {Key.PLUS: "+", Key.MINUS: "-", Key.TIMES: "*", Key.DIVIDE: "/"}


def press(state: State, key: Key) -> Step[State]:
    return keypad.press(state, key, _enter, in_doubt=not all(die.sure for die in state.tray.dice))


def _enter(state: State, action: Action, entry: Entry[Write], key: Key) -> Step[State]:
    def showing(entry: Entry[Write], notice: Notice | None = None) -> Step[State]:
        return Step(replace(state, entry=entry), notice)

    seat = entry.seat
    if entry.skipping or entry.passing:
        if key is not Key.OK:
            return showing(Entry(seat))
        return moves.play(state, Writes(seat, entry.skipping) if entry.skipping else Pass(seat), typed=True)
    if write := entry.explaining:
        if key not in _SIGNS:
            return showing(Entry(seat)) if key is Key.BACK else Step(state, Refusal.NO_OPERATION)
        ways = [way for way in operations_for(write.value, action.dice, action.number) if _SIGNS[key] in way]
        if not ways:
            return Step(state, Refusal.WRONG_OPERATION)
        return _write(state, action, seat, replace(write, operation=ways[0]))
    if key.isdigit():
        return showing(Entry(seat, (entry.text + key)[: keypad.LONGEST_ENTRY]))
    if key is Key.BACK:
        return showing(Entry(seat, entry.text[:-1]))
    if key is Key.PASS:
        if action.must_write:
            return showing(Entry(seat, passing=True), Cue.QUESTION)
        return moves.play(state, Pass(seat), typed=True)
    if not entry.text:
        return Step(state, News.VALUE_OR_PASS)
    if key not in _COLUMNS:
        return Step(state, News.COLUMN_NEXT)
    write = Write(int(entry.text), _COLUMNS[key])
    if refusal := action.refusal(seat, write):
        return showing(Entry(seat, refused=action.number == 1), refusal)
    if state.options.operation_by == "players":
        return showing(replace(entry, explaining=write), Cue.QUESTION)
    return _write(state, action, seat, write)


def _write(state: State, action: Action, seat: int, write: Write) -> Step[State]:
    if action.sheets[seat - 1].progress(write.column).skips(write.value):
        return Step(replace(state, entry=Entry(seat, str(write.value), skipping=write)), Cue.QUESTION)
    return moves.play(state, Writes(seat, write), typed=True)
