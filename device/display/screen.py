"""What to write on the LED display. `draw` makes it fit."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Frame = NDArray[np.bool_]  # Rows by columns; True is lit.
Shape = tuple[int, int]  # Rows and columns.


@dataclass(frozen=True)
class Cells:
    texts: tuple[str, ...]

    def __str__(self) -> str:
        return "  ".join(self.texts)


Text = str | Cells  # A plain one is centred.


@dataclass(frozen=True)
class InTurn:
    texts: tuple[Text, ...]

    def __str__(self) -> str:
        return " ; ".join(map(str, self.texts))


Line = Text | InTurn


def cells(*texts: str) -> Text:
    """Texts side by side. The last goes to the right edge, and the others start from the left."""
    return texts[0] if len(texts) == 1 else Cells(texts)


def in_turn(*lines: Line) -> Line:
    """Texts that take turns on one line."""
    texts = tuple(text for line in lines for text in turns_of(line))
    return texts[0] if len(texts) == 1 else InTurn(texts)


def cells_of(text: Text) -> tuple[str, ...]:
    return text.texts if isinstance(text, Cells) else (text,)


def turns_of(line: Line) -> tuple[Text, ...]:
    return line.texts if isinstance(line, InTurn) else (line,)


@dataclass(frozen=True)
class Screen:
    """Lines of text, shown in capitals and in the largest font that fits. What is still too long scrolls.

    `^` raises a power, `root` and `*` become their signs, and a line that ends with the cursor `_` never scrolls
    but keeps its end in view. Besides ASCII there are the signs ★ ✓ ✗ ↑ ↓ ← → and •.
    """

    top: Line
    bottom: Line = ""  # A message takes this line's place for a moment.
    brief: Line = ""  # The only line of a 32x8 display, where 8 letters fit. By default, both lines in turn.
    bar: float | None = None  # The share of time left.
    large_bottom: bool = False  # Beside a time bar only one line can be large. Usually it is the top one.
    seat: int = 0  # Whose time it is. A 32x8 display has room to say so only by that many dots that start the bar.

    def lines(self, rows: int) -> tuple[Line, ...]:
        """The text for a display with this many rows of dots."""
        if rows >= 16:
            return self.top, self.bottom
        if self.top and self.bottom:
            return (self.brief or in_turn(self.top, self.bottom),)
        return (self.brief or self.top or self.bottom,)
