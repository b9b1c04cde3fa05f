"""How the box is wired. Pins are BCM numbers, and the build guide's table and picture are drawn from the defaults."""

from dataclasses import dataclass
from typing import Literal

from dicewise.device.display.keypad import KEYPAD_SIDE
from dicewise.game.errors import BadInput

SPI_PINS = (7, 8, 9, 10, 11)  # SPI0 holds all five, though the display needs only three.


@dataclass(frozen=True)
class PartSettings:
    """Building one with a pin that cannot work raises `BadInput`."""

    display: Literal["64x16", "32x8", "tv", "dots", "off"] = "64x16"  # `dots` is a television with no browser.
    brightness: int = 2  # 0 to 15. Sixteen chips at full brightness could draw 5 A.
    buzzer_pins: tuple[int, ...] = (5, 6, 16, 26)  # With none, USB quiz buzzers are heard.
    lamp_pins: tuple[int, ...] = (17, 27, 22, 23)
    piezo_pin: int | None = 12
    keypad: Literal["matrix", "usb", "off"] = "matrix"  # A USB numpad works with any, and `usb` insists on one.
    keypad_row_pins: tuple[int, ...] = (13, 19, 20, 21)
    keypad_column_pins: tuple[int, ...] = (18, 24, 25, 2)
    mains_hz: Literal[50, 60] | None = None  # Lamps flicker at twice this, which would band the camera's picture.
    voice: Literal["american", "british", "off"] = "american"  # The television's.

    def __post_init__(self) -> None:
        if not 0 <= self.brightness <= 15:
            raise BadInput(f"brightness must be 0 to 15, not {self.brightness}")
        for name in ("keypad_row_pins", "keypad_column_pins"):
            if len(getattr(self, name)) != KEYPAD_SIDE:
                raise BadInput(f"{name} needs {KEYPAD_SIDE} pins")
        users = dict.fromkeys(SPI_PINS, "the display")
        for name, pins in self._pins().items():
            for pin in pins:
                if not 2 <= pin <= 27:
                    raise BadInput(f"{name}: pins go by BCM number, 2 to 27, not {pin}")
                if pin in users:
                    raise BadInput(f"{name}: GPIO {pin} is already used by {users[pin]}")
                users[pin] = name

    def _pins(self) -> dict[str, tuple[int, ...]]:
        pins = {"buzzer_pins": self.buzzer_pins, "lamp_pins": self.lamp_pins}
        if self.piezo_pin is not None:
            pins["piezo_pin"] = (self.piezo_pin,)
        if self.keypad == "matrix":
            pins |= {"keypad_row_pins": self.keypad_row_pins, "keypad_column_pins": self.keypad_column_pins}
        return pins

    @property
    def uses_header(self) -> bool:
        return any(self._pins().values())

    @property
    def has_leds(self) -> bool:
        return self.display != "off" and not self.has_television

    @property
    def has_television(self) -> bool:
        return self.display in ("tv", "dots")

    @property
    def display_shape(self) -> tuple[int, int]:
        """Rows and columns of dots."""
        return (8, 32) if self.display == "32x8" else (16, 64)
