"""Whom a typed name means. Seats are given by the number that picks them. Changes nothing."""

from collections.abc import Callable, Mapping
from functools import partial

from dicewise.device.settings.schema import MAX_NAME, General
from dicewise.device.storage.names import name_key, names_in, seat_key, unmarked, without_accents, words_of
from dicewise.device.table.lineup import Register
from dicewise.game.errors import BadInput
from dicewise.game.rules import Seat

_SHORTEST = 3  # Letters that may stand for a longer name.


def tidy_name(typed: str) -> str:
    name = " ".join(typed.split())
    if len(name) > MAX_NAME:
        raise BadInput(f"A name may have {MAX_NAME} letters at most.")
    General(names=(name,))  # It refuses what cannot be printed.
    return name


def surely_meant(name: str, seats: Mapping[int, Seat]) -> list[int]:
    """The one seat with somebody of this name in it, or the two single players who want to be this pair."""
    if found := answering(name, seats):
        # A list may have both Sam and Sam B, and either of them will type Sam.
        sharing = _listed(seats, lambda listed: without_accents(name) in words_of(listed) and " " in listed)
        return found if len({*found, *sharing}) == 1 else []
    halves = [answering(half, seats) for half in names_in(name)]
    singles = {found[0]: None for found in halves if len(found) == 1 and len(seats[found[0]].ids) == 1}
    return list(singles) if len(singles) == len(halves) == 2 else []


def perhaps_meant(name: str, seats: Mapping[int, Seat], register: Register) -> list[int]:
    """Those to ask about: namesakes, the name in part, with other accents or as listed, and either half of a pair."""
    found: set[int] = set()
    for each in dict.fromkeys((name, *names_in(name))):
        once = set(register.called(each))
        found.update(answering(each, seats, without_accents))
        found.update(_listed(seats, partial(_resembles, each)))
        found.update(number for number, seat in seats.items() if once.intersection(seat.ids))
    return sorted(found) if name_key(name) else []


def answering(name: str, seats: Mapping[int, Seat], key: Callable[[str], str] = seat_key) -> list[int]:
    def called(seat: Seat) -> set[str]:
        names = {seat.name, *names_in(seat.name)}
        return {key(each) for each in {*names, *map(unmarked, names)}}

    wanted = key(name)
    return [number for number, seat in seats.items() if wanted in called(seat)]


def _listed(seats: Mapping[int, Seat], fits: Callable[[str], bool]) -> list[int]:
    """The seats of listed players, one of whose names fits."""
    return [number for number, seat in seats.items() if seat.ids and any(map(fits, map(unmarked, names_in(seat.name))))]


def _resembles(typed: str, listed: str) -> bool:
    """Tom or Tom O may be Tom O'Neil, Zoe Hart may be Zoë, and Sam may be Samuel."""
    short, whole = without_accents(typed), without_accents(listed)
    return (
        short in words_of(listed) or whole in words_of(typed) or (len(short) >= _SHORTEST and whole.startswith(short))
    )
