"""The words, lamps and screens that Qwixx and Rolie Polie share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from dicewise.device.board import Button, Face, Status, button
from dicewise.device.display.panel import Message
from dicewise.device.display.screen import Screen, cells, in_turn
from dicewise.device.games.standings import result_headline
from dicewise.device.games.wording import word_shared
from dicewise.game.actions.advice import in_hindsight
from dicewise.game.actions.notices import Course, Deed, Did, Ended, Locked, RubbedOut, Wrote
from dicewise.game.actions.sheets import LAST_PENALTY, PENALTY, AnyAction, Ending
from dicewise.game.actions.state import AnyState, Review
from dicewise.game.dice import Die
from dicewise.game.keys import Key
from dicewise.game.notices import Notice
from dicewise.game.rules import Seat

PASS_QUESTION = f"Pass, and take a penalty of {PENALTY} points?"
PASS_SCREEN = Screen(f"PASS FOR -{PENALTY}?", "OK OR BACK", f"TAKE -{PENALTY}?")

_COURSE: dict[Notice, Message] = {
    Course.BUZZ_FIRST: Message("BUZZ", "Buzz first, and then type your value.", fleeting=True),
    Course.ACTION_1_CLOSED: Message("ACTION 1", "Action 1 is closed."),
    Course.ROLLED_TOO_SOON: Message("NOT YET", "Finish this turn first, and then roll again."),
}
_DEEDS = {
    Deed.ROLLED_THE_SIX: Message("{label} FIRST", "{name} was the first to roll a 6."),
    Deed.STARTS: Message("", "{name} starts.", "buzz"),
    Deed.HAS_WRITTEN: Message("{label} DONE", "{name} has written in this action already."),
    Deed.WRITES_ALONE: Message("{label} ONLY", "Now only {name} may write.", "key"),
    Deed.TAKES_A_PENALTY: Message("{label} -{penalty}", "{name} takes a penalty.", "wrong"),
}
_ENDINGS = {
    Ending.FOURTH_PENALTY: Message("4 PENALTIES", "The game ends on a fourth penalty."),
    Ending.TWO_LOCKS: Message("2 LOCKS", "The game ends on two locked {line}s."),
    Ending.THREE_LOCKS: Message("3 LOCKS", "The game ends on three locked {line}s."),
}


@dataclass(frozen=True)
class Terms:
    """A game's own words for what is on its sheets."""

    line: str  # What gets locked: a row or a column.
    signs: dict[str, str]  # For each of them, on the LED display.
    brief: Callable[[Any], str]  # A write or a pass, for the LED display.
    in_words: Callable[[Any], str]
    word: Callable[[Notice, Sequence[Seat]], Message]
    working: Callable[[Any, Any], tuple[Face, str, Face]]  # Given an action and a write: a die, a sign and a die.


def word_turn(notice: Notice, seats: Sequence[Seat], terms: Terms) -> Message:
    def who(seat: int) -> Seat:
        return seats[seat - 1]

    match notice:
        case Did(seat, deed):
            return _DEEDS[deed].filled(label=who(seat).label, name=who(seat).name, penalty=PENALTY)
        case Wrote(seat, write):
            text, sentence = f"{who(seat).label} {terms.brief(write)}", f"{who(seat).name}: {terms.in_words(write)}."
            return Message(text, sentence, "claim")
        case RubbedOut(seat, refusal):
            why = terms.word(refusal, seats)
            sentence = f"{why.sentence} {who(seat).name} may write again."
            return Message(f"{who(seat).label} {why.text}", sentence, "refused")
        case Locked(name):
            return Message(f"{terms.signs[name]} LOCKED", f"The {name} {terms.line} is locked for everyone.", "star")
        case Ended(ending, asked):
            why = _ENDINGS[ending].filled(line=terms.line)
            return why if asked else Message("", why.sentence, "win")
    return _COURSE.get(notice) or word_shared(notice)


def why_over(state: AnyState, terms: Terms) -> str | None:
    if state.ending is None:
        return None
    for seat, sheet in zip(state.seats, state.settled, strict=True):
        if sheet.penalties >= LAST_PENALTY:
            return f"The game ended because {seat.name} took a fourth penalty."
    for seat, sheet in zip(state.seats, state.settled, strict=True):
        if len(sheet.locks) >= 2:
            return f"The game ended because {seat.name} locked two {terms.line}s."
    count = "two" if state.ending is Ending.TWO_LOCKS else "all three"
    return f"The game ended because {count} {terms.line}s were locked."


