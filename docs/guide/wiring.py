"""The build guide's pin table and wiring picture. To draw them again: python -m docs.guide.wiring"""

import re
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape

from dicewise.device.display.keypad import KEYPAD_SIDE, LABELS
from dicewise.device.settings.header import DISPLAY_PINS, PINS, place
from dicewise.device.settings.parts import PartSettings
from docs.guide.stand import template
from docs.guide.sticker import sticker

INK, FAINT, SUPPLY = "#1c2430", "#8a93a0", "#c62828"
BUZZER, LAMP, PIEZO, KEYPAD, DISPLAY = "#1565c0", "#b26a00", "#00838f", "#2e7d32", "#7b1fa2"
_TABLE = re.compile(r"(?<=<!-- pins -->\n).*?(?=<!-- end of pins -->)", re.DOTALL)


@dataclass(frozen=True)
class Wires:
    part: str
    setting: str
    colour: str
    names: dict[int, str]  # By BCM number.


def _wires(settings: PartSettings) -> list[Wires]:
    def numbered(part: str, setting: str, colour: str, name: str, start: int = 1) -> Wires:
        names = {gpio: f"{name} {number}" for number, gpio in enumerate(getattr(settings, setting), start)}
        return Wires(f"{part} {start} to {start + len(names) - 1}", setting, colour, names)

    return [
        numbered("Buzzers", "buzzer_pins", BUZZER, "Buzzer"),
        numbered("Lamps", "lamp_pins", LAMP, "Lamp"),
        Wires("Piezo", "piezo_pin", PIEZO, {settings.piezo_pin: "Piezo"} if settings.piezo_pin else {}),
        numbered("Keypad rows, wires", "keypad_row_pins", KEYPAD, "Keypad wire"),
        numbered("Keypad columns, wires", "keypad_column_pins", KEYPAD, "Keypad wire", KEYPAD_SIDE + 1),
        Wires("Display DIN, CLK, CS", "", DISPLAY, {gpio: f"Display {name}" for name, gpio in DISPLAY_PINS.items()}),
    ]


def pin_table(settings: PartSettings) -> str:
    rows = [("Part", "Header pins", "GPIO (BCM)", "Setting"), ("---",) * 4]
    for wires in _wires(settings):
        places, numbers = ", ".join(str(place(gpio)) for gpio in wires.names), ", ".join(map(str, wires.names))
        rows.append((wires.part, places, numbers, f"`{wires.setting}`" if wires.setting else "fixed: SPI0"))
    rows.append(("Ground", ", ".join(str(number) for number, pin in enumerate(PINS, 1) if pin == "ground"), "", ""))
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


