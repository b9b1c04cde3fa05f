"""A result in a page's words: a headline, and apart from it, the reason. Only the headline names winners."""

from dataclasses import dataclass
from typing import TypedDict

from dicewise.device.games.mathdice.wording import DRILL_WORDS, listed, why_over
from dicewise.game.mathdice.results import Ending, Reason, ending, round_result
from dicewise.game.mathdice.state import Record, State
from dicewise.game.mathdice.todays_ten import has_moved_up, next_drill

_OF_A_CONTEST = {
    Reason.AGREED: "",
    Reason.NOBODY_WON: "Nobody won this round.",
    Reason.CLOSEST: "Nobody proved a closer number.",
    Reason.ONLY_ONE_PROVED: "It was the closest number that was proved.",
    Reason.CLOSEST_AT_OWN_LEVEL: "Each was measured by the best that their own signs can make.",
    Reason.NO_ANSWER: "Nobody gave an answer.",
    Reason.NONE_RIGHT: "No answer was shown to be right.",
}
_OF_PRACTICE = {
    Reason.FOUND: ("You found it!", "A point, and a star for needing no hint."),
    Reason.FOUND_WITH_HINTS: ("You found it", "A point. For a star too, try without hints."),
    Reason.SHOWN_BY_HINT: ("The hint showed it", "So this one earns no point."),
    Reason.SOME_WAYS_MISSED: ("", "The point needs every way."),
    Reason.NOT_FOUND: ("Here is the answer", "No point this time."),
}
_OF_TOGETHER = {
    Reason.FOUND: "You found the best number.",
    Reason.SHOWN_BY_HINT: "A hint showed you the best number.",
    Reason.BEST_MISSED: "The best number was not one of them.",
    Reason.NOT_FOUND: "Here are some ways.",
}


@dataclass(frozen=True)
class Result:
    headline: str
    reason: str


class TenResult(TypedDict):
    today: int
    best: int  # At this drill, today's included.
    is_first: bool  # Then there is nothing to compare it with.
    out_of: int
    moved_up: bool
    next: str


def of_round(state: State, record: Record) -> Result:
    result = round_result(state, record)
    if result.reason is Reason.REVEALED:
        return Result("The answer", "")
    if state.options.competitive:
        headline = f"A point for {listed(result.winners, state.seats)}" if result.winners else "No point"
        return Result(headline, _why_won(state, record, result.reason))
    count = f"{result.found} of {result.goal} found"
    if state.options.mode == "together":
        return Result(count, _OF_TOGETHER[result.reason])
    headline, reason = _OF_PRACTICE[result.reason]
    return Result(count if result.goal > 1 and result.reason is not Reason.SHOWN_BY_HINT else headline, reason)


def _why_won(state: State, record: Record, reason: Reason) -> str:
    if reason is Reason.CLOSEST_AT_OWN_LEVEL and state.is_class:  # A class is not told that it has levels.
        return "Nobody came nearer to the best that they could make."
    if reason is Reason.CLOSEST and record.stars:
        return "A star too, for the best answer."
    return _OF_A_CONTEST[reason]


def of_game(state: State) -> Result:
    options, winners = state.options, state.winners
    if state.ten:
        return Result(f"{state.scores[0]} out of {state.played}", _against_best(state, state.ten.best))
    if options.is_starter:
        return Result("All done!", f"That was {state.played} deal{'' if state.played == 1 else 's'}.")
    if not options.competitive:
        shown = sum(find.shown for record in state.records for find in record.found if options.mode == "together")
        return Result("All done!", f"{why_over(state)}" + (f" Hints showed {shown} of them." if shown else ""))
    if not winners:
        return Result("Nobody wins", "Time ran out before anybody had scored.")
    headline = f"{listed(winners, state.seats)} {'wins' if len(winners) == 1 else 'win'}!"
    if ending(state) is Ending.TIME:
        return Result(headline, "The most points when time ran out.")
    points = "1 point" if options.points == 1 else f"{options.points} points"
    return Result(headline, f"First to {points}." if len(winners) == 1 else f"They reached {points} together.")


def of_ten(state: State) -> TenResult | None:
    if not (state.ten and state.over):
        return None
    today, following = state.scores[0], next_drill(state)
    moved_up, topic = following != state.options.drill, DRILL_WORDS[following].topic
    if moved_up:
        words = f"You have moved up! Next time: {topic}."
    elif has_moved_up(state):
        words = f"You have reached the top. Next time: more {topic}."
    else:
        words = f"Next time: more {topic}."
    best, is_first = max(today, state.ten.best or 0), state.ten.best is None
    return TenResult(today=today, best=best, is_first=is_first, out_of=state.played, moved_up=moved_up, next=words)


def _against_best(state: State, best: int | None) -> str:
    assert state.options.drill, "Today's ten is on a drill"
    today, topic = state.scores[0], DRILL_WORDS[state.options.drill].topic
    if best is None:
        return f"That was your first ten of {topic}."
    if today == best:
        return f"That equals your best at {topic}."
    return f"That is a new best at {topic}! It was {best}." if today > best else f"Your best at {topic} is {best}."
