"""What Qwixx and Rolie Polie share at a television."""

from collections.abc import Mapping

from dicewise.device.display.panel import GAME_OVER, YES_OR_NO, OnScreen
from dicewise.device.games.actions import Terms, unheard
from dicewise.device.games.standings import going_on_without
from dicewise.game.actions.advice import in_hindsight
from dicewise.game.actions.sheets import PENALTY
from dicewise.game.actions.state import AnyState, Review
from dicewise.game.keys import Key


def on_screen(state: AnyState, terms: Terms, lines: Mapping[Key, str], task: str, *, in_doubt: bool) -> OnScreen | None:
    """`lines` has the key of each row or column. While a roll is `in_doubt`, the guide says what it needs."""
    action, entry = state.action, state.entry
    advice = {Key.CHOICE: "The best move"} if state.reviews else {}
    if state.review:
        return _advice(state, state.review, terms)
    if state.phase == "over":
        return OnScreen(keys={**GAME_OVER.keys, **advice})
    if action is None:
        return None if in_doubt or state.phase == "roll-off" else OnScreen(keys=advice)
    if entry is None and (late := unheard(state)):
        without = going_on_without(state.seats, late)
        return OnScreen("Buzz to write, or to pass.", {Key.OK: "Go on without waiting"}, before_ok=without)
    if entry is None:
        return OnScreen("Everybody has had their go.", {Key.OK: "Go on"})
    if entry.skipping or entry.passing:
        return YES_OR_NO
    if entry.text:
        return OnScreen(f"Which {terms.line}?", lines)
    return OnScreen(task, {Key.PASS: f"Pass, and lose {PENALTY}" if action.must_write else "Pass"})


def _advice(state: AnyState, review: Review, terms: Terms) -> OnScreen:
    action, seat = state.reviews[review.page]
    played = action.writes[seat - 1]
    move = in_hindsight(state.advise(action, seat), played)[review.move]
    rank = "another move was" if review.move else "the best move was"
    then = f", and then {terms.in_words(move.then.write)}" if move.outcome > 0 and move.then else ""
    say = f"{state.name(seat)}, in action {action.number} {rank}: {terms.in_words(move.write)}{then}."
    more = {Key.CHOICE: "More advice"} if review.page + 1 < len(state.reviews) else {}
    return OnScreen(
        say + " You chose that." * (move.write == played), {Key.DOWN: "Another move", **more, Key.OK: "Go on"}
    )
