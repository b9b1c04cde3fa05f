"""Settings that were changed on the set-up page and need a fresh start, kept as changed.json in the data folder.

The service may not write its settings file. As with the menu's choice, a later edit to that file wins.
"""

import logging
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from dicewise.device.files import quoted
from dicewise.device.settings.later_wins import in_file, still_changed
from dicewise.device.settings.parts import PartSettings
from dicewise.device.settings.schema import Settings, check_together, read_setting
from dicewise.device.settings.spelling import spell
from dicewise.device.small_store import NotSaved, json_store
from dicewise.game.errors import BadInput

log = logging.getLogger(__name__)
FILE = "changed.json"
OF_THE_BOX = ("camera", "sound", "port", "seed", *(part.name for part in fields(PartSettings)))


@dataclass(frozen=True)
class _Change:
    to: str
    over: str | None


@dataclass(frozen=True)
class _Stored:
    changed: dict[str, _Change] = field(default_factory=dict)


class Changes:
    """A change is saved only once the box has started with it, so that none can lock its owner out."""

    def __init__(self, given: Settings, folder: Path) -> None:
        self._given, self._store = given, json_store(folder / FILE, _Stored)
        self._in_use = self._kept = self._load()
        self._wanted: dict[str, Any] | None = None
        self.starts = 0
        self.trouble = ""  # With the latest changes, as a sentence.

    @property
    def settings(self) -> Settings:
        return Settings({**self._given.from_file, **self._in_use}, self._given.from_flags)

    @property
    def waiting(self) -> bool:
        """For the box to start again."""
        return self._wanted is not None

    def is_on_trial(self, name: str) -> bool:
        """Whether the box has yet to start with this setting as it now is."""
        return name in self._in_use and self._in_use[name] != self._kept.get(name)

    def checked(self, typed: Mapping[str, str]) -> dict[str, Any]:
        """All the changes that there would then be. Raises `BadInput` for one that will not do."""
        new = dict(read_setting(name, text) for name, text in typed.items())
        for name in new:
            if name not in OF_THE_BOX or name in self._given.from_flags:
                raise BadInput(f"{name} cannot be changed here")
        # A page must not be able to look into the box's files.
        if not re.fullmatch(r"(?i)pi|auto|[0-9]{1,3}", new.get("camera") or "auto"):
            raise BadInput(f"camera must be pi or a webcam's number, not {quoted(new['camera'])}")
        if new.get("port") == 0:
            raise BadInput("port must be 1 to 65535, or this page could not find the box again")
        check_together(self.settings.values | new)
        return self._in_use | new

    def ask_for(self, changes: dict[str, Any]) -> None:
        """From any thread."""
        self._wanted = changes

    def take_up(self) -> None:
        if self._wanted is not None:
            self._in_use, self._wanted, self.trouble = self._wanted, None, ""

    def give_up(self, error: BadInput) -> bool:
        """The box did not start. What failed goes back to its last change, or else the file's. Says if any could."""
        if not self._in_use:
            return False
        blamed = _blamed(self._in_use, error)
        new = [name for name in blamed if (name, self._in_use[name]) not in self._kept.items()]
        earlier = {name: self._kept[name] for name in new if name in self._kept}
        self._in_use = _without(self._in_use, new or blamed) | earlier
        log.warning("%s from the set-up page could not be used: %s", ", ".join(new or blamed), error)
        self.trouble = f"The box could not start like that. What failed has gone back to its earlier settings: {error}."
        return True

    def started(self) -> None:
        """What went back to the file stays saved, since a part that is missing today may be there tomorrow."""
        if (kept := self._kept | self._in_use) != self._kept:
            self._kept = kept
            self._save()
        self.starts += 1

    def _save(self) -> None:
        over = in_file(self._given, self._kept)
        changed = {name: _Change(spell(value), over.get(name)) for name, value in self._kept.items()}
        try:
            self._store.save(_Stored(changed))
        except NotSaved as error:
            self.trouble = f"That holds only until the box is switched off: {error}."

    def _load(self) -> dict[str, Any]:
        stored = {name: change for name, change in self._store.load().changed.items() if name in OF_THE_BOX}
        changed, over = {name: stored[name].to for name in stored}, {name: stored[name].over for name in stored}
        kept = still_changed(self._given, changed, over)
        while kept:
            try:
                check_together({**self._given.from_file, **kept, **self._given.from_flags})
                break
            except BadInput as error:
                log.warning("a part of %s was not used: %s", self._store.path, error)
                kept = _without(kept, _blamed(kept, error))
        return kept


def _blamed(changes: Mapping[str, Any], error: BadInput) -> list[str]:
    """The settings of the parts that the error names, as `lamp_pins` is of the lamps. If it names none, all."""
    said = str(error).replace("television", "display").replace("numpad", "keypad").replace("webcam", "camera")
    return [name for name in changes if re.search(rf"\b{name.partition('_')[0]}", said)] or list(changes)


def _without(changes: Mapping[str, Any], names: list[str]) -> dict[str, Any]:
    return {name: value for name, value in changes.items() if name not in names}
