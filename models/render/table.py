"""Tables, the things that lie about on them, and hands."""

import cv2
import numpy as np

from dicewise.models.render.common import (
    Array,
    Rng,
    any_colour,
    blur,
    hsv,
    log_uniform,
    noise,
    paint,
    pick,
    ramp,
    weighted,
)


def surface(rng: Rng, height: int, width: int) -> Array:
    kind = weighted(rng, {"plain": 3, "wood": 3, "felt": 2, "cloth": 1.5, "stone": 1, "print": 1})
    colour = any_colour(rng)
    if kind == "wood":
        colour = hsv(rng.uniform(0.02, 0.12), rng.uniform(0.1, 0.75), rng.uniform(0.3, 0.95))
        shade = noise(rng, height, width, log_uniform(rng, 2, 25), rng.uniform(6, 40), 2) * rng.uniform(0.04, 0.22)
        shade -= ramp(noise(rng, height, width, rng.uniform(15, 60), 2), 2, 3) * rng.uniform(0, 0.6)
    elif kind == "cloth":
        shade = -np.abs(noise(rng, height, width, rng.uniform(25, 120), 3, 0)) * rng.uniform(0.03, 0.25)
        pitch = rng.uniform(0.4, 2)
        shade += np.outer(np.sin(np.arange(height) * pitch), np.sin(np.arange(width) * pitch)) * rng.uniform(0, 0.15)
    else:
        blob, strength = {"felt": (2, 0.14), "stone": (12, 0.3)}.get(kind, (30, 0.025))
        shade = noise(rng, height, width, blob * rng.uniform(0.5, 2), 1, 2) * rng.uniform(0.1, 1) * strength
    canvas = cv2.merge([(1 + shade) * channel for channel in colour])
    if rng.random() < 0.15:  # Dust and crumbs.
        specks = ramp(noise(rng, height, width, log_uniform(rng, 2, 9), rng.uniform(1, 2.5)), rng.uniform(2, 3), 3.6)
        paint(canvas, specks, pick(rng, (hsv(0, 0, 1), hsv(0, 0, 0.1))))
    if kind == "print":
        pitch, line = int(rng.integers(8, 90)), rng.uniform(0.05, 0.5)
        stripes = np.maximum.outer(np.arange(height) % pitch < line * pitch, np.arange(width) % pitch < line * pitch)
        blots = ramp(noise(rng, height, width, pitch / 2, 1, 0), 0.7, 0.9)
        paint(canvas, pick(rng, (stripes.astype(np.float32), blots)) * rng.uniform(0.2, 1), any_colour(rng))
    return np.asarray(canvas)


def patchwork(rng: Rng, canvas: Array, size: float) -> None:
    """Overlapping scraps of other surfaces, whose gaps and corners can look like dice."""
    height, width = canvas.shape[:2]
    scraps = [surface(rng, height, width) for _ in range(2)] + [canvas.copy(), any_colour(rng), hsv(0, 0, 0.03)]
    for _ in range(int(rng.integers(3, 10))):
        sides = (size * log_uniform(rng, 0.3, 5), size * log_uniform(rng, 0.8, 8))
        corners = cv2.boxPoints(((rng.uniform(0, width), rng.uniform(0, height)), sides, rng.uniform(0, 180)))
        mask = np.zeros((height, width), np.float32)
        cv2.fillConvexPoly(mask, np.rint(rng.normal(corners, size * 0.1)).astype(np.int32), (1,))
        paint(canvas, blur(mask, 0.7), pick(rng, scraps))


def glint(rng: Rng, canvas: Array, x: float, y: float, radius: float) -> None:
    """A lamp's reflection: brighter and softer than a pip, and seldom quite round."""
    spot = np.zeros(canvas.shape[:2], np.float32)
    axes = (max(1, round(radius * rng.uniform(0.9, 1.4))), max(1, round(radius * rng.uniform(0.6, 1))))
    cv2.ellipse(spot, (round(x), round(y)), axes, rng.uniform(0, 180), 0, 360, (1,), -1)
    paint(canvas, blur(spot, radius * rng.uniform(0.15, 0.55)) * rng.uniform(0.6, 1), np.full(3, 1.15, np.float32))


