"""Cuts a list of players into rows and cells, whether it is text or an Excel workbook."""

import codecs
import csv
import io
import unicodedata
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from dicewise.device.files import decode
from dicewise.game.errors import BadInput

MAX_BYTES = 1_000_000
MAX_ROWS = 10_000
_MAX_UNPACKED_BYTES = 20_000_000
_MAX_CELLS = 2_000_000
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
SAVE_AS = "save it as .xlsx or as CSV UTF-8"


@dataclass(frozen=True)
class Row:
    """One that is not blank."""

    number: int
    cells: tuple[str, ...]
    sheet: str = ""  # Of a workbook in which several have something.

    @property
    def place(self) -> str:
        return f"sheet {self.sheet}, line {self.number}" if self.sheet else f"line {self.number}"

    @property
    def text(self) -> str:
        return ", ".join(filter(None, self.cells))

    def cell(self, at: int) -> str:
        return self.cells[at] if at < len(self.cells) else ""


@dataclass(frozen=True)
class Cuts:
    """Text does not say what parts its cells, so this has the rows that each separator gives."""

    source: str
    ways: tuple[list[Row], ...]
    old_encoding: bool = False  # It was not Unicode, so its accents may be another language's letters.
    typed: bool = False  # By hand, where `Ada, Bo` is two.


def cut_text(text: str, source: str, *, typed: bool = True) -> Cuts:
    if text.count('"') % 2:  # Every line after it would run into one name.
        raise BadInput(f"{source}: a quote is never closed")
    return Cuts(source, tuple(_limited(_rows(text, each, source), source) for each in ",;\t|"), typed=typed)


def cut_file(data: bytes, source: str, *, typed: bool = False) -> Cuts:
    if len(data) > MAX_BYTES:
        raise BadInput(f"{source}: too long, the limit is {MAX_BYTES:,} bytes")
    if data.startswith(_OLD_EXCEL):
        raise BadInput(f"{source} is an old or locked Excel file: {SAVE_AS}")
    if data.startswith(_ZIP):
        return Cuts(source, (_workbook(data, source),))
    try:
        text = decode(data, source)
    except BadInput:
        raise BadInput(f"{source} is neither a spreadsheet nor text: {SAVE_AS}") from None
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    is_utf8 = data.decode(errors="ignore").encode() == data
    return replace(cut_text(text, source, typed=typed), old_encoding=not (is_utf8 or is_utf16))


def tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", cell).split())


def _rows(text: str, delimiter: str, source: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            yield Row(reader.line_num, tuple(map(tidy, cells)))
    except csv.Error:
        raise BadInput(f"{source}, line {reader.line_num}: a quote is never closed") from None


def _limited(rows: Iterator[Row], source: str) -> list[Row]:
    kept, cells = [], 0
    for row in rows:
        if any(row.cells):
            kept.append(row)
        cells += len(row.cells) or 1
        if len(kept) > MAX_ROWS or cells > _MAX_CELLS:
            raise BadInput(f"{source} has more than {MAX_ROWS:,} lines or {_MAX_CELLS:,} cells")
    return kept


def _workbook(data: bytes, source: str) -> list[Row]:
    import openpyxl  # Slow to import.

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > _MAX_UNPACKED_BYTES:
            raise BadInput(f"{source} holds far more than a list of players")
        with warnings.catch_warnings(action="ignore"):  # About styles and macros.
            rows = _limited(_sheets(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)), source)
    except BadInput:
        raise
    except Exception:  # The library has no error of its own for a damaged file.
        raise BadInput(f"{source} is damaged, or is not an Excel workbook: {SAVE_AS}") from None
    return rows if len({row.sheet for row in rows}) > 1 else [replace(row, sheet="") for row in rows]


def _sheets(book: Any) -> Iterator[Row]:
    for sheet in (each for each in book.worksheets if each.sheet_state == "visible"):
        sheet.reset_dimensions()  # Some programs state too few rows.
        for number, values in enumerate(sheet.iter_rows(values_only=True), start=1):
            yield Row(number, tuple("" if each is None else tidy(str(each)) for each in values), tidy(sheet.title))
