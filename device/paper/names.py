"""Prints a name in a font that has the Latin, Greek, Cyrillic, Armenian and Georgian alphabets."""

import unicodedata
from functools import cache
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from dicewise.device.paper.page import Document

_FONT = "DejaVuSans"


@cache
def _font() -> TTFont:
    font = TTFont(_FONT, str(Path(__file__).with_name(f"{_FONT}.ttf")))
    pdfmetrics.registerFont(font)
    return font


def print_name(document: Document, x: float, y: float, name: str, size: float, width: float) -> bool:
    """Smaller if it is long. Says whether it could: if not, there is a line to write it on."""
    seen = "".join(letter for letter in unicodedata.normalize("NFC", name) if unicodedata.category(letter) != "Cf")
    if not all(map(_can_print, seen)):
        document.rule(x, x + min(width, 12 * size), y - 2, grey=0)
        return False
    fitting = width / max(_font().stringWidth(seen, 1), 1)
    document.text(x, y, seen, min(size, fitting), font=_FONT)
    return True


def _can_print(letter: str) -> bool:
    """The font has Arabic and Hebrew too, but nothing here would join their letters or run them from the right."""
    return ord(letter) in _font().face.charToGlyph and unicodedata.bidirectional(letter) not in ("R", "AL")
