"""Calling out: each buzz takes the lead, and the table hears whether it was closer."""

from dataclasses import replace
from fractions import Fraction

from dicewise.game.mathdice import claiming
from dicewise.game.mathdice.notices import Claimed, Deed, Did
from dicewise.game.mathdice.state import Call, Claim, Countdown, Round, State
from dicewise.game.rules import Step


def call(state: State, round: Round, seat: int, value: Fraction | None = None) -> Step[State]:
    """A number that is sent instead need not be typed later."""
    calls = (*(each for each in round.calls if each.seat != seat), Call(seat, round.age_ms, value))
    claims = tuple(each for each in round.claims if each.seat != seat)
    claim = None if value is None else Claim(seat, value, round.age_ms)
    clock = Countdown.of(state.options.respond_seconds)
    after = replace(round, calls=calls, claims=(*claims, claim) if claim else claims, clock=clock)
    return claiming.decided(state, round, after, Claimed(claim) if claim else Did(seat, Deed.CALLED))
