"""Turns text into a strip of dots, with raised powers and root signs. Half-typed equations are welcome."""

import re
import unicodedata
from collections.abc import Iterator

import numpy as np
from anyascii import anyascii

from dicewise.device.display.fonts import LARGE, SMALL, Font
from dicewise.device.display.screen import Frame
from dicewise.game.maths.layout import Brackets, Raised, Root, Row, bare, lay_out

HEIGHT = 7
_IN_NAMES = ("L", "M", "Cf", "Pd", "Pf")  # Unicode's letters, accents, unseen marks, hyphens and apostrophes.


def _plain(text: str) -> str:
    """The fonts have only Latin letters, so a name in any others is spelt as it sounds."""
    text = re.sub(r"(?<=[\d)])x", "*", text).replace("×", "*").replace("&", "+")
    return "".join(anyascii(sign) if unicodedata.category(sign).startswith(_IN_NAMES) else sign for sign in text)


def _runs(row: Row, *, raised: bool = False) -> Iterator[tuple[str, bool]]:
    """The text in pieces, and whether each is raised. There is room to raise only once, and none for a root's bar."""
    for piece in row:
        match piece:
            case Brackets(inner, closed):
                yield "(", raised
                yield from _runs(inner, raised=raised)
                yield ")" if closed else "", raised
            case Raised(exponent) if raised:
                yield "^", True
                yield from _runs(exponent, raised=True)
            case Raised(exponent):
                yield from _runs(bare(exponent), raised=True)
            case Root(index, radicand):
                yield from _runs(index, raised=True)
                yield "√", raised
                yield from _runs(radicand, raised=raised)
            case str():
                yield piece.upper(), raised


def typeset(text: str, font: Font = LARGE) -> Frame:
    """Seven rows of dots. A small font sits on the lowest five, which leaves room for its powers."""
    columns: list[Frame] = []
    for run, raised in _runs(lay_out(_plain(text))):
        glyphs = SMALL if raised else font
        for letter in run:
            glyph = glyphs.get(letter, glyphs["?"])
            cell = np.zeros((HEIGHT, glyph.shape[1] + 1), dtype=bool)
            top = 0 if raised else HEIGHT - len(glyph)
            cell[top : top + len(glyph), :-1] = glyph
            columns.append(cell)
    return np.hstack(columns)[:, :-1] if columns else np.zeros((HEIGHT, 0), dtype=bool)
