"""Labels for the keypad, which has no key for a bracket, a power or a root."""

from reportlab.lib.units import mm

from dicewise.device.display.keypad import EQUATION_KEYS, KEYPAD_SIDE, LABELS, MENU_KEYS
from dicewise.device.paper.page import BOLD, Document

_SIGNS = {"x": "×", "/": "÷", "-": "−", "root": "√"}
_HELD = {"*": "hold: undo", "#": "hold: menu"}
_NUMPAD = {"A": "+", "B": "−", "C": "*", "D": "/", "*": "Backspace", "#": "Enter"}


def _key(page: Document, x: float, y: float, size: float, label: str) -> None:
    page.box(x, y, size, size, shade=1 if label.isdigit() else 0.88, line=0.4)
    middle, meaning, in_equation = x + size / 2, MENU_KEYS[label], EQUATION_KEYS[label]
    if label in _HELD:
        page.text(x + size * 0.08, y + size * 0.76, label, size * 0.2, font=BOLD)
        page.text(middle, y + size * 0.38, meaning, size * 0.3, font=BOLD, align=0.5)
        page.text(middle, y + size * 0.1, _HELD[label], size * 0.15, align=0.5)
    elif in_equation == label:
        page.text(middle, y + size * 0.3, label, size * 0.55, font=BOLD, align=0.5)
    else:
        page.text(x + size * 0.28, y + size * 0.3, label, size * 0.48, font=BOLD, align=0.5)
        page.box(x + size * 0.55, y + size * 0.5, size * 0.4, size * 0.45, shade=0.1, line=0)
        sign = _SIGNS.get(in_equation, in_equation)
        page.text(x + size * 0.75, y + size * 0.61, sign, size * 0.33, font=BOLD, align=0.5, grey=1)
        if meaning != label:
            page.text(middle, y + size * 0.08, meaning, size * 0.19, align=0.5)


def sticker() -> bytes:
    """One page, which fits both A4 and Letter."""
    page = Document("Dicewise keypad sticker", "letter")
    left, top = page.left, page.top - 14
    page.text(left, top, "Keypad sticker", 18, font=BOLD)
    page.text(left, top - 22, "Print at actual size on label paper. Use the size that fits, whole or key by key.", 10)
    page.text(left, top - 37, "A sign on black is what that key types in an equation.", 10)
    top -= 75
    for x, y, pitch in ((left, top, 19), (left + 92 * mm, top, 17), (left, top - 92 * mm, 15)):
        page.text(x, y + 6, f"Keys {pitch} mm apart", 9)
        for index, label in enumerate(LABELS):
            row, column = divmod(index, KEYPAD_SIDE)
            _key(page, x + column * pitch * mm, y - (row + 1) * pitch * mm, pitch * mm, label)
    x, y = left + 92 * mm, top - 92 * mm
    page.text(x, y + 6, "For a USB numpad: each goes on the key named below it", 9)
    for index, label in enumerate("7890ABCD*#"):
        row, column = divmod(index, KEYPAD_SIDE)
        corner = x + column * 19 * mm, y - (13 + 21 * row) * mm
        _key(page, *corner, 13 * mm, label)
        page.text(corner[0] + 6.5 * mm, corner[1] - 11, _NUMPAD.get(label, label), 8, align=0.5)
    y -= 80 * mm
    page.rule(left, left + 100 * mm, y, grey=0)
    page.text(left, y - 13, "This line is 100 mm long.", 9)
    page.end_page("Dicewise")
    return page.finish()
