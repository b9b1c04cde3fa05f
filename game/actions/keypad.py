"""The buzzers, and the keys that do the same in both games: OK from the table, and the pages of the advice."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from dicewise.game.actions import turns
from dicewise.game.actions.notices import Course, Deed, Did, Ended
from dicewise.game.actions.state import AnyState, Entry, Review, StateT
from dicewise.game.keys import Key
from dicewise.game.notices import Cue, Second
from dicewise.game.rules import Step

LONGEST_ENTRY = 3  # One more than any value has, so that a slip is refused and not cut short.


def buzz(state: StateT, seat: int) -> Step[StateT]:
    if not 1 <= seat <= len(state.seats) or state.seats[seat - 1].box:
        return Step(state)
    if state.phase == "roll-off":
        return turns.begin(state, seat)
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


def press(
    state: StateT, key: Key, enter: Callable[[StateT, Any, Entry[Any], Key], Step[StateT]], *, in_doubt: bool
) -> Step[StateT]:
    """`enter` gets the keys of the seat that has the keypad. `in_doubt` is whether a die just thrown is unsure."""
    if state.review and key in (Key.UP, Key.DOWN, Key.CHOICE):
        return Step(replace(state, review=_leafed(state, state.review, key)))
    if state.review or state.peek:
        state = replace(state, review=None, peek=None)
        if key in (Key.OK, Key.BACK):
            return Step(state)
    if key is Key.CHOICE and state.reviews and state == turns.at_rest(state):
        return Step(replace(state, review=Review()))
    if key is Key.DOWN and (cause := state.ending):
        return Step(state, Ended(cause, asked=True))
    if state.action and state.entry:
        return enter(state, state.action, state.entry, key)
    if key is not Key.OK:
        return Step(state, Course.BUZZ_FIRST if state.action else None)
    if state.action:
        return turns.close_first_action(state, state.action)
    boxes = [number for number, seat in enumerate(state.seats, 1) if seat.box]
    if state.phase == "roll-off" and boxes:
        return turns.begin(state, boxes[0])
    return Step(state, ask=in_doubt)


def _leafed(state: AnyState, review: Review, key: Key) -> Review | None:
    if key is Key.CHOICE:
        return Review(review.page + 1) if review.page + 1 < len(state.reviews) else None
    action, seat = state.reviews[review.page]
    count = len(action.legal_writes(seat)) + 1
    return replace(review, move=(review.move + (1 if key is Key.DOWN else -1)) % count)
