"""Reads a setting's value as people type it. cattrs picks the reader by the setting's type."""

import math
import re
import unicodedata
from functools import partial
from typing import Any, Literal, get_args, get_origin

import cattrs

from dicewise.device.files import quoted
from dicewise.game.errors import BadInput

QUOTED = r"""(?:["“][^"“”]*["”]|(?<!\w)['‘].*?['’](?!\w))"""  # noqa: RUF001
_BRACKETED = re.compile(r"\[((?:[^][]|\[[^][]*\])*)\]|\(((?:[^()]|\([^()]*\))*)\)")
_LISTED_TEXT = re.compile(rf"(?:^|[,;])(\s*{QUOTED}\s*(?=[,;]|$)|[^,;]*)")
_OFF = ("off", "none", "no", "false")
_ON = ("on", "yes", "true")


class _Misfit(Exception):
    """Its message is what the value should have been."""


def read_value(name: str, raw: object, kind: Any) -> Any:
    """`raw` is what TOML made of the value, or else its `unquoted` text."""
    try:
        return _converter.structure(raw, kind)
    except _Misfit as wanted:
        raise BadInput(f"{name} must be {wanted}, not {quoted(spell(raw) if isinstance(raw, list) else raw)}") from None


def spell(value: object) -> str:
    """The text that `read_value` reads back."""
    if isinstance(value, tuple | list):
        return ", ".join(map(spell, value))
    if value is None or isinstance(value, bool):
        return "on" if value else "off"
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def unquoted(text: str) -> str:
    """Without a closing comma, and without quotes round all of it."""
    text = text.rstrip(",; \t").strip()
    return text[1:-1].strip() if re.fullmatch(QUOTED, text) and not _LISTED_TEXT.findall(text)[1:] else text


def tidy(word: str) -> str:
    """Letter case, spaces, hyphens and underscores make no difference to a name."""
    return re.sub(r"[\s_-]+", "", _folded(word)).replace("×", "x")


def _folded(raw: object) -> str:
    return unicodedata.normalize("NFKC", str(raw)).lower().strip()


def _text(raw: object, _: object) -> str:
    if isinstance(raw, list | dict):
        raise _Misfit("text")
    return str(raw)


def _switch(raw: object, _: object) -> bool:
    if _folded(raw) not in (*_OFF, "0", *_ON, "1"):
        raise _Misfit("on or off")
    return _folded(raw) in (*_ON, "1")


def _whole_number(raw: object, _: object) -> int:
    text = _without_thousands(_folded(raw))
    if re.fullmatch(r"[-+]?\d{1,30}", text):
        return int(text)
    number = _finite(text)
    if number is None or not number.is_integer():
        raise _Misfit("a whole number")
    return int(number)


def _number(raw: object, _: object) -> float:
    text = re.sub(r"\s*(s|secs?|seconds?)$", "", _without_thousands(_folded(raw)))
    number = _finite(text.replace(",", "."))
    if number is None:
        raise _Misfit("a number")
    return number


def _without_thousands(text: str) -> str:
    return text.replace(",", "") if re.fullmatch(r"\d{1,3}(,\d{3})+", text) else text


def _finite(text: str) -> float | None:
    try:
        number = float(text)
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def _choice(raw: object, kind: Any) -> Any:
    for option in get_args(kind):
        if tidy(str(option)) == tidy(str(raw)):
            return option
    raise _Misfit("one of " + ", ".join(map(str, get_args(kind))))


def _or_off(raw: object, kind: Any) -> Any:
    if _folded(spell(raw) if isinstance(raw, list) else raw) in (*_OFF, ""):
        return None
    try:
        return _converter.structure(raw, get_args(kind)[0])
    except _Misfit as wanted:
        raise _Misfit(f"{wanted} or off") from None


def _list(raw: object, kind: Any) -> tuple[Any, ...]:
    each = get_args(kind)[0]
    items = raw if isinstance(raw, list) else _split(str(raw), of_text=each is str)
    try:
        return tuple(_converter.structure(item, each) for item in items)
    except _Misfit as wanted:
        raise _Misfit(f"a list, each {wanted}") from None


def _split(text: str, *, of_text: bool) -> list[str]:
    """Commas part the items. Spaces do too, unless the items are text such as names."""
    text = text.strip(",; ")
    if whole := _BRACKETED.fullmatch(text):
        text = whole[1] or whole[2] or ""
    if _folded(unquoted(text)) in ("off", "none", ""):
        return []
    if of_text:
        return [unquoted(item) for item in _LISTED_TEXT.findall(text.rstrip(",; \n"))]
    return re.findall(r"""[^][()\s,;"'“”‘’]+""", text)  # noqa: RUF001


def _is_a(origin: object, kind: object) -> bool:
    return get_origin(kind) is origin


_converter = cattrs.BaseConverter()
_converter.register_structure_hook(str, _text)
_converter.register_structure_hook(bool, _switch)
_converter.register_structure_hook(int, _whole_number)
_converter.register_structure_hook(float, _number)
_converter.register_structure_hook_func(partial(_is_a, Literal), _choice)
_converter.register_structure_hook_func(partial(_is_a, tuple), _list)
_converter.register_structure_hook_func(lambda kind: type(None) in get_args(kind), _or_off)
