"""Buzzing and claiming, in a race and in a match."""

from dataclasses import replace
from fractions import Fraction

from dicewise.game.mathdice import proving
from dicewise.game.mathdice.entries import read_number, type_number, with_entry
from dicewise.game.mathdice.rounds import close_round
from dicewise.game.mathdice.state import Claim, Countdown, Entry, Round, State
from dicewise.game.rules import Decision, Message, Step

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
    return Step(with_entry(state, round, entry), Message(tune="buzz"))


def press(state: State, round: Round, entry: Entry, key: str) -> Step[State]:
    if key == "pass":
        return give_up(state, round, entry.seat)
    if key != "ok":
        return type_number(state, round, entry, key)
    if not entry.text:
        return Step(state)
    value = read_number(state, entry.text)
    return Step(state, value) if isinstance(value, Message) else claim(state, round, entry.seat, value)


def claim(state: State, round: Round, seat: int, value: Fraction) -> Step[State]:
    label, name, lead = state.label(seat), state.name(seat), leader(state, round)
    claimed = replace(round, claims=(*round.claims, Claim(seat, value)))
    if state.options.mode == "match":
        return _decided_in_secret(state, round, claimed, seat)
    if any(earlier.value == value for earlier in round.claims):
        return _refuse(state, round, seat, "TAKEN", f"{value} has been claimed already.")
    if lead is None or round.deal.distance(value) < round.deal.distance(lead.value):
        claimed = replace(claimed, clock=Countdown.of(state.options.respond_seconds))
        message = Message(f"{label} {value}", f"{name} leads with {value}.", "claim")
    elif round.deal.distance(value) == round.deal.distance(lead.value):
        message = Message(f"TIE {value}", f"{value} is just as close. Both may buzz again.", "ask")
    else:
        return _refuse(state, round, seat, "TOO FAR", f"{value} is further off than {lead.value}.")
    return _decided(state, round, claimed, f"{label} {value}", message)


def give_up(state: State, round: Round, seat: int) -> Step[State]:
    label, name = state.label(seat), state.name(seat)
    passed = round.with_player(seat, passed=True)
    if state.options.mode == "match":
        return _decided_in_secret(state, round, passed, seat)
    return _decided(state, round, passed, f"{label} PASS", Message(f"{label} PASS", f"{name} passes.", "claim"))


def _decided_in_secret(state: State, before: Round, after: Round, seat: int) -> Step[State]:
    """A claim and a pass look the same."""
    text = f"{state.label(seat)} DONE"
    return _decided(state, before, after, text, Message(text, f"{state.name(seat)} has decided.", "claim"))


def time_up(state: State, round: Round) -> Step[State]:
    if round.entry is None:
        return _end_claims(state, round, Message("TIME UP", "Time is up.", "time"))
    if state.options.mode == "match":
        return Step(with_entry(state, round, None), Message("TOO SLOW", "Buzz again when you are ready.", "time"))
    return _refuse(state, round, round.entry.seat, "TOO SLOW", "The number did not come in time.")


def _refuse(state: State, round: Round, seat: int, text: str, reason: str) -> Step[State]:
    after = round.with_player(seat, refusals=round.player(seat).refusals + 1, barred_ms=BARRED_MS)
    if round.clock:
        left = max(round.clock.left, LEAST_AFTER_REFUSAL_MS)
        after = replace(after, clock=Countdown(left, max(left, round.clock.total)))
    if after.player(seat).out:
        message = Message(f"{text}: OUT", f"{reason} {state.name(seat)} is out of this round.", "refused")
    else:
        message = Message(text, f"{reason} {state.name(seat)} must wait five seconds.", "refused")
    return _decided(state, round, after, f"{state.label(seat)} {text}", message)


def _decided(state: State, before: Round, after: Round, name: str, message: Message) -> Step[State]:
    """Close the entry, and the claiming too if nobody can better it. Undo goes back to before the buzz."""
    after = replace(after, entry=None, quiet_ms=0)
    lead = leader(state, after)
    rivals = [seat for seat in after.seats if is_in(state, after, seat) and not (lead and lead.seat == seat)]
    if rivals and not (lead and lead.value == after.deal.target):
        step = Step(replace(state, round=after), message)
    else:
        step = _end_claims(state, after, message)
    back_to = replace(state, round=replace(before, entry=None, quiet_ms=0))
    return replace(step, decision=step.decision or Decision(name, back_to))


def _end_claims(state: State, round: Round, message: Message) -> Step[State]:
    if prover := proving.next_prover(state, round):
        return Step(proving.call(state, round, prover), message)
    return close_round(state, round, Message("NO POINT", f"{message.sentence} Nobody scores.", "time"))
