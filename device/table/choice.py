"""The next game, as the settings gave it and the menu has changed it since."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, get_args

from dicewise.device.games import game as games
from dicewise.device.settings.schema import General, Settings, preset_values, read_settings, section_of
from dicewise.device.settings.spelling import spell
from dicewise.device.storage.store import MenuMemory
from dicewise.device.table.lineup import new_session, seats_for
from dicewise.game.errors import BadInput
from dicewise.game.rules import MAX_SEATS, Level
from dicewise.game.session import Session


class Choice:
    """At power-on the remembered choice beats the settings file, and flags beat both."""

    def __init__(self, settings: Settings, memory: MenuMemory) -> None:
        self._settings = settings
        self._chosen: dict[str, Any] = {}
        for name, text in memory.chosen.items():
            if name not in settings.from_flags and memory.over.get(name) == self._in_file(name):
                with suppress(BadInput):  # Another release may have had other settings.
                    self._chosen |= read_settings({name: text})
        stale = "players" in settings.from_flags or memory.over.get("players") != self._in_file("players")
        self._buzzers = () if stale else memory.buzzers

    def _in_file(self, name: str) -> str | None:
        return spell(self._settings.from_file[name]) if name in self._settings.from_file else None

    @property
    def memory(self) -> MenuMemory:
        over = {name: text for name in (*self._chosen, "players") if (text := self._in_file(name)) is not None}
        return MenuMemory({name: spell(value) for name, value in self._chosen.items()}, over, self._buzzers)

    @property
    def _values(self) -> dict[str, Any]:
        return self._settings.values | self._chosen

    @property
    def _general(self) -> General:
        return section_of(self._values, General)

    @property
    def game(self) -> games.Game[Any]:
        return games.game_named(self._general.game)

    @property
    def _options(self) -> Any:
        return section_of(self._values, self.game.rules.options_type)

    def start(self, *, scripted: bool) -> Session[Any]:
        """Raises `BadInput` if too few or too many have joined."""
        return new_session(*self._lineup(), scripted=scripted)

    def _lineup(self) -> tuple[dict[str, Any], Sequence[int]]:
        # Someone who picks a game for one in the menu should not have to unseat the others.
        if self._chosen and self.game.rules.seat_range(self._options)[-1] == 1:
            return self._values | {"players": None}, self._buzzers
        return self._values, self._buzzers

    def join(self, buzzers: Sequence[int]) -> None:
        self._buzzers = tuple(buzzers)

    def players(self) -> str:
        try:
            return " ".join(seat.label for seat in seats_for(*self._lineup()))
        except BadInput:
            return " ".join(f"P{buzzer}" for buzzer in self._buzzers) or "none"

    def opponent(self) -> str:
        return self.spelt("opponent") if self.game.rules.seats_box(self._options) else "off"

    @property
    def preset(self) -> games.Preset | None:
        for preset in self.game.presets:
            if all(getattr(self._options, name) == value for name, value in preset_values(self.game, preset).items()):
                return preset
        return None

    def next_preset(self) -> None:
        presets = self.game.presets
        following = presets[(presets.index(self.preset) + 1) % len(presets)] if self.preset else presets[0]
        self._chosen |= preset_values(self.game, following)

    def adjustable(self) -> dict[str, str]:
        """The labels of the game's own settings, by their names. One that lists a value per seat has one per seat."""
        labels: dict[str, str] = {}
        for name in self.game.choices:
            label = name.removesuffix("_seconds").replace("_", " ").upper()
            if name.startswith("seat_"):
                labels |= {f"{name} {seat}": label.replace("SEAT", f"P{seat}") for seat in range(1, MAX_SEATS + 1)}
            else:
                labels[name] = label
        return labels

    def spelt(self, name: str) -> str:
        name, _, seat = name.partition(" ")
        if seat:
            return spell(self._by_seat(name)[int(seat) - 1])
        return spell(getattr(self._general if hasattr(General, name) else self._options, name))

    def _by_seat(self, name: str) -> tuple[Any, ...]:
        given, usual = getattr(self._options, name), getattr(self._options, name.removeprefix("seat_"))
        return (*given, *[usual] * MAX_SEATS)[:MAX_SEATS]

    def step(self, item: str) -> None:
        """Change a setting to the next of its values."""
        name, _, seat = item.partition(" ")
        values = {"game": games.NAMES, "opponent": ("off", *get_args(Level)), **self.game.choices}[name]
        now = self.spelt(item)
        text = values[(values.index(now) + 1) % len(values) if now in values else 0]
        if seat:
            listed = list(map(spell, self._by_seat(name)[: max(int(seat), len(getattr(self._options, name)))]))
            listed[int(seat) - 1] = text
            text = ", ".join(listed)
        self._chosen |= read_settings({name: text})
        self._chosen |= self.game.implied(name, self._chosen[name])
