"""Lays a `Screen` out on the LED display."""

import math
from functools import lru_cache

import numpy as np

from dicewise.device.ports import Frame
from dicewise.device.screens.fonts import LARGE, NARROW, SMALL, Font
from dicewise.device.screens.look import Screen
from dicewise.device.screens.typeset import HEIGHT, typeset

Shape = tuple[int, int]  # Rows and columns.
MS_PER_DOT = 50
REST_MS = 900  # A scrolling line rests at each end.


def _fonts(count: int, large: bool) -> list[list[Font]]:
    """A font for each cell, from the best choice to the most cramped. Cells on the right shrink first."""
    shrinking = [[LARGE] * (count - small) + [SMALL] * small for small in range(0 if large else count, count + 1)]
    return [*shrinking, [NARROW] * count] if count > 1 else shrinking


@lru_cache(maxsize=256)
def _strip(line: str, width: int, large: bool) -> Frame:
    """The line laid out, wider than `width` only if it cannot fit."""
    texts = line.split("\t")
    best_gap = 5 if width >= 64 else 3
    for fonts in _fonts(len(texts), large):
        cells = [typeset(text, font) for text, font in zip(texts, fonts, strict=True)]
        spare = width - sum(cell.shape[1] for cell in cells)
        gaps = max(1, sum(map(bool, texts)) - 1)
        if spare >= (0 if len(cells) == 1 else gaps * (2 if fonts[0] is NARROW else best_gap - 1)):
            gap = min(best_gap, spare // gaps)
            break
    else:
        cells, gap = [typeset(text, SMALL) for text in texts], best_gap
        spare = width - sum(cell.shape[1] for cell in cells)
    strip = np.zeros((HEIGHT, max(width, width - spare + gap * (sum(map(bool, texts)) - 1))), dtype=bool)
    # What is being typed grows from the left, so that it does not jump about.
    x = max(0, spare // 2) if len(cells) == 1 and not line.endswith("_") else 0
    for number, cell in enumerate(cells, start=1):
        if number == len(cells) > 1:
            x = strip.shape[1] - cell.shape[1]
        strip[:, x : x + cell.shape[1]] = cell
        x += cell.shape[1] + gap if cell.shape[1] else 0
    return strip


def _strips(screen: Screen, shape: Shape) -> list[tuple[str, Frame]]:
    lines = screen.lines(shape[0])
    # The time bar needs a dark row above it, so the line next to it is small.
    return [
        (line, _strip(line, shape[1], screen.bar is None or number < len(lines)))
        for number, line in enumerate(lines, start=1)
    ]


def scroll_ms(screen: Screen, shape: Shape) -> float:
    """How long it takes to show all of `screen`, or 0 if it fits."""
    extra = max((s.shape[1] - shape[1] for line, s in _strips(screen, shape) if not line.endswith("_")), default=0)
    return extra * MS_PER_DOT + 2 * REST_MS if extra else 0


def draw(screen: Screen, shape: Shape, ms: float = 0) -> Frame:
    """The dots of `screen` when it has been up for `ms`."""
    rows, width = shape
    frame = np.zeros(shape, dtype=bool)
    strips = _strips(screen, shape)
    for number, (line, strip) in enumerate(strips):
        extra = strip.shape[1] - width
        moved = (ms % (extra * MS_PER_DOT + 2 * REST_MS) - REST_MS) // MS_PER_DOT
        start = extra if line.endswith("_") else int(min(max(moved, 0), extra))
        last = number == len(strips) - 1
        if not last:
            top = 4 if not screen.bottom and screen.bar is None else 0
        elif screen.bar is None:
            top = rows - HEIGHT - (0 if strip[:2].any() and rows >= 16 else 1)
        else:
            top = rows - HEIGHT - 2
        if top < 0 and strip[0].any():
            top = 0  # On eight rows a power needs the dark row too.
        frame[max(top, 0) : top + HEIGHT] |= strip[max(-top, 0) :, start : start + width]
    if screen.bar is not None:
        frame[-1, : math.ceil(width * min(max(screen.bar, 0), 1))] = True
    return frame


def as_text(frame: Frame) -> str:
    """The dots for a terminal, two rows to a line."""
    return "\n".join("".join(" ▀▄█"[dots] for dots in row) for row in frame[::2] + 2 * frame[1::2].astype(int))
