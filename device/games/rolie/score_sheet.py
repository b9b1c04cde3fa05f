"""Rolie Polie's score sheet, two to a page."""

from dicewise.device.paper.page import BOLD, FAINT, Document
from dicewise.game.actions.sheets import LAST_PENALTY, PENALTY, points
from dicewise.game.rolie.column import MIDDLE, ROWS_ABOVE_MIDDLE
from dicewise.game.rolie.sheets import Options

_COLUMNS = (("Up", "rising", "36"), ("Down", "falling", "0"), ("Choice", "either way", "36 or 0"))
_PANEL = 150  # The width of the rules and totals beside the columns.
_GAP = 9
_RULES = (
    "Join two dice by + − × or ÷.",
    "Action 1: anyone may write a",
    "value of the first two dice.",
    "Action 2: the roller may write",
    "one from a die of each pair.",
    "Write 12 before going past it.",
    "Skipped rows are lost.",
    "The last row needs six filled",
    "boxes, and locks the column.",
)


def score_sheets(options: Options, paper: str) -> bytes:
    document = Document("Rolie Polie Operation-Olie score sheet", paper)
    middle = (document.top + document.bottom) / 2
    _sheet(document, options.rows, document.top, middle + 14)
    _sheet(document, options.rows, middle - 14, document.bottom)
    document.canvas.setDash(3, 4)
    document.rule(document.left, document.right, middle)
    document.end_page(
        "Grace Gay's game, a spin-off of Qwixx. The rows and the points table are Dicewise's reconstruction."
    )
    return document.finish()


def _sheet(document: Document, rows: int, top: float, bottom: float) -> None:
    document.text(document.left, top - 13, "Rolie Polie Operation-Olie", 15, font=BOLD)
    document.rule(document.text(document.right - 200, top - 13, "Name ", 10), document.right, top - 15)
    width = (document.right - document.left - _PANEL) / 3
    for place, column in enumerate(_COLUMNS):
        _column(document, column, rows, document.left + place * width, width - _GAP, top - 24, bottom)
    _panel(document, rows, document.right - _PANEL + 3, top - 24, bottom)


def _column(
    document: Document, names: tuple[str, str, str], rows: int, left: float, width: float, top: float, bottom: float
) -> None:
    name, direction, last = names
    split = left + 0.58 * width
    document.text(document.text(left, top - 11, f"{name} ", 11, font=BOLD), top - 11, direction, 8, grey=0.3)
    document.text((left + split) / 2, top - 23, "operation", 7, align=0.5, grey=0.3)
    document.text((split + left + width) / 2, top - 23, "value", 7, align=0.5, grey=0.3)
    height = (top - 27 - bottom - 40) / rows
    for row in range(rows):
        y = top - 27 - (row + 1) * height
        printed = {ROWS_ABOVE_MIDDLE: str(MIDDLE), rows - 1: last}.get(row, "")
        document.box(left, y, split - left, height, shade=0.94 if printed else 1)
        document.box(split, y, left + width - split, height, shade=0.94 if printed else 1)
        size = 11 if len(printed) < 3 else 9
        document.text((split + left + width) / 2, y + height / 2 - 4, printed, size, font=BOLD, align=0.5, grey=FAINT)
    document.text(left + width - 16, bottom + 27, "lock: one more cross", 7.5, align=1)
    document.box(left + width - 11, bottom + 24, 11, 11)
    document.text(split - 5, bottom + 6, "points", 9, align=1)
    document.box(split, bottom, left + width - split, 19, line=1.2)


def _panel(document: Document, rows: int, left: float, top: float, bottom: float) -> None:
    right = document.right
    for place, rule in enumerate(_RULES):
        document.text(left, top - 11 - 11.5 * place, rule, 8.5)

    y, width = top - 128, (right - left) / 5
    document.text(left, y, "Crosses and their points", 8.5, font=BOLD)
    for crosses in range(1, rows + 2):
        line, place = divmod(crosses - 1, 5)
        x, floor = left + place * width, y - 29 - 24 * line
        document.box(x, floor, width, 24, line=0.4)
        document.text(x + width / 2, floor + 15, f"{crosses}×", 7, align=0.5, grey=0.3)
        document.text(x + width / 2, floor + 4, str(points(crosses)), 9, font=BOLD, align=0.5)

    document.text(left, bottom + 76, f"Penalties, −{PENALTY} each", 8.5, font=BOLD)
    document.text(left, bottom + 65, "The roller wrote nothing.", 8.5)
    for place in range(LAST_PENALTY):
        document.box(left + 24 * place, bottom + 41, 18, 18)
    document.text(right - 72, bottom + 9, "Total", 12, font=BOLD, align=1)
    document.box(right - 65, bottom, 65, 27, line=1.6)