def crumb(rng: Rng, canvas: Array, x: float, y: float, radius: float) -> None:
    mask = np.zeros(canvas.shape[:2], np.float32)
    axes = (round(radius * rng.uniform(1, 1.5)), round(radius * rng.uniform(0.5, 1)))
    cv2.ellipse(mask, (round(x), round(y)), axes, rng.uniform(0, 180), 0, 360, (1,), -1)
    colour = hsv(rng.random(), rng.uniform(0, 0.3), rng.uniform(0.4, 1) if canvas.mean() < 0.45 else 0.1)
    paint(canvas, blur(mask, 0.4 + radius * rng.uniform(0, 0.3)), colour)


def button(rng: Rng, canvas: Array, x: float, y: float, size: float) -> None:
    """A button, washer or counter: spotted like a die, but round."""
    disc, holes = np.zeros((2, *canvas.shape[:2]), np.float32)
    cv2.circle(disc, (round(x), round(y)), round(size / 2), (1,), -1)
    count, radius = pick(rng, (1, 1, 2, 4)), round(size * rng.uniform(0.05, 0.13))
    for angle in rng.uniform(0, np.pi) + np.arange(count) * 2 * np.pi / count:
        reach = size * 0.16 * (count > 1)
        cv2.circle(holes, (round(x + reach * np.cos(angle)), round(y + reach * np.sin(angle))), radius, (1,), -1)
    if rng.random() < 0.6:
        cast_shadow(rng, canvas, disc, size * 0.4)
    paint(canvas, blur(disc, 0.7), any_colour(rng))
    paint(canvas, blur(holes, 0.7), any_colour(rng))


def clutter(rng: Rng, canvas: Array, x: float, y: float, size: float) -> None:
    """Something that is no die: a coin, a screw, a pencil, paper, a tray's wall, writing or spots."""
    reach = round(size * 1.5)
    left, top = max(0, round(x) - reach), max(0, round(y) - reach)
    kind = weighted(rng, {"disc": 3, "card": 2, "line": 2, "wall": 1.2, "writing": 1.5, "spots": 1, "blob": 1.5})
    if kind not in ("line", "wall"):
        canvas, x, y = canvas[top : round(y) + reach, left : round(x) + reach], x - left, y - top
    if min(canvas.shape[:2]) < 2:
        return
    mask, detail = np.zeros((2, *canvas.shape[:2]), np.uint8)
    centre, angle, radius = (round(x), round(y)), rng.uniform(0, 360), max(1, round(size / 2))
    text = "".join(pick(rng, "0123456789" * 3 + "ABEHKMRSaeghkrsx+=") for _ in range(int(rng.integers(1, 5))))
    corner, font, weight = (round(x - size * 0.3), round(y + size * 0.2)), int(rng.integers(5)), int(1 + size / 25)
    if kind == "disc":
        cv2.ellipse(mask, centre, (radius, round(radius * rng.uniform(0.75, 1))), angle, 0, 360, (255,), -1)
        if rng.random() < 0.4:
            cv2.circle(detail, centre, round(radius * rng.uniform(0.2, 0.85)), (255,), pick(rng, (-1, weight)))
        elif rng.random() < 0.5:
            cv2.putText(detail, text[:2], corner, font, size / 65, (255,), weight)
    elif kind in ("card", "line", "wall"):
        sides = {
            "card": (size * rng.uniform(1.2, 2.2), size * rng.uniform(0.3, 0.8)),
            "line": (size * rng.uniform(2, 12), max(1, size * rng.uniform(0.02, 0.3))),
            "wall": (4000, size * rng.uniform(0.2, 1.5)),
        }[kind]
        cv2.fillConvexPoly(mask, np.rint(cv2.boxPoints(((x, y), sides, angle))).astype(np.int32), (255,))
        if kind == "card" and rng.random() < 0.5:
            cv2.putText(detail, text, corner, font, size / 80, (255,), weight)
    elif kind == "writing":
        cv2.putText(mask, text, corner, font, size / rng.uniform(30, 70), (255,), weight)
    elif kind == "spots":
        for dx, dy in rng.normal(0, size / 3, (int(rng.integers(1, 8)), 2)):
            cv2.circle(mask, (round(x + dx), round(y + dy)), max(1, round(size * rng.uniform(0.03, 0.12))), (255,), -1)
    else:
        outline = np.rint(rng.normal((x, y), size / 3, (7, 2))).astype(np.int32)
        cv2.fillPoly(mask, [outline], (255,))
    cover = blur(mask, 0.7).astype(np.float32) / 255
    if kind not in ("writing", "spots") and rng.random() < 0.6:
        cast_shadow(rng, canvas, cover, size * 0.4)
    paint(
        canvas,
        cover,
        any_colour(rng) * (1 + 0.1 * noise(rng, len(mask), mask.shape[1], size * rng.uniform(0.1, 1)))[..., None],
    )
    paint(canvas, blur(detail & mask, 0.6).astype(np.float32) / 255, any_colour(rng))


