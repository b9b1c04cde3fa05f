"""Reads a list of players as teachers type or paste it, or as a school's spreadsheet saves it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from dicewise.device.files import at_line, quoted
from dicewise.device.settings.schema import MAX_NAME
from dicewise.device.storage.names import names_in
from dicewise.game.errors import BadInput

MAX_BYTES = 1_000_000
MAX_PLAYERS = 2000
MAX_EXTRA_SECONDS = 600
LEVELS = ("add", "basic", "all")
_WHOSE = r"(?:(?:student|pupil|child|player|learner)s?'?s? ?)?(?:legal ?|preferred ?)?"
_HEADINGS = {
    "first": _WHOSE + r"(?:first|given|fore|christian) ?(?:names?)?|vorname|prénom|nombre",
    "last": _WHOSE + r"(?:last|family|sur) ?(?:names?)?|nachname|apellidos?",
    "name": _WHOSE + r"(?:(?:full|display) ?)?(?:names?)?|name of (?:student|pupil|child)|nom",
    "id": _WHOSE + r"(?:sis ?|school ?)?id|(?:student|pupil|admission) ?(?:number|no)|upn|adno",
    "level": r"(?:maths? )?level|operations",
    "extra": r"extra(?: ?time| ?seconds)?(?: s| seconds)?",
}
_NO_NAME = re.compile(r"(totals?|count|page)\b.*|sep=.?|#.*|[\W\d]*", re.IGNORECASE)
_NOTHING = ("", "-", "no", "n", "none", "off", "false", "n/a", "na")
Row = tuple[int, list[str]]  # A line's number and its cells.


@dataclass(frozen=True)
class Listed:
    name: str
    school_id: str = ""
    level: str | None = None  # None if the list does not say.
    extra_seconds: int | None = None
    paired: bool = False  # They share a seat with the one before.
    class_name: str = ""  # Empty if the list does not say.


def read_class_list(text: str, source: str) -> list[Listed]:
    """Raises `BadInput`, naming the line, rather than guess."""
    if text.count('"') % 2:  # Every line after it would run into one name.
        raise BadInput(f"{source}: a quote is never closed")
    tables = [_rows(text, delimiter, source) for delimiter in ",;\t|"]
    headed = [(columns, rows, at) for rows in tables for at, columns in _heading(rows)]
    if headed:
        columns, rows, at = max(headed, key=lambda found: (len(found[0]), len(found[1][found[2]][1])))
        listed = list(_below(columns, rows[at][1], rows[at + 1 :], source))
    else:
        listed = list(_bare(max(tables, key=lambda rows: sum(len(cells) > 1 for _, cells in rows)), source))
    listed = in_seats(listed)
    if not listed:
        raise BadInput(f"{source} has no names")
    if len(listed) > MAX_PLAYERS:
        raise BadInput(f"{source} has more than {MAX_PLAYERS:,} names")
    return listed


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
    name = _tidy(typed)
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
    text = typed.strip().lower()
    seconds = re.fullmatch(r"\+?(\d{1,4})(?:[.,]0*)? ?(?:s|secs?|seconds?)?", "0" if text in _NOTHING else text)
    if not seconds or int(seconds[1]) > MAX_EXTRA_SECONDS:
        raise BadInput(f"extra time is 0 to {MAX_EXTRA_SECONDS} whole seconds, not {quoted(typed)}")
    return int(seconds[1])


def _tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", cell).split())


def _rows(text: str, delimiter: str, source: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [_tidy(cell) for cell in cells]) for cells in reader]
    except csv.Error:
        raise BadInput(f"{source}, line {reader.line_num}: a quote is never closed") from None
    return [(number, cells) for number, cells in rows if any(cells)]


def _heading(rows: list[Row]) -> Iterator[tuple[int, dict[str, int]]]:
    """The first row that names a column of names, and the place of each column that it names."""
    found = [(at, columns) for at, (_, cells) in enumerate(rows[:30]) if (columns := _columns(cells))]
    # A title such as "Pupils" may stand above the real heading.
    yield from sorted(found, key=lambda each: -len(each[1]))[:1]


def _columns(cells: list[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for place, cell in enumerate(cells):
        words = " ".join(re.findall(r"[^\W_]+(?:'s?)?", cell.lower().replace("’", "'")))
        kind = next((kind for kind, heading in _HEADINGS.items() if words and re.fullmatch(heading, words)), None)
        if kind:
            columns.setdefault(kind, place)
    if "first" in columns and "name" in columns and cells[columns["name"]].lower() in ("name", "nom"):
        columns.setdefault("last", columns["name"])
    return columns if columns.keys() & {"name", "first", "last"} else {}


def _below(columns: dict[str, int], heading: list[str], rows: list[Row], source: str) -> Iterator[Listed]:
    for number, cells in rows:
        cell = {kind: cells[place] if place < len(cells) else "" for kind, place in columns.items()}
        if "first" in cell and "last" in cell:
            name = (
                cell["last"]
                if cell["first"] and cell["first"] in cell["last"].split()
                else f"{cell['first']} {cell['last']}"
            )
        elif len(heading) == 1:  # Nothing is parted here, so a comma belongs to the name.
            name = _first_name_first(", ".join(filter(None, cells)))
        else:
            name = _first_name_first(cell.get("name") or cell.get("first") or cell.get("last", ""))
        if cells == heading or _NO_NAME.fullmatch(name.strip()) or re.match(r"(?i)totals?\b|#\s", cells[0]):
            continue
        with at_line(source, number):
            if any(cells[len(heading) :]) and len(heading) > 1:
                raise BadInput("this row has more cells than the heading: put quotes round a name with a comma")
            yield Listed(
                _printable(name.removeprefix("'")),
                re.sub(r"^['0]+(?=.)|[.,]0+$", "", cell.get("id", "")).casefold(),  # As a spreadsheet may respell it.
                checked_level(cell["level"]) if cell.get("level") else None,
                checked_extra(cell["extra"]) if cell.get("extra") else None,
            )


def _bare(rows: list[Row], source: str) -> Iterator[Listed]:
    """With no heading: one line of names, or a name to a line, perhaps numbered and with a level."""
    rows = [(number, cells) for number, cells in rows if not cells[0].startswith("#")]
    for number, cells in rows:
        levels = [cell.lower() for cell in cells if cell.lower() in LEVELS]
        names = [re.sub(r"^(\d+[.)]|[-•*])\s+", "", cell) for cell in cells if cell.lower() not in LEVELS]
        names = [name for name in names if not _NO_NAME.fullmatch(name)]
        if len(names) > 1:  # As in: Ada, Bo and Cy.
            names[-1:] = names[-1].split(" and ")
        with at_line(source, number):
            if len(names) > 1 and (len(rows) > 1 or levels):
                raise BadInput(
                    "is this one name or several? Put one on each line, or add a heading such as: last name, first name"
                )
            yield from (Listed(_printable(_first_name_first(name)), level=next(iter(levels), None)) for name in names)


def _first_name_first(name: str) -> str:
    last, comma, first = name.partition(",")
    is_turned = comma and "," not in first and not re.fullmatch(r"(?i) ?(jr|sr|i+|iv)\.?", first)
    return f"{first} {last}" if is_turned else name
