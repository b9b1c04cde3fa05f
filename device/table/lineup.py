"""Who plays what: turns the choice of a game into seats and a new session."""

import secrets
from collections.abc import Sequence
from typing import Any

from dicewise.device.settings.choice import Choice
from dicewise.game.errors import BadInput
from dicewise.game.rules import Seat, Setup
from dicewise.game.session import Session

SCRIPT_SEED = 1
USUAL_PLAYERS = 2


def seats_for(choice: Choice) -> tuple[Seat, ...]:
    """Raises `BadInput` if the rules do not allow this many.

    The box takes the last of `players` seats, or a seat after the buzzers that have joined.
    """
    general, allowed = choice.general, choice.game.rules.seat_range(choice.options)
    box = [Seat(None, box=choice.opponent)] if choice.opponent else []
    buzzers: Sequence[int] = choice.buzzers
    if not buzzers:
        count = general.players or min(max(USUAL_PLAYERS, len(general.names) + len(box)), allowed[-1])
        buzzers = range(1, max(count - len(box), 1) + 1)
    # Someone who picks a game for one in the menu should not have to unseat the others.
    if allowed[-1] == 1 and (choice.changed_in_menu or general.players in (None, USUAL_PLAYERS)):
        buzzers = buzzers[:1]
    names = dict(enumerate(general.names, start=1))
    seats = (*(Seat(buzzer, names.get(buzzer, "")) for buzzer in buzzers), *box)
    if len(seats) not in allowed:
        need = f"{allowed[0]} to {allowed[-1]} players" if len(allowed) > 1 else f"{allowed[0]} player"
        raise BadInput(f"{choice.game.title} with these settings is for {need}, not {len(seats)}")
    return seats


def new_session(choice: Choice, *, scripted: bool = False) -> Session[Any]:
    game, seats, seed = choice.game, seats_for(choice), choice.general.seed
    if seed is None:
        seed = SCRIPT_SEED if scripted else secrets.randbelow(10**6)
    state = game.rules.start(choice.options, Setup(seats, seed, first_seat=1 if scripted else None))
    return Session(game.name, game.rules, seats, state)
