"""What is kept of each seat's answer, for its progress."""

from dataclasses import replace
from fractions import Fraction

from dicewise.game.mathdice.answers import needed, shortfall
from dicewise.game.mathdice.state import Round, State
from dicewise.game.records import Answered, Missed


def answered(state: State, round: Round, seat: int, value: Fraction | None, equation: str, *, right: bool) -> Answered:
    """As of now."""
    deal = round.deal
    return Answered(
        seat,
        deal.scoring,
        "" if value is None else str(value),
        equation,
        right,
        deal.target,
        distance=float(shortfall(state, deal, value, seat)) if right and value is not None else None,
        seconds=_seconds(round.age_ms),
        hints=round.asked,
        needed=needed(state, deal, seat),
    )


def answers_of(state: State, round: Round) -> tuple[Answered, ...]:
    """In a race or a match, each seat's last claim. One that was never proved is not right."""
    if not state.options.competitive:
        return round.answers
    claims, proofs = round.wiped + round.claims, {proof.seat: proof for proof in round.proofs}
    kept = []
    for seat, claim in sorted({claim.seat: claim for claim in claims}.items()):
        proof = proofs.get(seat)
        answer = answered(
            state, round, seat, claim.value, proof.equation if proof else "", right=bool(proof and proof.right)
        )
        tries = round.player(seat).tries or sum(each.seat == seat for each in claims)
        kept.append(replace(answer, seconds=_seconds(claim.at_ms), tries=tries))
    return tuple(kept)


def missed_in(state: State, round: Round, answers: tuple[Answered, ...]) -> tuple[Missed, ...]:
    """The people who gave no answer, where that says that they had none."""
    options, answering = state.options, {answer.seat for answer in answers}
    if options.mode == "race":  # Whoever is merely slower than the leader has missed nothing.
        timed_out = round.clock is not None and not (round.clock.left or round.claims or round.wiped or round.calls)
    else:
        timed_out = options.mode == "match" and not options.starter  # There most work on paper.
    missed = []
    for seat, player in enumerate(state.seats, start=1):
        passed = round.player(seat).passed or options.mode == "practice"
        if seat not in answering and not player.box and (passed or (timed_out and not player.away)):
            missed.append(Missed(seat, "pass" if passed else "time", needed(state, round.deal, seat)))
    return tuple(missed)


def _seconds(ms: float) -> float:
    return round(ms / 1000, 1)
