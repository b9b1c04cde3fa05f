"""One schema for every setting. It checks the defaults, the settings file and `--set`, in rising priority.

A setting is a field of `General`, of `PartSettings`, or of a game's options.
"""

import difflib
import re
import typing
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, Literal, TypeVar

from dicewise.device.files import quoted
from dicewise.device.games.registry import DEFAULT_GAME, GAMES, MOST_SEATS
from dicewise.device.settings.parts import PartSettings
from dicewise.device.settings.spelling import read_value, tidy
from dicewise.game.errors import BadInput
from dicewise.game.rules import Level

T = TypeVar("T")
MAX_NAME = 60


@dataclass(frozen=True)
class General:
    game: str = DEFAULT_GAME
    preset: str | None = None
    players: int | None = None  # Two, unless the rules allow only one.
    names: tuple[str, ...] = ()
    opponent: Level | None = None
    seed: int | None = None
    camera: str | None = None
    sound: bool = True
    port: int | None = None
    network: bool = False

    def __post_init__(self) -> None:
        if self.players is not None and not 1 <= self.players <= MOST_SEATS:
            raise BadInput(f"players must be 1 to {MOST_SEATS}, not {self.players}")
        if self.port is not None and not 0 <= self.port <= 65535:
            raise BadInput(f"port must be 0 to 65535, not {self.port}")
        if len(self.names) > MOST_SEATS or any(len(name) > MAX_NAME for name in self.names):
            raise BadInput(f"names may be {MOST_SEATS} at most, of {MAX_NAME} letters at most")
        if any(re.search(r"[\x00-\x1f\x7f\ud800-\udfff]", name) for name in self.names):
            raise BadInput("names must be printable text")


def sections() -> list[type[Any]]:
    return [General, PartSettings, *(game.rules.options_type for game in GAMES.values())]


@cache
def schema() -> dict[str, Any]:
    """Each setting's type, by its name."""
    kinds: dict[str, Any] = {}
    for section in sections():
        hints = typing.get_type_hints(section)
        kinds |= {item.name: hints[item.name] for item in fields(section)}
    presets = tuple(preset.name for game in GAMES.values() for preset in game.presets)
    literal: Any = Literal
    return kinds | {"game": literal[tuple(GAMES)], "preset": literal[presets] | None}


@dataclass(frozen=True)
class Settings:
    from_file: Mapping[str, Any] = field(default_factory=dict)
    from_flags: Mapping[str, Any] = field(default_factory=dict)

    @property
    def values(self) -> dict[str, Any]:
        """Only those that were given."""
        return {**self.from_file, **self.from_flags}

    def section(self, kind: type[T]) -> T:
        return section_of(self.values, kind)

    @property
    def general(self) -> General:
        return self.section(General)


def section_of(values: Mapping[str, Any], kind: type[T]) -> T:
    names = {item.name for item in fields(typing.cast(Any, kind))}
    return kind(**{name: value for name, value in values.items() if name in names})


def check_together(values: Mapping[str, Any]) -> None:
    """Raises `BadInput` for a value out of range, or values that clash."""
    for section in sections():
        section_of(values, section)


def with_implied(values: dict[str, Any], earlier: dict[str, Any] | None = None) -> dict[str, Any]:
    """With what the preset and the other settings imply. What was given beats that."""
    implied: dict[str, Any] = {}
    for game in GAMES.values():
        for preset in game.presets:
            if preset.name == values.get("preset"):
                implied |= game.preset_values(preset)
        for name, value in values.items():
            implied |= game.implied(name, value, (earlier or {}) | values)
    return implied | values


def read_setting(typed_name: str, raw: object) -> tuple[str, Any]:
    """The name and the value that were meant. `raw` is text, or what TOML made of it."""
    names = {tidy(name): name for name in schema()}
    name = names.get(tidy(typed_name))
    if name is None:
        near = difflib.get_close_matches(tidy(typed_name)[:100], names, n=1)
        advice = f": did you mean {names[near[0]]}?" if near else ""
        raise BadInput(f"unknown setting {quoted(typed_name.strip())}{advice}")
    return name, read_value(name, raw, schema()[name])
