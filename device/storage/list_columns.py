"""Which row of a list is its heading, and what each column holds: as the teacher says, or else as it seems."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from dicewise.device.files import quoted
from dicewise.device.storage.list_rows import Cuts, Row
from dicewise.game.errors import BadInput

LEVELS = ("add", "basic", "all")
NAMING = ("name", "first", "last")
KINDS = (*NAMING, "class", "id", "level", "extra", "role")
_TOP = 30  # The rows among which a heading is sought.
_WHO = r"(?:student|pupil|child|player|learner)s?(?: s)?"
_WHOSE = rf"(?:{_WHO} ?)?(?:legal ?|preferred ?)?"
_FIRST = r"(?:first|given)(?: ?names?)?|(?:fore|christian) ?names?"
_LAST = r"(?:last|family)(?: ?names?)?|sur ?names?"
# In lower case and without accents. Of two columns of one kind, the one that stands earlier here is taken.
_HEADINGS = (
    (
        "first",
        rf"{_WHOSE}(?:{_FIRST})|name first|vorname|prenoms?|nombres?|voornaam|for?navn|fornamn|etunimi|imie"
        r"|(?:krestni )?jmeno|keresztnev|prenume|primeiro nome|nome|ime|имя|ім я|ονομα|ad\u0131?",
    ),
    (
        "last",
        rf"{_WHOSE}(?:{_LAST})|name last|nachname|familienname|nom de famille|achternaam"
        r"|(?:primer |segundo )?apellidos?(?: \w+no)?|e[ft]ternavn|efternamn|sukunimi|nazwisko|prijmeni|vezeteknev"
        r"|cognome|sobrenome|apelido|prezime|фамилия|прізвище|επωνυμο|soyad\u0131?",
    ),
    (
        "name",
        rf"{_WHOSE}(?:(?:full|display) ?)?names?(?: (?:{_LAST}) (?:{_FIRST})| (?:{_FIRST}) (?:{_LAST}))?|name of {_WHO}"
        r"|nom(?: complet)?|nombre (?:completo|y apellidos?)|nome completo|naam|navn|namn|nimi|nev|nume|imie i nazwisko"
        r"|фио|ученик|ονοματεπωνυμο|ad soyad|isim|nama|ho va ten|姓名|名前|氏名|이름|الاسم|שם",
    ),
    ("name", rf"{_WHO}|elev(?:es?)?|oppilas|uczen|schuler(?:in)?|alumn[oa]s?|alun[oa]s?|leerling"),
    ("class", r"class(?: name)?|[ck]lasse|clase|klass?a?|turma|класс?"),
    ("class", r"form|home ?room|reg(?:istration)?(?: group)?|(?:tutor|form) group"),
    ("class", r"sections?|learner enrollment"),
    ("class", r"groups?|gruppe|groupe|grupos?|groep|formation"),
    ("id", rf"{_WHOSE}(?:sis ?|school ?)?id|(?:student|pupil|admission) ?(?:number|no)|upn|adno|matrikelnummer"),
    ("level", r"(?:maths? )?level|operations"),
    ("extra", r"extra(?: ?time| ?seconds)?(?: s| seconds)?"),
    ("role", r"role|user type|rolle"),
)
_OF_A_NAME = re.compile(r"nam|nom|naam|navn")
_ANOTHERS = re.compile(r"user|login|middle|nick|known|prefer|teacher|tutor|parent|guardian|carer|contact|school|house")
_NOT_IN_A_NAME = re.compile(r"[\d@/:]")


@dataclass(frozen=True)
class Layout:
    rows: list[Row]
    heading: int | None  # Its place among the rows.
    columns: tuple[str, ...]  # One of `KINDS` for each, or nothing if it is not read.
    doubt: str = ""  # Why the columns are only a guess.

    @property
    def body(self) -> list[Row]:
        return self.rows[0 if self.heading is None else self.heading + 1 :]


def lay_out(cuts: Cuts, columns: str = "", heading_line: int | None = None) -> Layout:
    """`columns` is as `--columns` has it. A `heading_line` of 0 says that there is no heading."""
    told = [part.strip() for part in columns.split(",")] if columns.strip() else []
    titles = [words_of(title) for part in told if (title := part.partition("=")[2].strip()) and not title.isdecimal()]
    headed = [(rows, at) for rows in cuts.ways if (at := _heading(rows, titles, heading_line)) is not None]
    if headed:
        layout = _headed(*max(headed, key=lambda each: _weight(each[0][each[1]])))
    elif heading_line:
        raise BadInput(f"{cuts.source}: line {heading_line} is empty, so it cannot be the heading")
    elif titles:
        raise BadInput(f"{cuts.source} has no heading with {quoted(', '.join(titles))}")
    else:
        rows = max(cuts.ways, key=lambda rows: sum(len(row.cells) > 1 for row in rows))
        layout = _bare(rows, typed=cuts.typed, told=len(told))
        if heading_line is None and _first_stands_out(layout.rows):
            doubt = layout.doubt or f"{rows[0].place}: is {quoted(rows[0].text)} a name or a heading?"
            layout = replace(layout, heading=0, doubt=doubt)
    return replace(layout, columns=_as_told(told, layout), doubt="") if told else layout


@lru_cache(maxsize=1024)
def words_of(cell: str) -> str:
    """A heading as it is compared. What is in brackets may be a program's own name for it, or a plural."""
    plain = unicodedata.normalize("NFD", re.sub(r"\((?:s|[A-Z_]{6,})\)", "", cell[:100]).lower())
    letters = "".join(letter for letter in plain if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", letters)))


def _rank(cell: str) -> int | None:
    words = words_of(cell)
    return next((rank for rank, (_, pattern) in enumerate(_HEADINGS) if words and re.fullmatch(pattern, words)), None)


def _kind_of(cell: str) -> str:
    return "" if (rank := _rank(cell)) is None else _HEADINGS[rank][0]


def _kinds(heading: Row) -> dict[str, int]:
    """The place of the column of each kind that this row names."""
    ranked = sorted((rank, at) for at, cell in enumerate(heading.cells[:200]) if (rank := _rank(cell)) is not None)
    return {_HEADINGS[rank][0]: at for rank, at in reversed(ranked)}


def _weight(heading: Row) -> tuple[int, int]:
    return len(_kinds(heading)), len(heading.cells)


def _heading(rows: list[Row], titles: Sequence[str], line: int | None) -> int | None:
    if line is not None:
        return next((at for at, row in enumerate(rows) if row.number == line), None)
    top = list(enumerate(rows[:_TOP]))
    if titles:
        return next((at for at, row in top if set(titles) <= set(map(words_of, row.cells))), None)
    # A title such as "Pupils" may stand above the real heading.
    found = [at for at, row in top if _kinds(row).keys() & NAMING and _may_head(rows, at)]
    if not found and len(rows) > 1 and _kinds(rows[0]):  # It heads other columns, so it is no child's.
        return 0
    return max(found, key=lambda at: len(_kinds(rows[at])), default=None)


def _may_head(rows: list[Row], at: int) -> bool:
    """One word is weak evidence: `Learner` may be a child's role, and `Nimi` their name."""
    row = rows[at]
    if at == 0 or len(_kinds(row)) > 1 or "name" in words_of(row.text):
        return True
    if _filled(row) > 1:
        return all(_filled(above) < _filled(row) for above in rows[:at])
    return row.number > rows[at - 1].number + 1 or all(re.search(r"[\d:]", above.text) for above in rows[:at])


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _headed(rows: list[Row], at: int) -> Layout:
    heading, kinds = rows[at], _kinds(rows[at])
    if len(heading.cells) == 1 and not heading.sheet:  # Nothing is parted here, so a comma belongs to the name.
        rows = [replace(row, cells=(row.text,)) for row in rows]
    if "name" in kinds and kinds.keys() & {"first", "last"}:
        whole = kinds.pop("name")
        if "first" not in kinds:
            kinds["first"] = whole
        elif "last" not in kinds and len(words_of(heading.cells[whole]).split()) == 1:
            kinds["last"] = whole
        elif "last" not in kinds:
            kinds["name"] = whole
            del kinds["first"]
    by_place = {place: kind for kind, place in kinds.items()}
    for place, cell in enumerate(heading.cells):
        if "apellido" in words_of(cell) and _kind_of(cell) == "last":  # A Spanish surname may fill two columns.
            by_place[place] = "last"
    layout = Layout(rows, at, tuple(by_place.get(place, "") for place in range(len(heading.cells))))
    return replace(layout, doubt=_half_a_name(layout, heading))


def _half_a_name(layout: Layout, heading: Row) -> str:
    """A column of names may have its other half beside it, under a heading that is not known here."""
    naming = [at for at, kind in enumerate(layout.columns) if kind in NAMING]
    if len(naming) != 1:
        return "" if naming else f"{heading.place}: which column has the names?"
    [own] = naming
    rows = [row for row in layout.body if row.cell(own) and _filled(row) > 1]
    if layout.columns[own] == "name" and all(" " in row.cell(own) for row in rows):
        return ""
    is_english = "name" in words_of(heading.cell(own)) or re.fullmatch(_WHO, words_of(heading.cell(own)))
    for at in (own + 1, own - 1):
        if 0 <= at < len(layout.columns) and not layout.columns[at] and _are_names([row.cell(at) for row in rows]):
            title = words_of(heading.cell(at))
            suspect = not title or _OF_A_NAME.search(title) or not is_english or layout.columns[own] == "last"
            if suspect and not _ANOTHERS.search(title):
                return f"{heading.place}: is column {at + 1}, with {quoted(rows[0].cell(at))}, a part of the name?"
    return ""


def _are_names(cells: Sequence[str]) -> bool:
    varied = len(set(cells)) * 2 > len(cells)
    return varied and all(len(cell) > 1 and not _NOT_IN_A_NAME.search(cell) for cell in cells)


def _bare(rows: list[Row], *, typed: bool, told: int) -> Layout:
    """With no heading: one line of names, or a name to a line, perhaps numbered and with a level."""
    said = [row for row in rows if not row.cells[0].startswith(("#", "sep="))]
    if len(said) == 1 and told < 2 and _is_a_line_of_names(said[0], sure=typed or told == 1):
        [line], at = said, rows.index(said[0])
        *names, last = filter(None, line.cells)
        each = [replace(line, cells=(name,)) for name in (*names, *last.split(" and "))]  # As in: Ada, Bo and Cy.
        return Layout([*rows[:at], *each, *rows[at + 1 :]], None, ("name",))
    width = min(max((len(row.cells) for row in said), default=1), 200)
    cells = [[row.cell(at) for row in said if row.cell(at)] for at in range(width)]
    levels = [at for at in range(width) if cells[at] and all(cell.lower() in LEVELS for cell in cells[at])]
    worded = [at for at in range(width) if at not in levels and any(map(str.isalpha, "".join(cells[at])))] or [0]
    kinds = dict.fromkeys(levels[:1], "level")
    unclear = next((row for row in said if sum(bool(row.cell(at)) for at in worded) > 1), None)
    if unclear is None:
        kinds |= dict.fromkeys(worded, "name")
    else:
        naming = [at for at in worded if not any(map(_NOT_IN_A_NAME.search, cells[at]))][:2] or worded[:1]
        kinds |= dict(zip(naming, ("last", "first") if len(naming) == 2 else ("name",), strict=True))
    doubt = f"{unclear.place}: is this one name or several?" if unclear else ""
    return Layout(rows, None, tuple(kinds.get(at, "") for at in range(width)), doubt)


def _is_a_line_of_names(row: Row, *, sure: bool) -> bool:
    """In a file, `King, Ada` may be one child or two."""
    cells = [cell for cell in row.cells if cell]
    if len(cells) < 2 or any(cell.lower() in LEVELS for cell in cells) or (len(cells) == 2 and cells[0] in ("1", "1.")):
        return False
    return sure or len(cells) > 2 or all(" " in cell for cell in cells)


def _first_stands_out(rows: list[Row]) -> bool:
    """As a heading does in any language: words above numbers or addresses, or one word above many whole names."""
    if len(rows) < 2 or rows[0].cells[0].startswith(("#", "sep=")):
        return False
    first, rest = rows[0], rows[1:]
    if _filled(first) == 1:
        return len(rest) >= 5 and first.text.isalpha() and all(" " in row.text for row in rest)
    worded = [at for at, cell in enumerate(first.cells) if cell and not _NOT_IN_A_NAME.search(cell)]
    return any(all(_NOT_IN_A_NAME.search(row.cell(at)) for row in rest) for at in worded)


def _as_told(told: Sequence[str], layout: Layout) -> tuple[str, ...]:
    heading = [] if layout.heading is None else [words_of(cell) for cell in layout.rows[layout.heading].cells]
    width, by_place = max((len(row.cells) for row in layout.rows), default=0), {}
    for at, part in enumerate(told):
        word, _, title = (each.strip() for each in part.partition("="))
        if title:
            at = int(title[:9]) - 1 if title.isdecimal() else heading.index(words_of(title))
        if kind := _kind_called(word):
            if not 0 <= at < width:
                raise BadInput(f"there is no column {at + 1} for {kind}: the list has {width}")
            by_place[at] = kind
    for kind in set(KINDS) - set(NAMING):
        if list(by_place.values()).count(kind) > 1:
            raise BadInput(f"only one column can be the {kind}")
    return tuple(by_place.get(at, "") for at in range(max(len(layout.columns), max(by_place, default=0) + 1)))


def _kind_called(word: str) -> str:
    """`surname` and `First name` will do too."""
    if word.lower() in ("", "-", "_", "skip", "ignore"):
        return ""
    if not (kind := _kind_of(word)):
        raise BadInput(f"a column is {', '.join(KINDS)} or -, not {quoted(word)}")
    return kind
