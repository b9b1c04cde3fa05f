"""Rolie Polie for pages: every sheet in full, and the advice. Nothing in this game is secret."""

from typing import Literal, TypedDict

from dicewise.device.board import Viewer
from dicewise.device.games.action_boards import ActionPlay, SheetFrame, action_play, sheet_frame, writes_of_the_turn
from dicewise.device.games.rolie.wording import TERMS, in_words, question
from dicewise.game.actions.advice import in_hindsight
from dicewise.game.actions.sheets import locked_on, points
from dicewise.game.actions.state import Review
from dicewise.game.rolie.column import FALLING, MIDDLE, NAMES, RISING, ROWS_ABOVE_MIDDLE, Name
from dicewise.game.rolie.sheets import Sheet, Write
from dicewise.game.rolie.state import State
from dicewise.game.rolie.values import offered

Direction = Literal["rising", "falling"]
_DIRECTIONS: dict[int, Direction] = {RISING: "rising", FALLING: "falling"}


class Row(TypedDict):
    value: int | None
    operation: str | None
    skipped: bool
    printed: int | None
    newest: bool  # It was written in the latest turn.


class Skip(TypedDict):
    """A legal value that gives up rows or ends the game, and what to ask before it is sent."""

    value: int
    question: str


class Column(TypedDict):
    name: Name
    direction: Direction | None
    locked: bool
    own_lock: bool
    points: int
    boxes: list[Row]
    warnings: list[Skip]


class ShownSheet(SheetFrame):
    columns: list[Column]


class Advised(TypedDict):
    text: str
    operation: str | None
    then: str | None  # The action 2 that goes with it.
    loss: float  # In expected points, against the best move.
    played: bool


class Ranking(TypedDict):
    seat: int
    action: int
    moves: list[Advised]
    at: int


class RoliePlay(ActionPlay):
    sheets: list[ShownSheet]
    advice: Ranking | None  # What the box's display shows.
    gives_operation: bool


def board(state: State, viewer: Viewer) -> RoliePlay:
    dice = {"roll-off": state.tray.just_thrown, "roll": state.tray.dice}.get(state.phase, state.dice)
    return {
        **action_play(state, viewer, TERMS, dice, _task(state)),
        "sheets": [_sheet(state, seat) for seat in range(1, len(state.seats) + 1)],
        "advice": _ranking(state, state.review) if state.review else None,
        "gives_operation": state.options.operation_by == "players",
    }


def _task(state: State) -> str:
    if state.phase == "action1":
        return "Action 1: use the first two dice."
    if state.phase == "action2":
        return "Action 2: use one die of each pair."
    if len(state.tray.loose) == 1:
        return "Roll one more die."
    return "Roll the other two." if len(state.tray.dice) == 2 else "Roll two dice."


def _sheet(state: State, seat: int) -> ShownSheet:
    sheet, locked = state.sheets[seat - 1], locked_on(state.settled)
    action = state.action if seat in state.yet_to_write else None
    questions = {write: question(action, seat, write) for write in action.legal_writes(seat)} if action else {}
    newest = writes_of_the_turn(state, seat)
    return {
        **sheet_frame(state, seat, len(sheet.boxes)),
        "columns": [_column(sheet, name, questions, newest, locked=name in locked) for name in NAMES],
    }


def _column(
    sheet: Sheet, name: Name, questions: dict[Write, str | None], newest: list[Write], *, locked: bool
) -> Column:
    progress, last_row = sheet.progress(name), sheet.rows - 1
    rows = [*range(progress.early), *range(ROWS_ABOVE_MIDDLE, ROWS_ABOVE_MIDDLE + progress.late)]
    if progress.has_lock:
        rows[-1] = last_row
    filled = dict(zip(rows, (box for box in sheet.boxes if box.column == name), strict=True))
    boxes = [
        Row(
            value=filled[row].value if row in filled else None,
            operation=filled[row].operation if row in filled else None,
            skipped=row not in filled and row < max(rows, default=0),
            printed={ROWS_ABOVE_MIDDLE: MIDDLE, last_row: progress.lock_value}.get(row),
            newest=row in filled and Write(filled[row].value, name) in newest,
        )
        for row in range(sheet.rows)
    ]
    return Column(
        name=name,
        direction=_DIRECTIONS.get(progress.direction),
        locked=locked or progress.has_lock,
        own_lock=progress.has_lock,
        points=points(progress.crosses),
        boxes=boxes,
        warnings=[
            Skip(value=write.value, question=asked)
            for write, asked in questions.items()
            if write.column == name and asked
        ],
    )


def _ranking(state: State, review: Review) -> Ranking:
    action, seat = state.reviews[review.page]
    write, how = action.writes[seat - 1], offered(action.dice, action.number)
    rated = in_hindsight(state.advise(action, seat), write)
    moves = [
        Advised(
            text=in_words(move.write),
            operation=how[move.write.value] if move.write else None,
            then=in_words(move.then.write) if move.then else None,
            loss=0 if move.outcome > 0 else max(round(rated[0].lead - move.lead, 1), 0),
            played=move.write == write,
        )
        for move in rated
    ]
    return Ranking(seat=seat, action=action.number, moves=moves, at=review.move)
