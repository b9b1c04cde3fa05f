"""Proving claims. A point comes from here and nowhere else in a race or a match."""

from dataclasses import replace

from dicewise.game.mathdice.answers import can_be_made, shortfall
from dicewise.game.mathdice.checking import read_equation
from dicewise.game.mathdice.notices import Claimed, Deed, Did, Disproved, NearestScore, News, NoClaim, Proved
from dicewise.game.mathdice.rounds import close_round
from dicewise.game.mathdice.state import Claim, Countdown, Entry, Player, Proof, Round, State
from dicewise.game.maths.exact import number_text
from dicewise.game.maths.judge import Verdict
from dicewise.game.notices import Notice, together
from dicewise.game.rules import Decision, Step


def next_prover(state: State, round: Round) -> int | None:
    """In a race the closest claim that has not had its try, or the last that was called; in a match, all in turn."""
    if state.options.spoken_claims:
        return next((call.seat for call in reversed(round.calls) if not round.player(call.seat).failed), None)
    tried = {proof.seat for proof in round.proofs}
    waiting = [claim.seat for claim in round.standing_claims if claim.seat not in tried]
    return next(iter(sorted(waiting) if state.options.mode == "match" else waiting), None)


def call(state: State, round: Round, seat: int) -> State:
    """To prove a claim, or first to type the number that it called."""
    clock = state.clock_for(seat, state.options.prove_seconds)
    round = replace(round, phase="prove", entry=Entry(seat), clock=clock, quiet_ms=0, queue=())
    return replace(state, round=round if round.claim_of(seat) else replace(round, phase="name"))


def name(state: State, round: Round, claim: Claim) -> Step[State]:
    called = next(each for each in round.calls if each.seat == claim.seat)
    named = replace(round, claims=(*round.claims, replace(claim, at_ms=called.at_ms)))
    undo = Decision(Did(claim.seat, Deed.NAMED), call(state, round, claim.seat))
    return Step(call(state, named, claim.seat), Claimed(claim), undo)


def end_claims(state: State, round: Round, notice: Notice) -> Step[State]:
    if prover := next_prover(state, round):
        return Step(call(state, round, prover), notice)
    if state.options.mode == "match" and round.proofs:
        return _award(state, round, None)
    return close_round(state, round, News.REVEALED if state.options.is_starter else NoClaim(notice))


def proof_of(claim: Claim, verdict: Verdict) -> Proof:
    makes = "" if verdict.value is None else number_text(verdict.value)
    return Proof(claim.seat, claim.value, verdict.right, str(verdict.equation), makes)


def claim_on_trial(round: Round) -> Claim:
    claim = round.entry and round.claim_of(round.entry.seat)
    assert claim, "only a seat with a claim is called to prove"
    return claim


def judge(state: State, round: Round, equation: str) -> Step[State]:
    claim = claim_on_trial(round)
    verdict = read_equation(state, round.deal, claim.seat, equation, claim.value)
    if isinstance(verdict, Notice):
        return Step(state, verdict)
    proof = proof_of(claim, verdict)
    notice = Proved(proof) if verdict.right else Disproved(verdict, claim.seat)
    return _conclude(state, round, claim.seat, proof, notice)


def hear(state: State, round: Round, *, right: bool) -> Step[State]:
    """The table judges a spoken proof, but cannot pass a number that the dice do not make."""
    claim = claim_on_trial(round)
    if not right:
        return _fail(state, round, Deed.DID_NOT_CONVINCE)
    if not can_be_made(state, round.deal, claim.value, claim.seat):
        return _fail(state, round, Deed.CLAIMED_THE_IMPOSSIBLE)
    return _conclude(
        state, round, claim.seat, Proof(claim.seat, claim.value, right=True), Did(claim.seat, Deed.CONVINCED)
    )


def give_up(state: State, round: Round) -> Step[State]:
    return _fail(state, round, Deed.GAVE_UP)


def time_up(state: State, round: Round) -> Step[State]:
    return _fail(state, round, Deed.RAN_OUT_OF_TIME)


def _fail(state: State, round: Round, deed: Deed) -> Step[State]:
    assert round.entry, "somebody has been called"
    seat, claim = round.entry.seat, round.claim_of(round.entry.seat)
    return _conclude(state, round, seat, Proof(seat, claim.value, right=False) if claim else None, Did(seat, deed))


def _conclude(state: State, before: Round, seat: int, proof: Proof | None, notice: Notice) -> Step[State]:
    """There is no proof if a number that was called was never typed."""
    right, proofs = bool(proof and proof.right), (*before.proofs, proof) if proof else before.proofs
    round = replace(before, proofs=proofs, entry=None).with_player(seat, failed=not right)
    undo = Decision(Did(seat, Deed.TRIED), call(state, before, seat))
    if state.options.mode == "match":
        notice = Did(seat, Deed.FINISHED)
    elif right:
        return _award(state, round, notice)
    if prover := next_prover(state, round):
        return Step(call(state, round, prover), notice, undo)
    if state.options.mode == "match":
        return _award(state, round, None)
    if all(player.failed or each.away for player, each in zip(round.players, state.seats, strict=True)):
        return close_round(state, round, together(notice, News.NOBODY_SCORES))
    # Otherwise a bluffer could veto every round.
    reopened = replace(
        round,
        phase="claim",
        players=tuple(Player(failed=player.failed) for player in round.players),
        clock=Countdown.of(state.options.first_claim_seconds),
        claims=(),
        calls=(),
        wiped=round.wiped + round.claims,
        quiet_ms=0,
    )
    return Step(replace(state, round=reopened), together(notice, News.REOPENED), undo)


def _award(state: State, round: Round, notice: Notice | None) -> Step[State]:
    """Each right proof is measured against the best at its own seat's level, and the nearest score."""
    gaps = {proof.seat: shortfall(state, round.deal, proof.claim, proof.seat) for proof in round.proofs if proof.right}
    if state.options.is_starter:  # No contest: each best answer earns its own point and star.
        best = sorted(seat for seat, gap in gaps.items() if gap == 0)
        return close_round(state, round, News.REVEALED, best, best)
    if not gaps:
        return close_round(state, round, News.NO_PROOF_WAS_RIGHT)
    least = min(gaps.values())
    winners = tuple(sorted(seat for seat, gap in gaps.items() if gap == least))
    stars = [seat for seat in winners if gaps[seat] == 0]
    return close_round(state, round, notice or NearestScore(winners), winners, stars)
