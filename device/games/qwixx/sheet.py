"""Our own score sheet for Qwixx, three to a page. Each row is named, so that it works in black and white too."""

from reportlab.lib.colors import HexColor

from dicewise.device.paper.page import BOLD, Document
from dicewise.game.actions.sheets import LAST_PENALTY, PENALTY, points
from dicewise.game.qwixx.rows import NUMBERS, Name

_TINTS: dict[Name, str] = {"red": "#f9d0cc", "yellow": "#fdf0b0", "green": "#cdebc8", "blue": "#cddff8"}
_CREDIT = "Qwixx is Steffen Benndorf's game. Dicewise drew this sheet, and is not connected with him or its publishers."
_SHEETS, _ROW, _NAME, _TOTAL = 3, 33, 42, 48


def score_sheets(paper: str) -> bytes:
    document = Document("Qwixx score sheet", paper)
    height = (document.top - document.bottom) / _SHEETS
    for place in range(_SHEETS):
        _sheet(document, document.top - place * height)
    document.end_page(_CREDIT)
    return document.finish()


def _sheet(document: Document, top: float) -> None:
    left, right = document.left, document.right
    document.text(document.text(left, top - 14, "Qwixx  ", 15, font=BOLD), top - 14, "Cross from left to right.", 9)
    document.rule(document.text(right - 200, top - 14, "Name ", 10), right, top - 16)
    width = (right - left - _NAME - _TOTAL - 6) / 12
    for line, (row, numbers) in enumerate(NUMBERS.items(), start=1):
        y = top - 22 - line * _ROW
        document.text(left, y + 11, row, 10, font=BOLD)
        for place, label in enumerate((*map(str, numbers), "lock")):
            x = left + _NAME + place * width
            document.canvas.setFillColor(HexColor(_TINTS[row]))
            document.canvas.setStrokeGray(0)
            document.canvas.setLineWidth(1.6 if place >= 10 else 0.6)
            document.canvas.roundRect(x + 1, y, width - 2, _ROW - 4, 4, fill=1)
            size = 8 if label == "lock" else 14
            document.text(x + width / 2, y + 14.5 - 0.36 * size, label, size, font=BOLD, align=0.5)
        document.box(right - _TOTAL, y, _TOTAL, _ROW - 4)

    y = top - 22 - 4 * _ROW - 30
    document.text(left, y + 14, "crosses", 7.5, grey=0.3)
    document.text(left, y + 3, "points", 7.5, grey=0.3)
    for crosses in range(1, 13):
        x = left + _NAME + (crosses - 1) * 19
        document.box(x, y, 19, 24, line=0.4)
        document.text(x + 9.5, y + 15, str(crosses), 7, align=0.5, grey=0.3)
        document.text(x + 9.5, y + 4, str(points(crosses)), 9, font=BOLD, align=0.5)
    x = left + _NAME + 12 * 19 + 16
    document.text(x, y + 18, f"Penalties, −{PENALTY} each", 7.5)
    for place in range(LAST_PENALTY):
        document.box(x + 19 * place, y, 14, 14)
    document.text(right - _TOTAL - 6, y + 8, "Total", 11, font=BOLD, align=1)
    document.box(right - _TOTAL, y, _TOTAL, 25, line=1.6)
    document.text(
        left,
        y - 13,
        "A row's last number needs five crosses before it. It locks the row, and the lock is a cross too.",
        8,
    )
