"""Fill the Stairs for pages. A seat gets its own stairs, and the scoreboard only the leaders' of a class."""

from typing import Literal, TypedDict

from dicewise.device.board import Play, Status, Typing, Viewer, face
from dicewise.device.games.standings import result_headline, shown_seats
from dicewise.game.stairs.staircase import legal_steps
from dicewise.game.stairs.state import Ending, Outcome, State, Turn

Doing = Literal["to place", "no step", "not placed"]
_STATUSES: dict[Outcome, Status] = {Outcome.PLACED: "done", Outcome.LEFT_OUT: "passed"}


class ShownStairs(TypedDict):
    seat: int
    steps: list[int | None]  # From the bottom.
    may_place: bool
    placed: int | None  # The step that took the latest number.
    best: int | None  # The best step for it, once the turn has closed.
    verdict: str | None  # On that number. It follows the player's name.


class StairsPlay(Play):
    turn: int
    number: int | None  # Of the open turn, or of the last one until the next roll begins.
    may_discard: bool
    staircases: list[ShownStairs]
    doing: list[Doing | None]  # By seat, where its status does not say.
    ending: str | None  # Why the game was won.


def board(state: State, viewer: Viewer) -> StairsPlay:
    seats, entry = range(1, len(state.seats) + 1), state.entry
    turn = state.turn or (None if state.tray.dice else state.last_turn)
    shown = [seat for seat in seats if viewer in ("table", seat)]
    if viewer == "scoreboard":
        shown = shown_seats(state.scores)
    staircases, waiting = state.staircases, state.yet_to_place
    outcomes = {seat: turn.outcome(seat) for seat in seats} if turn else {}
    here = (seat for seat, player in enumerate(state.seats, start=1) if not (player.box or player.away))
    announced = all(outcomes.get(seat) is Outcome.NO_STEP for seat in here)  # The turn's message says so already.

    def stairs_of(seat: int) -> ShownStairs:
        placed = best = None
        if turn:
            placed = turn.steps[seat - 1] or None
        if turn and state.turn is None and not state.seats[seat - 1].box:
            best = turn.best(seat)
        steps = list(staircases[seat - 1])
        verdict = _verdict(state, turn, seat, best) if turn and not announced else None
        return ShownStairs(seat=seat, steps=steps, may_place=seat in waiting, placed=placed, best=best, verdict=verdict)

    def doing(seat: int) -> Doing | None:
        if seat in waiting:
            return "to place"
        if outcomes.get(seat) is Outcome.NOT_PLACED:
            return None if state.turn else "not placed"
        return "no step" if outcomes.get(seat) is Outcome.NO_STEP else None

    def status(seat: int) -> Status | None:
        if seat in waiting:
            return "typing" if entry and entry.seat == seat else None
        return _STATUSES.get(outcomes[seat]) if state.turn else None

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
        doing=[doing(seat) for seat in seats],
        ending=_why_won(state),
    )


def _verdict(state: State, turn: Turn, seat: int, best: int | None) -> str | None:
    outcome, step = turn.outcome(seat), turn.steps[seat - 1]
    if outcome is Outcome.NO_STEP:
        return f"has no step for {turn.number}."
    if best is None or state.winners:
        return None
    if outcome is not Outcome.PLACED:
        return f"could have put {turn.number} on step {best}."
    if step == best:
        return "took the best step!"
    with_room = legal_steps(turn.before[seat - 1], turn.number, state.options.stairs_dice)
    return (
        f"would have done better on step {best}." if step in with_room else "left too little room to fill every step."
    )


def _why_won(state: State) -> str | None:
    steps, most = state.options.steps, max(state.scores)
    if state.ending is Ending.ALL_STUCK:
        return f"No number fits any more, so the fullest stairs win: {most} of {steps} steps."
    if len(state.winners) > 1:
        return f"They filled all {steps} steps in the same turn."
    return f"The first to fill all {steps} steps." if state.winners else None


def _headline(state: State) -> str:
    if state.winners:
        return result_headline(state.seats, state.winners)
    if state.turn:
        return f"Where does {state.turn.number} go?"
    if len(state.tray.dice) == 1:
        return "Roll the other die" if state.options.tens_colour else "Roll the ones"
    colour = state.tens_colour or state.options.tens_colour
    return f"Roll both dice: {colour} is the tens" if colour else "Roll the tens"
