"""The shared keypad: a number and then its colour, or a pass."""

from dataclasses import replace

from dicewise.game.actions import keypad, turns
from dicewise.game.actions.state import Entry
from dicewise.game.keys import Key
from dicewise.game.notices import Cue, Notice
from dicewise.game.qwixx.notices import News
from dicewise.game.qwixx.rows import Name
from dicewise.game.qwixx.sheets import Action, Cross
from dicewise.game.qwixx.state import State
from dicewise.game.rules import Step

USUAL_SKIP = 2  # Skipping numbers is the game, so it asks only before more than this.
_ROWS: dict[Key, Name] = {Key.RED: "red", Key.YELLOW: "yellow", Key.GREEN: "green", Key.BLUE: "blue"}


def press(state: State, key: Key) -> Step[State]:
    if key is Key.DOWN and state.phase == "action1" and state.awaited and not (state.entry and state.entry.text):
        # For the fifth player, who has no buzzer.
        later = [seat for seat in state.awaited if state.entry and seat > state.entry.seat]
        return Step(replace(state, entry=Entry((later or state.awaited)[0])), Cue.BUZZED)
    return keypad.press(state, key, _enter, in_doubt=state.in_doubt)


def _enter(state: State, action: Action, entry: Entry[Cross], key: Key) -> Step[State]:
    def showing(entry: Entry[Cross], notice: Notice | None = None) -> Step[State]:
        return Step(replace(state, entry=entry), notice)

    seat = entry.seat
    if entry.skipping or entry.passing:
        return turns.play(state, seat, entry.skipping) if key is Key.OK else showing(Entry(seat))
    if key.isdigit():
        return showing(Entry(seat, (entry.text + key)[: keypad.LONGEST_ENTRY]))
    if key is Key.BACK and not entry.text and action.number == 1:
        return Step(replace(state, entry=None))
    if key is Key.BACK:
        return showing(Entry(seat, entry.text[:-1]))
    if key is Key.PASS:
        return showing(Entry(seat, passing=True), Cue.QUESTION) if action.must_write else turns.play(state, seat, None)
    if not entry.text:
        return Step(state, News.NUMBER_OR_PASS)
    if key not in _ROWS:
        return Step(state, News.COLOUR_NEXT)
    cross = Cross(int(entry.text), _ROWS[key])
    if refusal := action.refusal(seat, cross):
        return showing(Entry(seat, refused=action.number == 1), refusal)
    if action.sheets[seat - 1].rows[cross.row].skips(cross.number) > USUAL_SKIP:
        return showing(replace(entry, skipping=cross), Cue.QUESTION)
    return turns.play(state, seat, cross)
