"""Buzzing and claiming in a race, and what a match and calling out share with it."""

from dataclasses import replace

from dicewise.game.mathdice import proving
from dicewise.game.mathdice.notices import Barred, Claimed, Deed, Did, Foul, Fouled, Hold, News
from dicewise.game.mathdice.state import Claim, Countdown, Entry, Queued, Round, State, with_entry
from dicewise.game.notices import Cue, Notice, Remark, Second
from dicewise.game.rules import Decision, Step

BARRED_MS = 5000
LEAST_AFTER_REFUSAL_MS = 3000
_MOST_QUEUED = 8  # By one seat.


def leader(state: State, round: Round) -> Claim | None:
    """A match has none, and nor has calling out, where the box does not know the numbers."""
    typed_race = state.options.mode == "race" and not state.options.spoken_claims
    return round.standing_claims[0] if round.claims and typed_race else None


def leading_seat(state: State, round: Round) -> int | None:
    lead = round.calls[-1] if round.calls else leader(state, round)
    return lead.seat if lead else None


def is_in(state: State, round: Round, seat: int) -> bool:
    """Whether this seat can still claim in this round."""
    player = round.player(seat)
    return not (player.passed or player.out or player.late or (state.options.mode == "match" and round.claim_of(seat)))


def rivals(state: State, round: Round) -> list[int]:
    """The seats that keep the claiming open."""
    lead = leading_seat(state, round)
    here = (seat for seat in round.seats if not state.seats[seat - 1].away)
    return [seat for seat in here if is_in(state, round, seat) and seat != lead]


def hold(state: State, round: Round, seat: int) -> Notice | None:
    """Why this seat could not claim even if the keypad were free."""
    if not is_in(state, round, seat):
        return Hold.OUT
    # A later claim can only be a tie from the other side, and that frees the leader.
    if leading_seat(state, round) == seat and (round.calls or leader(state, round) is round.claims[-1]):
        return Hold.LEADING
    return Hold.BARRED if round.player(seat).barred_ms > 0 else None


def may_buzz(state: State, round: Round, seat: int) -> bool:
    return round.phase == "claim" and not round.entry and seat in round.seats and not hold(state, round, seat)


def buzz(state: State, round: Round, seat: int) -> Step[State]:
    entry = round.entry
    if round.phase != "claim" or hold(state, round, seat):
        return Step(state)
    if entry is None:
        entry = Entry(seat, clock=state.clock_for(seat, state.options.entry_seconds))
        return Step(with_entry(state, round, entry), Cue.BUZZED)
    if seat == entry.seat or seat in entry.behind:
        return Step(state)
    return Step(with_entry(state, round, replace(entry, behind=(*entry.behind, seat))), Second(seat, entry.seat))


def play(state: State, round: Round, move: Queued) -> Step[State]:
    """A race's claim or pass. Behind another seat's typing it waits, and is weighed when its turn comes."""
    seat = move.seat
    if round.entry and round.entry.seat != seat and is_in(state, round, seat):
        if move in round.queue or sum(each.seat == seat for each in round.queue) >= _MOST_QUEUED:
            return Step(state, Remark.NOT_NOW)
        return Step(replace(state, round=replace(round, queue=(*round.queue, move))), Did(seat, Deed.QUEUED))
    if why := hold(state, round, seat):
        return Step(state, why)
    if move.value is None:
        return decided(state, round, round.with_player(seat, passed=True), Did(seat, Deed.PASSED))
    return _claim(state, round, Claim(seat, move.value, round.age_ms))


def play_queued(state: State, round: Round) -> Step[State]:
    move, round = round.queue[0], replace(round, queue=round.queue[1:])
    state = replace(state, round=round)
    return Step(state, Did(move.seat, Deed.OVERTAKEN)) if hold(state, round, move.seat) else play(state, round, move)


def _claim(state: State, round: Round, new: Claim) -> Step[State]:
    lead, distance = leader(state, round), round.deal.distance
    claimed = replace(round, claims=(*round.claims, new))
    if any(earlier.value == new.value for earlier in round.claims):
        return _refuse(state, round, Fouled(new.seat, Foul.TAKEN, new.value))
    if lead is None or distance(new.value) < distance(lead.value):
        claimed = replace(claimed, clock=Countdown.of(state.options.respond_seconds))
        return decided(state, round, claimed, Claimed(new))
    if distance(new.value) == distance(lead.value):
        return decided(state, round, claimed, Claimed(new), told_as=Claimed(new, ties=True))
    return _refuse(state, round, Fouled(new.seat, Foul.NOT_CLOSER, new.value, lead.value))


def time_up(state: State, round: Round) -> Step[State]:
    if round.entry is None:
        return proving.end_claims(state, round, News.TIME_UP)
    return _refuse(state, round, Fouled(round.entry.seat, Foul.TOO_SLOW))


def close(state: State, round: Round) -> Step[State]:
    """The table has had enough of a match's answering, or of the calling."""
    step = proving.end_claims(state, round, News.CLOSED)
    return replace(step, decision=step.decision or Decision(News.CLOSED, state)) if step.state.round else step


def _refuse(state: State, round: Round, fouled: Fouled) -> Step[State]:
    seat = fouled.seat
    after = round.with_player(seat, refusals=round.player(seat).refusals + 1, barred_ms=BARRED_MS)
    if round.clock:
        left = max(round.clock.left, LEAST_AFTER_REFUSAL_MS)
        after = replace(after, clock=Countdown(left, max(left, round.clock.total)))
    return decided(state, round, after, fouled, told_as=Barred(fouled, after.player(seat).out))


def decided(
    state: State, before: Round, after: Round, what: Notice, told_as: Notice | None = None, entry: Entry | None = None
) -> Step[State]:
    """Leave only `entry` open, and end the claiming if nobody can better it. Undo goes back to before the buzz."""
    after = replace(after, entry=entry, quiet_ms=0)
    lead = leader(state, after)
    hit = after.calls[-1].value if after.calls else lead and lead.value
    if state.options.is_starter or (rivals(state, after) and hit != after.deal.target):
        step = Step(replace(state, round=after), told_as or what)
    else:
        step = proving.end_claims(state, after, told_as or what)
    back_to = replace(state, round=replace(before, entry=None, queue=(), quiet_ms=0))
    return replace(step, decision=step.decision or Decision(what, back_to))
