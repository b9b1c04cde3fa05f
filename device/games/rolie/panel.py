"""What the LED display shows in Rolie Polie."""

from dataclasses import replace

from dicewise.device.display.panel import Panel, Screen
from dicewise.device.games.game import Game, Preset
from dicewise.device.games.rolie import board as rolie_board
from dicewise.game.dice import Die
from dicewise.game.rolie.adviser import advise
from dicewise.game.rolie.column import FALLING, NAMES, RISING
from dicewise.game.rolie.referee import RoliePolie
from dicewise.game.rolie.sheets import PENALTY, ROWS, Action, locked_columns
from dicewise.game.rolie.state import Entry, Review, State
from dicewise.game.rolie.turns import SIGNS, brief

_ARROWS = {RISING: "↑", FALLING: "↓"}


def look(state: State) -> Panel:
    screen, guide = _screen(state)
    if state.entry:
        lamps: tuple[int, ...] = (state.entry.seat,)
    else:
        lamps = {"roll": (state.active,), "action1": state.yet_to_write}.get(state.phase, state.winners)
    return Panel(screen, guide, lamps, board=rolie_board.board(state))


def _screen(state: State) -> tuple[Screen, str]:
    if state.review:
        return _advice(state, state.review)
    if state.peek:
        who, score = _who(state, state.peek), state.sheets[state.peek - 1].score
        screen = Screen(
            _columns(state, state.peek), f"{who}\tSCORE {score}", f"{_paged(state, state.peek)}\nSUM {score}"
        )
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
        screen = Screen(f"{label}\t{_pairs(dice)}", "OK TO CHECK", f"{_pairs(dice)}\nOK?")
        return screen, "Press OK to check the dice, or roll again."
    more = 1 if len(state.tray.loose) == 1 else 2
    if dice:
        top = f"{label}\t{_pairs(dice)}"
        screen = Screen(top, f"ROLL {more} MORE", f"{top}\n{more} MORE")
        return screen, f"{roll} {'one more die' if more == 1 else 'the other two dice'} into the same tray."
    screen = Screen(f"{label} ROLL {more}", _scores(state, 2), "BOX ROLL" if box else f"{label} ROLL")
    return screen, f"{roll} {'one more die' if more == 1 else 'the first two dice'}."


def _first_action(state: State) -> tuple[Screen, str]:
    top, first = f"{state.label(state.active)}\t{_pairs(state.dice)}", _pairs(state.dice[:2])
    if not state.yet_to_write:
        return Screen(top, "ALL DONE: OK", f"{first}\tOK?"), "Everyone has written. Press OK to go on."
    waiting = [state.label(seat) for seat in state.yet_to_write]
    bottom = f"BUZZ {' '.join(waiting)}"
    pages = [f"{first}\t{label}?" for label in waiting]
    one, two = (die.value for die in state.dice[:2])
    guide = f"Anyone may write one value made from {one} and {two}: buzz first. Press OK when all who want to have."
    return Screen(top, bottom, "\n".join(pages)), guide


def _entry(state: State, action: Action, entry: Entry) -> tuple[Screen, str]:
    if question := rolie_board.question(state):
        return _question(action, entry), f"{question} Press OK for yes, or Back."
    who, label, (one, two, three, four) = _who(state, entry.seat), state.label(entry.seat), action.dice
    if action.number == 1:
        dice, source = _pairs(state.dice[:2]), f"{one} and {two}"
    else:
        dice, source = _pairs(state.dice), f"a {one} or {two} with a {three} or {four}"
    if entry.text:
        screen = Screen(_columns(state, entry.seat), f"{label}\t{dice}\t{entry.text}_", f"{label}\t{entry.text}_")
    else:
        # Action 1's dice were on show before the buzz.
        pages = [_paged(state, entry.seat), dice] if action.number == 1 else [dice, _paged(state, entry.seat)]
        screen = Screen(_columns(state, entry.seat), f"{who}\t{dice}\t_", "\n".join(pages))
    cost = f" Passing costs {PENALTY} points." if action.must_write else ""
    return screen, f"{state.name(entry.seat)}, type a value made from {source}, then up, down or choice; or pass.{cost}"


