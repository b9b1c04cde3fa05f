"""Reads the settings file and `--set`."""

import os
import re
import tomllib
from collections.abc import Iterator, Sequence
from typing import Any

from dicewise.device.files import at_line, numbered_lines, quoted, read_text
from dicewise.device.settings.folders import settings_file
from dicewise.device.settings.schema import Settings, check_together, read_setting, with_implied
from dicewise.game.errors import BadInput

MAX_FILE_BYTES = 100_000


def load_settings(file: str | None = None, sets: Sequence[str] = ()) -> Settings:
    """Raises `BadInput`, naming the line and the cause."""
    path = file or (str(settings_file()) if os.path.isfile(settings_file()) else None)
    from_file = _read_file(path) if path else {}
    from_flags = {}
    for text in sets:
        name, sign, raw = text.partition("=")
        if not sign:
            raise BadInput(f"--set takes NAME=VALUE, not {quoted(text)}")
        name, value = read_setting(name, raw)
        from_flags[name] = value
    settings = Settings(with_implied(from_file), with_implied(from_flags))
    check_together(settings.values)
    return settings


def _read_file(path: str) -> dict[str, Any]:
    values: dict[str, Any] = {}
    lines: dict[str, int] = {}
    for number, line in _entries(read_text(path, limit=MAX_FILE_BYTES), path):
        with at_line(path, number):
            parts = re.fullmatch(r"""["']?([^=:"']+)["']?\s*[=:]\s*(.*)""", line, re.DOTALL)
            if parts is None:
                raise BadInput(f"expected NAME = VALUE, not {quoted(line)}")
            name, value = read_setting(parts[1], _toml_or_text(parts[2]))
            if values.setdefault(name, value) != value:
                raise BadInput(f"{name} is already set on line {lines[name]}")
            lines[name] = number
    try:
        check_together(values)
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
