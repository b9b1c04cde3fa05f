"""Buzzing and claiming, in a race and in a match."""

from dataclasses import replace

from dicewise.game.mathdice import proving
from dicewise.game.mathdice.notices import Barred, Claimed, Deed, Did, Foul, Fouled, News, NoClaim
from dicewise.game.mathdice.rounds import close_round
from dicewise.game.mathdice.state import Claim, Countdown, Entry, Round, State, with_entry
from dicewise.game.notices import Cue, Notice
from dicewise.game.rules import Decision, Step

BARRED_MS = 5000
LEAST_AFTER_REFUSAL_MS = 3000


def leader(state: State, round: Round) -> Claim | None:
    """A match has none."""
    return round.standing_claims[0] if round.claims and state.options.mode == "race" else None


def is_in(state: State, round: Round, seat: int) -> bool:
    """Whether this seat can still claim in this round."""
    player = round.player(seat)
    return not (player.passed or player.out or (state.options.mode == "match" and round.claim_of(seat)))


def may_buzz(state: State, round: Round, seat: int) -> bool:
    if round.phase != "claim" or round.entry or seat not in round.seats:
        return False
    lead = leader(state, round)
    # A later claim can only be a tie from the other side, and that frees the leader.
    silenced = lead is not None and lead.seat == seat and lead is round.claims[-1]
    return is_in(state, round, seat) and not silenced and round.player(seat).barred_ms <= 0


def buzz(state: State, round: Round, seat: int) -> Step[State]:
    if not may_buzz(state, round, seat):
        return Step(state)
    entry = Entry(seat, clock=Countdown.of(state.options.entry_seconds))
    return Step(with_entry(state, round, entry), Cue.BUZZED)


def claim(state: State, round: Round, new: Claim) -> Step[State]:
    lead, distance = leader(state, round), round.deal.distance
    claimed = replace(round, claims=(*round.claims, new))
    if state.options.mode == "match":
        return _decided(state, round, claimed, Did(new.seat, Deed.DECIDED))
    if any(earlier.value == new.value for earlier in round.claims):
        return _refuse(state, round, Fouled(new.seat, Foul.TAKEN, new.value))
    if lead is None or distance(new.value) < distance(lead.value):
        claimed = replace(claimed, clock=Countdown.of(state.options.respond_seconds))
        return _decided(state, round, claimed, Claimed(new))
    if distance(new.value) == distance(lead.value):
        return _decided(state, round, claimed, Claimed(new), told_as=Claimed(new, ties=True))
    return _refuse(state, round, Fouled(new.seat, Foul.NOT_CLOSER, new.value, lead.value))


def give_up(state: State, round: Round, seat: int) -> Step[State]:
    deed = Deed.DECIDED if state.options.mode == "match" else Deed.PASSED
    return _decided(state, round, round.with_player(seat, passed=True), Did(seat, deed))


def time_up(state: State, round: Round) -> Step[State]:
    if round.entry is None:
        return _end_claims(state, round, News.TIME_UP)
    if state.options.mode == "match":
        return Step(with_entry(state, round, None), News.BUZZ_AGAIN)
    return _refuse(state, round, Fouled(round.entry.seat, Foul.TOO_SLOW))


def _refuse(state: State, round: Round, fouled: Fouled) -> Step[State]:
    seat = fouled.seat
    after = round.with_player(seat, refusals=round.player(seat).refusals + 1, barred_ms=BARRED_MS)
    if round.clock:
        left = max(round.clock.left, LEAST_AFTER_REFUSAL_MS)
        after = replace(after, clock=Countdown(left, max(left, round.clock.total)))
    return _decided(state, round, after, fouled, told_as=Barred(fouled, after.player(seat).out))


def _decided(state: State, before: Round, after: Round, what: Notice, told_as: Notice | None = None) -> Step[State]:
    """Close the entry, and the claiming too if nobody can better it. Undo goes back to before the buzz."""
    after = replace(after, entry=None, quiet_ms=0)
    lead = leader(state, after)
    rivals = [seat for seat in after.seats if is_in(state, after, seat) and not (lead and lead.seat == seat)]
    if rivals and not (lead and lead.value == after.deal.target):
        step = Step(replace(state, round=after), told_as or what)
    else:
        step = _end_claims(state, after, told_as or what)
    back_to = replace(state, round=replace(before, entry=None, quiet_ms=0))
    return replace(step, decision=step.decision or Decision(what, back_to))


def _end_claims(state: State, round: Round, notice: Notice) -> Step[State]:
    if prover := proving.next_prover(state, round):
        return Step(proving.call(state, round, prover), notice)
    return close_round(state, round, NoClaim(notice))
