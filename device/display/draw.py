"""Lays a `Screen` out on the LED display."""

import math
from functools import lru_cache

import numpy as np

from dicewise.device.display.fonts import LARGE, NARROW, SMALL, Font
from dicewise.device.display.screen import Frame, Screen, Shape, Text, cells_of, turns_of
from dicewise.device.display.typeset import HEIGHT, typeset

MS_PER_DOT = 50
TURN_MS = 2000
REST_MS = 900  # A scrolling line rests at each end.


def _fonts(count: int, *, large: bool) -> list[list[Font]]:
    """A font for each cell, from the best choice to the most cramped. Cells on the right shrink first."""
    shrinking = [[LARGE] * (count - small) + [SMALL] * small for small in range(0 if large else count, count + 1)]
    return [*shrinking, [NARROW] * count] if count > 1 else shrinking


@lru_cache(maxsize=256)
def _strip(line: Text, width: int, *, large: bool) -> Frame:
    """The line laid out, wider than `width` only if it cannot fit."""
    texts = cells_of(line)
    typing = texts[-1].endswith("_")
    best_gap = 5 if width >= 64 else 3
    for fonts in _fonts(len(texts), large=large):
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
    x = max(0, spare // 2) if len(cells) == 1 and not typing else 0
    for number, cell in enumerate(cells, start=1):
        if number == len(cells) > 1:
            x = strip.shape[1] - cell.shape[1]
        strip[:, x : x + cell.shape[1]] = cell
        x += cell.shape[1] + gap if cell.shape[1] else 0
    return strip[:, -width:] if typing else strip


def _turns(screen: Screen, shape: Shape) -> list[list[tuple[Frame, float]]]:
    """For each line, the strips that take turns on it, and how long each takes to scroll."""
    lines, turns = screen.lines(shape[0]), []
    for number, line in enumerate(lines, start=1):
        large = screen.bar is None or (len(lines) == 2 and screen.large_bottom == (number == 2))
        strips = [_strip(text, shape[1], large=large) for text in turns_of(line)]
        extras = [strip.shape[1] - shape[1] for strip in strips]
        times = [extra * MS_PER_DOT + 2.0 * REST_MS if extra else 0 for extra in extras]
        turns.append(list(zip(strips, times, strict=True)))
    return turns


def scroll_ms(screen: Screen, shape: Shape) -> float:
    """How long the longest text of `screen` takes to scroll by, or 0 if all fit."""
    return max(ms for line in _turns(screen, shape) for _, ms in line)


def _window(turns: list[tuple[Frame, float]], width: int, ms: float) -> Frame:
    ms %= sum(max(scroll, TURN_MS) for _, scroll in turns)
    for strip, scroll in turns:  # noqa: B007
        if ms < max(scroll, TURN_MS):
            break
        ms -= max(scroll, TURN_MS)
    start = int(min(max((ms - REST_MS) // MS_PER_DOT, 0), strip.shape[1] - width))
    return strip[:, start : start + width]


def draw(screen: Screen, shape: Shape, ms: float = 0) -> Frame:
    """The dots of `screen` when it has been up for `ms`."""
    frame = np.zeros(shape, dtype=bool)
    strips = [_window(turns, shape[1], ms) for turns in _turns(screen, shape)]
    for strip, top in zip(strips, _tops(screen, strips), strict=True):
        top = max(top, -int(strip.any(axis=1).argmax()))  # Only dark rows may be cut off.
        frame[max(top, 0) : top + HEIGHT] |= strip[max(-top, 0) :]
    if screen.bar is not None:
        end = math.ceil(shape[1] * min(max(screen.bar, 0), 1))
        if frame[-2].any():
            frame[-1, max(end - 2, 0) : end] = True  # A whole bar would run into the text, so only its tip shows.
        else:
            frame[-1, :end] = True
            if len(strips) == 1:
                frame[-1, : 2 * screen.seat] = [True, False] * screen.seat
    return frame


def _tops(screen: Screen, strips: list[Frame]) -> list[int]:
    """The row where each line starts. A small font leaves its top two rows dark, unless it has a power."""
    tall = bool(strips[-1][:2].any())
    if len(strips) == 1:
        return [-1]
    if screen.bar is None:
        return [0, 9 if tall else 8] if screen.bottom else [4, 9]
    return [-2, 7] if screen.large_bottom else [0, 8 if tall else 7]


def as_text(frame: Frame) -> str:
    """The dots for a terminal, two rows to a line."""
    return "\n".join("".join(" ▀▄█"[dots] for dots in row) for row in frame[::2] + 2 * frame[1::2].astype(int))
