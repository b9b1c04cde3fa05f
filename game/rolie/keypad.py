"""The buzzers and the shared keypad: they build up whole moves, and turn the pages of the advice."""

from dataclasses import replace

from dicewise.game.events import Pass
from dicewise.game.keys import Key
from dicewise.game.notices import Cue, Notice, Second
from dicewise.game.rolie import moves, turns
from dicewise.game.rolie.column import Name
from dicewise.game.rolie.moves import Writes
from dicewise.game.rolie.notices import Deed, Did, Ended, News
from dicewise.game.rolie.refusals import Refusal
from dicewise.game.rolie.sheets import Action, Write, ending
from dicewise.game.rolie.state import Entry, Review, State
from dicewise.game.rolie.values import operations_for
from dicewise.game.rules import Decision, Step

_LONGEST_ENTRY = 3  # One more than any value has, so that a slip is refused and not cut short.
_COLUMNS: dict[Key, Name] = {Key.UP: "up", Key.DOWN: "down", Key.CHOICE: "choice"}
_SIGNS = {Key.PLUS: "+", Key.MINUS: "-", Key.TIMES: "*", Key.DIVIDE: "/"}


def buzz(state: State, seat: int) -> Step[State]:
    if state.phase == "roll-off":
        return _begin(state, seat)
    if state.review:
        # Each buzz shows that seat's next advice.
        pages = [page for page, (_, whose) in enumerate(state.reviews) if whose == seat]
        return Step(replace(state, review=Review(next((p for p in pages if p > state.review.page), pages[0]))))
    if state.phase != "action1":
        busy = state.entry is not None and state.entry != Entry(state.active)
        return Step(state if busy else replace(state, peek=None if state.peek == seat else seat))
    entry = state.entry
    if entry and (seat == entry.seat or seat in entry.behind or seat not in state.yet_to_write) and not entry.refused:
        return Step(state)
    if entry and not entry.refused:
        return Step(replace(state, entry=replace(entry, behind=(*entry.behind, seat))), Second(seat, entry.seat))
    if seat not in state.yet_to_write:
        return Step(state, Did(seat, Deed.HAS_WRITTEN))
    passed = tuple(other for other in state.passed if other != seat)
    return Step(replace(state, entry=Entry(seat), passed=passed), Cue.BUZZED)


def _begin(state: State, seat: int) -> Step[State]:
    decision = Decision(Did(seat, Deed.ROLLED_THE_SIX), state)
    return Step(replace(state, phase="roll", active=seat), Did(seat, Deed.STARTS), decision)


def press(state: State, key: Key) -> Step[State]:
    if state.review and key in (Key.UP, Key.DOWN, Key.CHOICE):
        return Step(replace(state, review=_leafed(state, state.review, key)))
    if state.review or state.peek:
        state = replace(state, review=None, peek=None)
        if key in (Key.OK, Key.BACK):
            return Step(state)
    if key is Key.CHOICE and state.reviews and state == turns.at_rest(state):
        return Step(replace(state, review=Review()))
    if key is Key.DOWN and (cause := ending(state.settled, state.options)):
        return Step(state, Ended(cause, asked=True))
    if state.action and state.entry:
        return _enter(state, state.action, state.entry, key)
    if key is not Key.OK:
        return Step(state, News.BUZZ_FIRST if state.action else None)
    if state.action:
        return turns.close_first_action(state, state.action)
    boxes = [number for number, seat in enumerate(state.seats, 1) if seat.box]
    if state.phase == "roll-off" and boxes:
        return _begin(state, boxes[0])
    return Step(state, ask=not all(die.sure for die in state.tray.dice))


def _leafed(state: State, review: Review, key: Key) -> Review | None:
    if key is Key.CHOICE:
        return Review(review.page + 1) if review.page + 1 < len(state.reviews) else None
    action, seat = state.reviews[review.page]
    count = len(action.legal_writes(seat)) + 1
    return replace(review, move=(review.move + (1 if key is Key.DOWN else -1)) % count)


def _enter(state: State, action: Action, entry: Entry, key: Key) -> Step[State]:
    def showing(entry: Entry, notice: Notice | None = None) -> Step[State]:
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
        return showing(Entry(seat, (entry.text + key)[:_LONGEST_ENTRY]))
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
