"""Settings that were changed on the set-up page and need a fresh start, kept as changed.json in the data folder.

The service may not write its settings file. As with the menu's choice, a later edit to that file wins.
"""

import json
import logging
import re
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

from dicewise.device.files import quoted, write_whole
from dicewise.device.settings.parts import PartSettings
from dicewise.device.settings.schema import Settings, check_together, read_setting
from dicewise.device.settings.spelling import spell
from dicewise.game.errors import BadInput

log = logging.getLogger(__name__)
FILE, FORMAT = "changed.json", 1
OF_THE_BOX = ("camera", "sound", "port", "seed", *(field.name for field in fields(PartSettings)))


class Changes:
    """A change is saved only once the box has started with it, so that none can lock its owner out."""

    def __init__(self, given: Settings, folder: Path) -> None:
        self._given, self._path = given, folder / FILE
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
        """The box did not start. Says whether there are earlier settings to try."""
        if not self._in_use:
            return False
        log.warning("the settings from the set-up page were not used: %s", error)
        self.trouble = f"The box could not start like that, and has gone back to its earlier settings: {error}."
        self._in_use = self._kept if self._in_use != self._kept else {}
        return True

    def started(self) -> None:
        if self._in_use != self._kept and not self.trouble:
            self._kept = self._in_use
            self._save()
        self.starts += 1

    def _in_file(self, name: str) -> str | None:
        return spell(self._given.from_file[name]) if name in self._given.from_file else None

    def _save(self) -> None:
        changed = {name: {"to": spell(value), "over": self._in_file(name)} for name, value in self._kept.items()}
        try:
            write_whole(self._path, json.dumps({"format": FORMAT, "changed": changed}, indent=2).encode())
        except OSError as error:
            self.trouble = f"That could not be saved ({error.strerror}), and holds until the box is switched off."

    def _load(self) -> dict[str, Any]:
        """No state of this file may keep the box from starting."""
        try:
            changed = json.loads(self._path.read_bytes())["changed"]
            kept = dict(
                read_setting(name, change["to"])
                for name, change in changed.items()
                if name in OF_THE_BOX and change["over"] == self._in_file(name)
            )
            check_together({**self._given.from_file, **kept, **self._given.from_flags})
        except FileNotFoundError:
            return {}
        except (OSError, ValueError, KeyError, TypeError, AttributeError, BadInput) as error:
            log.warning("%s was not used: %s", self._path, error)
            return {}
        return kept
