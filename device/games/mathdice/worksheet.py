"""Practice tables as worksheets, a page each, and then their answer key."""

import math
from collections.abc import Sequence

from dicewise.device.paper.page import BOLD, Document
from dicewise.device.paper.typeset import print_equation
from dicewise.game.maths.equation import Equation, value_of
from dicewise.game.maths.exact import number_text
from dicewise.game.maths.practice import ROWS, PracticeTable, Row

# Their numbers are too large for a d6, so they give no answer away.
_EXAMPLES = {
    "add": Equation(Equation(9, "+", 8), "-", 7),
    "multiply": Equation(Equation(9, "-", 7), "*", 8),
    "divide": Equation(Equation(9, "+", 7), "/", 8),
    "powers": Equation(Equation(7, "^", 2), "+", 8),
    "roots": Equation(2, "root", Equation(9, "+", 7)),
}
_ALLOWED = {"all": "Powers and roots are allowed.", "basic": "Use no powers or roots.", "add": "Only add and subtract."}
_KEYS_A_PAGE = 3
_WAYS_IN_KEY = 4


def worksheets(tables: Sequence[PracticeTable], seed: int, paper: str) -> bytes:
    """A PDF. The key starts on a page of its own, so that it can be kept back."""
    document = Document("Dicewise practice", paper)
    footer = f"Dicewise practice for MathDice. Seed {seed}."
    for table in tables:
        _worksheet(document, table)
        document.end_page(footer)
    for start in range(0, len(tables), _KEYS_A_PAGE):
        document.text(document.left, document.top - 16, "Answer key", 20, font=BOLD)
        height = (document.top - 30 - document.bottom) / _KEYS_A_PAGE
        for place, table in enumerate(tables[start : start + _KEYS_A_PAGE]):
            _key(document, table, document.top - 30 - place * height, height)
        document.end_page(f"{footer} The simplest way is first, and any reordering of a way is right too.")
    return document.finish()


def _worksheet(document: Document, table: PracticeTable) -> None:
    left, right, top = document.left, document.right, document.top
    document.text(left, top - 16, table.title, 20, font=BOLD)
    document.rule(document.text(right - 190, top - 16, "Name ", 10), right, top - 18)
    document.text(left, top - 42, table.instruction, 11.5)
    x = document.text(left, top - 62, "Use each of the three dice once.  ", 11.5)
    if example := _EXAMPLES.get(table.name):
        x = print_equation(document, document.text(x, top - 62, "For example:  ", 11.5), top - 62, example, 11.5)
        document.text(x, top - 62, f" = {number_text(value_of(example))}", 11.5)
    else:
        document.text(x, top - 62, _ALLOWED[table.operations], 11.5)

    top -= 96
    for x, heading in ((left + 74, "Dice"), (left + 160, "Target")):
        document.text(x, top + 6, heading, 9, font=BOLD, align=0.5)
    document.text(left + 200, top + 6, "Equation" if table.needs else "Equations", 9, font=BOLD)
    height = (top - document.bottom) / ROWS
    for place, row in enumerate(table.rows):
        document.rule(left, right, top - place * height, grey=0.8 if place else 0)
        _question(document, place + 1, row, top - (place + 0.5) * height, 1 if table.needs else len(row.ways))


def _question(document: Document, number: int, row: Row, y: float, blanks: int) -> None:
    left = document.left
    document.text(left + 17, y - 3.5, f"{number}.", 10, align=1, grey=0.35)
    for place, value in enumerate(row.dice):
        document.die(left + 40 + 34 * place, y, 28, value)
    turns = [math.pi / 2 + corner * 2 * math.pi / 5 for corner in range(5)]
    document.outline([(left + 160 + 24 * math.cos(t), y - 2 + 24 * math.sin(t)) for t in turns], 1.1, closed=True)
    document.text(left + 160, y - 7, str(row.target), 14, font=BOLD, align=0.5)

    start, across = left + 200, min(blanks, 2)
    width = (document.right - start + 14) / across
    for blank in range(blanks):
        line, column = divmod(blank, across)
        level = y - 14 if blanks <= across else y + 3 - 26 * line
        document.rule(start + column * width, start + (column + 1) * width - 14, level, grey=0.3)


def _key(document: Document, table: PracticeTable, top: float, height: float) -> None:
    left = document.left
    document.text(left, top - 18, table.title, 12, font=BOLD)
    document.rule(left, document.right, top - 23, grey=0)
    step, width = (height - 32) / ROWS, (document.right - left - 150) / _WAYS_IN_KEY
    for place, row in enumerate(table.rows):
        y = top - 20 - (place + 1) * step
        document.text(left + 17, y, f"{place + 1}.", 9, align=1, grey=0.35)
        document.text(left + 52, y, str(row.target), 10.5, font=BOLD, align=1)
        document.text(left + 58, y, f"from {' '.join(map(str, row.dice))}", 10.5)
        for column, way in enumerate(row.ways[:_WAYS_IN_KEY]):
            print_equation(document, left + 150 + column * width, y, way, 10.5)
