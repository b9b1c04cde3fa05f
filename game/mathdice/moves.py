"""MathDice's whole moves, and who may make them when. The keypad, a seat's device and the box all come through here."""

from dataclasses import dataclass, replace

from dicewise.game.events import Move, Pass
from dicewise.game.mathdice import calling, claiming, lessons, matching, proving, searching, shouting
from dicewise.game.mathdice.checking import read_number
from dicewise.game.mathdice.notices import News, SentBack, Target
from dicewise.game.mathdice.options import widest
from dicewise.game.mathdice.rounds import begin, next_row, open_round
from dicewise.game.mathdice.state import TABLE, Claim, Deal, Queued, Round, State
from dicewise.game.mathdice.todays_ten import BeginTen, choose
from dicewise.game.maths.practice import DRILLS
from dicewise.game.notices import Notice, Remark
from dicewise.game.rules import Step


@dataclass(frozen=True)
class Prove(Move):
    equation: str


@dataclass(frozen=True)
class Heard(Move):
    """The table's verdict on this seat's spoken proof."""

    right: bool


@dataclass(frozen=True)
class AskHint(Move):
    pass


@dataclass(frozen=True)
class Won(Move):
    """In shout, the table has agreed that this seat won."""


@dataclass(frozen=True)
class StartTimer(Move):
    pass


@dataclass(frozen=True)
class NextDeal(Move):
    """In a drill for one, who may have no table within reach."""


@dataclass(frozen=True)
class SetDeal(Move):
    """From the table, not a seat. It opens at once, or after the round in play."""

    deal: Deal


_IN_SHOUT: dict[str, type[Move]] = {"won": Won, "pass": Pass, "timer": StartTimer}


def wants_number(state: State, round: Round) -> bool:
    """At the keypad. Otherwise it wants an equation."""
    return round.phase in ("target", "claim", "name") or (round.phase == "search" and state.options.spoken_proofs)


def read(state: State, seat: int, text: str) -> Move | Notice:
    round, word = state.round, text.strip().lower()
    if round is None:
        return NextDeal(seat) if word == "next" else Remark.NOT_NOW
    if round.phase == "shout":
        return _IN_SHOUT[word](seat) if word in _IN_SHOUT else SentBack.ONLY_WHO_WON
    if word in ("pass", "hint"):
        return Pass(seat) if word == "pass" else AskHint(seat)
    equation = Prove(seat, text.replace("^^", "^"))  # Where ^ is a dead key, it is pressed twice.
    if not wants_number(state, round):
        return equation
    value = read_number(state, text)
    if state.options.mode == "match" and round.phase == "claim" and not _has_keypad(round, seat):
        if value is SentBack.NOT_A_NUMBER:
            return equation
        if not state.options.spoken_proofs:
            return SentBack.NO_EQUATION
    return value if isinstance(value, Notice) else Claim(seat, value)


def play(state: State, move: Move) -> Step[State]:
    round = state.round
    if isinstance(move, SetDeal) and not (state.over or state.options.drill):
        return Step(replace(state, coming=move.deal)) if round else open_round(state, move.deal)
    if isinstance(move, lessons.CountHands | lessons.NeedsHelp):
        return lessons.note(state, move)
    if isinstance(move, NextDeal) and state.options.mode == "practice" and not (round or state.over):
        return open_round(state, row) if (row := next_row(state)) else Step(state, Remark.NOT_NOW)
    if isinstance(move, BeginTen) and not (round or state.records):
        return _begin_ten(state, move)
    if round is None or not (move.seat in round.seats or (move.seat == TABLE and round.phase in ("search", "shout"))):
        return Step(state, Remark.NOT_NOW)
    if round.phase == "claim":
        return _claim(state, round, move)
    if round.phase in ("name", "prove") and not _has_keypad(round, move.seat):
        return Step(state, Remark.NOT_NOW)
    match round.phase, move:
        case "target", Claim(_, value) if value != round.deal.target:
            return Step(state, SentBack.NOT_THE_TARGET)
        case "target", Claim() | Pass():
            return Step(begin(state, round.deal), Target(round.deal.target))
        case "name", Claim() as claim:
            return proving.name(state, round, claim)
        case "prove", Prove(_, equation):
            return proving.judge(state, round, equation)
        case "prove", Heard(_, right):
            return proving.hear(state, round, right=right)
        case "name" | "prove", Pass():
            return proving.give_up(state, round)
        case "search", Claim(seat, value) if wants_number(state, round):
            return searching.hear(state, round, seat, value)
        case "search", Prove(seat, equation):
            return searching.judge(state, round, seat, equation)
        case "search", AskHint():
            return searching.hint(state, round)
        case "search", Pass():
            return searching.give_up(state, round)
        case "shout", Won(seat):
            return shouting.win(state, round, seat)
        case "shout", Pass():
            return shouting.nobody_wins(state, round)
        case "shout", StartTimer():
            return shouting.start_timer(state, round)
    return Step(state, Remark.NOT_NOW)


def _begin_ten(state: State, move: BeginTen) -> Step[State]:
    drill, ten = choose(move.learnt, state.seats[0].level, state.seed)
    options = replace(state.options, table=drill, operations=widest(DRILLS[drill].operations))
    return open_round(replace(state, options=options, ten=ten), ten.rows[0])


def _claim(state: State, round: Round, move: Move) -> Step[State]:
    seat, in_match = move.seat, state.options.mode == "match"
    if round.player(seat).late:
        return Step(state, News.TIME_UP)
    if in_match and isinstance(move, Prove):
        return matching.answer(state, round, seat, move.equation)
    if not isinstance(move, Claim | Pass):
        return Step(state, Remark.NOT_NOW)
    value = move.value if isinstance(move, Claim) else None
    if in_match:
        return matching.decide(state, round, seat, value)
    if state.options.spoken_claims and value is not None and not claiming.hold(state, round, seat):
        return calling.call(state, round, seat, value)
    return claiming.play(state, round, Queued(seat, value))


def _has_keypad(round: Round, seat: int) -> bool:
    return round.entry is not None and round.entry.seat == seat
