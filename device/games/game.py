"""The games that the box can play. A new one is its own modules and a line in `_MODULES`."""

import importlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Generic

from dicewise.device.display.panel import Panel
from dicewise.game.rules import Rules, S

# Each module has a `GAME`.
_MODULES = {
    "mathdice": "dicewise.device.games.mathdice.panel",
    "rolie-polie": "dicewise.device.games.rolie.panel",
}
NAMES = tuple(_MODULES)


@dataclass(frozen=True)
class Preset:
    """A named choice of settings, spelt as in a settings file."""

    name: str
    summary: str
    settings: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Game(Generic[S]):
    title: str
    rules: Rules[S]
    look: Callable[[S], Panel]
    presets: tuple[Preset, ...] = ()  # The first is the published rules.
    # Settings that the menu offers, each with the values that it steps through. The first is on its main page.
    # One named `seat_NAME` lists a value for each seat, and falls back on the setting `NAME`.
    choices: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    implied: Callable[[str, Any], dict[str, Any]] = lambda name, value: {}  # What else changes with a setting.


@cache
def game_named(name: str) -> Game[Any]:
    game: Game[Any] = importlib.import_module(_MODULES[name]).GAME
    return game