def cast_shadow(rng: Rng, canvas: Array, outline: Array, size: float) -> None:
    height, width = outline.shape
    # A shadow is smooth, so a small copy of a large one will do.
    shrink = max(1.0, size / 24)
    small_size = (max(1, round(width / shrink)), max(1, round(height / shrink)))
    small = cv2.resize(outline, small_size, interpolation=cv2.INTER_LINEAR)
    size /= shrink
    light = 1 - blur(small, size * 0.06 + 0.2) * rng.uniform(0.1, 0.7)
    for _ in range(pick(rng, (1, 1, 2))):
        dx, dy = np.clip(rng.normal(0, 0.18, 2), -0.4, 0.4) * size
        shifted = cv2.warpAffine(small, np.array([[1, 0, dx], [0, 1, dy]]), small_size)
        light *= 1 - blur(shifted, size * log_uniform(rng, 0.015, 0.16) + 0.2) * rng.uniform(0.05, 0.7)
    canvas *= cv2.merge([cv2.resize(light, (width, height))] * 3)


def hand(rng: Rng, canvas: Array, x: float, y: float, finger: float) -> Array:
    """Draw a hand with a fingertip at (x, y) and fingers `finger` pixels wide. Returns what it hides."""
    angle = rng.uniform(0, 2 * np.pi)
    along, beside = np.array([np.cos(angle), np.sin(angle)]), np.array([-np.sin(angle), np.cos(angle)])
    palm = np.array([x, y]) + along * finger * 6
    mask, nails = np.zeros((2, *canvas.shape[:2]), np.uint8)

    def limb(layer: Array, start: Array, end: Array, width: float) -> None:
        cv2.line(
            layer, np.rint(start).astype(int).tolist(), np.rint(end).astype(int).tolist(), (255,), max(1, round(width))
        )

    limb(mask, palm, palm + along * finger * 20, finger * 4)
    for offset in range(-1, 4):
        shorter = abs(offset) * rng.uniform(0.2, 1)
        tip = np.array([x, y]) + (beside * offset * rng.uniform(1.05, 1.5) + along * shorter) * finger
        limb(mask, tip, palm + beside * (offset - 1) * finger * 0.8, finger)
        limb(nails, tip, tip + along * finger * 0.25, finger * 0.6)
    cover = blur(mask, 0.8).astype(np.float32) / 255
    cast_shadow(rng, canvas, cover, finger * 1.5)
    skin = hsv(rng.uniform(0.02, 0.09), rng.uniform(0.2, 0.6), rng.uniform(0.3, 0.95))
    roundness = np.sqrt(ramp(cv2.distanceTransform(mask, cv2.DIST_L2, 3), 0, finger / 2))
    shade = (
        0.6
        + 0.4 * roundness
        + 0.04 * noise(rng, len(mask), mask.shape[1], finger / 3)
        + nails * np.float32(rng.uniform(0, 0.001))
    )
    paint(canvas, cover, skin * shade[..., None])
    return cover
