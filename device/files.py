"""Reads text as people really type and save it, and writes files whole or not at all."""

import codecs
import math
import os
import re
import shutil
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from charset_normalizer import from_bytes

from dicewise.game.errors import BadInput

MAX_BYTES = 10_000_000
MAX_LINE = 10_000
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\x1a"))  # A joined file's mark, a pasted joiner, DOS's end of file.


def read_text(path: str | Path, *, limit: int = MAX_BYTES) -> str:
    try:
        with open(path, "rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"{path}: {(error.strerror or 'cannot be read').lower()}") from None
    except ValueError:
        raise BadInput(f"{path!r} is not a file name") from None
    if len(data) > limit:
        raise BadInput(f"{path}: too long, the limit is {limit:,} bytes")
    return decode(data, str(path))


def decode(data: bytes, source: str) -> str:
    """UTF-8, or what Windows editors save: UTF-16 with its mark, or the Western code page."""
    fitting = from_bytes(
        data.removeprefix(codecs.BOM_UTF8), cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    # The library's own ranking goes by how natural a text looks, and takes a line of signs in UTF-8 for a code page.
    text = str(min(fitting, key=lambda match: _ENCODINGS.index(match.encoding), default="\0"))
    if "\0" in text:
        raise BadInput(f"{source}: not a text file")
    return re.sub(r"\r+\n|\r", "\n", text.translate(_INVISIBLE))


def write_whole(path: Path, data: bytes) -> None:
    """If this raises `OSError`, or the power fails, any older file is as it was."""
    if path.exists() and not path.is_file():  # Such as /dev/stdout.
        path.write_bytes(data)
        return
    path = path.resolve()
    draft = path.with_name(f".dicewise-{os.getpid()}-{threading.get_ident()}.new")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            path.open("ab").close()  # A file that is write-protected stays so.
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def numbered_lines(text: str, source: str) -> Iterator[tuple[int, str]]:
    """Each line that says something, stripped, with its number. A line that starts with # is a comment."""
    for number, raw in enumerate(text.split("\n"), start=1):
        line = raw.strip()
        if line and not line.startswith("#"):
            if len(line) > MAX_LINE:
                raise BadInput(f"{source}, line {number}: too long, the limit is {MAX_LINE:,} characters")
            yield number, line


@contextmanager
def at_line(source: str, number: int) -> Iterator[None]:
    """Makes any `BadInput` name the line."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{source}, line {number}: {error}") from None


def words(line: str) -> list[str]:
    """Lower-case words, parted by spaces, commas or semicolons."""
    return re.findall(r"[^\s,;]+", unicodedata.normalize("NFKC", line).lower())


def quoted(text: object) -> str:
    """Somebody's own words, short and printable enough for a one-line error."""
    shown = str(text)
    return repr(shown if len(shown) <= 40 else shown[:40] + "...")
