"""Prints an equation with raised powers and root signs."""

from itertools import zip_longest

from dicewise.device.paper.page import Document
from dicewise.game.maths.equation import Term
from dicewise.game.maths.layout import Brackets, Piece, Raised, Root, Row, bare, lay_out

_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
_SMALLER = 0.68
_DIGIT_HEIGHT = 0.74


def print_equation(document: Document, x: float, y: float, term: Term, size: float) -> float:
    """Print from `x` on the baseline `y`, and return where it ends."""
    return _print(document, x, y, lay_out(str(term)), size)


def _print(document: Document, x: float, y: float, row: Row, size: float) -> float:
    for piece, following in zip_longest(row, row[1:]):
        match piece:
            case Brackets((Root() as root,)) if not isinstance(following, Raised):  # Its bar holds it together.
                x = _print_root(document, x, y, root, size)
            case Brackets(inner):
                x = _print(document, x, y, ("(", *inner, ")"), size)
            case Raised(exponent):
                x = _print(document, x + 0.04 * size, y + 0.45 * size, bare(exponent), size * _SMALLER)
            case Root():
                x = _print_root(document, x, y, piece, size)
            case str() if piece in _SIGNS and not (piece == "/" and size < 8):  # A small ÷ is too like a +.
                gap = 0.16 * size
                x = document.text(x + gap, y, _SIGNS[piece], size) + gap
            case str():
                x = document.text(x, y, piece, size)
    return x


def _print_root(document: Document, x: float, y: float, root: Root, size: float) -> float:
    x = _print(document, x, y + 0.52 * size, bare(root.index), size * 0.62)
    end = _print(document, x + 0.46 * size, y, bare(root.radicand), size) + 0.08 * size
    bar = _height(root) - 0.04
    sign = [(-0.3, 0.3), (-0.15, 0.4), (0.08, -0.12), (0.38, bar)]
    points = [(x + across * size, y + up * size) for across, up in sign]
    document.outline([*points, (end, y + bar * size)], size / 16)
    return end + 0.08 * size


def _height(piece: Piece) -> float:
    """Above the baseline, as a share of the font's size."""
    match piece:
        case Brackets(inner):
            return max(map(_height, inner))
        case Raised(exponent):
            return 0.45 + _SMALLER * max(map(_height, exponent))
        case Root(_, radicand):
            return max(map(_height, radicand)) + 0.22
    return _DIGIT_HEIGHT
