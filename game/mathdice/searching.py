"""Together and practice: no buzzers and no clock, only equations, hints and free retries."""

import re
from dataclasses import replace
from fractions import Fraction

from dicewise.game.mathdice.answers import Way, can_be_made, drill, sought
from dicewise.game.mathdice.entries import read_equation, read_number, type_equation, type_number, with_entry
from dicewise.game.mathdice.rounds import close_round
from dicewise.game.mathdice.state import Deal, Entry, Find, Round, State
from dicewise.game.maths.equation import OPERATOR_NAMES, Equation, operators_in, steps, value_of
from dicewise.game.maths.exact import Invalid, number_text
from dicewise.game.maths.judge import Flaw, regrouped
from dicewise.game.maths.parser import parse
from dicewise.game.maths.solver import first_step
from dicewise.game.rules import Decision, Message, Step

ALL_HINTS = 4


def goal(state: State, deal: Deal) -> int:
    """How many finds finish this deal."""
    table = drill(state)
    if state.options.mode == "practice" and (table is None or table.needs):
        return 1
    ways = sought(state, deal)
    return len({way.value for way in ways}) if state.options.proof == "spoken" else len(ways)


def missing(state: State, deal: Deal, found: tuple[Find, ...]) -> list[Way]:
    return [way for way in sought(state, deal) if not way.is_found(found)]


def hints(state: State, round: Round) -> list[Message]:
    """Those asked for so far: the number, an operation, the first step, and all."""
    if not round.hints:
        return []
    way = missing(state, round.deal, round.found)[0]
    operator, step = first_step(way.equation).operator, str(steps(way.equation)[0])
    return [
        Message(f"MAKE {way.value}", f"Try to make {way.value}."),
        Message(f"USE {'POWER' if operator == '^' else operator}", f"Start with {OPERATOR_NAMES[operator]}."),
        Message(re.sub(r" (\W) ", r"\1", step), f"The first step is {step}."),
        Message(str(way), f"{way.equation} = {way.value}"),
    ][: round.hints]


def press(state: State, round: Round, entry: Entry, key: str) -> Step[State]:
    if key == "ok" and entry.giving_up:
        return _close(state, round, Message(tune="time"))
    if key == "choice":
        count = min(round.hints + 1, ALL_HINTS)
        hinted = replace(round, hints=count, most_hints=max(count, round.most_hints))
        return Step(with_entry(state, hinted, replace(entry, giving_up=False)), Message(tune="ask"))
    if not entry.giving_up and (key == "pass" or (key == "ok" and not entry.text)):
        return Step(with_entry(state, round, replace(entry, giving_up=True)), Message(tune="ask"))
    if state.options.proof == "spoken":
        return _hear(state, round, entry) if key == "ok" else type_number(state, round, entry, key)
    return _judge(state, round, entry) if key == "ok" else type_equation(state, round, entry, key)


def _hear(state: State, round: Round, entry: Entry) -> Step[State]:
    value = read_number(state, entry.text)
    if isinstance(value, Message):
        return Step(state, value)
    if not can_be_made(state, round.deal, value):
        return _retry(state, round, Message("IMPOSSIBLE", f"These dice cannot make {value}.", "wrong"))
    return _weigh(state, round, Find(value))


def _judge(state: State, round: Round, entry: Entry) -> Step[State]:
    if entry.text.isdigit():  # The habit of the race, where the number comes first.
        return _retry(state, round, Message("SHOW HOW", f"Now type an equation that makes {entry.text}.", "ask"))
    verdict = read_equation(state, round, entry, Fraction(round.deal.target))
    if isinstance(verdict, Message):
        return Step(state, verdict)
    typed = parse(entry.text)
    forgiving = state.options.brackets == "forgiving" and not typed.bracketed
    finds = []
    for term in (typed.term, regrouped(typed.term))[: 1 + forgiving]:
        try:
            value = value_of(term)
        except Invalid:
            continue
        if isinstance(value, Fraction) and typed.equals in (None, value):
            finds.append(Find(value, str(term)))
    # With no claim to go by, the other grouping is taken only if it counts and the usual one is no answer at all.
    close = {way.value for way in sought(state, round.deal)}
    if find := next((find for find in finds if find.value in close), None):
        return _weigh(state, round, find)
    if verdict.value is None:
        text = "TOO BIG" if verdict.flaw is Flaw.TOO_BIG else "INVALID"
        return _retry(state, round, Message(text, f"{verdict.reason}.", "wrong"))
    makes = number_text(verdict.value)
    return _retry(state, round, Message(f"MAKES {makes}", f"{verdict.equation} makes {makes}. Try again.", "ask"))


def _weigh(state: State, round: Round, find: Find) -> Step[State]:
    if not any(way.value == find.value for way in sought(state, round.deal)):
        return _retry(state, round, Message("GET CLOSER", f"You can get closer than {find.value}.", "ask"))
    table = drill(state)
    if table and table.needs and find.equation:
        term = parse(find.equation).term
        if isinstance(term, Equation) and not set(table.needs) & set(operators_in(term)):
            needs = table.needs[0]
            text = f"USE {'POWER' if needs == '^' else needs}"
            return _retry(state, round, Message(text, f"True! Now do it with {OPERATOR_NAMES[needs]}.", "ask"))
    before = missing(state, round.deal, round.found)
    found = (*round.found, find)
    left = missing(state, round.deal, found)
    if left == before:
        return _retry(state, round, Message("HAD THAT", "You have that one. Reordering is not a new way.", "refused"))
    after = replace(round, found=found, entry=Entry(1), hints=round.hints if left[:1] == before[:1] else 0)
    shown = f"{find.equation} = {find.value}" if find.equation else str(find.value)
    message = Message("✓ " + shown.replace(" = ", "="), f"Yes: {shown}.", "right")
    if len(found) >= goal(state, round.deal):
        return _close(state, after, message)
    return Step(
        replace(state, round=after), message, Decision(f"FIND {find.value}", with_entry(state, round, Entry(1)))
    )


def _retry(state: State, round: Round, message: Message) -> Step[State]:
    return Step(with_entry(state, round, Entry(1)), message)


def _close(state: State, round: Round, message: Message) -> Step[State]:
    complete = len(round.found) >= goal(state, round.deal)
    stars = round.seats if complete and not round.most_hints else ()
    if state.options.mode == "together":
        return close_round(state, round, message, round.seats if round.found else (), stars, worth=len(round.found))
    return close_round(state, round, message, round.seats if complete and round.most_hints < ALL_HINTS else (), stars)
