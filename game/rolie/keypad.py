"""The buzzers and the shared keypad: they build up whole moves, and turn the pages of the advice."""

from dataclasses import replace

from dicewise.game.events import Pass
from dicewise.game.keys import Key
from dicewise.game.notices import Cue, Notice
from dicewise.game.rolie import moves, turns
from dicewise.game.rolie.column import Name
from dicewise.game.rolie.moves import Writes
from dicewise.game.rolie.notices import Deed, Did, News
from dicewise.game.rolie.sheets import Action, Write
from dicewise.game.rolie.state import Entry, Review, State
from dicewise.game.rules import Decision, Step

_LONGEST_ENTRY = 3  # One more than any value has, so that a slip is refused and not cut short.
_COLUMNS: dict[Key, Name] = {Key.UP: "up", Key.DOWN: "down", Key.CHOICE: "choice"}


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
    if state.entry:
        return Step(state)
    if seat not in state.yet_to_write:
        return Step(state, Did(seat, Deed.HAS_WRITTEN))
    return Step(replace(state, entry=Entry(seat)), Cue.BUZZED)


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
        return moves.play(state, Writes(seat, entry.skipping) if entry.skipping else Pass(seat))
    if key.isdigit():
        return showing(Entry(seat, (entry.text + key)[:_LONGEST_ENTRY]))
    if key is Key.BACK:
        return showing(Entry(seat, entry.text[:-1]))
    if key is Key.PASS:
        return showing(Entry(seat, passing=True), Cue.QUESTION) if action.must_write else moves.play(state, Pass(seat))
    if not entry.text:
        return Step(state, News.VALUE_OR_PASS)
    if key not in _COLUMNS:
        return Step(state, News.COLUMN_NEXT)
    write = Write(int(entry.text), _COLUMNS[key])
    if refusal := action.refusal(seat, write):
        return showing(Entry(seat), refusal)
    if action.sheets[seat - 1].progress(write.column).skips(write.value):
        return showing(replace(entry, skipping=write), Cue.QUESTION)
    return moves.play(state, Writes(seat, write))
