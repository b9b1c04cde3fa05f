"""Qwixx for pages: every sheet in full, and the advice. Nothing in this game is secret."""

from typing import Literal, TypedDict

from dicewise.device.board import Play, Typing, Viewer, face
from dicewise.device.games import actions
from dicewise.device.games.qwixx.wording import TERMS, in_words, skip_question
from dicewise.device.games.standings import result_headline
from dicewise.game.actions.sheets import locked_on, points
from dicewise.game.qwixx.adviser import advise, loss
from dicewise.game.qwixx.rows import NUMBERS, Name, Row
from dicewise.game.qwixx.sheets import Action, Cross, Sheet
from dicewise.game.qwixx.state import State


class Cell(TypedDict):
    number: int
    mark: Literal["crossed", "lost"] | None
    question: str | None  # To ask before it is sent.


class ShownRow(TypedDict):
    colour: Name
    locked: bool
    own_lock: bool
    points: int
    cells: list[Cell]


class ShownSheet(TypedDict):
    seat: int
    penalties: int
    may_write: bool
    pass_costs: bool
    rows: list[ShownRow]


class Advice(TypedDict):
    seat: int
    action: int
    best: str
    played: str
    loss: float  # In expected points, against the best move.


class QwixxPlay(Play):
    sheets: list[ShownSheet]
    reviews: list[Advice]  # Of the actions that closed last.
    ending: str | None


def board(state: State, viewer: Viewer) -> QwixxPlay:
    seats, entry = range(1, len(state.seats) + 1), state.entry
    dice = state.last_throw if state.phase == "roll-off" else state.dice
    if state.phase == "roll":
        dice = state.rolling if state.tray.thrown else ()
    elif state.action:
        dice = tuple(die for die in dice if die.colour_name in state.wanted)
    return QwixxPlay(
        phase=state.phase,
        headline=_headline(state),
        dice=[face(die) for die in dice],
        clock=None,
        entry=Typing(seat=entry.seat, kind="value", text=entry.text) if entry else None,
        statuses=[actions.status(state, seat) for seat in seats],
        sheets=[_sheet(state, seat) for seat in seats],
        reviews=[_advice(action, seat) for action, seat in state.reviews if viewer in ("table", seat)],
        ending=actions.why_over(state, TERMS),
    )


def _headline(state: State) -> str:
    if state.phase == "over":
        return result_headline(state.seats, state.winners)
    name = state.name(state.active)
    return {
        "roll-off": "The first to roll a 6 starts",
        "roll": f"{name}'s turn",
        "action1": "Everyone: white + white",
        "action2": f"{name} alone: white + a colour",
    }[state.phase]


def _sheet(state: State, seat: int) -> ShownSheet:
    sheet, locked = state.sheets[seat - 1], locked_on(state.settled)
    action = state.action if seat in state.yet_to_write else None
    legal = action.legal_writes(seat) if action else []
    return ShownSheet(
        seat=seat,
        penalties=sheet.penalties,
        may_write=action is not None,
        pass_costs=action is not None and action.must_write,
        rows=[_row(sheet, row, legal, locked=name in locked) for name, row in sheet.rows.items()],
    )


def _row(sheet: Sheet, row: Row, legal: list[Cross], *, locked: bool) -> ShownRow:
    cells = []
    for number in NUMBERS[row.name]:
        cell, cross = Cell(number=number, mark=None, question=None), Cross(number, row.name)
        if number in row.crossed:
            cell["mark"] = "crossed"
        elif locked or row.skips(number) < 0:
            cell["mark"] = "lost"
        elif cross in legal:
            cell["question"] = skip_question(sheet, cross)
        cells.append(cell)
    own = row.has_lock
    return ShownRow(colour=row.name, locked=locked or own, own_lock=own, points=points(row.crosses), cells=cells)


def _advice(action: Action, seat: int) -> Advice:
    best, played = in_words(advise(action, seat)[0].write), in_words(action.writes[seat - 1])
    return Advice(seat=seat, action=action.number, best=best, played=played, loss=loss(action, seat))
