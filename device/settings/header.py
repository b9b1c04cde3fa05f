"""The Pi's 40-pin header, by which a maker finds a pin."""

# Header pins 1 to 40: a BCM number, or what else is there.
PINS: tuple[int | str, ...] = (
    "3.3 V", "5 V", 2, "5 V", 3, "ground", 4, 14, "ground", 15,
    17, 18, 27, "ground", 22, 23, "3.3 V", 24, 10, "ground",
    9, 25, 11, 8, "ground", 7, 0, 1, 5, "ground",
    6, 12, 13, "ground", 19, 16, 26, 20, "ground", 21,
)  # fmt: skip
DISPLAY_PINS = {"DIN": 10, "CLK": 11, "CS": 8}


def place(gpio: int) -> int:
    return PINS.index(gpio) + 1


def describe(gpio: int) -> str:
    return f"header pin {place(gpio)} (GPIO {gpio})"
