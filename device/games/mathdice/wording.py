"""The words and tunes for MathDice's notices."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from dicewise.device.display.panel import Message
from dicewise.device.games.telling import with_commas
from dicewise.device.games.wording import joined, word_shared
from dicewise.game.mathdice import notices as told
from dicewise.game.mathdice import searching
from dicewise.game.mathdice.notices import Deed, Foul, Hold, News, Nudge, SentBack
from dicewise.game.mathdice.state import Round, State
from dicewise.game.maths.equation import OPERATIONS, OPERATOR_NAMES, Operator, steps
from dicewise.game.maths.exact import number_text
from dicewise.game.maths.judge import Flaw, Verdict
from dicewise.game.maths.solver import first_step
from dicewise.game.notices import Notice, Several
from dicewise.game.rules import Seat


@dataclass(frozen=True)
class DrillWords:
    topic: str  # As in "more multiplying".
    label: str  # For the LED display.
    ask: str  # Of one row.


DRILL_WORDS = {
    "add": DrillWords("adding and subtracting", "ADD", "Add and subtract."),
    "multiply": DrillWords("multiplying", "MULTIPLY", "You will need to multiply."),
    "divide": DrillWords("dividing", "DIVIDE", "You will need to divide."),
    "powers": DrillWords("powers", "POWERS", "You will need a power."),
    "roots": DrillWords("roots", "ROOTS", "Use a root. Its small number is a die too."),
    "ways1": DrillWords("finding two ways", "2 WAYS", "There are two ways. Reordering is not a new way."),
    "ways2": DrillWords("finding three ways", "3 WAYS", "There are three ways. Reordering is not a new way."),
    "ways3": DrillWords("finding four ways", "4 WAYS", "There are four ways. Reordering is not a new way."),
}
_MOST_NAMED = 4
_PLAIN: dict[Notice, Message] = {
    SentBack.NOT_A_NUMBER: Message("JUST A NUMBER", "Type just the number.", "refused"),
    SentBack.NEGATIVE: Message("NOT BELOW 0", "An answer cannot be negative.", "refused"),
    SentBack.NOT_WHOLE: Message("WHOLE ONLY", "Only whole numbers count in this game.", "refused"),
    SentBack.UNFINISHED: Message("UNFINISHED", "That equation is not finished. Mend it and press OK.", "refused"),
    SentBack.FOUND_ALREADY: Message("HAD THAT", "You have that one. Reordering is not a new way.", "refused"),
    SentBack.NO_CLAIM: Message("= WHAT?", "End your equation with = and the number that it makes.", "refused"),
    SentBack.NO_EQUATION: Message("SHOW HOW", "Send the whole equation, then = and your number.", "refused"),
    SentBack.NOT_THE_TARGET: Message("TRY AGAIN", "That is not the target. Work it out again.", "ask"),
    SentBack.ONLY_WHO_WON: Message("WHO WON?", "Say your answer aloud. Then the winner taps their name.", "refused"),
    Hold.LEADING: Message("YOU LEAD", "You are in the lead. Wait for the others.", "refused"),
    Hold.BARRED: Message("WAIT", "Wait five seconds after a refused claim.", "refused"),
    Hold.OUT: Message("OUT", "You have passed, or are out of this round.", "refused"),
    News.REVEALED: Message("THE ANSWER", "Here is the answer.", "right"),
    News.CLOSED: Message("CLOSED", "No more answers are taken.", "time"),
    News.EXTRA_TIME: Message("NEARLY DONE", "The last answers are coming in.", "key"),
    News.NOT_REPLAYED: Message("", "The whole round goes, and its deal is not played again."),
    News.TIME_UP: Message("TIME UP", "Time is up.", "time"),
    News.BUZZ_AGAIN: Message("TOO SLOW", "Buzz again when you are ready.", "time"),
    News.NOBODY_SCORES: Message("", "Nobody scores."),
    News.NOBODY_WON: Message("NO POINT", "Nobody won that round.", "time"),
    News.NO_PROOF_WAS_RIGHT: Message("NO POINT", "No proof was right. Nobody scores.", "wrong"),
    News.REOPENED: Message("", "The round is open again."),
    News.VOID: Message("VOID", "The dice were corrected after a claim, so the round is void. Roll again.", "undo"),
}
_DEEDS = {
    Deed.WON: Message("{label} POINT", "A point for {name}.", "right"),
    Deed.PASSED: Message("{label} PASS", "{name} passes.", "claim"),
    Deed.CALLED: Message("{label} LEADS", "{name} has called, and leads.", "buzz"),
    Deed.QUEUED: Message("{label} NEXT", "{name} is next, once the keypad is free.", "key"),
    Deed.OVERTAKEN: Message("{label} NOT NOW", "{name} may not claim just now, so that move is dropped.", "refused"),
    Deed.NAMED: Message("{label} NUMBER", "{name} gave the number that they called."),
    Deed.JOINED: Message("{label} JOINS", "{name} joins in.", "buzz"),
    Deed.DECIDED: Message("{label} DONE", "{name} has decided.", "claim"),
    Deed.FINISHED: Message("{label} DONE", "{name} has finished.", "claim"),
    Deed.TRIED: Message("{label} PROOF", "{name} has had a try at the proof."),
    Deed.GAVE_UP: Message("GAVE UP", "{name} gave up.", "wrong"),
    Deed.RAN_OUT_OF_TIME: Message("TOO LATE", "{name} ran out of time.", "wrong"),
    Deed.CONVINCED: Message("✓ RIGHT", "{name} is right.", "right"),
    Deed.DID_NOT_CONVINCE: Message("NOT PROVED", "{name} did not convince the table.", "wrong"),
    Deed.CLAIMED_THE_IMPOSSIBLE: Message("IMPOSSIBLE", "{name} claimed a number that these dice cannot make.", "wrong"),
}
_FOULS = {
    Foul.TAKEN: Message("TAKEN", "{value} has been claimed already."),
    Foul.NOT_CLOSER: Message("TOO FAR", "{value} is further off than {lead}."),
    Foul.TOO_SLOW: Message("TOO SLOW", "The number did not come in time."),
}
_NUDGES = {
    Nudge.IMPOSSIBLE: Message("IMPOSSIBLE", "These dice cannot make {value}.", "wrong"),
    Nudge.SHOW_HOW: Message("SHOW HOW", "Now type an equation that makes {value}.", "ask"),
    Nudge.GET_CLOSER: Message("GET CLOSER", "You can get closer than {value}.", "ask"),
}


def word(notice: Notice, seats: Sequence[Seat]) -> Message:
    def who(seat: int) -> Seat:
        return seats[seat - 1]

    match notice:
        case told.Did(seat, deed):
            return _DEEDS[deed].filled(label=who(seat).label, name=who(seat).name)
        case told.Target(target):
            return Message(f"TARGET {target}", f"The target is {target}.", "claim")
        case told.Retargeted(rolled, target):
            return Message(f"TARGET {target}", f"{rolled} is out of reach, so the target is {target}.", "roll")
        case told.NearestScore(winners) if len(winners) > _MOST_NAMED:
            return Message(f"✓ {len(winners)} SCORE", _a_point(winners, seats), "right")
        case told.Claimed(claim, ties=True):
            return Message(f"TIE {claim.value}", f"{claim.value} is just as close. Both may buzz again.", "ask")
        case told.Claimed(claim):
            player = who(claim.seat)
            return Message(f"{player.label} {claim.value}", f"{player.name} leads with {claim.value}.", "claim")
        case told.Fouled(seat):
            why = _foul(notice)
            return Message(f"{who(seat).label} {why.text}", why.sentence, named=f"{who(seat).name}: {why.sentence}")
        case told.Barred(fouled, out):
            why, name = _foul(fouled), who(fouled.seat).name
            if out:
                return Message(f"{why.text}: OUT", f"{why.sentence} {name} is out of this round.", "refused")
            return Message(why.text, f"{why.sentence} {name} must wait five seconds.", "refused")
        case told.Closing(what):
            parts = what.notices if isinstance(what, Several) else (what,)
            return replace(joined([word(each, seats) for each in parts]), staged=True)
        case told.NoClaim(after):
            why = word(after, seats)
            named = why.named and f"{why.named} Nobody scores."
            return Message("NO POINT", f"{why.sentence} Nobody scores.", "time", named)
        case told.WrongDice(scoring):
            dice = " ".join(map(str, scoring))
            return Message(f"USE {dice}", f"Use each of the dice {dice} exactly once.", "refused")
        case told.WrongOperation(allowed):
            signs = " ".join(OPERATIONS[allowed])
            return Message(f"ONLY {signs}", f"Use only {signs.replace('*', '×')}.", "refused")
        case told.Proved(proof):
            return Message(f"✓ {proof.equation}", f"{who(proof.seat).name} is right: {proof.equation}.", "right")
        case told.Disproved(verdict, prover):
            named = f"{who(prover).name} is not right: {verdict.reason}." if prover else ""
            return Message(_outcome(verdict), f"{verdict.reason}.", "wrong", named)
        case told.NearestScore(winners):
            return Message("✓ " + " ".join(who(seat).label for seat in winners), _a_point(winners, seats), "right")
        case told.RoundScored(()):
            return Message("NO POINT", "Nobody scores.")
        case told.RoundScored(winners):
            text = f"{who(winners[0]).label} POINT" if len(winners) == 1 else "POINTS"
            return Message(text, _a_point(winners, seats))
        case told.DealEnded(number):
            return Message(f"DEAL {number}", f"Deal {number} is over.")
        case told.NotYet(nudge, value):
            return _NUDGES[nudge].filled(value=value)
        case told.Makes(verdict) if verdict.value is not None:
            makes = number_text(verdict.value)
            return Message(f"MAKES {makes}", f"{verdict.equation} makes {makes}. Try again.", "ask")
        case told.Needs(operator, is_true=False):
            return Message(_use(operator), f"Make the target with {OPERATOR_NAMES[operator]}.", "refused")
        case told.Needs(operator):
            return Message(_use(operator), f"True! Now do it with {OPERATOR_NAMES[operator]}.", "ask")
        case told.Found(find):
            shown = f"{find.equation} = {find.value}" if find.equation else str(find.value)
            return Message(f"✓ {tight(shown)}", f"Yes: {shown}.", "right")
        case told.Counted(find):
            return Message(f"FIND {find.value}", f"{find.value} was found.")
        case told.Hinted():
            return word_hint(notice)
    return _PLAIN.get(notice) or word_shared(notice)


def word_hint(hint: told.Hinted) -> Message:
    way = hint.way
    operator, step = first_step(way.equation).operator, str(steps(way.equation)[0])
    by_depth = [
        Message(f"MAKE {way.value}", f"Try to make {way.value}."),
        Message(_use(operator), f"Start with {OPERATOR_NAMES[operator]}."),
        Message(tight(step), f"The first step is {step}."),
        Message(str(way), f"{way.equation} = {way.value}"),
    ]
    return by_depth[hint.depth - 1]


def listed(numbers: Sequence[int], seats: Sequence[Seat]) -> str:
    if len(numbers) > _MOST_NAMED:
        return f"{len(numbers)} players"
    return with_commas([seats[number - 1].name for number in numbers])


def why_over(state: State) -> str | None:
    if not state.over:
        return None
    options, score = state.options, state.scores[0]
    if options.competitive and not options.to_points:
        most = state.winners and f" {listed(state.winners, state.seats)} had the most points."
        return ("Time is up." if options.length_ms else "That was the last deal.") + (most or "")
    if options.competitive:
        points = "1 point" if options.points == 1 else f"{options.points} points"
        return f"{listed(state.winners, state.seats)} reached {points} first."
    deals = "That was the only deal" if state.played == 1 else f"That was the last of {state.played} deals"
    if options.mode == "practice":
        return f"{deals}. You found the best answer to {score} of {state.played}."
    asked = sum(searching.goal(state, record.deal) for record in state.records)
    return f"{deals}. You found {score} of {max(asked, score)} ways."


def hint_cost(state: State, round: Round) -> str | None:
    depth = searching.next_hint(state, round)
    if depth is None:
        return None
    if depth == searching.ALL_HINTS:
        return "The next hint shows it all" + (", and costs the point." if state.options.mode == "practice" else ".")
    return "The next hint is free." if round.most_hints else "A hint costs the star."


def tight(equation: str) -> str:
    """Without spaces round its signs, for the LED display."""
    return re.sub(r" (\W) ", r"\1", equation)


def _foul(fouled: told.Fouled) -> Message:
    return _FOULS[fouled.foul].filled(value=fouled.value, lead=fouled.lead)


def _outcome(verdict: Verdict) -> str:
    if verdict.value is not None:
        return f"MAKES {number_text(verdict.value)}"
    return "TOO BIG" if verdict.flaw is Flaw.TOO_BIG else "INVALID"


def _a_point(winners: Sequence[int], seats: Sequence[Seat]) -> str:
    return f"A point for {listed(winners, seats)}."


def _use(operator: Operator) -> str:
    return "USE POWER" if operator == "^" else f"USE {operator}"
