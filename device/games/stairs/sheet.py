"""Stairs to fill with a pencil, two to a page."""

from dicewise.device.paper.page import BOLD, FAINT, Document
from dicewise.game.stairs.staircase import Options, numbers

_CREDIT = "A classroom game, as Math for Love describes it. Dicewise drew this sheet, and is not connected with them."


def staircases(options: Options, paper: str) -> bytes:
    document = Document("Fill the Stairs", paper)
    middle = (document.top + document.bottom) / 2
    _stairs(document, options, document.top, middle + 14)
    _stairs(document, options, middle - 14, document.bottom)
    document.canvas.setDash(3, 4)
    document.rule(document.left, document.right, middle)
    document.end_page(_CREDIT)
    return document.finish()


def _stairs(document: Document, options: Options, top: float, bottom: float) -> None:
    left, (least, *_, most) = document.left, numbers(options.stairs_dice)
    document.text(left, top - 16, "Fill the Stairs", 20, font=BOLD)
    document.rule(document.text(left, top - 48, "Name ", 12), left + 200, top - 50)
    document.text(left, top - 74, f"Numbers from {least} to {most}.", 10)
    document.text(left, top - 88, "Each step up is a bigger number.", 10)
    width, height = (document.right - left) / options.steps, 38
    rise = (top - bottom - height - 16) / (options.steps - 1)
    for step in range(options.steps):
        x, y = left + step * width, bottom + 16 + step * rise
        document.box(x, bottom, width, y - bottom, shade=0.94, line=0.4)
        document.box(x, y, width, height, line=1.6)
        document.text(x + width / 2, y - 11, str(step + 1), 8, align=0.5, grey=FAINT - 0.2)
