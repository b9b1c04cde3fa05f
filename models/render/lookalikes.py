"""Things on a family's table that are easily taken for dice: a board game, tiles, a keyboard, a highlight."""

import cv2
import numpy as np

from dicewise.models.render.common import Array, Rng, any_colour, blur, hsv, lightness, noise, paint, pick, weighted
from dicewise.models.render.numerals import Font, number
from dicewise.models.render.table import cast_shadow

_CELL, _CELLS = 48, 5  # Pixels across one token or key before the thing is scaled, and how many there are each way.
_SIDE = _CELL * _CELLS


def _write(rng: Rng, mask: Array, font: Font, x: float, y: float, height: float, letters: float) -> None:
    """A number, or with the chance `letters` a letter, centred on (x, y)."""
    if rng.random() < letters:
        corner = (round(x - height * 0.42), round(y + height / 2))
        letter = pick(rng, "ABCDEFGHIJKLMNOPQRSTUVWXYZ+-=.:")
        cv2.putText(mask, letter, corner, pick(rng, (0, 2)), height / 22, (255,), 1 + (height > 12), cv2.LINE_AA)
        return
    ink = number(str(pick(rng, (*range(1, 7), int(rng.integers(13))))), font, 5)
    ink = cv2.resize(ink, None, fx=height / len(ink), fy=height / len(ink), interpolation=cv2.INTER_AREA)
    top, left = max(0, round(y - ink.shape[0] / 2)), max(0, round(x - ink.shape[1] / 2))
    window = mask[top : top + ink.shape[0], left : left + ink.shape[1]]
    np.maximum(window, ink[: window.shape[0], : window.shape[1]], out=window)


def _places(rng: Rng, pitch: float, stagger: float, filled: float) -> list[tuple[int, int]]:
    """In rows, with one in the very middle."""
    steps = range(-_CELLS, _CELLS + 1)
    rows = [(column + row * stagger % 1, row) for row in steps for column in steps]
    kept = [(x, y) for x, y in rows if (x, y) == (0, 0) or rng.random() < filled]
    places = [(round(_SIDE / 2 + x * pitch), round(_SIDE / 2 + y * pitch)) for x, y in kept]
    return [(x, y) for x, y in places if min(x, y) >= _CELL / 2 and max(x, y) <= _SIDE - _CELL / 2]


def _lay(flat: Array, mask: Array, colour: Array) -> None:
    paint(flat, blur(mask, 0.5).astype(np.float32) / 255, colour)


def _ink_on(rng: Rng, colour: Array) -> Array:
    dark = pick(rng, (hsv(0, 0, 0.08), hsv(0, 0, 0.08), hsv(0, 0.85, 0.7), any_colour(rng) * 0.5))
    return dark if lightness(colour) > 0.5 else hsv(rng.random(), pick(rng, (0, 0, 0.7)), 0.95)


def _board(rng: Rng, font: Font) -> Array:
    """Printed circles and round tokens, with a number, a dot or nothing, on a painted board."""
    flat = np.full((_SIDE, _SIDE, 3), any_colour(rng), np.float32)
    for _ in range(pick(rng, (0, 1, 2, 3))):
        blots = noise(rng, _SIDE, _SIDE, rng.uniform(6, 70), rng.uniform(1, 3), 1)
        paint(flat, np.clip(blots * rng.uniform(0.5, 5), 0, 1), any_colour(rng))
    paths, rims, discs, marks = np.zeros((4, _SIDE, _SIDE), np.uint8)
    radius, rim = round(_CELL * rng.uniform(0.36, 0.5)), pick(rng, (0, 0, 1, 2, 4))
    height, mark = _CELL * rng.uniform(0.25, 0.55), weighted(rng, {"number": 4, "odds": 2, "dot": 2, "none": 1})
    for x, y in _places(rng, _CELL * rng.uniform(1.05, 2.4), pick(rng, (0, 0.5)), pick(rng, (0, 0.5, 1, 1))):
        cv2.line(paths, (x, y), (x + pick(rng, (-70, 0, 70)), y + pick(rng, (-70, 0, 70))), (255,), 3)
        cv2.circle(rims, (x, y), radius + rim, (255,), -1, cv2.LINE_AA)
        cv2.circle(discs, (x, y), radius, (255,), -1, cv2.LINE_AA)
        if mark == "dot":
            cv2.circle(marks, (x, y), round(height * 0.4), (255,), pick(rng, (-1, -1, 2)), cv2.LINE_AA)
        elif mark != "none":
            _write(rng, marks, font, x, y - 2 * (mark == "odds"), height, 0.1)
        count = int(rng.integers(1, 6)) * (mark == "odds")
        for dot in np.arange(count) - (count - 1) / 2:
            cv2.circle(marks, (round(x + dot * 4), round(y + height / 2 + 3)), 1, (255,), -1, cv2.LINE_AA)
    colour = pick(rng, (hsv(0.12, rng.uniform(0, 0.35), rng.uniform(0.8, 1)), any_colour(rng)))
    _lay(flat, paths, pick(rng, (flat, any_colour(rng))))
    _lay(flat, rims, pick(rng, (_ink_on(rng, colour), any_colour(rng))))
    _lay(flat, discs, colour)
    _lay(flat, marks, _ink_on(rng, colour))
    return flat


