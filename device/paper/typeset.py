"""Prints an equation with raised powers and root signs."""

from typing import Any

from dicewise.device.paper.page import Document
from dicewise.game.maths.equation import Term, equation_tree

Tree = dict[str, Any]

_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
_SMALLER = 0.68
_DIGIT_HEIGHT = 0.74


def print_equation(document: Document, x: float, y: float, term: Term, size: float) -> float:
    """Print from `x` on the baseline `y`, and return where it ends."""
    return _print(document, x, y, equation_tree(term), size)


def _print(document: Document, x: float, y: float, tree: Tree, size: float) -> float:
    if "number" in tree:
        return document.text(x, y, tree["number"], size)
    if "brackets" in tree:
        x = _print(document, document.text(x, y, "(", size), y, tree["brackets"], size)
        return document.text(x, y, ")", size)
    if tree["operator"] == "root":
        return _print_root(document, x, y, tree, size)
    x = _print(document, x, y, tree["left"], size)
    if tree["operator"] == "^":
        return _print(document, x + 0.04 * size, y + 0.45 * size, tree["right"], size * _SMALLER)
    # A small ÷ is too like a +.
    sign, gap = ("/", 0.0) if tree["operator"] == "/" and size < 8 else (_SIGNS[tree["operator"]], 0.16 * size)
    return _print(document, document.text(x + gap, y, sign, size) + gap, y, tree["right"], size)


def _print_root(document: Document, x: float, y: float, tree: Tree, size: float) -> float:
    x = _print(document, x, y + 0.52 * size, tree["left"], size * 0.62)
    end = _print(document, x + 0.46 * size, y, tree["right"], size) + 0.08 * size
    bar = _height(tree) - 0.04
    sign = [(-0.3, 0.3), (-0.15, 0.4), (0.08, -0.12), (0.38, bar)]
    points = [(x + across * size, y + up * size) for across, up in sign]
    document.outline([*points, (end, y + bar * size)], size / 16)
    return end + 0.08 * size


def _height(tree: Tree) -> float:
    """Above the baseline, as a share of the font's size."""
    if "number" in tree:
        return _DIGIT_HEIGHT
    if "brackets" in tree:
        return _height(tree["brackets"])
    if tree["operator"] == "root":
        return _height(tree["right"]) + 0.22
    if tree["operator"] == "^":
        return max(_height(tree["left"]), 0.45 + _SMALLER * _height(tree["right"]))
    return max(_height(tree["left"]), _height(tree["right"]))
