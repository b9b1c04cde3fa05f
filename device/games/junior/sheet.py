"""A track for counters, which winds up the page."""

import math

from dicewise.device.paper.page import BOLD, Document
from dicewise.game.junior.state import Options

_CREDIT = "MathDice Jr is ThinkFun's game. Dicewise drew this track, and is not connected with them."


def track(options: Options, paper: str) -> bytes:
    document = Document("MathDice Jr track", paper)
    document.text(document.left, document.top - 20, "MathDice Jr", 24, font=BOLD)
    document.text(
        document.left, document.top - 42, "Make the big die's number. Move one space for each die you use.", 11
    )
    spaces = options.track + 1
    across = math.ceil(math.sqrt(spaces * 0.7))
    rows = math.ceil(spaces / across)
    width, height = (document.right - document.left) / across, (document.top - 60 - document.bottom) / rows
    radius = min(0.42 * min(width, height), 70)

    def centre(space: int) -> tuple[float, float]:
        row, place = divmod(space, across)
        column = across - 1 - place if row % 2 else place
        return document.left + (column + 0.5) * width, document.bottom + (row + 0.5) * height

    centres = [centre(space) for space in range(spaces)]
    document.outline(centres, radius / 6)
    for space, (x, y) in enumerate(centres):
        word = {0: "Start", options.track: "Finish"}.get(space)
        document.canvas.setLineWidth(2)
        document.canvas.setFillGray(0.9 if word else 1)
        document.canvas.circle(x, y, radius, fill=1)
        size = radius * (0.42 if word else 0.8)
        document.text(x, y - 0.36 * size, word or str(space), size, font=BOLD, align=0.5)
    document.end_page(_CREDIT)
    return document.finish()