def _question(action: Action, entry: Entry) -> Screen:
    if entry.skipping is None:
        return Screen(f"PASS FOR -{PENALTY}?", "OK OR BACK", f"TAKE -{PENALTY}?")
    column = action.sheets[entry.seat - 1].progress(entry.skipping.column)
    rows = column.skips(entry.skipping.value)
    top = f"SKIP {rows} ROW{'S' * (rows > 1)}?"
    if column.after(entry.skipping.value).can_lock():
        return Screen(top, "OK OR BACK", f"SKIP {rows}?")
    return Screen(top, "NEVER LOCKS!", f"NO LOCK!\nSKIP {rows}?")


def _result(state: State) -> tuple[Screen, str]:
    labels = [state.label(seat) for seat in state.winners]
    top = f"{labels[0]} WINS" if len(labels) == 1 else "A TIE" if len(labels) > 2 else f"{' '.join(labels)} TIE"
    short = "BOX WON" if top == "BOX WINS" else top if len(labels) == 1 else "A TIE"
    return Screen(
        top, _scores(state, 2), f"{short}\n{_scores(state, 1)}"
    ), "The game is over. Open the menu for a new one."


def _advice(state: State, review: Review) -> tuple[Screen, str]:
    action, seat = state.reviews[review.page]
    moves = advise(action, seat)
    move = moves[review.move]
    played = "✓" * (move.write == action.writes[seat - 1])
    if review.move:
        rank, loss = "OR", f"{move.lead - moves[0].lead:+.1f}"
    else:
        rank, loss = "BEST", ""
    screen = Screen(
        f"{rank} {brief(move.write)} {played}".strip(),
        f"{state.label(seat)} A{action.number}\t{review.move + 1}/{len(moves)}\t{loss}".rstrip("\t"),
    )
    short = f"{'★' if review.move == 0 else 'OR'} {brief(move.write)}{played}"
    guide = "Down shows the next legal move, Choice the next player or action, and OK goes on."
    return replace(screen, brief=short), guide


def _sheet(state: State, seat: int) -> list[tuple[str, str]]:
    """Each column's last value after its sign, and its free rows."""
    locked, cells = locked_columns(state.settled), []
    for name in NAMES:
        column, sign = state.sheets[seat - 1].progress(name), SIGNS[name]
        if name in locked:
            cells.append((f"{sign}✗", "0"))
        else:
            way = _ARROWS.get(column.direction, "") if name == "choice" else ""
            cells.append((f"{sign}{way}{'-' if column.last is None else column.last}", str(column.free_rows)))
    return cells


def _columns(state: State, seat: int) -> str:
    values, rows = zip(*_sheet(state, seat), strict=True)
    return "\t".join(values) + "\n" + "\t".join(("FREE", *rows))


def _paged(state: State, seat: int) -> str:
    """The sheet for one short line: a column at a time."""
    return "\n".join([_who(state, seat), *(f"{value}\t({rows})" for value, rows in _sheet(state, seat))])


def _who(state: State, seat: int) -> str:
    penalties = state.sheets[seat - 1].penalties
    return state.label(seat) + (f" ✗{penalties}" if penalties else "")


def _pairs(dice: tuple[Die, ...]) -> str:
    # One space is so narrow that 3 4 would read as 34.
    faces = [str(die.value) if die.sure else "?" for die in dice]
    first, others = "  ".join(faces[:2]), "  ".join(faces[2:])
    return f"[{first}] {others}" if others else first


def _scores(state: State, at_once: int) -> str:
    scores = [f"{seat.label}:{sheet.score}" for seat, sheet in zip(state.seats, state.sheets, strict=True)]
    return "\n".join("\t".join(scores[at : at + at_once]) for at in range(0, len(scores), at_once))


GAME = Game(
    "Rolie Polie",
    RoliePolie(),
    look,
    presets=(
        Preset("standard", "Eleven rows; one player's two locks end the game", {"rows": "11", "end": "one-player"}),
        Preset("short", "Eight rows; any two locks end the game", {"rows": "8", "end": "any-two"}),
    ),
    choices={"rows": tuple(map(str, ROWS)), "end": ("one-player", "any-two")},
)
