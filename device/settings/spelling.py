"""Reads a setting's value as people type it. The type of a dataclass field says what is meant."""

import math
import re
import types
import typing
import unicodedata
from typing import Any, Literal

from dicewise.device.files import quoted
from dicewise.game.errors import BadInput

_OFF = ("off", "none", "no", "false", "")
_ON = ("on", "yes", "true")


def tidy(word: str) -> str:
    """Letter case, spaces, hyphens and underscores make no difference to a name."""
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFKC", word).lower()).replace("×", "x")


def read_value(name: str, raw: object, kind: Any) -> Any:
    """`raw` is text, or what TOML made of it."""
    options = typing.get_args(kind)
    try:
        if typing.get_origin(kind) in (typing.Union, types.UnionType):
            inner = next(option for option in options if option is not type(None))
            return None if _text(raw).lower() in _OFF else _read(raw, inner)
        return _read(raw, kind)
    except ValueError:
        raise BadInput(f"{name} must be {describe(kind)}, not {quoted(_text(raw))}") from None


def describe(kind: Any) -> str:
    origin, options = typing.get_origin(kind), typing.get_args(kind)
    if origin is Literal:
        return "one of " + ", ".join(map(str, options))
    if origin is tuple:
        return f"a list, each {describe(options[0])}"
    if origin is not None:
        return f"{describe(options[0])} or off"
    return {bool: "on or off", int: "a whole number", float: "a number"}.get(kind, "text")


def spell(value: object) -> str:
    """The text that `read_value` reads back."""
    if isinstance(value, tuple):
        return ", ".join(map(spell, value))
    if value is None or isinstance(value, bool):
        return "on" if value else "off"
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def _text(raw: object) -> str:
    if isinstance(raw, list):
        return ", ".join(map(_text, raw))
    text = str(raw).rstrip(",; ").strip()
    quotes = len(text) > 1 and text[0] in "\"'“‘" and text[-1] in "\"'”’"  # noqa: RUF001
    return text[1:-1].strip() if quotes else text


def _read(raw: object, kind: Any) -> Any:
    origin, options = typing.get_origin(kind), typing.get_args(kind)
    if origin is tuple:
        return tuple(_read(item, options[0]) for item in _items(raw, spaces_part=options[0] is not str))
    if isinstance(raw, list | dict):
        raise ValueError
    text = _text(raw)
    if kind is str:
        return text
    text = unicodedata.normalize("NFKC", text).lower()
    if origin is Literal:
        spellings = [tidy(str(option)) for option in options]
        return options[spellings.index(tidy(text))]
    if kind is bool:
        return ((*_OFF[:-1], "0", *_ON, "1").index(text)) >= len(_OFF)
    return _number(text, kind)


def _items(raw: object, *, spaces_part: bool) -> list[object]:
    if isinstance(raw, list):
        return raw
    text = str(raw).strip(",; ").strip("[]()")
    if _text(text).lower() in ("off", "none", ""):
        return []
    if spaces_part:
        return [word for word in re.split(r"[\s,;\"']+", text) if word]
    return [*re.split(r"[,;]", text.rstrip(",; "))]


def _number(text: str, kind: type) -> float:
    if re.fullmatch(r"\d{1,3}(,\d{3})+", text):
        text = text.replace(",", "")
    if kind is float:
        text = re.sub(r"\s*(s|secs?|seconds?)$", "", text).replace(",", ".")
    elif re.fullmatch(r"[-+]?\d{1,30}", text):
        return int(text)
    number = float(text)
    if not math.isfinite(number) or (kind is int and not number.is_integer()):
        raise ValueError
    return number if kind is float else int(number)
