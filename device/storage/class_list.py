"""Reads a list of players as teachers type or paste it, or as a school's spreadsheet saves it.

No line is dropped in silence: each gives its players, the reason why it is left out, or what is wrong with it.
"""

import html
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from dicewise.device.files import quoted
from dicewise.device.settings.schema import MAX_NAME
from dicewise.device.storage.classes import checked_class, same_class
from dicewise.device.storage.list_columns import LEVELS as LEVELS
from dicewise.device.storage.list_columns import Layout, lay_out, words_of
from dicewise.device.storage.list_rows import SAVE_AS, Cuts, Row, cut_text, tidy
from dicewise.device.storage.names import names_in
from dicewise.game.errors import BadInput

MAX_PLAYERS = 2000
MAX_EXTRA_SECONDS = 600
_NOTHING = ("", "-", "no", "n", "none", "off", "false", "n/a", "na")
_SUMMING_UP = re.compile(r"(?i)(grand |sub)?totals?\b.*|count:?|(count|page)\W*\d.*")
_TITLE = re.compile(r"(?i)(class|form|year|grade|group|period|room)\W*(\d.*|list\b.*)|.*:.*|.*\b(19|20)\d\d\b.*")
_GROWN_UP = re.compile(r"(?i)teacher|guardian|parent|relative|admin|aide|coach|staff|proctor|observer|lehrer|^ta$")
_CANVAS_ROWS = ("Points Possible", "Student, Test", "Test Student")
_SUFFIX = re.compile(r"(?i)(jr|sr|i+|iv)\.?")
_UNNAMED_SHEET = re.compile(r"^(Sheet|Tabelle|Feuil|Hoja|Blad) ?\d+$")
_ENTITY = re.compile(r"&(amp|nbsp|apos|quot|#\d{1,5});")  # From a web page. Its `&` would make a pair.
_BULLET = re.compile(r"^(\d+[.)]|[-•*])\s+")
# What becomes of a name that is read in the wrong code page, or saved in one that lacks its letters.
_SPOILT = re.compile(r"[\ufffd\x80-\x9f]|[ÂÃÄÅÐÑ][\xa1-\xb3\xb5-\xbf\u201a\u201e-\u2122]|\w\?+\w|\?\?")
# Signs where Polish has letters, and runs of accents where Russian or Greek has words.
_MISREAD = re.compile(r"[\xa1-\xa9\xab-\xb3\xb5\xb6\xb8\xb9\xbb-\xbf×÷]|[À-ÿ]{4}|\b[À-ß][à-ÿ]{2}\b")


@dataclass(frozen=True)
class Listed:
    name: str
    school_id: str = ""
    level: str | None = None  # None if the list does not say.
    extra_seconds: int | None = None
    paired: bool = False  # They share a seat with the one before.
    class_name: str = ""  # Empty if the list does not say.
    has_moved: bool = False  # The teacher says that this is the player of that name in another class.

    def moves_from(self, class_name: str) -> bool:
        return bool(self.class_name) and not same_class(self.class_name, class_name)


@dataclass(frozen=True)
class Told:
    """What the teacher says about a list. Rows are counted from 0, without the blank ones."""

    columns: str = ""
    heading_line: int | None = None  # 0 if it has none.
    class_name: str = ""  # For everybody, whatever the list says.
    without: frozenset[int] = frozenset()
    keeping: frozenset[int] = frozenset()  # Though they do not look like a pupil's.
    moved: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Line:
    row: Row
    listed: tuple[Listed, ...] = ()
    skipped: str = ""  # Why.
    problem: str = ""  # It stops the whole list, unless this line is left out.


