"""Proving claims. A point comes from here and nowhere else in a race or a match."""

from dataclasses import replace

from dicewise.game.mathdice.answers import can_be_made, shortfall
from dicewise.game.mathdice.entries import read_equation, type_equation, with_entry
from dicewise.game.mathdice.rounds import close_round
from dicewise.game.mathdice.state import Claim, Countdown, Entry, Player, Proof, Round, State
from dicewise.game.maths.exact import number_text
from dicewise.game.maths.judge import Flaw
from dicewise.game.rules import Decision, Message, Step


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


def press(state: State, round: Round, entry: Entry, key: str) -> Step[State]:
    if state.seats[entry.seat - 1].box:
        return Step(state)
    if state.options.proof == "spoken":
        return _hear(state, round, key)
    if key != "ok":
        return type_equation(state, round, entry, key)
    if entry.text:
        return judge(state, round, entry)
    if not entry.giving_up:
        return Step(with_entry(state, round, replace(entry, giving_up=True)), Message(tune="ask"))
    return _fail(state, round, "GAVE UP", "gave up")


def time_up(state: State, round: Round) -> Step[State]:
    return _fail(state, round, "TOO LATE", "ran out of time")


def judge(state: State, round: Round, entry: Entry) -> Step[State]:
    claim = claim_on_trial(round)
    verdict = read_equation(state, round, entry, claim.value)
    if isinstance(verdict, Message):
        return Step(state, verdict)
    makes = "" if verdict.value is None else number_text(verdict.value)
    proof = Proof(claim.seat, claim.value, verdict.right, str(verdict.equation), makes)
    if verdict.right:
        message = Message(f"✓ {proof.equation}", f"{state.name(claim.seat)} is right: {proof.equation}.", "right")
    else:
        text = f"MAKES {makes}" if makes else "TOO BIG" if verdict.flaw is Flaw.TOO_BIG else "INVALID"
        message = Message(text, f"{verdict.reason}.", "wrong")
    return _conclude(state, round, proof, message)


def _hear(state: State, round: Round, key: str) -> Step[State]:
    """The table judges a spoken proof, but cannot pass a number that the dice do not make."""
    claim = claim_on_trial(round)
    if key in ("pass", "back"):
        return _fail(state, round, "NOT PROVED", "did not convince the table")
    if key != "ok":
        return Step(state)
    if not can_be_made(state, round.deal, claim.value, claim.seat):
        return _fail(state, round, "IMPOSSIBLE", "claimed a number that these dice cannot make")
    message = Message("✓ RIGHT", f"{state.name(claim.seat)} is right.", "right")
    return _conclude(state, round, Proof(claim.seat, claim.value, right=True), message)


def _fail(state: State, round: Round, text: str, what: str) -> Step[State]:
    claim = claim_on_trial(round)
    message = Message(text, f"{state.name(claim.seat)} {what}.", "wrong")
    return _conclude(state, round, Proof(claim.seat, claim.value, right=False), message)


def _conclude(state: State, before: Round, proof: Proof, message: Message) -> Step[State]:
    seat = proof.seat
    round = replace(before, proofs=(*before.proofs, proof), entry=None).with_player(seat, failed=not proof.right)
    undo = Decision(f"{state.label(seat)} PROOF", call(state, before, seat))
    if state.options.mode == "match":
        message = Message(f"{state.label(seat)} DONE", f"{state.name(seat)} has finished.", "claim")
    elif proof.right:
        return _award(state, round, message)
    if prover := next_prover(state, round):
        return Step(call(state, round, prover), message, undo)
    if state.options.mode == "match":
        return _award(state, round, None)
    if all(player.failed for player in round.players):
        return close_round(state, round, replace(message, sentence=f"{message.sentence} Nobody scores."))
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
    message = replace(message, sentence=f"{message.sentence} The round is open again.")
    return Step(replace(state, round=reopened), message, undo)


def _award(state: State, round: Round, message: Message | None) -> Step[State]:
    """Each right proof is measured against the best at its own seat's level, and the nearest score."""
    gaps = {proof.seat: shortfall(state, round.deal, proof.claim, proof.seat) for proof in round.proofs if proof.right}
    if not gaps:
        return close_round(state, round, Message("NO POINT", "No proof was right. Nobody scores.", "wrong"))
    winners = [seat for seat, gap in gaps.items() if gap == min(gaps.values())]
    names = " and ".join(map(state.name, winners))
    message = message or Message("✓ " + " ".join(map(state.label, winners)), f"A point for {names}.", "right")
    return close_round(state, round, message, winners, stars=[seat for seat in winners if gaps[seat] == 0])
