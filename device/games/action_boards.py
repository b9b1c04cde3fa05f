"""What Qwixx and Rolie Polie both send to pages, and say aloud."""

from collections.abc import Sequence
from typing import Any, TypedDict

from dicewise.device.board import Play, Typing, Viewer, face
from dicewise.device.games import actions
from dicewise.device.games.advice import Advice, advice
from dicewise.device.games.standings import who_is_next
from dicewise.device.games.telling import Listener
from dicewise.game.actions.state import AnyState
from dicewise.game.dice import Die


class SheetFrame(TypedDict):
    seat: int
    penalties: int
    marks: int  # Its entries and penalties. A page knows by this that a move has landed.
    may_write: bool
    pass_costs: str | None  # What to ask before a pass that is a penalty.


class ActionPlay(Play):
    task: str | None  # For those who are awaited, or for whoever rolls.
    awaited: list[int]
    reviews: list[Advice]  # Of the turn that has just ended, the active player's first.
    ending: str | None


def action_play(state: AnyState, viewer: Viewer, terms: actions.Terms, dice: Sequence[Die], task: str) -> ActionPlay:
    entry = state.entry
    ended = state.phase == "over" or (state.phase == "roll" and not dice)
    reviewed = dict.fromkeys(seat for _, seat in state.reviews if ended and viewer in ("table", seat))
    return ActionPlay(
        phase=state.phase,
        headline=_headline(state, task),
        dice=[face(die) for die in dice],
        clock=None,
        entry=Typing(seat=entry.seat, kind="value", text=entry.text) if entry else None,
        statuses=[actions.status(state, seat) for seat in range(1, len(state.seats) + 1)],
        task=None if state.phase in ("roll-off", "over") else task,
        awaited=actions.unheard(state),
        reviews=[advice(state, seat, terms) for seat in reviewed],
        ending=actions.why_over(state, terms),
    )


def sheet_frame(state: AnyState, seat: int, entries: int) -> SheetFrame:
    action, penalties = state.action if seat in state.yet_to_write else None, state.sheets[seat - 1].penalties
    return SheetFrame(
        seat=seat,
        penalties=penalties,
        marks=entries + penalties,
        may_write=action is not None,
        pass_costs=actions.pass_question(action) if action and action.must_write else None,
    )


def writes_of_the_turn(state: AnyState, seat: int) -> list[Any]:
    return [action.writes[seat - 1] for action in (*state.closed, state.action) if action]


def _headline(state: AnyState, task: str) -> str:
    if state.phase == "over":
        return actions.winners_headline(state)
    if state.phase == "roll-off":
        return "The first to roll a 6 starts"
    return f"{state.name(state.active)}’s turn" if state.phase == "roll" else task.removesuffix(".")


def tell(play: ActionPlay, listener: Listener) -> list[str | None]:
    verdict = next((review["verdict"] for review in play["reviews"]), None)
    if listener.over:
        return [play["headline"], play["ending"]]
    if play["phase"] == "roll-off":
        return [listener.message, play["headline"]]
    if play["phase"] == "roll":
        return [listener.message, verdict, play["headline"], None if listener.me else play["task"]]
    to_write = listener.me in play["awaited"] if listener.me else play["awaited"]
    turn = who_is_next(play["awaited"], listener, play["entry"]) if play["phase"] == "action1" else None
    return [listener.message, turn, play["task"] if to_write else None]
