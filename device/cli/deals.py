"""Reads deals as people type them or save them from a spreadsheet."""

import codecs
import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import BinaryIO

from dicewise.device.files import MAX_BYTES, MAX_LINE, decode, quoted
from dicewise.game.errors import BadInput
from dicewise.game.maths.deal import Dice, checked_dice, checked_target

Deal = tuple[int, Dice]

_BETWEEN = re.compile(r"""[\s,;:|=()\[\]"'“”]+""")
_COMMENT = re.compile(r"#(?!n/a|(div/0|value|ref|num|null)!|name\?).*")  # A spreadsheet's #N/A or #REF! is not one.
_LABELS = {"target", "dice", "from", "with", "and"}
_WHOLE = re.compile(r"[-+]?[0-9]{1,18}(\.0*)?")
_TARGET = re.compile(r"target([ _-]?(number|no\.?|value))?")
_DIE = re.compile(r"((scoring|first|second|third|1st|2nd|3rd)[ _-]?)?(die|dice|d6|d)[ _-]?#?[1-3a-c]?|[a-c]")
_EXAMPLE = "as in: die 1, die 2, die 3, target"
_LONGEST_TITLE = 5  # Lines.


@dataclass(frozen=True)
class _Heading:
    """The names of the columns. One may stand for all three dice."""

    names: list[str]
    delimiter: str

    @property
    def targets(self) -> list[int]:
        return [place for place, name in enumerate(self.names) if _TARGET.fullmatch(name)]

    @property
    def dice(self) -> list[int]:
        places = [place for place, name in enumerate(self.names) if _DIE.fullmatch(name)]
        spelt_out = [place for place in places if len(self.names[place]) > 1]
        return spelt_out if len(spelt_out) == 3 else places

    @property
    def is_clear(self) -> bool:
        dice_known = len(self.dice) in (1, 3) or (bool(self.dice) and not self.has_spare_columns)
        return len(self.targets) == 1 and dice_known

    @property
    def has_spare_columns(self) -> bool:
        # Beside a single heading for the dice, blank ones are the rest of a merged cell.
        names = self.names if len(self.dice) == 3 else [name for name in self.names if name]
        return len(names) > len(self.targets) + len(self.dice)

    def deal(self, line: str, following: Iterator[str]) -> Deal:
        """A quoted note may run on into the `following` lines."""
        if not self.has_spare_columns:
            before = sum(place < self.targets[0] for place in self.dice)
            return read_deal(_COMMENT.sub("", line), 3 if before == len(self.dice) else before)
        cells = _cells(chain([line], following), self.delimiter)
        used = [*self.targets, *self.dice]
        if len(cells) > len(self.names) and max(used) >= len(used):
            raise BadInput("this row has more cells than the heading, so its columns cannot be told")
        wanted = [cells[place] if place < len(cells) else "" for place in used]
        if len(whole_numbers(wanted[0])) != 1:
            raise BadInput(f"the target must be one number, not {quoted(wanted[0])}")
        return read_deal(" ".join(wanted))


def whole_numbers(text: str) -> list[int]:
    """The numbers in `5 2 3`, `5,2,3` or `target 28, dice 5 2 3`."""
    words = [word for word in _BETWEEN.split(_plain(text)) if word and word not in _LABELS]
    for word in words:
        if not _WHOLE.fullmatch(word):
            raise BadInput(f"{quoted(word)} is not a whole number")
    return [int(word.partition(".")[0]) for word in words]


def read_deal(text: str, target_place: int = 0) -> Deal:
    """The target and the dice."""
    numbers = whole_numbers(text)
    if len(numbers) != 4:
        raise BadInput(f"a deal is four numbers, a target and three dice, as in 28 5 2 3; this has {len(numbers)}")
    return checked_target(numbers.pop(target_place)), checked_dice(numbers)


def read_deals(stream: BinaryIO, source: str) -> Iterator[Deal | BadInput]:
    """Each line's deal, or its fault. Blank lines, comments, a heading and a title above that are passed over.

    Raises `BadInput` rather than guess at the deals below a heading that it does not understand.
    """
    lines = _lines(stream, source)
    heading = _Heading(["target", "dice"], " ")
    for number, line in _without_title(lines):
        if found := _heading(line):
            if not found.is_clear:
                raise BadInput(f"{source}, line {number}: a heading must name one target and three dice, {_EXAMPLE}")
            heading = found
        elif not _is_blank(line):
            try:
                yield heading.deal(line, following=(text for _, text in lines))
            except BadInput as fault:
                yield BadInput(f"{source}, line {number}: {fault}")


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
            yield number, _plain(line)


def _without_title(lines: Iterator[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """A few lines of prose are a title if a clear heading follows them."""
    top: list[tuple[int, str]] = []
    for number, line in lines:
        heading = _heading(line)
        if heading and heading.is_clear:
            return chain([(number, line)], lines)
        if heading or not _is_blank(line):
            top.append((number, line))
            if len(top) > _LONGEST_TITLE or (_count_numbers(line) >= 3 and not heading):
                break
    return chain(top, lines)


def _heading(line: str) -> _Heading | None:
    """The line as column headings, if it looks like them."""
    if re.match(r"\s*#(?![,;\t])", line):  # A comment, and not the heading of the rows' numbers.
        return None
    bare, whole = _as_heading(_COMMENT.sub("", line)), _as_heading(line)
    numbers = sum(bool(_WHOLE.fullmatch(name)) for name in bare.names)
    if numbers >= 4 or (numbers and (bare.delimiter == " " or not bare.targets)):
        return None
    for heading in (bare, whole):
        if heading.is_clear:
            return heading
    names, known = sum(map(bool, bare.names)), len(bare.targets) + len(bare.dice)
    if bare.delimiter == " ":
        return bare if known >= 2 else None
    return bare if (names >= 4 and not _count_numbers(line)) or (known and names >= 2) else None


def _as_heading(line: str) -> _Heading:
    delimiter = max(",;\t|", key=line.count)
    if delimiter not in line:
        delimiter = " "
        line = re.sub(r"\b(die|dice|d6) +([1-3])\b", r"\1\2", line)
    return _Heading([_BETWEEN.sub(" ", cell).strip() for cell in _cells([line], delimiter)], delimiter)


def _count_numbers(text: str) -> int:
    return sum(bool(_WHOLE.fullmatch(word)) for word in _BETWEEN.split(text))


def _cells(lines: Iterable[str], delimiter: str) -> list[str]:
    """One row, without the blank cells at its end."""
    try:
        cells = next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        raise BadInput("a quote is never closed") from None
    while cells and not cells[-1].strip():
        cells.pop()
    return cells


def _is_blank(line: str) -> bool:
    return not _BETWEEN.sub("", _COMMENT.sub("", line)) or bool(re.fullmatch(r"\W*sep=\W*", line))


def _plain(text: str) -> str:
    # Only digits are folded: a superscript must not turn 5² into 52.
    return "".join(str(unicodedata.decimal(character, character)) for character in text).lower()
