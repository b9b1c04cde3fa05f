"""Turns a game's state into stored text and back."""

import json
import zlib
from fractions import Fraction
from typing import Any, TypeVar

import cattrs.preconf.json

T = TypeVar("T")

_converter = cattrs.preconf.json.make_converter()
_converter.register_unstructure_hook(Fraction, str)
_converter.register_structure_hook(Fraction, lambda text, _: Fraction(text))


class Damaged(Exception):
    """What was stored cannot be what was written."""


def freeze(value: Any, kind: Any = None) -> str:
    return seal(_converter.unstructure(value, kind))


def seal(data: Any) -> str:
    """JSON behind a checksum, since SQLite does not notice a flipped bit inside a value."""
    text = json.dumps(data, separators=(",", ":"), default=_converter.unstructure)
    return f"{zlib.crc32(text.encode()):08x} {text}"


def plain(stored: object) -> Any:
    """As lists and dictionaries, which `seal` takes."""
    checksum, _, text = str(stored).partition(" ")
    if checksum != f"{zlib.crc32(text.encode()):08x}":
        raise Damaged("a checksum is wrong")
    try:
        return json.loads(text)
    except ValueError as error:
        raise Damaged(f"a snapshot cannot be read: {error}") from error


def thaw(stored: object, kind: type[T]) -> T:
    try:
        return _converter.structure(plain(stored), kind)
    except (cattrs.BaseValidationError, ValueError, TypeError, KeyError) as error:
        raise Damaged(f"a snapshot cannot be read: {error}") from error
