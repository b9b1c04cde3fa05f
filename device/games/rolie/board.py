"""Rolie Polie for pages: every sheet in full, and the advice. Nothing in this game is secret."""

from functools import lru_cache
from typing import Literal, TypedDict

from dicewise.device.board import Play, Typing, Viewer, face
from dicewise.device.games import actions
from dicewise.device.games.rolie.wording import TERMS, in_words, skip_question
from dicewise.device.games.standings import result_headline
from dicewise.game.actions.sheets import locked_on, points
from dicewise.game.actions.state import Review
from dicewise.game.rolie.adviser import advise
from dicewise.game.rolie.column import FALLING, MIDDLE, NAMES, RISING, ROWS_ABOVE_MIDDLE, Name
from dicewise.game.rolie.sheets import Action, Sheet, Write
from dicewise.game.rolie.state import State
from dicewise.game.rolie.values import offered

Direction = Literal["rising", "falling"]
_DIRECTIONS: dict[int, Direction] = {RISING: "rising", FALLING: "falling"}


class Row(TypedDict):
    value: int | None
    operation: str | None
    skipped: bool
    printed: int | None


class Skip(TypedDict):
    """A legal value that gives up rows, and what to ask before it is sent."""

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


class ShownSheet(TypedDict):
    seat: int
    penalties: int
    may_write: bool
    pass_costs: bool
    columns: list[Column]


class Advised(TypedDict):
    text: str
    operation: str | None
    loss: float  # In expected points, against the best move.
    played: bool


class Advice(TypedDict):
    seat: int
    action: int
    moves: list[Advised]
    at: int


class RoliePlay(Play):
    sheets: list[ShownSheet]
    advice: Advice | None  # What the box's display shows.
    reviews: list[Advice]  # Of the actions that closed last.
    gives_operation: bool
    ending: str | None


def board(state: State, viewer: Viewer) -> RoliePlay:
    seats, entry = range(1, len(state.seats) + 1), state.entry
    dice = {"roll-off": state.tray.just_thrown, "roll": state.tray.dice}.get(state.phase, state.dice)
    return RoliePlay(
        phase=state.phase,
        headline=_headline(state),
        dice=[face(die) for die in dice],
        clock=None,
        entry=Typing(seat=entry.seat, kind="value", text=entry.text) if entry else None,
        statuses=[actions.status(state, seat) for seat in seats],
        sheets=[_sheet(state, seat) for seat in seats],
        advice=_advice(state, state.review) if state.review else None,
        reviews=_reviews(state, viewer),
        gives_operation=state.options.operation_by == "players",
        ending=actions.why_over(state, TERMS),
    )


def _headline(state: State) -> str:
    name = state.name(state.active)
    return {
        "roll-off": "The first to roll a 6 starts",
        "roll": f"{name}'s turn",
        "action1": "Action 1: everyone may use the first two dice",
        "action2": f"Action 2: {name} alone, with one die of each pair",
        "over": result_headline(state.seats, state.winners),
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
        columns=[_column(sheet, name, legal, locked=name in locked) for name in NAMES],
    )


def _column(sheet: Sheet, name: Name, legal: list[Write], *, locked: bool) -> Column:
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
            Skip(value=write.value, question=question)
            for write in legal
            if write.column == name and (question := skip_question(sheet, write))
        ],
    )


def _reviews(state: State, viewer: Viewer) -> list[Advice]:
    return [_rated(action, seat) for action, seat in state.reviews if viewer in ("table", seat)]


def _advice(state: State, review: Review) -> Advice:
    return {**_rated(*state.reviews[review.page]), "at": review.move}


@lru_cache(maxsize=32)
def _rated(action: Action, seat: int) -> Advice:
    rated, how = advise(action, seat), offered(action.dice, action.number)
    moves = [
        Advised(
            text=in_words(move.write),
            operation=how[move.write.value] if move.write else None,
            loss=round(rated[0].lead - move.lead, 1),
            played=move.write == action.writes[seat - 1],
        )
        for move in rated
    ]
    return Advice(seat=seat, action=action.number, moves=moves, at=0)
