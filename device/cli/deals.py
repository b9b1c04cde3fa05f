"""Reads deals as people type them or save them from a spreadsheet."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from typing import BinaryIO

from dicewise.device.files import MAX_BYTES, MAX_LINE, at_line, decode, quoted
from dicewise.game.errors import BadInput
from dicewise.game.maths.deal import Dice, checked_dice, checked_target

Deal = tuple[int, Dice]

_BETWEEN = re.compile(r"""[\s,;:|=()\[\]"'“”\ufeff\u200b]+""")
_COMMENT = re.compile(r"#(?!n/a|(div/0|value|ref|num|null)!|name\?).*")  # A spreadsheet's #N/A or #REF! is not one.
_LABELS = {"target", "dice", "from", "with", "and"}
_WHOLE = re.compile(r"[-+]?[0-9]{1,18}(\.0*)?")
_HEADING = re.compile(r"target|((scoring[ _-]?)?(die|dice|d6|d)[ _-]?[1-3a-c]?)|[a-c]")


def whole_numbers(text: str) -> list[int]:
    """The numbers in `5 2 3`, `5,2,3` or `target 28, dice 5 2 3`."""
    words = [word for word in _BETWEEN.split(_plain(text)) if word and word not in _LABELS]
    for word in words:
        if not _WHOLE.fullmatch(word):
            raise BadInput(f"{quoted(word)} is not a whole number")
    return [int(word.partition(".")[0]) for word in words]


def read_deal(text: str, target_column: int = 0) -> Deal:
    """The target and the dice."""
    numbers = whole_numbers(text)
    if len(numbers) != 4:
        raise BadInput(f"a deal is four numbers, a target and three dice, as in 28 5 2 3; this has {len(numbers)}")
    return checked_target(numbers.pop(target_column)), checked_dice(numbers)


def read_deals(stream: BinaryIO, source: str) -> Iterator[Deal | BadInput]:
    """Each line's deal, or its fault. Blank lines, comments and column headings are passed over."""
    target_column = 0
    for number, line in _lines(stream, source):
        line = _COMMENT.sub("", _plain(line))
        if not _BETWEEN.sub("", line) or re.fullmatch(r"\W*sep=\W*", line):
            continue
        if (column := _target_column(line)) is not None:
            target_column = column
            continue
        try:
            with at_line(source, number):
                deal = read_deal(line, target_column)
        except BadInput as fault:
            yield fault
        else:
            yield deal


def _lines(stream: BinaryIO, source: str) -> Iterator[tuple[int, str]]:
    """A line at a time, so that a person or a program can wait for each answer."""
    number = 0
    while data := stream.readline(MAX_BYTES + 1):
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            data += stream.read(MAX_BYTES)
        if len(data) > MAX_BYTES:
            raise BadInput(f"{source}: too long, the limit is {MAX_BYTES:,} bytes")
        for line in decode(data, source).removesuffix("\n").split("\n"):
            number += 1
            if len(line) > MAX_LINE:
                raise BadInput(f"{source}, line {number}: too long, the limit is {MAX_LINE:,} characters")
            yield number, line


def _target_column(line: str) -> int | None:
    """Where the target is, if this line is column headings."""
    cells = [cell for part in re.split(r"[,;|\t]", line) if (cell := _BETWEEN.sub(" ", part).strip())]
    headings = cells if len(cells) > 1 else cells[0].split()
    if len(headings) < 2 or headings.count("target") != 1 or not all(map(_HEADING.fullmatch, headings)):
        return None
    # One heading may stand for all three dice.
    return 3 if headings[-1] == "target" else min(headings.index("target"), 3)


def _plain(text: str) -> str:
    # Only digits are folded: a superscript must not turn 5² into 52.
    return "".join(str(unicodedata.decimal(character, character)) for character in text).lower()
