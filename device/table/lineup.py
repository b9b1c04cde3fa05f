"""Who plays what: turns the choice of a game into seats and a new session."""

import secrets
from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import count
from typing import Any

from dicewise.device.games.game import Game
from dicewise.device.games.registry import MOST_SEATS
from dicewise.device.settings.choice import Choice
from dicewise.device.settings.schema import MAX_NAME, General
from dicewise.device.storage.players import Players
from dicewise.game.errors import BadInput
from dicewise.game.rules import Seat, Setup
from dicewise.game.session import Session

SCRIPT_SEED = 1
USUAL_PLAYERS = 2


def players_of(choice: Choice) -> tuple[int, ...]:
    """The numbers of the people who are to play. The box takes the last of `players` seats, or one after theirs."""
    if choice.buzzers:
        return choice.buzzers
    most, boxes = choice.game.rules.seat_range(choice.options)[-1], 1 if choice.opponent else 0
    seats = choice.general.players or min(max(USUAL_PLAYERS, max(choice.names, default=0) + boxes), most)
    return tuple(range(1, max(seats - boxes, 1) + 1))


def add_player(choice: Choice, *, besides: Collection[int] = ()) -> int:
    """Returns the lowest number that was free."""
    players = players_of(choice)
    if len(players) >= MOST_SEATS:
        raise BadInput(f"The table is full: it has {MOST_SEATS} seats.")
    number = next(number for number in count(1) if number not in players and number not in besides)
    choice.join(sorted((*players, number)))
    choice.rename(number, "")
    return number


def tidy_name(typed: str) -> str:
    name = " ".join(typed.split())
    if len(name) > MAX_NAME:
        raise BadInput(f"A name may have {MAX_NAME} letters at most.")
    General(names=(name,))  # It refuses what cannot be printed.
    return name


def seats_for(choice: Choice) -> tuple[Seat, ...]:
    """Raises `BadInput` if the rules do not allow this many."""
    general, allowed = choice.general, choice.game.rules.seat_range(choice.options)
    box = [Seat(None, box=choice.opponent)] if choice.opponent else []
    buzzers, names = players_of(choice), choice.names
    # Someone who picks a game for one in the menu should not have to unseat the others.
    if allowed[-1] == 1 and (choice.changed_in_menu or general.players in (None, USUAL_PLAYERS)):
        buzzers = buzzers[:1]
    seats = (*(Seat(buzzer, names.get(buzzer, "")) for buzzer in buzzers), *box)
    if len(seats) not in allowed:
        need = f"{allowed[0]} to {allowed[-1]} players" if len(allowed) > 1 else f"{allowed[0]} player"
        raise BadInput(f"{choice.game.title} with these settings is for {need}, not {len(seats)}")
    return seats


def identified(
    seats: Sequence[Seat], choice: Choice, players: Players | None, besides: Sequence[Seat] = ()
) -> tuple[Seat, ...]:
    """With who they are in the list of players. If the disk fails, all play as guests."""
    if players and any(seat.given_name for seat in seats):
        with suppress(BadInput):
            return players.identify(seats, choice.pupils, choice.general.names, besides)
    return tuple(seats)


def new_session(choice: Choice, players: Players | None = None, *, scripted: bool = False) -> Session[Any]:
    seats = identified(seats_for(choice), choice, players)
    return session_of(choice.game, choice.options, seats, choice.general.seed, scripted=scripted)


def session_of(
    game: Game[Any], options: Any, seats: tuple[Seat, ...], seed: int | None, *, scripted: bool = False
) -> Session[Any]:
    if seed is None:
        seed = SCRIPT_SEED if scripted else secrets.randbelow(10**6)
    state = game.rules.start(options, Setup(seats, seed, first_seat=1 if scripted else None))
    return Session(game.name, game.rules, seats, state)
