"""Reads the settings file and `--set`. Valid TOML means what TOML says, and anything else is read line by line."""

import os
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from dicewise.device.files import at_line, numbered_lines, quoted, read_text
from dicewise.device.settings.folders import settings_file
from dicewise.device.settings.schema import Settings, check_together, read_setting, with_implied
from dicewise.device.settings.spelling import QUOTED, tidy, unquoted
from dicewise.game.errors import BadInput

MAX_FILE_BYTES = 100_000
_FREE_TEXT = ("names", "camera")
_HEADING = re.compile(r"\[[\w .-]+\]\s*(#.*)?")
_SETTING = re.compile(r"""["']?([^=:"']+)["']?\s*[=:]\s*(.*)""", re.DOTALL)
_QUOTED_OR_COMMENT = re.compile(rf"({QUOTED})|(?:^|\s)(#.*)", re.MULTILINE)
# As in `Ada #1`, `Ada # 1, Bo` and `Ada #red, Bo`.
_HARDLY_A_COMMENT = re.compile(r"#(\d|\s*\d+\s*([,;]|$)|\S.*[,;]|.*[,;].*#)")


class _Given(NamedTuple):
    line: int
    name: str
    raw: object


def load_settings(file: str | None = None, sets: Sequence[str] = ()) -> Settings:
    """Raises `BadInput`, naming the line and the cause."""
    if not file and os.path.isfile(settings_file()):
        file = str(settings_file())
    from_file = _read_file(file) if file else {}
    settings = Settings(with_implied(from_file), with_implied(dict(map(_read_flag, sets))))
    check_together(settings.values)
    return settings


def _read_flag(text: str) -> tuple[str, Any]:
    name, sign, value = text.partition("=")
    if not sign:
        raise BadInput(f"--set takes NAME=VALUE, not {quoted(text)}")
    listed = _toml(f"value = {value}") if value.lstrip().startswith("[") else None
    return read_setting(name, listed["value"] if listed else unquoted(value))


def _read_file(path: str) -> dict[str, Any]:
    text = read_text(path, limit=MAX_FILE_BYTES)
    document = _toml(text)
    values: dict[str, Any] = {}
    lines: dict[str, int] = {}
    for given in _loose_entries(text, path) if document is None else _toml_entries(document, text):
        with at_line(path, given.line):
            name, value = read_setting(given.name, given.raw)
            if values.setdefault(name, value) != value:
                raise BadInput(f"{name} is already set on line {lines[name]}")
            lines[name] = given.line
    try:
        check_together(values)
    except BadInput as error:
        # Some checks span several settings, so find the line by the names that the complaint uses.
        blamed = [number for name, number in lines.items() if re.search(rf"\b{name}\b", str(error))]
        raise BadInput(f"{path}, line {max(blamed)}: {error}" if blamed else f"{path}: {error}") from None
    return values


def _toml(text: str) -> dict[str, Any] | None:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        return None


def _toml_entries(document: Mapping[str, Any], text: str) -> Iterator[_Given]:
    """tomllib gives no line numbers, so each name is looked for in the text."""
    start = 0
    for name, raw in _flattened(document):
        key = re.compile(rf"""^[^#\n]*?(?<![\w-]){re.escape(name)}["']?\s*=""", re.MULTILINE)
        if found := key.search(text, start) or key.search(text):
            start = found.end()
        yield _Given(text.count("\n", 0, start) + 1, name, raw)


def _flattened(table: Mapping[str, Any]) -> Iterator[tuple[str, object]]:
    """Headings only help the reader, as every name is unique."""
    waiting = list(table.items())[::-1]
    while waiting:
        name, raw = waiting.pop()
        if isinstance(raw, dict):
            waiting += reversed(raw.items())
        else:
            yield name, raw


def _loose_entries(text: str, path: str) -> Iterator[_Given]:
    lines = numbered_lines(text, path)
    for number, line in lines:
        if _HEADING.fullmatch(line):
            continue
        with at_line(path, number):
            setting = _SETTING.fullmatch(line)
            if setting is None:
                raise BadInput(f"expected NAME = VALUE, not {quoted(line)}")
            name, parts = setting[1], [setting[2]]
            unclosed = _opens(parts[0]) if parts[0].startswith("[") else 0
            while unclosed > 0 and (more := next(lines, None)):
                parts.append(more[1])
                unclosed += _opens(more[1])
            raw = _loose_value(name, "\n".join(parts))
        yield _Given(number, name, raw)


def _opens(line: str) -> int:
    """How many more square brackets the line opens than it closes."""
    bare = _QUOTED_OR_COMMENT.sub("", line)
    return bare.count("[") - bare.count("]")


def _loose_value(name: str, text: str) -> object:
    """TOML if it is that. People also leave out its quotes."""
    if document := _toml(f"value = {text}"):
        return document["value"]
    if tidy(name) in _FREE_TEXT:
        for found in _QUOTED_OR_COMMENT.finditer(text):
            if found[2] and _HARDLY_A_COMMENT.match(found[2]):
                raise BadInput(
                    f'{quoted(found[2])} would be a comment: put text that has a # in quotes, as in "Ada #1"'
                )
    return unquoted(_QUOTED_OR_COMMENT.sub(r"\1", text))
