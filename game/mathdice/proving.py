"""Proving claims. A point comes from here and nowhere else in a race or a match."""

from dataclasses import replace

from dicewise.game.mathdice.answers import can_be_made, shortfall
from dicewise.game.mathdice.checking import read_equation
from dicewise.game.mathdice.notices import Deed, Did, Disproved, NearestScore, News, Proved
from dicewise.game.mathdice.rounds import close_round
from dicewise.game.mathdice.state import Claim, Countdown, Entry, Player, Proof, Round, State
from dicewise.game.maths.exact import number_text
from dicewise.game.notices import Notice, together
from dicewise.game.rules import Decision, Step


def next_prover(state: State, round: Round) -> int | None:
    """In a race the closest claim that has not had its try; in a match, everyone in turn."""
    tried = {proof.seat for proof in round.proofs}
    waiting = [claim.seat for claim in round.standing_claims if claim.seat not in tried]
    return next(iter(sorted(waiting) if state.options.mode == "match" else waiting), None)


def call(state: State, round: Round, seat: int) -> State:
    clock = Countdown.of(state.options.prove_seconds)
    return replace(state, round=replace(round, phase="prove", entry=Entry(seat), clock=clock, quiet_ms=0))


def claim_on_trial(round: Round) -> Claim:
    claim = round.entry and round.claim_of(round.entry.seat)
    assert claim, "only a seat with a claim is called to prove"
    return claim


def judge(state: State, round: Round, equation: str) -> Step[State]:
    claim = claim_on_trial(round)
    verdict = read_equation(state, round.deal, claim.seat, equation, claim.value)
    if isinstance(verdict, Notice):
        return Step(state, verdict)
    makes = "" if verdict.value is None else number_text(verdict.value)
    proof = Proof(claim.seat, claim.value, verdict.right, str(verdict.equation), makes)
    return _conclude(state, round, proof, Proved(proof) if verdict.right else Disproved(verdict))


def hear(state: State, round: Round, *, right: bool) -> Step[State]:
    """The table judges a spoken proof, but cannot pass a number that the dice do not make."""
    claim = claim_on_trial(round)
    if not right:
        return _fail(state, round, Deed.DID_NOT_CONVINCE)
    if not can_be_made(state, round.deal, claim.value, claim.seat):
        return _fail(state, round, Deed.CLAIMED_THE_IMPOSSIBLE)
    return _conclude(state, round, Proof(claim.seat, claim.value, right=True), Did(claim.seat, Deed.CONVINCED))


def give_up(state: State, round: Round) -> Step[State]:
    return _fail(state, round, Deed.GAVE_UP)


def time_up(state: State, round: Round) -> Step[State]:
    return _fail(state, round, Deed.RAN_OUT_OF_TIME)


def _fail(state: State, round: Round, deed: Deed) -> Step[State]:
    claim = claim_on_trial(round)
    return _conclude(state, round, Proof(claim.seat, claim.value, right=False), Did(claim.seat, deed))


def _conclude(state: State, before: Round, proof: Proof, notice: Notice) -> Step[State]:
    seat = proof.seat
    round = replace(before, proofs=(*before.proofs, proof), entry=None).with_player(seat, failed=not proof.right)
    undo = Decision(Did(seat, Deed.TRIED), call(state, before, seat))
    if state.options.mode == "match":
        notice = Did(seat, Deed.FINISHED)
    elif proof.right:
        return _award(state, round, notice)
    if prover := next_prover(state, round):
        return Step(call(state, round, prover), notice, undo)
    if state.options.mode == "match":
        return _award(state, round, None)
    if all(player.failed for player in round.players):
        return close_round(state, round, together(notice, News.NOBODY_SCORES))
    # Otherwise a bluffer could veto every round.
    reopened = replace(
        round,
        phase="claim",
        players=tuple(Player(failed=player.failed) for player in round.players),
        clock=Countdown.of(state.options.first_claim_seconds),
        claims=(),
        wiped=round.wiped + round.claims,
        quiet_ms=0,
    )
    return Step(replace(state, round=reopened), together(notice, News.REOPENED), undo)


def _award(state: State, round: Round, notice: Notice | None) -> Step[State]:
    """Each right proof is measured against the best at its own seat's level, and the nearest score."""
    gaps = {proof.seat: shortfall(state, round.deal, proof.claim, proof.seat) for proof in round.proofs if proof.right}
    if not gaps:
        return close_round(state, round, News.NO_PROOF_WAS_RIGHT)
    winners = tuple(seat for seat, gap in gaps.items() if gap == min(gaps.values()))
    stars = [seat for seat in winners if gaps[seat] == 0]
    return close_round(state, round, notice or NearestScore(winners), winners, stars)
