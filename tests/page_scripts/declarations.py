"""TypeScript's types for what the pages are sent, made from the `TypedDict`s in `device/` and of progress."""

import json
import re
from collections.abc import Mapping, Sequence
from enum import Enum
from importlib import import_module
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, NotRequired, Union, get_args, get_origin, get_type_hints, is_typeddict

from dicewise import device
from dicewise.game import progress

PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null", Any: "any"}


def typed_dicts():
    folder = Path(device.__file__).parent
    yield from (kind for kind in vars(progress).values() if is_typeddict(kind))
    for path in sorted(folder.rglob("*.py")):
        if re.search(r"TypedDict|\.board import", path.read_text(encoding="utf-8")):  # Not the Pi's drivers.
            module = import_module(".".join([device.__name__, *path.relative_to(folder).with_suffix("").parts]))
            own = (kind for kind in vars(module).values() if is_typeddict(kind) and kind.__module__ == module.__name__)
            yield from own


def namespace(kind):
    """A game's types are under its folder's name, as in `Qwixx.Cell`, and the rest under `Box`."""
    game = re.match(r"dicewise\.device\.games\.(\w+)\.", kind.__module__)
    return game[1].capitalize() if game else "Box"


def written(kind):
    origin, inner = get_origin(kind), get_args(kind)
    if is_typeddict(kind):
        return f"{namespace(kind)}.{kind.__name__}"
    if origin in (Union, UnionType):
        return " | ".join(map(written, inner))
    if origin is Literal:
        return " | ".join(map(json.dumps, inner))
    if origin in (list, Sequence) or (origin is tuple and inner[-1] is ...):
        return f"Array<{written(inner[0])}>"
    if origin is tuple:
        return f"[{', '.join(map(written, inner))}]"
    if origin in (dict, Mapping):
        return f"Record<string, {written(inner[1])}>"
    if isinstance(kind, type) and issubclass(kind, Enum):
        return " | ".join(json.dumps(member.value) for member in kind)
    return PLAIN[kind]


def declared(kind):
    fields = (
        f"{name}?: {written(get_args(inner)[0])}" if get_origin(inner) is NotRequired else f"{name}: {written(inner)}"
        for name, inner in get_type_hints(kind, include_extras=True).items()
    )
    return f"declare namespace {namespace(kind)} {{ type {kind.__name__} = {{ {'; '.join(fields)} }} }}\n"


def declarations():
    return "".join(map(declared, typed_dicts()))
