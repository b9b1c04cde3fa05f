"""Together and practice: no buzzers and no clock, only equations, hints and free retries."""

from dataclasses import replace
from fractions import Fraction

from dicewise.game.mathdice.answers import Way, can_be_made, drill, sought
from dicewise.game.mathdice.checking import read_equation
from dicewise.game.mathdice.notices import Counted, Disproved, Found, Hinted, Makes, Needs, NotYet, Nudge, SentBack
from dicewise.game.mathdice.rounds import close_round
from dicewise.game.mathdice.state import Deal, Entry, Find, Round, State, with_entry
from dicewise.game.maths.equation import Equation, operators_in, value_of
from dicewise.game.maths.exact import Invalid
from dicewise.game.maths.judge import regrouped
from dicewise.game.maths.parser import parse
from dicewise.game.notices import Cue, Notice
from dicewise.game.rules import Decision, Step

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


def hints(state: State, round: Round) -> list[Hinted]:
    """Those asked for so far."""
    return [Hinted(missing(state, round.deal, round.found)[0], depth) for depth in range(1, round.hints + 1)]


def hint(state: State, round: Round) -> Step[State]:
    count = min(round.hints + 1, ALL_HINTS)
    hinted = replace(round, hints=count, most_hints=max(count, round.most_hints))
    return Step(replace(state, round=hinted), Cue.QUESTION)


def give_up(state: State, round: Round) -> Step[State]:
    return _close(state, round, Cue.GAVE_UP)


def hear(state: State, round: Round, value: Fraction) -> Step[State]:
    if not can_be_made(state, round.deal, value):
        return _retry(state, round, NotYet(Nudge.IMPOSSIBLE, value))
    return _weigh(state, round, Find(value))


def judge(state: State, round: Round, seat: int, equation: str) -> Step[State]:
    if equation.isdecimal():  # The habit of the race, where the number comes first.
        return _retry(state, round, NotYet(Nudge.SHOW_HOW, equation))
    verdict = read_equation(state, round.deal, seat, equation, Fraction(round.deal.target))
    if isinstance(verdict, Notice):
        return Step(state, verdict)
    # With no claim to go by, the other grouping is taken only if it counts and the usual one is no answer at all.
    close = {way.value for way in sought(state, round.deal)}
    for find in _groupings(state, equation):
        if find.value in close:
            return _weigh(state, round, find)
    return _retry(state, round, Disproved(verdict) if verdict.value is None else Makes(verdict))


def _groupings(state: State, equation: str) -> list[Find]:
    """What the equation makes as it stands and, where brackets are forgiven, in its other grouping."""
    typed = parse(equation)
    terms = [typed.term]
    if state.options.brackets == "forgiving" and not typed.bracketed:
        terms.append(regrouped(typed.term))
    finds = []
    for term in terms:
        try:
            value = value_of(term)
        except Invalid:
            continue
        if isinstance(value, Fraction) and typed.equals in (None, value):
            finds.append(Find(value, str(term)))
    return finds


def _weigh(state: State, round: Round, find: Find) -> Step[State]:
    if not any(way.value == find.value for way in sought(state, round.deal)):
        return _retry(state, round, NotYet(Nudge.GET_CLOSER, find.value))
    table = drill(state)
    if table and table.needs and find.equation:
        term = parse(find.equation).term
        if isinstance(term, Equation) and not set(table.needs) & set(operators_in(term)):
            return _retry(state, round, Needs(table.needs[0]))
    before = missing(state, round.deal, round.found)
    found = (*round.found, find)
    left = missing(state, round.deal, found)
    if left == before:
        return _retry(state, round, SentBack.FOUND_ALREADY)
    after = replace(round, found=found, entry=Entry(1), hints=round.hints if left[:1] == before[:1] else 0)
    if len(found) >= goal(state, round.deal):
        return _close(state, after, Found(find))
    return Step(replace(state, round=after), Found(find), Decision(Counted(find), with_entry(state, round, Entry(1))))


def _retry(state: State, round: Round, notice: Notice) -> Step[State]:
    return Step(with_entry(state, round, Entry(1)), notice)


def _close(state: State, round: Round, notice: Notice) -> Step[State]:
    complete = len(round.found) >= goal(state, round.deal)
    stars = round.seats if complete and not round.most_hints else ()
    if state.options.mode == "together":
        return close_round(state, round, notice, round.seats if round.found else (), stars, worth=len(round.found))
    return close_round(state, round, notice, round.seats if complete and round.most_hints < ALL_HINTS else (), stars)
