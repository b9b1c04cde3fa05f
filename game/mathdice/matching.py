"""Answering in a match: everyone at once and in secret, with nothing judged aloud before the reveal."""

from dataclasses import replace
from fractions import Fraction

from dicewise.game.errors import BadInput
from dicewise.game.mathdice import claiming, proving
from dicewise.game.mathdice.answers import left_out
from dicewise.game.mathdice.checking import read_equation, unfit
from dicewise.game.mathdice.notices import Deed, Did, Needs, News, SentBack
from dicewise.game.mathdice.state import Claim, Countdown, Proof, Round, State, with_entry
from dicewise.game.maths.parser import parse
from dicewise.game.notices import Cue, Notice
from dicewise.game.rules import Step


def answer(state: State, round: Round, seat: int, text: str) -> Step[State]:
    """A claim and its proof in one, such as `5^2+3=28`."""
    try:
        value = parse(text).equals
    except BadInput:
        return Step(state, SentBack.UNFINISHED)
    verdict = read_equation(state, round.deal, seat, text, value or Fraction(0))
    if isinstance(verdict, Notice):
        return Step(state, verdict)
    if value is None:
        return Step(state, SentBack.NO_CLAIM)
    if value == round.deal.target and (operator := left_out(state, round.deal, verdict.equation)):
        return Step(state, Needs(operator, is_true=False))
    proof = proving.proof_of(Claim(seat, value), verdict)
    proof = replace(proof, right=proof.right and not unfit(state, value))
    return decide(state, round, seat, value, proof, text.strip())


def decide(
    state: State, round: Round, seat: int, value: Fraction | None, proof: Proof | None = None, sent: str = ""
) -> Step[State]:
    """A seat's latest answer stands. Without a value it is a pass, and without a proof it is proved later."""
    claims = [claim for claim in round.claims if claim.seat != seat]
    proofs = [each for each in round.proofs if each.seat != seat]
    tries = round.player(seat).tries
    if value is not None:
        claims.append(Claim(seat, value, round.age_ms))
        tries += 1
    if proof:
        proofs.append(proof)
    after = replace(round, claims=tuple(claims), proofs=tuple(sorted(proofs, key=lambda each: each.seat)))
    after = after.with_player(seat, passed=value is None, tries=tries, sent=sent)
    typing = round.entry if round.entry and round.entry.seat != seat else None
    what = Did(seat, Deed.DECIDED)
    # A class is shown how many have answered, rather than forty names in turn.
    return claiming.decided(state, round, after, what, Cue.TYPED if state.is_class else what, typing)


def own_clock(state: State, round: Round, seat: int | None) -> Countdown | None:
    """All the time that this seat has to answer, or without one, that everybody has. None once it is up."""
    extra = state.allowance_of(seat).extra_seconds if seat and not state.options.is_starter else 0
    whole = Countdown.of(state.options.first_claim_seconds, extra)
    if round.clock is None or whole is None or (round.player(seat).late if seat else round.overtime_s):
        return None
    return Countdown(round.clock.left + max(extra - round.overtime_s, 0) * 1000, whole.total)


def time_up(state: State, round: Round) -> Step[State]:
    """The clock runs on for those who have extra time and have yet to answer."""
    if round.entry:
        return Step(with_entry(state, round, None), News.BUZZ_AGAIN)
    if state.options.is_starter:  # It waits for the teacher, who can see who needs longer.
        return Step(replace(state, round=replace(round, clock=None)), News.TIME_UP)
    extra = [state.allowance_of(seat).extra_seconds for seat in claiming.rivals(state, round)]
    until = min((seconds for seconds in extra if seconds > round.overtime_s), default=None)
    if until is None:
        return proving.end_claims(state, round, News.TIME_UP)
    players = tuple(
        replace(round.player(seat), late=state.allowance_of(seat).extra_seconds <= round.overtime_s)
        for seat in round.seats
    )
    longer = replace(round, players=players, clock=Countdown.of(until - round.overtime_s), overtime_s=until)
    return Step(replace(state, round=longer), News.EXTRA_TIME)
