"""Who plays what: turns settings into seats and a new game."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from dicewise.device.games.game import game_named
from dicewise.device.settings.schema import General, section_of
from dicewise.game.errors import BadInput
from dicewise.game.rules import Seat, Setup
from dicewise.game.session import Session

SCRIPT_SEED = 1


def seats_for(values: Mapping[str, Any], buzzers: Sequence[int] = ()) -> tuple[Seat, ...]:
    """Raises `BadInput` if the rules do not allow this many.

    The box takes the last of `players` seats, or a seat after the `buzzers` that have joined.
    """
    general = section_of(values, General)
    game = game_named(general.game)
    options = section_of(values, game.rules.options_type)
    allowed = game.rules.seat_range(options)
    box = general.opponent if game.rules.seats_box(options) else None
    if not buzzers:
        count = general.players or min(max(2, len(general.names) + bool(box)), allowed[-1])
        buzzers = range(1, max(count - bool(box), 1) + 1)
    if allowed[-1] == 1 and general.players in (None, 2):
        buzzers = buzzers[:1]  # Two is only the usual number.
    names = dict(enumerate(general.names, start=1))
    seats = [Seat(buzzer, names.get(buzzer, "")) for buzzer in buzzers] + ([Seat(None, box=box)] if box else [])
    if len(seats) not in allowed:
        need = f"{allowed[0]} to {allowed[-1]} players" if len(allowed) > 1 else f"{allowed[0]} player"
        raise BadInput(f"{game.title} with these settings is for {need}, not {len(seats)}")
    return tuple(seats)


def new_session(values: Mapping[str, Any], buzzers: Sequence[int] = (), *, scripted: bool = False) -> Session[Any]:
    general = section_of(values, General)
    rules = game_named(general.game).rules
    seats = seats_for(values, buzzers)
    seed = general.seed if general.seed is not None else SCRIPT_SEED if scripted else secrets.randbelow(10**6)
    state = rules.start(section_of(values, rules.options_type), Setup(seats, seed, 1 if scripted else None))
    return Session(general.game, rules, seats, state)
