"""If a setting is changed both on the box and in the settings file, the later change wins.

The box may have no clock, so a change is stored `over` what the file said then, and holds while the file says the same.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from dicewise.device.settings.schema import Settings, read_setting
from dicewise.device.settings.spelling import spell
from dicewise.game.errors import BadInput


def in_file(settings: Settings, names: Iterable[str]) -> dict[str, str]:
    """What the file says now of those settings, to be stored with a change to them."""
    return {name: spell(settings.from_file[name]) for name in names if name in settings.from_file}


def holds(settings: Settings, name: str, over: Mapping[str, str | None]) -> bool:
    return over.get(name) == in_file(settings, [name]).get(name)


def still_changed(settings: Settings, changed: Mapping[str, str], over: Mapping[str, str | None]) -> dict[str, Any]:
    """The values of the stored changes that hold."""
    values: dict[str, Any] = {}
    for name, text in changed.items():
        if holds(settings, name, over):
            with suppress(BadInput):  # Another release may have had other settings.
                values.update([read_setting(name, text)])
    return values
