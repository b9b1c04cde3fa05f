"""What makers put on a face besides its number: frames, rings, leaves, curls and emblems."""

import cv2
import numpy as np

from dicewise.models.render.common import Array, Rng, blur, noise, pick, ramp

SIDE = 64  # Pixels across a face's picture.
RADIUS = 24  # Pixels from its centre to the face's nearest edge.
_FINE = 3  # Ornament is drawn this much larger, for lines thinner than a pixel.
_MIDDLE = SIDE * _FINE // 2


def _at(angle: float, reach: float) -> tuple[int, int]:
    """`reach` is in distances from a face's centre to its edge."""
    pixels = reach * RADIUS * _FINE
    return round(_MIDDLE + pixels * np.sin(angle)), round(_MIDDLE - pixels * np.cos(angle))


def _curl(rng: Rng, ink: Array, centre: tuple[int, int], reach: int, weight: int) -> None:
    axes = (int(rng.integers(_FINE, reach * _FINE)), int(rng.integers(_FINE, reach * _FINE)))
    cv2.ellipse(ink, centre, axes, rng.uniform(0, 360), 0, rng.uniform(90, 330), (255,), weight)


def _leaf(rng: Rng, ink: Array, centre: tuple[int, int], size: float) -> None:
    lobes = pick(rng, (2, 3, 5))
    angles = rng.uniform(0, 2 * np.pi) + np.arange(2 * lobes) * np.pi / lobes
    reach = size * np.tile((1, 0.5), lobes) * rng.uniform(0.7, 1.2, 2 * lobes)
    outline = centre + reach[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    cv2.fillPoly(ink, [np.rint(outline).astype(np.int32)], (255,))


def _ring(rng: Rng, ink: Array, reach: float) -> None:
    """Plain, or toothed like a cog or a clock."""
    cv2.circle(ink, (_MIDDLE, _MIDDLE), round(reach * RADIUS * _FINE), (255,), int(rng.integers(2, 7)))
    depth, weight = rng.uniform(-0.16, 0.16), int(rng.integers(2, 7))
    for angle in np.linspace(0, 2 * np.pi, pick(rng, (0, 12, 20, 32)), endpoint=False):
        cv2.line(ink, _at(angle, reach), _at(angle, reach + depth), (255,), weight)


def _reduced(ink: Array) -> Array:
    return cv2.resize(ink, (SIDE, SIDE), interpolation=cv2.INTER_AREA).astype(np.float32) / 255


def ornament(rng: Rng, sides: int) -> Array:
    """The ink around a numeral."""
    ink = np.zeros((SIDE * _FINE,) * 2, np.uint8)
    corners = (np.arange(sides) + (0.5 if sides == 4 else 0)) * 2 * np.pi / sides
    if rng.random() < 0.5:
        reach = rng.uniform(0.72, 0.98) / np.cos(np.pi / sides)
        frame = np.array([_at(angle, reach) for angle in corners], np.int32)
        cv2.polylines(ink, [frame], True, (255,), int(rng.integers(2, 11)))
    for _ in range(pick(rng, (0, 0, 0, 1, 1, 2))):
        _ring(rng, ink, rng.uniform(0.62, 0.92))
    for _ in range(pick(rng, (0, 0, 12, 25, 45, 80))):
        _curl(rng, ink, _at(rng.uniform(0, 2 * np.pi), rng.uniform(0.72, 1.15)), 5, int(rng.integers(1, 5)))
    size = rng.uniform(7, 19)
    leaves: list[Array] = [corners[:0], corners[:0], corners, rng.uniform(0, 2 * np.pi, int(rng.integers(5, 14)))]
    for angle in pick(rng, leaves):
        _leaf(rng, ink, _at(angle, rng.uniform(0.75, 1.05)), size)
    face = _reduced(ink)
    if rng.random() < 0.3:  # Bark or stone, with ink left in its cracks.
        cracks = noise(rng, SIDE, SIDE, rng.uniform(1.5, 4), rng.uniform(1, 4), 1)
        face = np.maximum(face, ramp(cracks, rng.uniform(0.3, 1.2), 2) * rng.uniform(0.3, 0.9))
    return face


def emblem(rng: Rng) -> tuple[Array, Array]:
    """The ink and the depth of a face with a picture, or nothing, in place of a number."""
    ink = np.zeros((SIDE * _FINE,) * 2, np.uint8)
    for _ in range(pick(rng, (0, 9, 14, 22))):
        _curl(rng, ink, _at(rng.uniform(0, 2 * np.pi), rng.uniform(0, 0.6)), 12, pick(rng, (3, 6, 6, -1)))
    face = _reduced(ink)
    return face, blur(face, 1.0) * 2
