"""Turns text into a strip of dots, with raised powers and root signs. Half-typed equations are welcome."""

import re
import unicodedata

import numpy as np

from dicewise.device.display.fonts import LARGE, SMALL, Font
from dicewise.device.display.screen import Frame

HEIGHT = 7
_OPERAND = r"(?:\((?:[^()]|\([^()]*\))*\)|\d+)"
_UNFINISHED = r"\([^()]*$"
# Powers and roots group from the right, so all of such a chain is the exponent.
_EXPONENT = re.compile(rf"\^((?:{_OPERAND}[\^√])*(?:{_OPERAND}|{_UNFINISHED}))")
_INDEX = re.compile(rf"{_OPERAND}(?=√)")


def _plain(text: str) -> str:
    text = re.sub(r" ?\broot\b ?|(?<=[\d)])root", "√", text).replace("×", "*")
    text = re.sub(r"(?<=[\d)])x", "*", text)
    return "".join(letter for letter in unicodedata.normalize("NFD", text.upper()) if not unicodedata.combining(letter))


def _runs(text: str) -> list[tuple[str, bool]]:
    """The text in pieces, and whether each is raised."""
    runs: list[tuple[str, bool]] = []
    at = 0
    while at < len(text):
        if power := _EXPONENT.match(text, at):
            # Raising groups it, so brackets round the whole exponent would say nothing.
            runs.append((power[1][1:-1] if re.fullmatch(r"\([^()]*\)", power[1]) else power[1], True))
            at = power.end()
        elif index := _INDEX.match(text, at):
            runs.append((index[0], True))
            at = index.end()
        else:
            runs.append((text[at], False))
            at += 1
    return runs


def typeset(text: str, font: Font = LARGE) -> Frame:
    """Seven rows of dots. A small font sits on the lowest five, which leaves room for its powers."""
    columns: list[Frame] = []
    for run, raised in _runs(_plain(text)):
        glyphs = SMALL if raised else font
        for letter in run:
            glyph = glyphs.get(letter, glyphs["?"])
            cell = np.zeros((HEIGHT, glyph.shape[1] + 1), dtype=bool)
            top = 0 if raised else HEIGHT - len(glyph)
            cell[top : top + len(glyph), :-1] = glyph
            columns.append(cell)
    return np.hstack(columns)[:, :-1] if columns else np.zeros((HEIGHT, 0), dtype=bool)