def _keyboard(rng: Rng, font: Font) -> Array:
    """Raised keys in close rows, as on a computer, a calculator or a remote control."""
    black, white = hsv(0.6, 0.1, rng.uniform(0.06, 0.3)), hsv(0.1, 0.05, rng.uniform(0.7, 0.98))
    key = pick(rng, (black, black, white, any_colour(rng)))
    flat = np.full((_SIDE, _SIDE, 3), pick(rng, (key * 0.4, key * 0.8, black, white, any_colour(rng))), np.float32)
    skirts, tops, marks = np.zeros((3, _SIDE, _SIDE), np.uint8)
    half, inset, corner = round(_CELL * rng.uniform(0.34, 0.44)), int(rng.integers(0, 7)), int(rng.integers(2, 14))
    lean, aside = rng.integers(-inset, inset + 1, 2), pick(rng, (0, 0, -5))
    height, letters = _CELL * rng.uniform(0.2, 0.48), pick(rng, (0.1, 0.1, 0.8))
    for x, y in _places(rng, 2 * half + rng.uniform(2, 14), pick(rng, (0, 0, 0.25, 0.5)), 1):
        if max(x, y) < _SIDE / 2 + _CELL * 0.6 or letters > 0.5:  # The middle key may be at a corner of its pad.
            for layer, middle, reach in (
                (skirts, np.array([x, y]), half),
                (tops, lean + np.array([x, y]), half - inset),
            ):
                start, end = (middle - reach + corner // 2).tolist(), (middle + reach - corner // 2).tolist()
                cv2.rectangle(layer, start, end, (255,), -1)
                cv2.rectangle(layer, start, end, (255,), corner)
            _write(rng, marks, font, x + lean[0] + aside, y + lean[1] + aside, height, letters)
    cast_shadow(rng, flat, skirts.astype(np.float32) / 255, _CELL * 0.4)
    slope = cv2.Sobel(blur(tops.astype(np.float32) / 255, 2.5), -1, *pick(rng, ((0, 1), (1, 0))))
    lit = key * (1 + slope * rng.uniform(-0.5, 0.5))[..., None]
    _lay(flat, skirts, lit * rng.uniform(0.6, 1))
    _lay(flat, tops, lit)
    _lay(flat, marks, _ink_on(rng, key))
    return flat


def lookalike(rng: Rng, canvas: Array, font: Font, x: float, y: float, size: float) -> None:
    """Lay a board or a keyboard on the table, so that one token or key is `size` across and centred on (x, y)."""
    flat = pick(rng, (_board, _keyboard))(rng, font)
    matrix = cv2.getRotationMatrix2D((_SIDE / 2, _SIDE / 2), rng.uniform(0, 360), size / _CELL)
    matrix[1] *= min(1, rng.uniform(0.7, 1.3))  # Seen at a slant.
    matrix[:, 2] = (x, y) - matrix[:, :2] @ (_SIDE / 2, _SIDE / 2)
    shape = canvas.shape[1::-1]
    cover = cv2.warpAffine(np.ones((_SIDE, _SIDE), np.float32), matrix, shape)
    flat = blur(flat, 0.4 * max(1, _CELL / size))
    paint(canvas, cover, cv2.warpAffine(flat, matrix, shape, borderMode=cv2.BORDER_REPLICATE))
