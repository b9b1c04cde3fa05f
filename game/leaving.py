"""Takes a seat out of any game's state, and closes the gap in the numbers.

A field called `seat` says whose a thing is. A dataclass lists its other fields that know of seats:
`BY_SEAT` those with an item for each seat, and `SEAT_NUMBERS` those that hold numbers of seats.
"""

from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

T = TypeVar("T")


def without_seat(state: T, gone: int) -> T:
    """Whatever was that seat's goes from its tuple, or becomes None."""

    def renumbered(seat: int) -> int:
        return seat - (seat > gone)

    def is_theirs(value: Any) -> bool:
        return getattr(value, "seat", None) == gone

    def cleared(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(cleared(each) for each in value if not is_theirs(each))
        if is_theirs(value):
            return None
        if not is_dataclass(value) or isinstance(value, type):
            return value
        return replace(value, **{item.name: field_of(value, item.name) for item in fields(value)})

    def field_of(owner: Any, name: str) -> Any:
        value = getattr(owner, name)
        if name == "seat":
            return renumbered(value)
        if name in getattr(owner, "BY_SEAT", ()):
            return (*value[: gone - 1], *value[gone:])
        if name in getattr(owner, "SEAT_NUMBERS", ()):
            return tuple(renumbered(seat) for seat in value if seat != gone)
        return cleared(value)

    result: T = cleared(state)
    return result
