"""Puts a backup in place of a folder's data. What was there is set aside, and never deleted."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from dicewise.device.files import write_whole
from dicewise.device.settings import changes
from dicewise.device.settings.schema import Settings
from dicewise.device.storage.backups import SETTINGS, SMALL_FILES, STORES, Backup
from dicewise.device.storage.devices import Devices
from dicewise.device.storage.lock import only_game_in
from dicewise.game.errors import BadInput

_ASIDE = "before-restore-{}"
_OFFERED = "settings-from-backup.toml"
# With each store goes its journal, which would be played into the new one, and any damaged copy of the old games.
_REPLACED = (*STORES, *(f"{name}-journal" for name in STORES), "games.damaged-*", *SMALL_FILES, _OFFERED)


def restore(backup: Backup, folder: Path, settings: Path, *, may_write_settings: bool) -> str:
    """Returns what it did, in sentences. Raises `BadInput`, with the data as it was, if it cannot."""
    aside = next(path for number in count(1) if not (path := folder / _ASIDE.format(number)).exists())
    with only_game_in(folder):
        try:
            _swap(backup, folder, aside)
        except OSError as error:
            raise BadInput(f"nothing was restored: {error.filename or folder}: {error.strerror}") from None
        Devices(folder).keep({})  # A pupil's device knows them by an id, which may now be another child's.
        about_settings = _restore_settings(backup, settings, aside, may_write=may_write_settings)
    players, games = _counted(backup.players, "player"), _counted(backup.games, "game")
    said = [f"Restored the backup of {backup.made}, with {players} and {games}.", about_settings]
    said.append(f"What was here is kept in {aside}." if aside.exists() else "")
    return " ".join(filter(None, said))


@dataclass
class Restoring:
    """For a running game, which must stop before its files can be replaced."""

    folder: Path
    settings: Path
    waiting: Backup | None = None
    attempts: int = 0
    outcome: str = ""  # Of the last.
    failed: bool = False

    def ask_for(self, backup: Backup) -> None:
        """Raises `BadInput` for a camera that the set-up page could not have chosen, such as one of the box's files."""
        if changes.FILE in backup.names:
            with tempfile.TemporaryDirectory() as scratch:
                Path(scratch, changes.FILE).write_bytes(backup.read(changes.FILE))
                theirs = changes.Changes(Settings(), Path(scratch))
                if camera := theirs.settings.general.camera:
                    theirs.checked({"camera": camera})
        self.waiting = backup

    def take_up(self) -> bool:
        """Says whether the data has changed. As for every page, the settings file is out of reach."""
        backup, self.waiting = self.waiting, None
        if backup is None:
            return False
        try:
            self.outcome, self.failed = restore(backup, self.folder, self.settings, may_write_settings=False), False
        except BadInput as error:
            self.outcome, self.failed = str(error), True
        self.attempts += 1
        return not self.failed


def _swap(backup: Backup, folder: Path, aside: Path) -> None:
    """All that needs room is written first. Then files are only renamed."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".restoring-", dir=folder) as scratch:
        backup.unpack(Path(scratch))
        new = [Path(scratch, name) for name in backup.names if name != SETTINGS]
        for path in new:
            with path.open("rb+") as file:
                os.fsync(file.fileno())
        if old := [path for pattern in _REPLACED for path in sorted(folder.glob(pattern))]:
            aside.mkdir()
        with _moving(old, aside), _moving(new, folder):
            pass


@contextmanager
def _moving(paths: Iterable[Path], folder: Path) -> Iterator[None]:
    """They go back if this fails, or anything within it."""
    moved = []
    try:
        for path in paths:
            path.rename(folder / path.name)
            moved.append(path)
        yield
    except OSError:
        for path in moved:
            (folder / path.name).rename(path)
        raise


def _restore_settings(backup: Backup, settings: Path, aside: Path, *, may_write: bool) -> str:
    if SETTINGS not in backup.names:
        return ""
    wanted, offered = backup.read(SETTINGS), aside.parent / _OFFERED
    with suppress(OSError):
        if settings.is_file() and settings.read_bytes() == wanted:
            return ""
        if may_write:
            if settings.is_file():
                aside.mkdir(exist_ok=True)
                shutil.copyfile(settings, aside / SETTINGS)
            settings.parent.mkdir(parents=True, exist_ok=True)
            write_whole(settings, wanted)
            return f"Its settings file is now {settings}."
    try:
        write_whole(offered, wanted)
    except OSError as error:
        return f"Its settings file could not be written: {error.strerror}."
    return f"To use its settings file too, copy {offered} to {settings}."


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
