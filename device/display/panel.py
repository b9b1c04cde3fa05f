"""What a game, the menu or an activity shows. It says what to write, and `draw` makes that fit the display."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from dicewise.device.ports import Frame


@dataclass(frozen=True)
class Screen:
    """Lines of text, shown in capitals and in the largest font that fits. What is still too long scrolls.

    Texts parted by `\\n` take turns on their line. A text is centred, unless tabs part it into cells: then the
    last goes to the right edge and the others start from the left.
    `^` raises a power, `root` and `*` become their signs, and a line that ends with the cursor `_` never scrolls
    but keeps its end in view. Besides ASCII there are the signs ★ ✓ ✗ ↑ ↓ ← → and •.
    """

    top: str
    bottom: str = ""  # A message takes this line's place for a moment.
    brief: str = ""  # The only line of a 32x8 display, where 8 letters fit. By default, both lines in turn.
    bar: float | None = None  # The share of time left.
    large_bottom: bool = False  # Beside a time bar only one line can be large. Usually it is the top one.
    seat: int = 0  # Whose time it is. A 32x8 display has room to say so only by that many dots that start the bar.

    def lines(self, rows: int) -> tuple[str, ...]:
        """The text for a display with this many rows of dots."""
        both = tuple(line for line in (self.top, self.bottom) if line)
        return (self.top, self.bottom) if rows >= 16 else (self.brief or "\n".join(both),)


# The keypad's printed labels and what they mean. Held, * is always undo and # is always menu.
NUMBER_KEYS: Mapping[str, str] = {digit: digit for digit in "0123456789"} | {"*": "back", "#": "ok"}
MENU_KEYS: Mapping[str, str] = {**NUMBER_KEYS, "A": "up", "B": "down", "C": "choice", "D": "pass"}
# Dice show 1 to 6, so the other digits are free.
EQUATION_KEYS: Mapping[str, str] = {**NUMBER_KEYS, **dict(zip("ABCD789", "+-x/()^", strict=True)), "0": "root"}


@dataclass(frozen=True)
class Panel:
    screen: Screen | Frame  # A ready frame must have the display's shape.
    guide: str  # One sentence that tells a newcomer what to do next.
    lamps: tuple[int, ...] = ()  # The seats whose lamps are lit; outside a game, the buzzers.
    keypad: Mapping[str, str] = field(default_factory=lambda: MENU_KEYS)
    # JSON for pages, which anyone in the room may see. The loop adds the fields that all games have.
    board: Mapping[str, Any] = field(default_factory=dict)


def button(label: str, *keys: str) -> dict[str, Any]:
    """An entry of `board["buttons"]`: something useful to do just now, and the keys that do it."""
    return {"label": label, "keys": list(keys)}