def winners_headline(state: AnyState) -> str:
    return f"{result_headline(state.seats, state.winners).removesuffix('!')} with {count_points(max(state.scores))}!"


def count_points(points: int) -> str:
    return "1 point" if points == 1 else f"{points} points".replace("-", "−")


def pass_question(action: AnyAction) -> str:
    return PASS_QUESTION + _ends(action.with_write(action.active, None))


def lock_question(action: AnyAction, seat: int, write: object, terms: Terms, skipped: str | None) -> str:
    """All that a lock does, after the verb that asks for it."""
    question = f"{terms.in_words(write)} and lock the {terms.line} for everyone? The lock scores as one more."
    return question + (f" You skip {skipped}." if skipped else "") + _ends(action.with_write(seat, write))


def _ends(action: AnyAction) -> str:
    return " This ends the game." if action.ending() else ""


def status(state: AnyState, seat: int) -> Status | None:
    if state.entry and state.entry.seat == seat:
        # Action 2 hands the keypad over unasked, so it does not show that anybody is typing.
        return "active" if state.phase == "action2" and not state.entry.text else "typing"
    if state.action and state.action.writes[seat - 1]:
        return "done"
    if seat in state.yet_to_write and seat in state.passed:
        return "passed"
    return "active" if seat == state.active and state.phase in ("roll", "action1") else None


def unheard(state: AnyState) -> list[int]:
    """Those who have neither written nor passed."""
    return [seat for seat in state.awaited if seat not in state.passed]


def lamps(state: AnyState) -> tuple[int, ...]:
    if state.entry:
        return (state.entry.seat,)
    if state.phase == "roll":
        return (state.active,)
    return state.awaited if state.phase == "action1" else state.winners


def buttons(state: AnyState) -> list[Button]:
    found = []
    if state.review:
        if state.review.page + 1 < len(state.reviews):
            found.append(button("More advice", Key.CHOICE))
        return [*found, button("Go on", Key.OK)]
    if state.phase == "action1":
        return [button("Pass", Key.PASS) if state.entry else button("Everyone is done", Key.OK)]
    if state.phase == "roll-off" and any(seat.box for seat in state.seats):
        found.append(button("The box starts", Key.OK))
    if state.phase == "action2":
        found.append(button("Pass", Key.PASS))
    if state.reviews and not (state.entry and state.entry.text):
        found.append(button("Best move", Key.CHOICE))
    return found


def roll_off(state: AnyState, thrown: Sequence[Die]) -> tuple[Screen, str]:
    guide = "Take turns to roll one die. The first to roll a 6 presses their buzzer, and starts."
    if any(seat.box for seat in state.seats):
        guide += " Roll for the box too, and press OK if it is first."
    if any(die.value == 6 and die.sure for die in thrown):
        return Screen("A 6!", "BUZZ TO START", "6! BUZZ"), guide
    return Screen("ROLL A 6", "THEN BUZZ", "ROLL A 6"), guide


def advice(state: AnyState, review: Review, terms: Terms) -> tuple[Screen, str]:
    """One of the ranked moves of the action on show."""
    action, seat = state.reviews[review.page]
    moves = in_hindsight(state.advise(action, seat), action.writes[seat - 1])
    move = moves[review.move]
    played = "✓" if move.write == action.writes[seat - 1] else ""
    facts = [f"{state.label(seat)} A{action.number}", f"{review.move + 1}/{len(moves)}"]
    rank, short_rank = "BEST", "★"
    if review.move:
        rank = short_rank = "OR"
        facts.append("WINS" if move.outcome > 0 else f"{move.lead - moves[0].lead:+.1f}")
    text = terms.brief(move.write)
    screen = Screen(f"{rank} {text} {played}".strip(), cells(*facts), f"{short_rank} {text}{played}")
    if move.outcome > 0 and move.then:  # It wins only with its action 2.
        then = terms.brief(move.then.write)
        screen = Screen(screen.top, in_turn(f"THEN {then}", screen.bottom), in_turn(screen.brief, "THEN", then))
    guide = "Down shows the next legal move, Choice the next player or action, and OK goes on."
    return screen, guide


def who(state: AnyState, seat: int) -> str:
    """The seat, with its penalties."""
    penalties = state.sheets[seat - 1].penalties
    return state.label(seat) + (f" ✗{penalties}" if penalties else "")
