"""One archive that tells the makers why a box does not work, and tells nobody whose box it is."""

import io
import json
import os
import platform
import re
import socket
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

from dicewise.device.storage.history import read_history
from dicewise.game.errors import BadInput

_LOG_BYTES = 200_000
_LIBRARIES = re.compile(
    r"dicewise|aiohttp|cattrs|evdev|gpiozero|lgpio|luma|numpy|onnx|opencv|pi.heif|picamera|pillow|spidev"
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
    """A ZIP of the versions, `checks`, `settings`, the logs in the data `folder`, and `photos`, without `names`."""
    hidden = {*names, *settings.get("names", ()), *_machine_names()}
    texts = {
        "checks.txt": "".join(f"{'ok  ' if c['ok'] else 'FAIL'}  {c['part']}: {c['advice']}\n" for c in checks),
        "settings.txt": "".join(f"{name} = {value}\n" for name, value in settings.items() if name != "names"),
    }
    for path in sorted(folder.glob("*.log*")):
        with suppress(OSError), path.open("rb") as file:
            file.seek(max(0, path.stat().st_size - _LOG_BYTES))
            texts[path.name] = file.read().decode(errors="replace")
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as files:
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