@dataclass(frozen=True)
class Reading:
    source: str
    layout: Layout
    lines: list[Line]
    check_letters: bool  # Its accents may have been misread in a way that only the teacher can see.

    @property
    def listed(self) -> list[Listed]:
        return [each for line in self.lines for each in line.listed]

    @property
    def skipped(self) -> list[str]:
        return [f"{line.row.place}, {line.skipped}: {quoted(line.row.text)}" for line in self.lines if line.skipped]

    @property
    def unused(self) -> list[str]:
        """The headings of the columns that are not read."""
        layout = self.layout
        titles = () if layout.heading is None else layout.rows[layout.heading].cells
        return [title for title, kind in zip(titles, layout.columns, strict=False) if title and not kind]

    def sure(self, advice: str = "") -> list[Listed]:
        """Raises `BadInput`, naming the line, rather than guess. The `advice` says how to settle a doubt."""
        if self.layout.doubt:
            raise BadInput(f"{self.source}, {self.layout.doubt} {advice}".strip())
        return self.as_shown()

    def as_shown(self) -> list[Listed]:
        """For a teacher who has seen the guess, and agrees. A line with a problem is still refused."""
        for line in self.lines:
            if line.problem:
                raise BadInput(f"{self.source}, {line.row.place}: {line.problem}")
        if not (listed := self.listed):
            raise BadInput(f"{self.source} has no names")
        return listed


def read_class_list(text: str, source: str) -> list[Listed]:
    """Of typed text, in which `Ada, Bo` is two."""
    return read_list(cut_text(text, source), Told()).sure()


def read_list(cuts: Cuts, told: Told) -> Reading:
    layout = lay_out(cuts, told.columns, told.heading_line)
    told = replace(told, class_name=checked_class(told.class_name))
    reader = _Reader(layout, told, cuts.old_encoding)
    lines = [reader.line(at, row) for at, row in enumerate(layout.rows)]
    names = [each.name for line in lines for each in line.listed]
    if len(names) > MAX_PLAYERS:
        raise BadInput(f"{cuts.source} has more than {MAX_PLAYERS:,} names")
    return Reading(cuts.source, layout, lines, cuts.old_encoding and not "".join(names).isascii())


class _Reader:
    """Takes the rows in order."""

    def __init__(self, layout: Layout, told: Told, old_encoding: bool) -> None:
        self._layout, self._told, self._old_encoding = layout, told, old_encoding
        self._heading = None if layout.heading is None else layout.rows[layout.heading]
        self._titles = _titles(self._heading) if self._heading else []
        self._headed_sheets = {self._heading.sheet} if self._heading else set()
        self._players = 0

    def line(self, at: int, row: Row) -> Line:
        if self._heading and _titles(row) == self._titles:
            self._headed_sheets.add(row.sheet)
            return Line(row, skipped="the heading")
        names = self._names(row)
        why = "not ticked" if at in self._told.without else self._why_not(at, row, names)
        if why and not (names and at in self._told.keeping):
            return Line(row, skipped=why)
        try:
            listed = in_seats(self._listed(row, name, has_moved=at in self._told.moved) for name in names)
        except BadInput as error:
            return Line(row, problem=str(error))
        self._players += len(listed)
        return Line(row, tuple(listed))

    def _cells(self, row: Row, kind: str) -> list[str]:
        return [row.cell(at) for at, each in enumerate(self._layout.columns) if each == kind and row.cell(at)]

    def _cell(self, row: Row, kind: str) -> str:
        return " ".join(self._cells(row, kind))

    def _names(self, row: Row) -> list[str]:
        first, last = (self._cell(row, kind).removeprefix("'") for kind in ("first", "last"))
        names = [_BULLET.sub("", cell).removeprefix("'") for cell in self._cells(row, "name")]
        names = [_ENTITY.sub(lambda found: html.unescape(found[0]), name) for name in (*names, _whole(first, last))]
        return [name for name in map(tidy, names) if name]

    def _why_not(self, at: int, row: Row, names: Sequence[str]) -> str:
        if self._heading and row.sheet not in self._headed_sheets:
            return "not below the heading" if row.sheet else "above the heading"
        if at < (self._layout.heading or 0):
            return "above the heading"
        name, first = " ".join(names), next(filter(None, row.cells))
        if name.startswith("#") or re.match(r"#\s|sep=.?$", first):
            return "a comment"
        counts_them = self._players > 1 and name == str(self._players)
        if _SUMMING_UP.fullmatch(name) or re.match(r"(?i)totals?\b", first) or counts_them:
            return "a total or a page number"
        if not (any(map(str.isalpha, name)) or name.isdecimal()):
            return "no name"
        if _GROWN_UP.search(role := self._cell(row, "role")):
            return f"not a pupil but {quoted(role)}"
        if name in _CANVAS_ROWS and "sis login id" in self._titles:
            return "not a pupil"
        return "a title" if not (self._heading or self._players) and _TITLE.fullmatch(name) else ""

    def _listed(self, row: Row, name: str, *, has_moved: bool) -> Listed:
        width = len(self._layout.columns)
        if self._heading and not row.sheet and any(row.cells[width:]):
            raise BadInput("this row has more cells than the heading: put quotes round a name with a comma")
        own_class = self._cell(row, "class").removeprefix("'") or _UNNAMED_SHEET.sub("", row.sheet)
        if _SPOILT.search(name) or (self._old_encoding and _MISREAD.search(name)):
            raise BadInput(f"the letters of {quoted(name)} look garbled: open the list, and {SAVE_AS}")
        level, extra = self._cell(row, "level"), self._cell(row, "extra")
        return Listed(
            _printable(_first_name_first(name)),
            _school_id(self._cell(row, "id")),
            checked_level(level) if level else None,
            checked_extra(extra) if extra else None,
            class_name=checked_class(self._told.class_name or own_class),
            has_moved=has_moved,
        )


