"""What the game may ask of the Wi-Fi helper, and what it is told. Each is one line of JSON."""

import json
import re
from dataclasses import asdict, dataclass, field
from typing import Literal

from dicewise.game.errors import BadInput

MAX_NAME_BYTES = 32


@dataclass(frozen=True)
class Wish:
    """To `look`, to make the box's `own` Wi-Fi, to go back to one that is `known`, or to `join` a new one."""

    do: Literal["look", "own", "known", "join"]
    name: str = ""
    password: str = field(default="", repr=False)  # Empty for an open network.

    def check(self) -> None:
        if self.do != "join":
            return
        if not self.name.strip():
            raise BadInput("Choose a Wi-Fi, or type its name.")
        if re.search("[\x00-\x1f\ud800-\udfff]", self.name):
            raise BadInput("That name holds something that is not a letter or a sign.")
        if len(self.name.encode()) > MAX_NAME_BYTES:
            raise BadInput("That is too long for the name of a Wi-Fi.")
        if not (self.password.isascii() and self.password.isprintable()):
            raise BadInput(
                "A Wi-Fi password has only plain letters, digits and signs. Look for an accent or a curly quote."
            )
        if not re.fullmatch("|.{8,63}|[0-9a-fA-F]{64}", self.password):
            raise BadInput("A Wi-Fi password has 8 to 63 characters. Leave it empty if the Wi-Fi has none.")


@dataclass(frozen=True)
class Radio:
    on: Literal["known", "own", "none", "off"] = "off"  # The kind of Wi-Fi that it is on. If `off`, it cannot be used.
    name: str = ""  # Of the known one.
    own_name: str = ""
    own_password: str = field(default="", repr=False)
    in_reach: tuple[str, ...] = ()  # The strongest first.
    trouble: str = ""  # With the latest wish, as a sentence.


def as_line(message: Wish | Radio) -> bytes:
    return json.dumps(asdict(message)).encode() + b"\n"
