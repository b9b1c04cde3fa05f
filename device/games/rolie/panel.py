"""Rolie Polie on the front panel."""

from dicewise.device.board import Button, button
from dicewise.device.display.keypad import EQUATION_KEYS, MENU_KEYS
from dicewise.device.display.panel import Panel
from dicewise.device.display.screen import Line, Screen, cells, in_turn
from dicewise.device.games.rolie.wording import SIGNS, brief, count_rows, skip_question, why_over
from dicewise.game.dice import Die
from dicewise.game.keys import Key
from dicewise.game.rolie.adviser import advise
from dicewise.game.rolie.column import FALLING, NAMES, RISING
from dicewise.game.rolie.sheets import PENALTY, Action, locked_columns
from dicewise.game.rolie.state import Entry, Review, State

_ARROWS = {RISING: "↑", FALLING: "↓"}


def panel(state: State) -> Panel:
    screen, guide = _screen(state)
    question = _question(state)
    keys = EQUATION_KEYS if state.entry and state.entry.explaining else MENU_KEYS
    return Panel(screen, guide, _lamps(state), keys, [] if question else _buttons(state), question)


def _lamps(state: State) -> tuple[int, ...]:
    if state.entry:
        return (state.entry.seat,)
    if state.phase == "roll":
        return (state.active,)
    return state.awaited if state.phase == "action1" else state.winners


def _question(state: State) -> str | None:
    entry = state.entry
    if entry and entry.passing:
        return f"Pass, and take a penalty of {PENALTY} points?"
    if entry and (write := entry.skipping):
        return skip_question(state.sheets[entry.seat - 1], write)
    return None


def _buttons(state: State) -> list[Button]:
    buttons = []
    if state.review:
        if state.review.page + 1 < len(state.reviews):
            buttons.append(button("More advice", Key.CHOICE))
        return [*buttons, button("Go on", Key.OK)]
    if state.phase == "action1":
        return [button("Pass", Key.PASS) if state.entry else button("Everyone is done", Key.OK)]
    if state.phase == "roll-off" and any(seat.box for seat in state.seats):
        buttons.append(button("The box starts", Key.OK))
    if state.phase == "action2":
        buttons.append(button("Pass", Key.PASS))
    if state.reviews and not (state.entry and state.entry.text):
        buttons.append(button("Best move", Key.CHOICE))
    return buttons


def _screen(state: State) -> tuple[Screen, str]:
    if state.review:
        return _advice(state, state.review)
    if state.peek:
        who, score = _who(state, state.peek), state.sheets[state.peek - 1].score
        pages = in_turn(_paged(state, state.peek), f"SUM {score}")
        screen = Screen(_columns(state, state.peek), cells(who, f"SCORE {score}"), pages)
        return screen, f"This is {state.name(state.peek)}'s sheet. Press OK to go on."
    if state.action and state.entry:
        return _entry(state, state.action, state.entry)
    return {"roll-off": _roll_off, "roll": _roll, "action1": _first_action, "over": _result}[state.phase](state)


def _roll_off(state: State) -> tuple[Screen, str]:
    guide = "Take turns to roll one die. The first to roll a 6 presses their buzzer, and starts."
    if any(seat.box for seat in state.seats):
        guide += " Roll for the box too, and press OK if it is first."
    if any(die.value == 6 and die.sure for die in state.tray.just_thrown):
        return Screen("A 6!", "BUZZ TO START", "6! BUZZ"), guide
    return Screen("ROLL A 6", "THEN BUZZ", "ROLL A 6"), guide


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
    screen = Screen(f"{label} ROLL {more}", _scores(state, 2), "BOX ROLL" if box else f"{label} ROLL")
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


def _entry(state: State, action: Action, entry: Entry) -> tuple[Screen, str]:
    if question := _question(state):
        return _asking(action, entry), f"{question} Press OK for yes, or Back."
    who, label, (one, two, three, four) = _who(state, entry.seat), state.label(entry.seat), action.dice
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


def _asking(action: Action, entry: Entry) -> Screen:
    if entry.skipping is None:
        return Screen(f"PASS FOR -{PENALTY}?", "OK OR BACK", f"TAKE -{PENALTY}?")
    column = action.sheets[entry.seat - 1].progress(entry.skipping.column)
    rows = column.skips(entry.skipping.value)
    top = f"SKIP {count_rows(rows).upper()}?"
    if column.after(entry.skipping.value).can_lock():
        return Screen(top, "OK OR BACK", f"SKIP {rows}?")
    return Screen(top, "NEVER LOCKS!", in_turn("NO LOCK!", f"SKIP {rows}?"))


def _result(state: State) -> tuple[Screen, str]:
    labels = [state.label(seat) for seat in state.winners]
    if len(labels) == 1:
        top = f"{labels[0]} WINS"
        short = "BOX WON" if labels == ["BOX"] else top
    else:
        top = f"{' '.join(labels)} TIE" if len(labels) == 2 else "A TIE"
        short = "A TIE"
    screen = Screen(top, _scores(state, 2), in_turn(short, _scores(state, 1)))
    return screen, f"{why_over(state)} Open the menu for a new one."


def _advice(state: State, review: Review) -> tuple[Screen, str]:
    action, seat = state.reviews[review.page]
    moves = advise(action, seat)
    move = moves[review.move]
    played = "✓" if move.write == action.writes[seat - 1] else ""
    facts = [f"{state.label(seat)} A{action.number}", f"{review.move + 1}/{len(moves)}"]
    rank, short_rank = "BEST", "★"
    if review.move:
        rank = short_rank = "OR"
        facts.append(f"{move.lead - moves[0].lead:+.1f}")
    top, short = f"{rank} {brief(move.write)} {played}".strip(), f"{short_rank} {brief(move.write)}{played}"
    guide = "Down shows the next legal move, Choice the next player or action, and OK goes on."
    return Screen(top, cells(*facts), short), guide


def _sheet(state: State, seat: int) -> list[tuple[str, str]]:
    """Each column's last value after its sign, and its free rows."""
    locked, columns = locked_columns(state.settled), []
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
    return in_turn(_who(state, seat), *(cells(value, f"({rows})") for value, rows in _sheet(state, seat)))


def _who(state: State, seat: int) -> str:
    penalties = state.sheets[seat - 1].penalties
    return state.label(seat) + (f" ✗{penalties}" if penalties else "")


def _pairs(dice: tuple[Die, ...]) -> str:
    # One space is so narrow that 3 4 would read as 34.
    faces = [str(die.value) if die.sure else "?" for die in dice]
    first, others = "  ".join(faces[:2]), "  ".join(faces[2:])
    return f"[{first}] {others}" if others else first


def _scores(state: State, at_once: int) -> Line:
    scores = [f"{seat.label}:{sheet.score}" for seat, sheet in zip(state.seats, state.sheets, strict=True)]
    return in_turn(*(cells(*scores[at : at + at_once]) for at in range(0, len(scores), at_once)))
