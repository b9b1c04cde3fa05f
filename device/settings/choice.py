"""The next game, as the settings gave it and the menu has changed it since."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar, get_args

from dicewise.device.games.game import Game, Preset
from dicewise.device.games.registry import GAMES
from dicewise.device.settings.later_wins import holds, in_file, still_changed
from dicewise.device.settings.schema import General, Settings, check_together, read_setting, section_of, with_implied
from dicewise.device.settings.spelling import spell
from dicewise.game.errors import BadInput
from dicewise.game.rules import Level

T = TypeVar("T")


@dataclass(frozen=True)
class MenuMemory:
    """The menu's last choice. `over` has what the settings file said then, so that a later edit to it wins."""

    chosen: dict[str, str] = field(default_factory=dict)
    over: dict[str, str] = field(default_factory=dict)
    buzzers: tuple[int, ...] = ()
    names: dict[int, str] | None = None  # By player's number, once any was typed on a page.
    pupils: dict[int, tuple[int, ...]] = field(default_factory=dict)  # Likewise, ids picked from the list of players.


class Choice:
    """At power-on the remembered choice beats the settings file, and flags beat both.

    It keeps the line-up's numbers, names and ids as they are stored. Only the roster changes those.
    """

    def __init__(self, settings: Settings, memory: MenuMemory | None = None) -> None:
        memory = memory or MenuMemory()
        self._settings, self.remembered = settings, memory
        changed = still_changed(settings, memory.chosen, memory.over)
        self._chosen: dict[str, Any] = {}
        self._sections: dict[type, tuple[dict[str, Any], Any]] = {}
        # Twice, since one may fit only beside another. What still clashes, such as a head start with new points, goes.
        for name in [name for name in changed if name not in settings.from_flags] * 2:
            with suppress(BadInput):
                check_together(settings.values | self._chosen | {name: changed[name]})
                self._chosen[name] = changed[name]
        self.buzzers = memory.buzzers if self._still_holds("players", memory) else ()  # Those that have joined.
        self._names = memory.names if self._still_holds("names", memory) else None
        self.pupils = memory.pupils if self._names else {}

    def _still_holds(self, name: str, memory: MenuMemory) -> bool:
        return name not in self._settings.from_flags and holds(self._settings, name, memory.over)

    @property
    def memory(self) -> MenuMemory:
        over = in_file(self._settings, (*self._chosen, "players", "names"))
        chosen = {name: spell(value) for name, value in self._chosen.items()}
        return MenuMemory(chosen, over, self.buzzers, self._names, self.pupils)

    @property
    def names(self) -> Mapping[int, str]:
        """By player's number."""
        return dict(enumerate(self.general.names, start=1)) if self._names is None else self._names

    @property
    def changed_in_menu(self) -> bool:
        return bool(self._chosen)

    @property
    def general(self) -> General:
        return self._section(General)

    @property
    def game(self) -> Game[Any]:
        return GAMES[self.general.game]

    @property
    def options(self) -> Any:
        return self.options_of(self.game)

    def options_of(self, game: Game[Any]) -> Any:
        return self._section(game.rules.options_type)

    def _section(self, kind: type[T]) -> T:
        """Kept until the choice changes, since an open menu asks for it a hundred times in each turn of the loop."""
        if kind not in self._sections or self._sections[kind][0] != self._chosen:
            self._sections[kind] = dict(self._chosen), section_of(self._settings.values | self._chosen, kind)
        section: T = self._sections[kind][1]
        return section

    @property
    def opponent(self) -> Level | None:
        return self.general.opponent if self.game.rules.seats_box(self.options) else None

    @property
    def preset(self) -> Preset | None:
        game, options = self.game, self.options
        for preset in game.presets:
            if all(getattr(options, name) == value for name, value in game.preset_values(preset).items()):
                return preset
        return None

    def value(self, name: str) -> Any:
        return getattr(self.general if hasattr(General, name) else self.options, name)

    def by_seat(self, name: str, seats: int) -> list[Any]:
        """The value for each of this many seats. Past its end, `seat_NAME` has `NAME`, and another its first choice."""
        given = self.value(name)
        usual = self.value(name.removeprefix("seat_")) if name.startswith("seat_") else self.game.choices[name][0]
        return [given[place] if place < len(given) else usual for place in range(seats)]

    def is_by_seat(self, name: str) -> bool:
        """Whether this setting of the game lists a value for each seat."""
        return isinstance(self.value(name), tuple)

    def choices(self, name: str) -> list[Any]:
        """Those of the game's choices for a setting that do not clash with its other settings."""
        by_seat = self.is_by_seat(name)
        return [value for value in self.game.choices[name] if self._fits({name: (value,) if by_seat else value})]

    def _fits(self, change: Mapping[str, Any]) -> bool:
        try:
            replace(self.options, **change)
        except BadInput:
            return False
        return True

    def join(self, buzzers: Sequence[int]) -> None:
        self.buzzers = tuple(buzzers)

    def rename(self, player: int, name: str, pupils: Sequence[int] = ()) -> None:
        self.pupils = {number: ids for number, ids in {**self.pupils, player: tuple(pupils)}.items() if ids}
        self._names = {number: given for number, given in {**self.names, player: name}.items() if given}

    def pick(self, name: str, text: str) -> None:
        self.pick_all({name: text})

    def pick_all(self, typed: Mapping[str, str]) -> None:
        """Raises `BadInput`, and changes nothing, for a value that will not do."""
        values = dict(read_setting(name, text) for name, text in typed.items())
        chosen = self._chosen | with_implied(values, self._settings.values | self._chosen)
        check_together(self._settings.values | chosen)
        self._chosen = chosen

    def pick_preset(self, preset: Preset) -> None:
        self._chosen |= self.game.preset_values(preset)

    def next_preset(self) -> None:
        self.pick_preset(_after(self.preset, self.game.presets))

    def step(self, name: str) -> None:
        """Change a setting to the next of its values."""
        general = {"game": tuple(GAMES), "opponent": (None, *get_args(Level))}
        values = general.get(name) or self.choices(name)
        self._chosen[name] = _after(self.value(name), values)
        self._chosen |= self.game.implied(name, self._chosen[name], self._settings.values | self._chosen)

    def step_seat(self, name: str, seat: int) -> None:
        values = self.by_seat(name, max(seat, len(self.value(name))))
        values[seat - 1] = _after(values[seat - 1], self.choices(name))
        self._chosen[name] = tuple(values)


def _after(value: Any, values: Sequence[Any]) -> Any:
    """The first follows the last, and any that is not among them."""
    return values[(values.index(value) + 1) % len(values)] if value in values else values[0]
