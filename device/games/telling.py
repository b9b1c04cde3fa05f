"""What a game needs to put its state into sentences, which are both said aloud and written."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from dicewise.device.board import Card, Play


@dataclass(frozen=True)
class Listener:
    """Whom a game is speaking to, and what they may know beside its `Play`."""

    seats: Sequence[Card]
    me: int | None = None  # On a player's own device, their seat.
    message: str | None = None  # How the latest move went.
    over: bool = False
    on_devices: Collection[int] = ()  # The seats that are played from a device.

    def name(self, seat: int) -> str:
        return self.seats[seat - 1]["name"]


def tell_plainly(play: Play, listener: Listener) -> list[str | None]:
    return [listener.message, play["headline"]]


def with_commas(names: Sequence[str], last: str = "and") -> str:
    """As in `Ada, Bo and Cy`."""
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)
