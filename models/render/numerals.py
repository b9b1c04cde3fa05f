"""Numerals as dice makers cut them: single strokes of even width, in every common form."""

from collections.abc import Sequence

import cv2
import numpy as np

from dicewise.models.render.common import Array, Rng, pick

HEIGHT = 48
Font = Sequence[Array]  # The ink of 0 to 9, each cut tight at the sides and HEIGHT tall.
Stroke = list[tuple[float, float]]  # In a box from (0, 0) at the top left to (1, 1).


def _arc(x: float, y: float, wide: float, tall: float, start: float, end: float) -> Stroke:
    """Degrees run clockwise from three o'clock."""
    return [(x + wide * np.cos(a), y + tall * np.sin(a)) for a in np.radians(np.linspace(start, end, 20))]


def _forms(rng: Rng) -> list[list[list[Stroke]]]:
    """For each numeral from 0 to 8, the ways to draw it."""
    waist, bar, flag = rng.uniform(0.42, 0.5), rng.uniform(0.62, 0.78), rng.uniform(0.1, 0.28)
    bowl, curl, foot = rng.uniform(0.28, 0.35), rng.uniform(130, 175), rng.uniform(0.15, 0.45)
    upper, lower = waist / 2, (1 - waist) / 2
    stem: Stroke = [(0.5, 0), (0.5, 1)]
    flagged: Stroke = [(rng.uniform(0.05, 0.25), flag), *stem]
    head_serif, foot_serif = ([(0.15, y), (0.85, y)] for y in (0.0, 1.0))
    tall_nought = [*_arc(0.5, 0.3, 0.5, 0.3, 180, 360), *_arc(0.5, 0.7, 0.5, 0.3, 0, 180), (0, 0.3)]
    loop = _arc(0.5, 1 - bowl, 0.5, bowl, 0, 360)
    belly = _arc(0.48, 1 - bowl, 0.52, bowl, -135, curl)
    seven: Stroke = [(0, 0), (1, 0), (foot, 1)]
    return [
        [[_arc(0.5, 0.5, 0.5, 0.5, 0, 360)], [tall_nought]],
        [[stem], [stem], [flagged], [flagged], [flagged, foot_serif], [stem, foot_serif, head_serif]],
        [
            [[*_arc(0.5, 0.27, 0.47, 0.27, 360 - curl, 400), (0, 1), (1, 1)]],
            [[*_arc(0.5, 0.27, 0.47, 0.27, 360 - curl, 430), *_arc(0.7, 1, 0.7, 0.46, 250, 180), (1, 1)]],
        ],
        [
            *[[_arc(0.48, upper, 0.45, upper, -curl, 95), _arc(0.48, 1 - lower, 0.52, lower, -95, curl)]] * 2,
            [[(0.08, 0), (0.92, 0), *_arc(0.48, 1 - bowl, 0.52, bowl, -100, curl)]],
        ],
        [
            *[[[(0.75, 1), (0.75, 0), (0, bar), (1.05, bar)]]] * 3,
            [[(rng.uniform(0.05, 0.55), 0), (0, bar), (1.05, bar)], [(0.75, rng.uniform(0, 0.4)), (0.75, 1)]],
        ],
        [[[(0.9, 0), (rng.uniform(0.1, 0.3), 0), *belly]]],
        [
            [loop, [*_arc(0.55, 0.45, 0.55, 0.45, rng.uniform(295, 325), 180), (0, 1 - bowl)]],
            [loop, _arc(0.85, 1 - bowl, 0.85, 1 - bowl, 180, 268)],
            [loop, [(rng.uniform(0.55, 0.75), 0), (0.07, 1 - bowl * 1.5)]],
        ],
        [
            *[[seven]] * 4,
            [[(0, 0), *_arc(1.6, 1.05, 1.6 - foot, 1.18, 243, 183)]],
            [[(0, 0.17), *seven]],
            [seven, [(0.25, 0.52), (0.95, 0.52)]],
        ],
        [[_arc(0.5, upper, rng.uniform(0.38, 0.47), upper, 0, 360), _arc(0.5, 1 - lower, 0.5, lower, 0, 360)]],
    ]  # fmt: skip


def trimmed(ink: Array) -> Array:
    """The ink, cut tight and scaled to a font's height."""
    x, y, width, height = cv2.boundingRect(ink)
    size = (max(2, round(width * HEIGHT / height)), HEIGHT)
    return cv2.resize(ink[y : y + height, x : x + width], size, interpolation=cv2.INTER_AREA)


def engraved_font(rng: Rng) -> Font:
    width, weight = rng.uniform(45, 68), int(rng.integers(7, 23))
    glyphs = []
    for forms in _forms(rng):
        ink = np.zeros((140, 120), np.uint8)
        strokes = [np.rint(np.array(stroke) * (width, 100) + 20).astype(np.int32) for stroke in pick(rng, forms)]
        cv2.polylines(ink, strokes, False, (255,), weight, cv2.LINE_AA)
        glyphs.append(trimmed(ink))
    return [*glyphs, np.ascontiguousarray(glyphs[6][::-1, ::-1])]


def number(text: str, font: Font, gap: int) -> Array:
    parts = [part for digit in text for part in (font[int(digit)], np.zeros((HEIGHT, gap), np.uint8))]
    return np.hstack(parts[:-1])
