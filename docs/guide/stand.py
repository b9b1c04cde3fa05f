"""The stand as a template for card. It takes its measurements from the 3D model, so that the two agree."""

import re
from pathlib import Path

from reportlab.lib.units import mm

from dicewise.device.paper.page import BOLD, Document

_MODEL = (Path(__file__).parents[1] / "stand/stand.scad").read_text(encoding="utf-8")
SIDE, HEIGHT, WALL, WINDOW = (
    int(re.findall(rf"^{name} = (\d+);", _MODEL, re.MULTILINE)[0])
    for name in ("side", "height", "wall_height", "window")
)
_CARD, _BRIDGE, _APRON = 3, 50, 30
_LEFT, _BOTTOM = 22, 13  # What is left of the height of Letter, which is the shorter paper.
Points = list[tuple[float, float]]


def _cut(page: Document, points: Points, up: float = 0) -> None:
    page.outline([((_LEFT + x) * mm, (_BOTTOM + up + y) * mm) for x, y in points], 1.2, closed=True)


def _rectangle(width: float, height: float, x: float = 0) -> Points:
    return [(x, 0), (x + width, 0), (x + width, height), (x, height)]


def _label(page: Document, up: float, title: str, *lines: str) -> None:
    middle, y = (_LEFT + SIDE / 2 + _CARD) * mm, (_BOTTOM + up) * mm
    page.text(middle, y, title, 13, font=BOLD, align=0.5)
    for number, line in enumerate(lines, start=1):
        page.text(middle, y - 3 - 13 * number, line, 9, align=0.5)


def _floor(page: Document) -> None:
    _cut(page, _rectangle(SIDE, SIDE, _CARD))
    _label(
        page,
        SIDE - 20,
        f"Floor: cut one, {SIDE} × {SIDE} mm",
        "Print at actual size, and measure this square to be sure.",
        f"Stick each shape on corrugated card about {_CARD} mm thick, and cut along the solid lines.",
        "",
        "1. Cover the floor with plain matt felt.",
        "2. Stand the legs on the table against two opposite edges of it, and glue them.",
        "3. Glue the walls to the other two edges, and to the legs.",
        "4. Fold the bridge, lay it on the legs, and glue its aprons to their edges.",
        "5. Fix the camera face down over the window, with sticky pads.",
        f"6. Check that the lens is {HEIGHT} mm above the felt, give or take 5.",
    )
    for up in (SIDE + 8, SIDE + WALL + 19):
        _cut(page, _rectangle(SIDE + 2 * _CARD, WALL + _CARD), up)
        _label(page, up + WALL / 2, f"Wall, {SIDE + 2 * _CARD} × {WALL + _CARD} mm")


def _leg(page: Document) -> None:
    top, shoulder = HEIGHT + _CARD, (SIDE - _BRIDGE) / 2
    rising: Points = [(0, 0), (0, WALL + _CARD), (shoulder, top - _APRON), (shoulder, top)]
    _cut(page, [(_CARD + x, y) for x, y in [*rising, *((SIDE - x, y) for x, y in reversed(rising))]])
    _label(
        page, 70, f"Leg: cut two, {SIDE} × {top} mm", "Let the card's ribs run up and down.", "The plain side faces in."
    )


def _bridge(page: Document) -> None:
    length, up = SIDE + 2 * _CARD, 120
    _cut(page, _rectangle(length, _BRIDGE + 2 * _APRON), up)
    _cut(page, _rectangle(WINDOW, WINDOW, (length - WINDOW) / 2), up + _APRON + (_BRIDGE - WINDOW) / 2)
    page.canvas.setDash(4, 3)
    for fold in (_APRON, _APRON + _BRIDGE):
        page.rule(_LEFT * mm, (_LEFT + length) * mm, (_BOTTOM + up + fold) * mm, grey=0)
    _label(
        page,
        up + 18,
        f"Bridge: cut one, {length} × {_BRIDGE + 2 * _APRON} mm",
        "Cut out the window for the lens. Score the dashed lines, and fold both aprons down.",
    )


def template() -> bytes:
    """Three pages, which fit both A4 and Letter."""
    page = Document("Dicewise stand", "letter")
    for draw in (_floor, _leg, _bridge):
        draw(page)
        page.canvas.showPage()
    return page.finish()
