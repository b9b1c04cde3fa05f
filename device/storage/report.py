"""One archive that tells the makers why a box does not work, and tells nobody whose box it is."""

import io
import json
import os
import platform
import re
import socket
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing, suppress
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

from dicewise.device.settings.spelling import spell
from dicewise.device.storage.database import FILE_NAME, StoreTrouble
from dicewise.device.storage.history import read_history
from dicewise.device.storage.store import Store
from dicewise.game.errors import BadInput

WHAT_TO_DO = (
    "Open an issue on the site where you got Dicewise, or write to whoever gave it to you. "
    "Say what you did, what you expected and what happened, and attach this file as it is."
)
_LOG_BYTES = 200_000
_LIBRARIES = re.compile(
    r"dicewise|aiohttp|cattrs|evdev|gpiozero|jeepney|lap|lgpio|luma|numpy|onnx|opencv|pi.heif|picamera|pillow|spidev"
)
_PRIVATE = {
    r"(?i)(/home/|/Users/|\\+Users\\+)[^/\\\n\"]+": r"\1USER",
    r"\b(?!127\.)\d{1,3}(\.\d{1,3}){3}\b": "ADDRESS",
    r"(?im)^.*\bnames\b.*$": "(a line about the players' names)",  # A mistyped setting is quoted in its error.
}


def make_report(
    folder: Path,
    checks: Sequence[Mapping[str, Any]],
    settings: Mapping[str, Any],
    names: Iterable[str],
    photos: Mapping[str, bytes],
) -> bytes:
    """A ZIP of the versions, `checks`, `settings`, the data `folder`'s rules and logs, and `photos`, less `names`."""
    hidden = {*names, *settings.get("names", ()), *_machine_names()}
    texts = {
        "checks.txt": "".join(f"{'ok  ' if c['ok'] else 'FAIL'}  {c['part']}: {c['advice']}\n" for c in checks),
        "settings.txt": "".join(f"{name} = {value}\n" for name, value in settings.items() if name != "names"),
        "rules.txt": _rules(folder),
    }
    for path in sorted(folder.glob("*.log*")):
        with suppress(OSError), path.open("rb") as file:
            file.seek(max(0, path.stat().st_size - _LOG_BYTES))
            texts[path.name] = file.read().decode(errors="replace")
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as files:
        files.writestr("READ-ME.txt", f"{WHAT_TO_DO}\n")
        files.writestr("versions.json", json.dumps(_versions(), indent=2))
        for name, text in texts.items():
            files.writestr(name, _anonymous(text, hidden).encode(errors="replace"))
        for name, content in photos.items():
            files.writestr(f"photos/{name}", content)
    return archive.getvalue()


def stored_names(folder: Path) -> set[str]:
    with suppress(BadInput):
        history = read_history(folder)
        seated = {seat.name for game in history.games.values() for seat in game.summary.seats if seat.box is None}
        return seated | {pupil.name for pupil in history.pupils.values()}
    return set()


def _rules(folder: Path) -> str:
    """Those of the last game, whole, and what has been chosen in the menu or on a page for the next."""
    if not (folder / FILE_NAME).exists():
        return "No game has been played.\n"
    try:
        with closing(Store(folder, read_only=True)) as store:
            last, memory = store.latest(), store.memory()
    except (BadInput, StoreTrouble) as error:
        return f"They could not be read: {error}\n"
    played = {"game": last.game, "players": len(last.seats), **vars(last.state.options)} if last else {}
    parts = {"the last game": played, "chosen for the next": memory.chosen if memory else {}}
    return "".join(
        f"[{title}]\n" + "".join(f"{name} = {spell(value)}\n" for name, value in rules.items())
        for title, rules in parts.items()
    )


def _versions() -> dict[str, str]:
    versions = {"python": platform.python_version(), "system": platform.platform()}
    with suppress(OSError):
        versions["release"] = platform.freedesktop_os_release()["PRETTY_NAME"]
    found = [(str(library.name).lower(), library.version) for library in distributions()]
    # The first of each is the one in use: a Pi's venv hides the system's.
    return versions | {name: version for name, version in reversed(found) if _LIBRARIES.match(name)}


def _machine_names() -> set[str]:
    names = {socket.gethostname().partition(".")[0], *(os.environ.get(name, "") for name in ("USER", "USERNAME"))}
    return names - {"dicewise", "pi", "root", "raspberrypi"}


def _anonymous(text: str, names: set[str]) -> str:
    for pattern, instead in _PRIVATE.items():
        text = re.sub(pattern, instead, text)
    for name in sorted(filter(str.strip, names), key=len, reverse=True):
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "NAME", text, flags=re.IGNORECASE)
    return text