class _Drawing:
    def __init__(self) -> None:
        self.parts: list[str] = []

    def text(self, x: int, y: int, words: str, colour: str = INK, anchor: str = "start", style: str = "") -> None:
        """Centred on `y`."""
        self.parts.append(
            f'<text x="{x}" y="{y + 5}" fill="{colour}" text-anchor="{anchor}"{style}>{escape(words)}</text>'
        )

    def title(self, x: int, y: int, words: str, colour: str = INK, anchor: str = "start") -> None:
        self.text(x, y, words, colour, anchor, ' font-weight="bold"')

    def wire(self, path: str, colour: str = INK) -> None:
        self.parts.append(f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="2" stroke-linejoin="round"/>')

    def box(self, x: int, y: int, width: int, height: int, fill: str, round_by: int = 4) -> None:
        self.parts.append(f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{round_by}" fill="{fill}"/>')

    def pin(self, x: int, y: int, number: int, colour: str) -> None:
        self.box(x - 13, y - 13, 26, 26, colour, 2 if number == 1 else 13)
        self.text(x, y, str(number), "white", "middle")

    def ground(self, x: int, y: int) -> None:
        self.wire(f"M{x} {y}v10m-10 0h20m-16 5h12m-8 5h4")


def _header(drawing: _Drawing, settings: PartSettings) -> None:
    used = {gpio: (name, wires.colour) for wires in _wires(settings) for gpio, name in wires.names.items()}
    drawing.title(240, 24, "The Pi's header, from above", anchor="middle")
    drawing.box(204, 48, 72, 648, "#e4e8ee")
    drawing.text(240, 714, "The USB sockets are at this end.", FAINT, "middle")
    for index, pin in enumerate(PINS):
        side, y = (1 if index % 2 else -1), 68 + 32 * (index // 2)
        x, anchor = 240 + 17 * side, "start" if side > 0 else "end"
        if isinstance(pin, int) and pin in used:
            name, colour = used[pin]
            drawing.wire(f"M{x} {y}h{36 * side}", colour)
            drawing.text(x + 42 * side, y, f"{name} (GPIO {pin})", colour, anchor)
        else:
            colour = INK if pin == "ground" else FAINT
            drawing.text(x + 26 * side, y, pin if isinstance(pin, str) else "", colour, anchor)
        drawing.pin(x, y, index + 1, colour)


def _small_parts(drawing: _Drawing, settings: PartSettings) -> None:
    circuits = [
        ("Each buzzer", settings.buzzer_pins[0], BUZZER, "h150l36 -16m4 16h100", [(170, "push button")]),
        (
            "Each lamp",
            settings.lamp_pins[0],
            LAMP,
            "h60m0 -8h50v16h-50zm50 8h70m0 -10v20l20 -10zm20 0v20m0 -10h90",
            [(85, "330 Ω"), (200, "LED, long leg left")],
        ),
        (
            "Piezo",
            settings.piezo_pin or 0,
            PIEZO,
            "h60m0 -8h50v16h-50zm50 8h70m0 -12v24m5 -20h10v16h-10zm15 -4v24m0 -12h90",
            [(85, "330 Ω"), (190, "passive piezo")],
        ),
    ]
    for row, (title, gpio, colour, path, notes) in enumerate(circuits):
        y = 30 + 66 * row
        drawing.title(520, y, title, colour)
        drawing.wire(f"M650 {y}{path}", colour)
        drawing.pin(650, y, place(gpio), colour)
        drawing.ground(940, y)
        for offset, note in notes:
            drawing.text(650 + offset, y + 24, note, anchor="middle")


def _keypad(drawing: _Drawing, settings: PartSettings) -> None:
    drawing.title(520, 232, "Keypad", KEYPAD)
    drawing.text(520, 254, "from the front", FAINT)
    drawing.box(700, 218, 184, 120, INK, 8)
    for index, label in enumerate(LABELS):
        x, y = 726 + 44 * (index % KEYPAD_SIDE), 236 + 28 * (index // KEYPAD_SIDE)
        drawing.box(x - 18, y - 11, 36, 23, "white")
        drawing.text(x, y, label, anchor="middle")
    for index, gpio in enumerate(settings.keypad_row_pins + settings.keypad_column_pins):
        drawing.wire(f"M{750 + 12 * index} 338v10L{666 + 36 * index} 374v14", KEYPAD)
        drawing.pin(666 + 36 * index, 394, place(gpio), KEYPAD)
    drawing.text(640, 394, "wires 1 to 8", FAINT, "end")


def _display(drawing: _Drawing) -> None:
    drawing.title(520, 446, "Display", DISPLAY)
    drawing.box(590, 500, 96, 130, INK)
    drawing.text(638, 514, "74AHCT125", "white", "middle")
    for row, ((name, gpio), legs) in enumerate(zip(DISPLAY_PINS.items(), ((2, 3), (5, 6), (9, 8)), strict=True)):
        y = 542 + 32 * row
        drawing.wire(f"M536 {y}h54m96 0h64", DISPLAY)
        drawing.pin(536, y, place(gpio), DISPLAY)
        drawing.text(596, y, str(legs[0]), "white")
        drawing.text(680, y, str(legs[1]), "white", "end")
        drawing.text(718, y - 11, name, DISPLAY, "middle")
    drawing.box(750, 500, 224, 130, "#e4e8ee")
    for board in range(4):
        x, y = 760 + 108 * (board % 2), 528 + 46 * (board // 2)
        drawing.box(x, y, 96, 28, DISPLAY)
        drawing.text(x + 48, y + 14, f"board {board + 1}", "white", "middle")
    drawing.wire("M856 542h12m48 14v9h-108v9m48 14h12")
    drawing.text(862, 616, "each one's OUT to the next IN", anchor="middle")
    drawing.wire("M638 500v-26h224v26m-112 -26v-14", SUPPLY)
    drawing.text(750, 448, "its own 5 V supply", SUPPLY, "middle")
    drawing.text(632, 487, "leg 14", SUPPLY, "end")
    drawing.text(868, 487, "VCC of each", SUPPLY)
    drawing.wire("M536 676h326v-46m-224 0v46")
    drawing.pin(536, 676, 20, INK)
    drawing.ground(750, 676)
    drawing.text(644, 652, "legs 1, 4, 7, 10, 12, 13")
    drawing.text(868, 652, "GND of each")
    drawing.text(750, 714, "Join the supply's ground to the Pi's, but never its 5 V.", anchor="middle")


def wiring_picture(settings: PartSettings) -> str:
    drawing = _Drawing()
    drawing.box(0, 0, 1000, 736, "white", 0)
    _header(drawing, settings)
    _small_parts(drawing, settings)
    _keypad(drawing, settings)
    _display(drawing)
    top = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1000 736" font-family="Arial, sans-serif" font-size="14">'
    )
    return "\n".join([top, *drawing.parts, "</svg>\n"])


def guide_files(docs: Path) -> dict[Path, bytes]:
    """Each generated file of the build guide, as it should be."""
    settings, guide = PartSettings(), docs / "wiring.md"
    return {
        guide: _TABLE.sub(pin_table(settings), guide.read_text(encoding="utf-8")).encode(),
        docs / "images/wiring.svg": wiring_picture(settings).encode(),
        docs / "keypad-sticker.pdf": sticker(),
        docs / "stand/card.pdf": template(),
    }


if __name__ == "__main__":
    for path, content in guide_files(Path(__file__).parents[1]).items():
        path.write_bytes(content)
