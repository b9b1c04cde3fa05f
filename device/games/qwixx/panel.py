"""Qwixx on the front panel. The display has one colour, so each die and row goes by its initial."""

from dicewise.device.display.keypad import MENU_KEYS, NUMBER_KEYS
from dicewise.device.display.panel import Panel
from dicewise.device.display.screen import Line, Screen, cells, in_turn
from dicewise.device.games import actions
from dicewise.device.games.qwixx.wording import TERMS, brief, question
from dicewise.device.games.standings import result_screen, score_line
from dicewise.game.actions.sheets import PENALTY, locked_on
from dicewise.game.actions.state import Entry
from dicewise.game.keys import Key
from dicewise.game.qwixx.sheets import Action, Cross
from dicewise.game.qwixx.state import State

_COLOUR_KEYS = {**NUMBER_KEYS, "A": Key.RED, "B": Key.YELLOW, "C": Key.GREEN, "D": Key.BLUE}


def panel(state: State) -> Panel:
    screen, guide = _screen(state)
    asked = _question(state)
    keys = _COLOUR_KEYS if state.entry and state.entry.text else MENU_KEYS
    return Panel(screen, guide, actions.lamps(state), keys, [] if asked else actions.buttons(state), asked)


def _question(state: State) -> str | None:
    action, entry = state.action, state.entry
    if action and entry and entry.skipping:
        return question(action, entry.seat, entry.skipping)
    return actions.pass_question(action) if action and entry and entry.passing else None


def _screen(state: State) -> tuple[Screen, str]:
    if state.review:
        return actions.advice(state, state.review, TERMS)
    if state.peek:
        who, score = actions.who(state, state.peek), state.scores[state.peek - 1]
        pages = in_turn(who, _paged(state, state.peek), f"SUM {score}")
        screen = Screen(_rows(state, state.peek), cells(who, f"SCORE {score}"), pages)
        return screen, f"This is {state.name(state.peek)}'s sheet. Press OK to go on."
    if state.action:
        return _entry(state, state.action, state.entry) if state.entry else _first_action(state)
    if state.phase == "roll-off":
        return actions.roll_off(state, state.last_throw)
    if state.phase == "roll":
        return _roll(state)
    guide = f"{actions.why_over(state, TERMS)} Open the menu for a new one."
    return result_screen(state.seats, state.scores, state.winners), guide


def _roll(state: State) -> tuple[Screen, str]:
    if state.in_doubt:
        return Screen("DICE?", "OK TO CHECK", "DICE? #"), "Press OK to check the dice, or roll again."
    label, count = state.label(state.active), len(state.wanted)
    box = state.seats[state.active - 1].box
    guide = f"Roll {count} dice for the box." if box else f"{state.name(state.active)}, roll {count} dice."
    if locked := locked_on(state.settled):
        guide += f" Leave out the {' and '.join(sorted(locked))} one."
    screen = Screen(f"{label} ROLL", score_line(state.seats, state.scores, 2), f"{label} ROLL")
    return screen, guide


def _first_action(state: State) -> tuple[Screen, str]:
    whites, waiting = _whites(state), [state.label(seat) for seat in state.awaited]
    top = in_turn(cells(state.label(state.active), "WHITE", whites), cells(*_coloured(state)))
    screen = Screen(
        top, f"BUZZ {' '.join(waiting)}", in_turn(*(cells(whites, f"{label}?") for label in waiting), whites)
    )
    return screen, "Anyone may cross the sum of the white dice: buzz first. Press OK when all who want to have."


def _entry(state: State, action: Action, entry: Entry[Cross]) -> tuple[Screen, str]:
    if asked := (actions.PASS_QUESTION if entry.passing else _question(state)):
        return _asking(action, entry), f"{asked} Press OK for yes, or Back."
    who, whites = actions.who(state, entry.seat), _whites(state)
    if entry.text:
        typed = cells(state.label(entry.seat), f"{entry.text}_")
        screen = Screen(in_turn(cells("A RED", "B YEL"), cells("C GRN", "D BLU")), typed, typed)
    elif action.number == 1:
        pages = in_turn(cells(state.label(entry.seat), whites), _paged(state, entry.seat))
        screen = Screen(_rows(state, entry.seat), cells(who, whites, "_"), pages)
    else:
        dice = _coloured(state)
        bottom = in_turn(cells(who, "WHITE", whites), cells(*dice))
        pages = in_turn(
            cells(state.label(entry.seat), whites), *(cells(*dice[at : at + 2]) for at in (0, 2) if dice[at:])
        )
        screen = Screen(_rows(state, entry.seat), bottom, pages)
    source = "the sum of the white dice" if action.number == 1 else "the sum of a white and a coloured die"
    cost = f" Passing costs {PENALTY} points." if action.must_write else ""
    return screen, f"{state.name(entry.seat)}, type {source}, then its colour; or pass.{cost}"


def _asking(action: Action, entry: Entry[Cross]) -> Screen:
    if entry.skipping is None:
        return actions.PASS_SCREEN
    skips = f"SKIP {action.sheets[entry.seat - 1].rows[entry.skipping.row].skips(entry.skipping.number)}?"
    if action.with_write(entry.seat, entry.skipping).locks(entry.seat):
        return Screen(cells(brief(entry.skipping), "LOCK?"), in_turn(skips, "OK OR BACK"), in_turn("LOCK?", skips))
    return Screen(cells(brief(entry.skipping), skips), "OK OR BACK", skips)


def _whites(state: State) -> str:
    # One space is so narrow that 3 4 would read as 34.
    return "  ".join(str(die.value) for die in state.dice[:2])


def _coloured(state: State) -> list[str]:
    return [f"{name[0]}{die.value}" for die in state.dice[2:] if (name := die.colour_name) and name in state.wanted]


def _sheet(state: State, seat: int) -> list[tuple[str, str]]:
    """Each row's last cross after its initial, and how many it has."""
    locked = locked_on(state.settled)
    return [
        (f"{name[0]}{'✗' if name in locked else row.crossed[-1] if row.crossed else '-'}", str(row.crosses))
        for name, row in state.sheets[seat - 1].rows.items()
    ]


def _rows(state: State, seat: int) -> Line:
    last, crosses = zip(*_sheet(state, seat), strict=True)
    return in_turn(cells(*last), cells("✗", *crosses)) if state.peek else cells(*last)


def _paged(state: State, seat: int) -> Line:
    """The sheet for one short line: a row at a time."""
    return in_turn(*(cells(last, f"({crosses})") for last, crosses in _sheet(state, seat)))
