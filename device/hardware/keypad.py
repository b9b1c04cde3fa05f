"""A 4x4 matrix keypad. Its ribbon's eight wires go straight to GPIO pins: four rows, then four columns."""

from typing import Any

from gpiozero import InputDevice

from dicewise.device.display.keypad import KEYPAD_SIDE
from dicewise.device.hardware.driver import Driver
from dicewise.device.hardware.keys import Keys
from dicewise.device.ports import Clock, Post
from dicewise.device.settings.parts import PartSettings

SCAN_MS = 10  # A key counts once two scans agree.
_Crossing = tuple[int, int]


class Keypad(Driver):
    """A row is either pulled low or left as an input, never driven high, so two held keys cannot short two outputs."""

    name = "keypad"

    def __init__(self, factory: Any, settings: PartSettings, labels: str, post: Post, clock: Clock) -> None:
        super().__init__()
        self.labels = labels  # The key at each crossing, row by row.
        self._clock, self._keys = clock, Keys(post)
        self._rows = [InputDevice(pin, pull_up=True, pin_factory=factory) for pin in settings.keypad_row_pins]
        self._columns = [InputDevice(pin, pull_up=True, pin_factory=factory) for pin in settings.keypad_column_pins]
        self._low: set[int] = set()
        self._last_scan = self._scan()
        self._down = {crossing: self._label(crossing) for crossing in self._last_scan}
        for label in self._down.values():
            self._keys.distrust(label, clock())

    def step(self) -> float:
        now, closed = self._clock(), self._scan()
        for crossing in self._down.keys() - closed - self._last_scan:
            self._keys.release(self._down.pop(crossing), now)
        new = {
            crossing for crossing in (closed & self._last_scan) - self._down.keys() if not _ghostly(crossing, closed)
        }
        for crossing in sorted(new):
            self._down[crossing] = label = self._label(crossing)
            # A palm, or a wire that touches ground, closes a whole line at once.
            (self._keys.distrust if len(new) > 2 else self._keys.press)(label, now)
        self._last_scan = closed
        self._keys.advance(now)
        return SCAN_MS

    def close(self) -> None:
        self._pull_low(set())
        for line in self._rows + self._columns:
            line.close()

    def _label(self, crossing: _Crossing) -> str:
        return self.labels[crossing[0] * KEYPAD_SIDE + crossing[1]]

    def _scan(self) -> set[_Crossing]:
        # With every row low, four reads show that no key is down, and no pin changes its mode.
        self._pull_low(set(range(KEYPAD_SIDE)))
        if not any(column.is_active for column in self._columns):
            return set()
        closed = set()
        for row in range(KEYPAD_SIDE):
            self._pull_low({row})
            closed |= {(row, index) for index, column in enumerate(self._columns) if column.is_active}
        return closed

    def _pull_low(self, rows: set[int]) -> None:
        for row in self._low - rows:
            self._rows[row].pin.input_with_pull("up")
        for row in rows - self._low:
            self._rows[row].pin.output_with_state(0)
        self._low = rows


def _ghostly(crossing: _Crossing, closed: set[_Crossing]) -> bool:
    """Three keys on the corners of a rectangle close the fourth too, and nothing tells which is real."""
    row, column = crossing
    return any((row, c) in closed and (r, column) in closed for r, c in closed if r != row and c != column)
