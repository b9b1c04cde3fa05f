"""Fill the Stairs for pages. A seat gets its own stairs, and the scoreboard only the leaders' of a class."""

from typing import TypedDict

from dicewise.device.board import Play, Status, Typing, Viewer, face
from dicewise.device.games.standings import result_headline, shown_seats
from dicewise.game.stairs.state import State


class ShownStairs(TypedDict):
    seat: int
    steps: list[int | None]  # From the bottom.
    may_place: bool
    placed: int | None  # The step that took the latest number.
    best: int | None  # The best step for it, once the turn has closed.


class StairsPlay(Play):
    turn: int
    number: int | None  # Of the open turn, or of the last one until the next roll begins.
    may_discard: bool
    staircases: list[ShownStairs]


def board(state: State, viewer: Viewer) -> StairsPlay:
    seats, entry = range(1, len(state.seats) + 1), state.entry
    turn = state.turn or (None if state.tray.dice else state.last_turn)
    shown = [seat for seat in seats if viewer in ("table", seat)]
    if viewer == "scoreboard":
        shown = shown_seats(state.scores)
    staircases, waiting = state.staircases, state.yet_to_place

    def stairs_of(seat: int) -> ShownStairs:
        placed = best = None
        if turn:
            placed = turn.steps[seat - 1] or None
        if turn and state.turn is None and not state.seats[seat - 1].box:
            best = turn.best(seat)
        steps = list(staircases[seat - 1])
        return ShownStairs(seat=seat, steps=steps, may_place=seat in waiting, placed=placed, best=best)

    def status(seat: int) -> Status | None:
        if seat in waiting:
            return "typing" if entry and entry.seat == seat else None
        step = state.turn.steps[seat - 1] if state.turn else None
        return None if step is None else "done" if step else "passed"

    return StairsPlay(
        phase="over" if state.winners else "place" if state.turn else "roll",
        headline=_headline(state),
        dice=[face(die) for die in (turn.dice if turn else state.tray.dice)],
        clock=None,
        entry=Typing(seat=entry.seat, kind="value", text=entry.text) if entry else None,
        statuses=[status(seat) for seat in seats],
        turn=state.played,
        number=turn.number if turn else None,
        may_discard=state.options.discards == "any",
        staircases=[stairs_of(seat) for seat in shown],
    )


def _headline(state: State) -> str:
    if state.winners:
        return result_headline(state.seats, state.winners)
    if state.turn:
        return f"Where does {state.turn.number} go?"
    if state.options.tens_die != "first":
        return "Roll!"
    return "Roll the ones" if len(state.tray.dice) == 1 else "Roll the tens"
