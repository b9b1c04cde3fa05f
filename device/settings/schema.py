"""One schema for every setting. It checks the defaults, the settings file and `--set`, in rising priority.

A setting is a field of `General`, of `PartSettings`, or of a game's options.
"""

import argparse
import difflib
import os
import re
import tomllib
import typing
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, Literal, TypeVar

from dicewise.device.games import game as games
from dicewise.device.settings.folders import settings_file
from dicewise.device.settings.parts import PartSettings
from dicewise.device.settings.spelling import read_value, tidy
from dicewise.device.textfiles import at_line, numbered_lines, quoted, read_text
from dicewise.game.errors import BadInput
from dicewise.game.rules import MAX_SEATS, Level

T = TypeVar("T")
MAX_FILE_BYTES = 100_000
MAX_NAME = 60


@dataclass(frozen=True)
class General:
    game: str = games.NAMES[0]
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
        if self.players is not None and not 1 <= self.players <= MAX_SEATS:
            raise BadInput(f"players must be 1 to {MAX_SEATS}, not {self.players}")
        if self.port is not None and not 0 <= self.port <= 65535:
            raise BadInput(f"port must be 0 to 65535, not {self.port}")
        if len(self.names) > MAX_SEATS or any(len(name) > MAX_NAME for name in self.names):
            raise BadInput(f"names may be {MAX_SEATS} at most, of {MAX_NAME} letters at most")
        if any(re.search(r"[\x00-\x1f\x7f\ud800-\udfff]", name) for name in self.names):
            raise BadInput("names must be printable text")


def _sections() -> list[type[Any]]:
    return [General, PartSettings, *(games.game_named(name).rules.options_type for name in games.NAMES)]


@cache
def schema() -> dict[str, Any]:
    """Each setting's type, by its name."""
    kinds: dict[str, Any] = {}
    for section in _sections():
        hints = typing.get_type_hints(section)
        kinds |= {item.name: hints[item.name] for item in fields(section)}
    presets = tuple(preset.name for name in games.NAMES for preset in games.game_named(name).presets)
    literal: Any = Literal
    return kinds | {"game": literal[games.NAMES], "preset": literal[presets] | None}


def read_settings(typed: Mapping[str, object]) -> dict[str, Any]:
    return dict(_read(name, raw) for name, raw in typed.items())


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


def preset_values(game: games.Game[Any], preset: games.Preset) -> dict[str, Any]:
    """A preset also puts back the default of whatever the game's other presets change."""
    defaults = game.rules.options_type()
    touched = {name: getattr(defaults, name) for other in game.presets for name in other.settings}
    return touched | read_settings(preset.settings)


def add_settings_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--settings", "--config", metavar="FILE", help=f"a settings file (default: {settings_file()})")
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE", help="change one setting")


def load_settings(file: str | None = None, sets: Sequence[str] = ()) -> Settings:
    """Raises `BadInput`, naming the line and the cause."""
    path = file or (str(settings_file()) if os.path.isfile(settings_file()) else None)
    from_file = _read_file(path) if path else {}
    from_flags = {}
    for text in sets:
        name, sign, raw = text.partition("=")
        if not sign:
            raise BadInput(f"--set takes NAME=VALUE, not {quoted(text)}")
        name, value = _read(name, raw)
        from_flags[name] = value
    settings = Settings(_completed(from_file), _completed(from_flags))
    _check(settings.values)
    return settings


def _check(values: Mapping[str, Any]) -> None:
    for section in _sections():
        section_of(values, section)


def _completed(values: dict[str, Any]) -> dict[str, Any]:
    """With what the preset and the other settings imply. What was given beats that."""
    implied: dict[str, Any] = {}
    for game in map(games.game_named, games.NAMES):
        for preset in game.presets:
            implied |= preset_values(game, preset) if preset.name == values.get("preset") else {}
        for name, value in values.items():
            implied |= game.implied(name, value)
    return implied | values


def _read(typed_name: str, raw: object) -> tuple[str, Any]:
    names = {tidy(name): name for name in schema()}
    name = names.get(tidy(typed_name))
    if name is None:
        near = difflib.get_close_matches(tidy(typed_name)[:100], names, n=1)
        advice = f": did you mean {names[near[0]]}?" if near else ""
        raise BadInput(f"unknown setting {quoted(typed_name.strip())}{advice}")
    return name, read_value(name, raw, schema()[name])


def _read_file(path: str) -> dict[str, Any]:
    values: dict[str, Any] = {}
    lines: dict[str, int] = {}
    for number, line in _entries(read_text(path, limit=MAX_FILE_BYTES), path):
        with at_line(path, number):
            parts = re.fullmatch(r"""["']?([^=:"']+)["']?\s*[=:]\s*(.*)""", line, re.DOTALL)
            if parts is None:
                raise BadInput(f"expected NAME = VALUE, not {quoted(line)}")
            name, value = _read(parts[1], _toml_or_text(parts[2]))
            if values.setdefault(name, value) != value:
                raise BadInput(f"{name} is already set on line {lines[name]}")
            lines[name] = number
    try:
        _check(values)
    except BadInput as error:
        # Some checks span several settings, so find the line by the names that the complaint uses.
        blamed = [number for name, number in lines.items() if re.search(rf"\b{name}\b", str(error))]
        raise BadInput(f"{path}, line {max(blamed)}: {error}" if blamed else f"{path}: {error}") from None
    return values


def _entries(text: str, path: str) -> Iterator[tuple[int, str]]:
    """Each setting with the number of its first line. Headings only help the reader, as every name is unique."""
    lines = numbered_lines(text, path)
    for number, line in lines:
        if re.fullmatch(r"\[[\w .-]+\]\s*(#.*)?", line):
            continue
        if re.match(r"[^=]*=\s*\[", line):
            while "]" not in line and (more := next(lines, None)):
                line += "\n" + more[1]
        yield number, line


def _toml_or_text(text: str) -> object:
    """TOML if it is that. People also leave out its quotes."""
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return re.sub(r"(^|\s)#.*", "", text)
