"""Things that bear numbers or dots and are no dice: keypads, displays, score sheets. They lie beside every tray."""

import cv2
import numpy as np

from dicewise.models.render.common import Array, Rng, any_colour, blur, hsv, lightness, paint, pick, weighted
from dicewise.models.render.numerals import Font, number
from dicewise.models.render.table import cast_shadow

_CELL = 48  # Pixels across one key, box or digit, before the thing is scaled.
_SEGMENTS = {
    "a": ((0, 0), (1, 0)),
    "b": ((1, 0), (1, 1)),
    "c": ((1, 1), (1, 2)),
    "d": ((0, 2), (1, 2)),
    "e": ((0, 1), (0, 2)),
    "f": ((0, 0), (0, 1)),
    "g": ((0, 1), (1, 1)),
}
_LIT = ("abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg")


def _filled(rows: int, columns: int, colour: Array) -> Array:
    return np.full((rows * _CELL, columns * _CELL, 3), colour, np.float32)


def _cells(flat: Array) -> list[Array]:
    return [
        flat[top : top + _CELL, left : left + _CELL]
        for top in range(0, flat.shape[0], _CELL)
        for left in range(0, flat.shape[1], _CELL)
    ]


def _lettering(rng: Rng, font: Font, height: float) -> Array:
    """A cell's mask with a number or a sign in its middle. `height` is a share of the cell."""
    mask = np.zeros((_CELL, _CELL), np.uint8)
    if rng.random() < 0.25:
        cv2.putText(mask, pick(rng, "ABCD*#+-x=0123456789"), (12, 35), 0, height * 2, (255,), 2)
    else:
        ink = number(str(pick(rng, (1, *range(10), int(rng.integers(10, 25))))), font, 5)
        scale = min(height * _CELL / ink.shape[0], 0.85 * _CELL / ink.shape[1])
        ink = cv2.resize(ink, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        top, left = (_CELL - ink.shape[0]) // 2, (_CELL - ink.shape[1]) // 2
        mask[top : top + ink.shape[0], left : left + ink.shape[1]] = ink
    return mask.astype(np.float32) / 255


def _rounded_square(side: float, corner: float) -> Array:
    """How far each pixel of a cell is inside a rounded square, in pixels. The sizes are shares of the cell."""
    beyond = np.abs(np.mgrid[:_CELL, :_CELL] - (_CELL - 1) / 2) - (side / 2 - corner) * _CELL
    outside = np.hypot(*np.maximum(beyond, 0)) + np.minimum(beyond.max(axis=0), 0)
    return np.asarray(corner * _CELL - outside, np.float32)


def _keypad(rng: Rng, font: Font) -> Array:
    """A membrane keypad, a numpad or a calculator."""
    black, white = hsv(0, 0, rng.uniform(0.03, 0.2)), hsv(0, 0, rng.uniform(0.75, 0.95))
    flat = _filled(int(rng.integers(4, 6)), int(rng.integers(3, 5)), pick(rng, (black, black, white, any_colour(rng))))
    blue, red = hsv(0.58, 0.75, 0.8), hsv(0, 0.8, 0.8)
    colours = pick(rng, ((blue, blue, red), (black + 0.08,), (white,), (any_colour(rng), any_colour(rng))))
    inside = _rounded_square(rng.uniform(0.7, 0.95), rng.uniform(0.04, 0.2))
    height, rim, rim_colour = rng.uniform(0.22, 0.5), rng.uniform(0, 4), pick(rng, (white, black, black + 0.2))
    for cell in _cells(flat):
        colour = pick(rng, colours)
        paint(cell, np.clip(inside, 0, 1), rim_colour)
        paint(cell, np.clip(inside - rim, 0, 1), colour)
        paint(cell, _lettering(rng, font, height), black if lightness(colour) > 0.65 else white)
    return flat


def _sheet(rng: Rng, font: Font) -> Array:
    """A score sheet or card: numbers in boxes, in rings or between lines."""
    paper = hsv(rng.random(), rng.uniform(0, 0.12), rng.uniform(0.8, 1))
    flat = _filled(int(rng.integers(2, 8)), int(rng.integers(2, 7)), paper if rng.random() < 0.7 else any_colour(rng))
    ink = hsv(0, 0, 0.1) if rng.random() < 0.6 else any_colour(rng)
    side = pick(rng, (1.0, 1.0, rng.uniform(0.7, 0.95), 3))  # The last leaves no box at all.
    inside = _rounded_square(side, pick(rng, (0, 0, 0.12, side / 2)))
    height, line, written = rng.uniform(0.3, 0.8), rng.uniform(0.7, 2), rng.uniform(0.4, 1.2)
    for cell in _cells(flat):
        paint(cell, np.clip(inside, 0, 1), paper if rng.random() < 0.85 else paper * any_colour(rng) ** 0.3)
        paint(cell, np.clip(line - np.abs(inside - 0.5), 0, 1), ink)
        if rng.random() < written:
            paint(cell, _lettering(rng, font, height), ink)
    return flat


def _glowing(rng: Rng, flat: Array, lit: Array) -> Array:
    colour = hsv(pick(rng, (0, 0, 0, 0.33, 0.6)), rng.uniform(0.5, 1), 1)
    glow = lit * rng.uniform(0.8, 2) + blur(lit, 3) * rng.uniform(0, 1)
    return np.asarray(flat + glow[..., None] * colour)


def _clock(rng: Rng, font: Font) -> Array:
    """Seven-segment digits, lit or liquid crystal, or a clock written over the picture."""
    is_lit = rng.random() < 0.6
    flat = _filled(1, int(rng.integers(2, 6)), hsv(0.25, 0.15, rng.uniform(0, 0.15) if is_lit else rng.uniform(0.5, 1)))
    lit: Array = np.zeros(flat.shape[:2], np.float32)
    printed = rng.random() < 0.4
    size, weight = np.array([rng.uniform(14, 28), rng.uniform(13, 19)]), int(rng.integers(2, 6))
    for cell in _cells(lit):
        if printed:
            cell[:] = _lettering(rng, font, 0.75)
            continue
        for name in pick(rng, _LIT):
            start, end = np.rint((np.array(_SEGMENTS[name]) - (0.5, 1)) * size + _CELL / 2).astype(int).tolist()
            cv2.line(cell, start, end, (1,), weight)
    if rng.random() < 0.4:  # Closer together, with room to spare.
        lit = cv2.warpAffine(lit, np.array([[0.65, 0, 0.175 * lit.shape[1]], [0, 1, 0]]), lit.shape[::-1])
    return _glowing(rng, flat, lit) if is_lit else flat * (1 - 0.9 * lit[..., None])


def _led_matrix(rng: Rng, font: Font) -> Array:
    flat = _filled(int(rng.integers(1, 3)), int(rng.integers(2, 7)), hsv(0, 0, rng.uniform(0.02, 0.12)))
    pitch = pick(rng, (6, 6, 12, 16))
    offsets = np.mgrid[: flat.shape[0], : flat.shape[1]] % pitch - (pitch - 1) / 2
    dots = np.clip(pitch * 0.38 - np.hypot(*offsets), 0, 1).astype(np.float32)
    lit = np.zeros_like(dots)
    for cell in _cells(lit):
        on = cv2.resize(_lettering(rng, font, 0.9), (_CELL // pitch,) * 2, interpolation=cv2.INTER_AREA) > 0.35
        cell[:] = np.kron(on, np.ones((pitch, pitch)))
    return _glowing(rng, flat + dots[..., None] * rng.uniform(0, 0.4), lit * dots)


_THINGS = {_keypad: 3, _sheet: 4, _clock: 2, _led_matrix: 1.2}


def numbered_thing(rng: Rng, canvas: Array, font: Font, x: float, y: float, size: float) -> None:
    """Lay one on the table, so that one of its keys, boxes or digits is `size` across and centred on (x, y)."""
    flat = weighted(rng, _THINGS)(rng, font)
    margin = int(rng.integers(2, 24))
    middle = (rng.integers(np.array(flat.shape[1::-1]) // _CELL) + 0.5) * _CELL + margin
    flat = cv2.copyMakeBorder(flat, margin, margin, margin, margin, cv2.BORDER_CONSTANT, value=flat[0, 0].tolist())
    matrix = cv2.getRotationMatrix2D(middle.tolist(), pick(rng, (0, rng.uniform(0, 360))), size / _CELL)
    matrix[:, 2] += (x, y) - middle
    shape = canvas.shape[1::-1]
    cover = cv2.warpAffine(np.ones(flat.shape[:2], np.float32), matrix, shape)
    flat = blur(flat, 0.4 * max(1, _CELL / size))
    if rng.random() < 0.4:
        cast_shadow(rng, canvas, cover, size * 0.3)
    paint(canvas, cover, cv2.warpAffine(flat, matrix, shape, borderMode=cv2.BORDER_REPLICATE))
