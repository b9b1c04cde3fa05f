"""Together and practice: no buzzers and no clock, only equations, hints and free retries."""

from dataclasses import replace
from fractions import Fraction

from dicewise.game.mathdice.answers import Way, can_be_made, is_found, left_out, shortfall, simplest, sought, task
from dicewise.game.mathdice.checking import read_equation, unfit
from dicewise.game.mathdice.keeping import answered
from dicewise.game.mathdice.notices import Counted, Disproved, Found, Hinted, Makes, Needs, NotYet, Nudge, SentBack
from dicewise.game.mathdice.rounds import close_round
from dicewise.game.mathdice.state import Deal, Entry, Find, Round, State, with_entry
from dicewise.game.maths.equation import BINDING, operators_in, value_of
from dicewise.game.maths.exact import Invalid
from dicewise.game.maths.judge import regrouped
from dicewise.game.maths.parser import parse
from dicewise.game.notices import Cue, Notice
from dicewise.game.rules import Decision, Step

ALL_HINTS = 4
HANDFUL = 6  # Of finds for one deal, together.


def goal(state: State, deal: Deal) -> int:
    """How many finds finish this deal."""
    table = task(state, deal)
    if state.options.mode == "practice" and (table is None or table.needs):
        return 1
    ways = sought(state, deal)
    return min(len({way.value for way in ways}) if state.options.spoken_proofs else len(ways), HANDFUL)


def missing(state: State, deal: Deal, found: tuple[Find, ...]) -> list[Way]:
    """As many as the goal still wants, closest first."""
    ways = [way for way in sought(state, deal) if not is_found(state, way, found)]
    if state.options.spoken_proofs:
        ways = simplest(ways)
    return ways[: max(goal(state, deal) - len(found), 0)]


def has_best(state: State, deal: Deal, found: tuple[Find, ...]) -> bool:
    return any(shortfall(state, deal, find.value) == 0 for find in found)


def hints(state: State, round: Round) -> list[Hinted]:
    """Those asked for so far."""
    depths = range(_first_hint(state), round.hints + 1)
    return [Hinted(missing(state, round.deal, round.found)[0], depth) for depth in depths]


def next_hint(state: State, round: Round) -> int | None:
    return max(round.hints + 1, _first_hint(state)) if round.hints < ALL_HINTS else None


def _first_hint(state: State) -> int:
    """A drill's target is known to be the answer."""
    return 2 if state.options.drill else 1


def hint(state: State, round: Round) -> Step[State]:
    count = next_hint(state, round) or ALL_HINTS
    hinted = replace(
        round, hints=count, most_hints=max(count, round.most_hints), asked=round.asked + (count > round.hints)
    )
    return Step(replace(state, round=hinted), Cue.QUESTION)


def give_up(state: State, round: Round) -> Step[State]:
    return _close(state, round, Cue.GAVE_UP)


def hear(state: State, round: Round, seat: int, value: Fraction) -> Step[State]:
    if not can_be_made(state, round.deal, value):
        return _retry(state, _tried(state, round, seat, value, "", right=False), NotYet(Nudge.IMPOSSIBLE, value))
    return _weigh(state, round, seat, Find(value))


def judge(state: State, round: Round, seat: int, equation: str) -> Step[State]:
    if equation.isdecimal():  # The habit of the race, where the number comes first.
        return Step(state, NotYet(Nudge.SHOW_HOW, equation))
    verdict = read_equation(state, round.deal, seat, equation, Fraction(round.deal.target), as_typed=True)
    if isinstance(verdict, Notice):
        return Step(state, verdict)
    # With no claim to go by, the other grouping is taken only if it counts and the usual one does not.
    close, finds = {way.value for way in sought(state, round.deal)}, _groupings(state, equation)
    for find in finds:
        if find.value in close:
            return _weigh(state, round, seat, find)
    if finds and not unfit(state, finds[0].value):
        round = _tried(state, round, seat, finds[0].value, finds[0].equation, right=True)
    else:
        round = _tried(state, round, seat, parse(equation).equals, str(verdict.equation), right=False)
    return _retry(state, round, Disproved(verdict) if verdict.value is None else Makes(verdict))


def _tried(state: State, round: Round, seat: int, value: Fraction | None, equation: str, *, right: bool) -> Round:
    """A try that is no find takes the place of the same seat's last one, and counts it."""
    finds, misses = round.answers[: len(round.found)], round.answers[len(round.found) :]
    tries = 1 + sum(miss.tries for miss in misses if miss.seat == seat)
    new = replace(answered(state, round, seat, value, equation, right=right), tries=tries)
    return replace(round, answers=(*finds, new, *(miss for miss in misses if miss.seat != seat)))


def _groupings(state: State, equation: str) -> list[Find]:
    """What the equation makes as it stands and, where brackets are forgiven, in its other grouping."""
    typed = parse(equation)
    terms = [typed.term]
    # 6-3-2 is read from the left by everybody, so only its own `= 5` can show that brackets were meant.
    in_doubt = typed.equals is not None or {BINDING[sign] for sign in operators_in(typed.term)} not in ({1}, {2})
    if state.brackets_of(None) == "forgiving" and in_doubt and not typed.bracketed:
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


def _weigh(state: State, round: Round, seat: int, find: Find) -> Step[State]:
    tried = _tried(state, round, seat, find.value, find.equation, right=True)
    if not any(way.value == find.value for way in sought(state, round.deal)):
        return _retry(state, tried, NotYet(Nudge.GET_CLOSER, find.value))
    if find.equation and (operator := left_out(state, round.deal, parse(find.equation).term)):
        return _retry(state, tried, Needs(operator))
    if is_found(state, find, round.found):
        return Step(state, SentBack.FOUND_ALREADY)
    same_next = missing(state, round.deal, (*round.found, find))[:1] == missing(state, round.deal, round.found)[:1]
    found = (*round.found, replace(find, shown=round.hints == ALL_HINTS and not same_next))
    after = replace(tried, found=found, hints=round.hints if same_next else 0)
    if len(found) >= goal(state, round.deal):
        return _close(state, after, Found(find))
    return Step(replace(state, round=after), Found(find), Decision(Counted(find), with_entry(state, round, Entry(1))))


def _retry(state: State, round: Round, notice: Notice) -> Step[State]:
    return Step(replace(state, round=round), notice)


def _close(state: State, round: Round, notice: Notice) -> Step[State]:
    complete = len(round.found) >= goal(state, round.deal)
    stars = round.seats if complete and not round.most_hints and has_best(state, round.deal, round.found) else ()
    if state.options.mode == "together":
        return close_round(state, round, notice, round.seats if round.found else (), stars, worth=len(round.found))
    return close_round(state, round, notice, round.seats if complete and round.most_hints < ALL_HINTS else (), stars)