def _titles(row: Row) -> list[str]:
    return [words_of(cell) or cell for cell in row.cells if cell]


def _whole(first: str, last: str) -> str:
    """Either column may hold the whole name."""
    for part, whole in ((first, last), (last, first)):
        if part != whole and part in whole.replace(",", " ").split():
            return whole
    return f"{first} {last}".strip()


def _first_name_first(name: str) -> str:
    last, *rest = (part.strip() for part in name.split(","))
    if not rest or _SUFFIX.fullmatch(rest[0]) or len(rest) > 2 or not all(map(_SUFFIX.fullmatch, rest[1:])):
        return name
    return " ".join((rest[0], last, *rest[1:]))


def _school_id(cell: str) -> str:
    """The same however a spreadsheet has respelt it."""
    if re.fullmatch(r"(?i)\d([.,]\d+)?e\+\d\d", cell):
        cell = f"{float(cell.replace(',', '.')):.0f}"
    return re.sub(r"^['0]+(?=.)|[.,]0+$", "", cell).casefold()


def in_seats(rows: Iterable[Listed]) -> list[Listed]:
    """A row such as `Ada & Bo` is two players, who share a seat. An id would not say whose it is."""
    listed = []
    for row in rows:
        names = names_in(row.name)
        if len(names) > 2:
            raise BadInput(f"a seat holds one player or two, not {quoted(row.name)}: put the third on another line")
        pair = [replace(row, name=name, school_id="", paired=at > 0) for at, name in enumerate(names)]
        listed += pair if len(pair) > 1 else [row]
    return listed


def checked_name(typed: str) -> str:
    """Of one player."""
    if len(names_in(name := _printable(typed))) > 1:
        raise BadInput(f"{quoted(name)} is more than one name: add it to the list as a pair")
    return name


def _printable(typed: str) -> str:
    name = tidy(typed)
    if not name or len(name) > MAX_NAME or re.search(r"[\x00-\x1f\x7f\ud800-\udfff]", name):
        raise BadInput(f"a name is 1 to {MAX_NAME} printable letters, not {quoted(name)}")
    return name


def checked_level(typed: str) -> str:
    """Empty for the level of the table."""
    level = typed.strip().lower()
    if level not in (*LEVELS, *_NOTHING):
        raise BadInput(
            f"a level is {', '.join(LEVELS)} or empty, not {quoted(typed)}; rename a column that means another"
        )
    return level if level in LEVELS else ""


def checked_extra(typed: str) -> int:
    text = "0" if typed.strip().lower() in _NOTHING else typed.strip().lower()
    number = re.fullmatch(r"\+?(\d{1,4}(?:[.,]\d*)?(?:e[-+]?\d\d?)?) ?(?:s|secs?|seconds?)?", text)
    seconds = float(number[1].replace(",", ".")) if number else -1.0
    if not (seconds.is_integer() and 0 <= seconds <= MAX_EXTRA_SECONDS):
        raise BadInput(f"extra time is 0 to {MAX_EXTRA_SECONDS} whole seconds, not {quoted(typed)}")
    return int(seconds)
