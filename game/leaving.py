"""Takes a seat out of any game's state, and closes the gap in the numbers.

A field called `seat` says whose a thing is. A dataclass lists its other fields that know of seats:
`BY_SEAT` those with an item for each seat, and `SEAT_NUMBERS` those that hold numbers of seats.
"""

from dataclasses import replace
from typing import Any, TypeVar

T = TypeVar("T")


def without_seat(state: T, gone: int) -> T:
    """Whatever was that seat's goes from its tuple, or becomes None."""
    result: T = _cleared(state, gone)
    return result


def _cleared(value: Any, gone: int) -> Any:
    if isinstance(value, tuple):
        return tuple(_cleared(each, gone) for each in value if getattr(each, "seat", None) != gone)
    if not hasattr(value, "__dataclass_fields__"):
        return value
    seat = getattr(value, "seat", 0)
    if seat == gone:
        return None
    changes = {"seat": seat - 1} if seat > gone else {}
    for name in value.__dataclass_fields__:
        old = getattr(value, name)
        if name in getattr(value, "BY_SEAT", ()):
            changes[name] = (*old[: gone - 1], *old[gone:])
        elif name in getattr(value, "SEAT_NUMBERS", ()):
            changes[name] = tuple(each - (each > gone) for each in old if each != gone)
        elif not isinstance(old, int | float | str) and (new := _cleared(old, gone)) != old:
            changes[name] = new
    return replace(value, **changes) if changes else value
