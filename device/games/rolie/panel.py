"""Rolie Polie on the front panel."""

from dicewise.device.display.keypad import EQUATION_KEYS, MENU_KEYS
from dicewise.device.display.panel import Panel
from dicewise.device.display.screen import Line, Screen, cells, in_turn
from dicewise.device.games import actions
from dicewise.device.games.rolie.wording import SIGNS, TERMS, count_rows, question, skip_question
from dicewise.device.games.standings import result_screen, score_line
from dicewise.game.actions.sheets import PENALTY, locked_on
from dicewise.game.actions.state import Entry
from dicewise.game.dice import Die
from dicewise.game.rolie.column import FALLING, NAMES, RISING
from dicewise.game.rolie.sheets import Action, Write
from dicewise.game.rolie.state import State

_ARROWS = {RISING: "↑", FALLING: "↓"}


def panel(state: State) -> Panel:
    screen, guide = _screen(state)
    asked = _question(state)
    keys = EQUATION_KEYS if state.entry and state.entry.explaining else MENU_KEYS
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
        who, score = actions.who(state, state.peek), state.sheets[state.peek - 1].score
        pages = in_turn(_paged(state, state.peek), f"SUM {score}")
        screen = Screen(_columns(state, state.peek), cells(who, f"SCORE {score}"), pages)
        return screen, f"This is {state.name(state.peek)}'s sheet. Press OK to go on."
    if state.action and state.entry:
        return _entry(state, state.action, state.entry)
    if state.phase == "roll-off":
        return actions.roll_off(state, state.tray.just_thrown)
    if state.phase == "over":
        guide = f"{actions.why_over(state, TERMS)} Open the menu for a new one."
        return result_screen(state.seats, state.scores, state.winners), guide
    return _roll(state) if state.phase == "roll" else _first_action(state)


def _roll(state: State) -> tuple[Screen, str]:
    label, dice = state.label(state.active), state.tray.dice
    box = state.seats[state.active - 1].box
    roll = "Roll for the box:" if box else f"{state.name(state.active)}, roll"
    if not all(die.sure for die in dice):
        screen = Screen(cells(label, _pairs(dice)), "OK TO CHECK", in_turn(_pairs(dice), "OK?"))
        return screen, "Press OK to check the dice, or roll again."
    more = 1 if len(state.tray.loose) == 1 else 2
    if dice:
        top = cells(label, _pairs(dice))
        screen = Screen(top, f"ROLL {more} MORE", in_turn(top, f"{more} MORE"))
        return screen, f"{roll} {'one more die' if more == 1 else 'the other two dice'} into the same tray."
    screen = Screen(
        f"{label} ROLL {more}", score_line(state.seats, state.scores, 2), "BOX ROLL" if box else f"{label} ROLL"
    )
    return screen, f"{roll} {'one more die' if more == 1 else 'the first two dice'}."


def _first_action(state: State) -> tuple[Screen, str]:
    top, first = cells(state.label(state.active), _pairs(state.dice)), _pairs(state.dice[:2])
    if not state.awaited:
        return Screen(top, "ALL DONE: OK", cells(first, "OK?")), "Everyone has written. Press OK to go on."
    waiting = [state.label(seat) for seat in state.awaited]
    bottom = in_turn(*(f"BUZZ {' '.join(waiting[at : at + 4])}" for at in range(0, len(waiting), 4)))
    pages = [cells(first, f"{label}?") for label in waiting]
    one, two = (die.value for die in state.dice[:2])
    guide = f"Anyone may write one value made from {one} and {two}: buzz first. Press OK when all who want to have."
    return Screen(top, bottom, in_turn(*pages)), guide


def _entry(state: State, action: Action, entry: Entry[Write]) -> tuple[Screen, str]:
    if entry.skipping or entry.passing:
        # Scripts print the guide, so it asks in the released words.
        asked = (
            skip_question(action.sheets[entry.seat - 1], entry.skipping) if entry.skipping else actions.PASS_QUESTION
        )
        return _asking(action, entry), f"{asked} Press OK for yes, or Back."
    who, label, (one, two, three, four) = actions.who(state, entry.seat), state.label(entry.seat), action.dice
    if action.number == 1:
        dice, source = _pairs(state.dice[:2]), f"{one} and {two}"
    else:
        dice, source = _pairs(state.dice), f"a {one} or {two} with a {three} or {four}"
    if write := entry.explaining:
        screen = Screen(cells(dice, f"{write.value}?"), "A+ B- C* D/", in_turn(f"{write.value} HOW?", dice))
        return screen, f"{state.name(entry.seat)}, which sign makes {write.value} from {source}?"
    if entry.text:
        typed = f"{entry.text}_"
        screen = Screen(_columns(state, entry.seat), cells(label, dice, typed), cells(label, typed))
    else:
        # Action 1's dice were on show before the buzz.
        pages = [_paged(state, entry.seat), dice] if action.number == 1 else [dice, _paged(state, entry.seat)]
        screen = Screen(_columns(state, entry.seat), cells(who, dice, "_"), in_turn(*pages))
    cost = f" Passing costs {PENALTY} points." if action.must_write else ""
    return screen, f"{state.name(entry.seat)}, type a value made from {source}, then up, down or choice; or pass.{cost}"


def _asking(action: Action, entry: Entry[Write]) -> Screen:
    if entry.skipping is None:
        return actions.PASS_SCREEN
    column = action.sheets[entry.seat - 1].progress(entry.skipping.column)
    rows = column.skips(entry.skipping.value)
    top = f"SKIP {count_rows(rows).upper()}?"
    if column.after(entry.skipping.value).can_lock():
        return Screen(top, "OK OR BACK", f"SKIP {rows}?")
    return Screen(top, "NEVER LOCKS!", in_turn("NO LOCK!", f"SKIP {rows}?"))


def _sheet(state: State, seat: int) -> list[tuple[str, str]]:
    """Each column's last value after its sign, and its free rows."""
    locked, columns = locked_on(state.settled), []
    for name in NAMES:
        column, sign = state.sheets[seat - 1].progress(name), SIGNS[name]
        if name in locked:
            columns.append((f"{sign}✗", "0"))
        else:
            way = _ARROWS.get(column.direction, "") if name == "choice" else ""
            columns.append((f"{sign}{way}{'-' if column.last is None else column.last}", str(column.free_rows)))
    return columns


def _columns(state: State, seat: int) -> Line:
    values, rows = zip(*_sheet(state, seat), strict=True)
    return in_turn(cells(*values), cells("FREE", *rows))


def _paged(state: State, seat: int) -> Line:
    """The sheet for one short line: a column at a time."""
    return in_turn(actions.who(state, seat), *(cells(value, f"({rows})") for value, rows in _sheet(state, seat)))


def _pairs(dice: tuple[Die, ...]) -> str:
    # One space is so narrow that 3 4 would read as 34.
    faces = [str(die.value) if die.sure else "?" for die in dice]
    first, others = "  ".join(faces[:2]), "  ".join(faces[2:])
    return f"[{first}] {others}" if others else first
