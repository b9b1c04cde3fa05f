"""Qwixx for pages: every sheet in full, and the advice. Nothing in this game is secret."""

from typing import Literal, TypedDict

from dicewise.device.board import Viewer
from dicewise.device.games.action_boards import ActionPlay, SheetFrame, action_play, sheet_frame, writes_of_the_turn
from dicewise.device.games.qwixx.wording import TERMS, question
from dicewise.game.actions.sheets import locked_on, points
from dicewise.game.qwixx.rows import NUMBERS, Name, Row
from dicewise.game.qwixx.sheets import Cross
from dicewise.game.qwixx.state import State


class Cell(TypedDict):
    number: int
    mark: Literal["crossed", "lost"] | None
    newest: bool  # It was crossed in the latest turn.
    fits: bool  # Never drawn: it tells a sure tap on a small sheet from a slip.
    question: str | None  # To ask before it is sent.


class ShownRow(TypedDict):
    colour: Name
    locked: bool
    own_lock: bool
    points: int
    cells: list[Cell]


class ShownSheet(SheetFrame):
    rows: list[ShownRow]


class QwixxPlay(ActionPlay):
    sheets: list[ShownSheet]


def board(state: State, viewer: Viewer) -> QwixxPlay:
    dice = state.last_throw if state.phase == "roll-off" else state.dice
    if state.phase == "roll":
        dice = state.rolling if state.tray.thrown else ()
    elif state.action:
        dice = tuple(die for die in dice if die.colour_name in state.wanted)
    tasks = {"action1": "Action 1: add the white dice.", "action2": "Action 2: add a white die and a coloured one."}
    return {
        **action_play(state, viewer, TERMS, dice, tasks.get(state.phase, f"Roll {len(state.wanted)} dice.")),
        "sheets": [_sheet(state, seat) for seat in range(1, len(state.seats) + 1)],
    }


def _sheet(state: State, seat: int) -> ShownSheet:
    sheet, locked = state.sheets[seat - 1], locked_on(state.settled)
    action = state.action if seat in state.yet_to_write else None
    questions = {cross: question(action, seat, cross) for cross in action.legal_writes(seat)} if action else {}
    newest = writes_of_the_turn(state, seat)
    return {
        **sheet_frame(state, seat, len(sheet.crosses)),
        "rows": [_row(row, questions, newest, locked=name in locked) for name, row in sheet.rows.items()],
    }


def _row(row: Row, questions: dict[Cross, str | None], newest: list[Cross], *, locked: bool) -> ShownRow:
    cells = []
    for number in NUMBERS[row.name]:
        cross = Cross(number, row.name)
        cell = Cell(number=number, mark=None, newest=cross in newest, fits=cross in questions, question=None)
        if number in row.crossed:
            cell["mark"] = "crossed"
        elif locked or row.skips(number) < 0:
            cell["mark"] = "lost"
        else:
            cell["question"] = questions.get(cross)
        cells.append(cell)
    own = row.has_lock
    return ShownRow(colour=row.name, locked=locked or own, own_lock=own, points=points(row.crosses), cells=cells)
