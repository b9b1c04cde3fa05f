"""Rolie Polie as JSON for pages: every sheet in full, and what a tap on a box must send."""

from typing import Any

from dicewise.device.display.panel import button
from dicewise.game.rolie.adviser import advise
from dicewise.game.rolie.column import FALLING, MIDDLE, NAMES, RISING, ROWS_ABOVE_MIDDLE, Name, points
from dicewise.game.rolie.sheets import PENALTY, Action, Sheet, Write, locked_columns
from dicewise.game.rolie.state import Review, State
from dicewise.game.rolie.turns import in_words
from dicewise.game.rolie.values import offered

Json = dict[str, Any]


def board(state: State) -> Json:
    seats, entry = range(1, len(state.seats) + 1), state.entry
    dice = {"roll-off": state.tray.just_thrown, "roll": state.tray.dice}.get(state.phase, state.dice)
    return {
        "phase": state.phase,
        "active": state.active if state.phase != "roll-off" else None,
        "headline": _headline(state),
        "dice": [{"kind": die.kind, "value": die.value, "sure": die.sure} for die in dice],
        "seats": [{"seat": seat, "status": _status(state, seat)} for seat in seats],
        "sheets": [_sheet(state, seat) for seat in seats],
        "entry": {"seat": entry.seat, "kind": "value", "text": entry.text} if entry else None,
        "question": question(state),
        "advice": _advice(state, state.review) if state.review else None,
        "buttons": _buttons(state),
    }


def question(state: State) -> str | None:
    entry = state.entry
    if entry and entry.passing:
        return f"Pass, and take a penalty of {PENALTY} points?"
    if entry and (write := entry.skipping):
        column = state.sheets[entry.seat - 1].progress(write.column)
        rows = column.skips(write.value)
        warning = "" if column.after(write.value).can_lock() else " You could then never lock this column."
        return f"Write {in_words(write)} and skip {rows} row{'s' * (rows > 1)} for good?{warning}"
    return None


def _headline(state: State) -> str:
    name, winners = state.name(state.active), [state.name(seat) for seat in state.winners]
    return {
        "roll-off": "The first to roll a 6 starts",
        "roll": f"{name}'s turn",
        "action1": "Action 1: everyone may use the first two dice",
        "action2": f"Action 2: {name} alone, with one die of each pair",
        "over": " and ".join(winners) + (" wins!" if len(winners) == 1 else " share the win!"),
    }[state.phase]


def _status(state: State, seat: int) -> str:
    if state.entry and state.entry.seat == seat:
        return "typing"
    if state.action and state.action.writes[seat - 1]:
        return "done"
    return "active" if seat == state.active and state.phase in ("roll", "action1") else ""


def _sheet(state: State, seat: int) -> Json:
    sheet, entry, locked = state.sheets[seat - 1], state.entry, locked_columns(state.settled)
    before: list[Json] = []
    if entry and entry.seat == seat:
        before = [{"key": "back"}] * (1 if question(state) else len(entry.text))
    elif seat in state.yet_to_write:
        before = [{"key": "pass"}] * bool(entry) + [{"buzz": state.seats[seat - 1].buzzer}]
    return {
        "seat": seat,
        "score": sheet.score,
        "penalties": sheet.penalties,
        # A tap takes the keypad from a player who is only looking, but not from one who has begun to type.
        "may_write": seat in state.yet_to_write and not (entry and entry.seat != seat and entry.text),
        "before": before,
        "columns": [_column(sheet, name, name in locked) for name in NAMES],
    }


def _column(sheet: Sheet, name: Name, locked: bool) -> Json:
    progress, last_row = sheet.progress(name), sheet.rows - 1
    rows = [*range(progress.early), *range(ROWS_ABOVE_MIDDLE, ROWS_ABOVE_MIDDLE + progress.late)]
    if progress.has_lock:
        rows[-1] = last_row
    filled = dict(zip(rows, (box for box in sheet.boxes if box.column == name), strict=True))
    boxes = [
        {
            "value": box.value if (box := filled.get(row)) else None,
            "operation": box.operation if box else None,
            "skipped": box is None and row < max(rows, default=0),
            "printed": {ROWS_ABOVE_MIDDLE: MIDDLE, last_row: progress.lock_value}.get(row),
        }
        for row in range(sheet.rows)
    ]
    return {
        "name": name,
        "direction": {RISING: "rising", FALLING: "falling"}.get(progress.direction),
        "locked": locked or progress.has_lock,
        "own_lock": progress.has_lock,
        "crosses": progress.crosses,
        "points": points(progress.crosses),
        "boxes": boxes,
    }


def _advice(state: State, review: Review) -> Json:
    action, seat = state.reviews[review.page]
    rated = advise(action, seat)
    moves = [_move(action, move.write) | {"loss": round(rated[0].lead - move.lead, 1)} for move in rated]
    played = next(move for move, rating in zip(moves, rated, strict=True) if rating.write == action.writes[seat - 1])
    return {"seat": seat, "action": action.number, "played": played, "moves": moves, "at": review.move}


def _move(action: Action, write: Write | None) -> Json:
    if write is None:
        return {"value": None, "column": None, "operation": None, "text": in_words(write)}
    operation = offered(action.dice, action.number)[write.value]
    return {"value": write.value, "column": write.column, "operation": operation, "text": in_words(write)}


def _buttons(state: State) -> list[Json]:
    if question(state):
        return []
    if state.review:
        more = state.review.page + 1 < len(state.reviews)
        return [button("More advice", "choice")] * more + [button("Go on", "ok")]
    if state.phase == "action1":
        return [button("Pass", "pass")] if state.entry else [button("Everyone is done", "ok")]
    if state.phase == "roll-off":
        return [button("The box starts", "ok")] * any(seat.box for seat in state.seats)
    advice = [button("Best move", "choice")] * bool(state.reviews and not (state.entry and state.entry.text))
    return [button("Pass", "pass")] * (state.phase == "action2") + advice
