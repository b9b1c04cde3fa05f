"""What one physical die is like: its shape, plastic, ink and markings."""

from dataclasses import dataclass, replace

import numpy as np

from dicewise.models.render.common import (
    NOISE_SIDE,
    Array,
    Rng,
    any_colour,
    hsv,
    lightness,
    log_uniform,
    noise_tile,
    pick,
    ramp,
    sample,
    weighted,
)
from dicewise.models.render.faces import Numerals, Pips
from dicewise.models.render.numerals import Font, engraved_font

SILK_SHARE = 0.13
METAL_SHARE = 0.09
CLEAR_SHARE = 0.24
ROOM_SHARE = 0.75
CLASSIC_SHARE = 0.35
_PATTERNS = {"plain": 4, "pearl": 2.7, "marble": 1.2, "speckle": 1, "glitter": 1, "grain": 0.3}


@dataclass(frozen=True)
class Style:
    shape: str
    markings: Pips | Numerals
    body: Array
    ink: Array
    swirl: Array  # The body's second colour.
    pattern: str = "plain"
    rounding: float = 0.015  # Of the edges.
    trim: float = 1.0  # The radius of a ball to which the corners are cut back.
    clearness: float = 0.0
    gloss: float = 0.5
    depth: float = 0.6  # Of the engraving.
    wear: float = 0.0
    turn: float = 0.0  # Radians from a face's corner to the top of its numeral.
    inked_edges: bool = False
    in_tens: bool = False  # A d10 that shows 10, 20 and so on.
    face_inks: tuple[tuple[int, Array], ...] = ()  # Such as a red 1 and 4.
    in_a_room: bool = False  # Lit, and seen through, by the laws of optics. Otherwise by a painter's rules.
    metal_body: float = 0.0  # How much of a mirror it is, in a room.
    metal_ink: float = 0.0
    sag: float = 0.0  # Moulded faces sink as they cool, which bends their highlights.


def _ink_for(rng: Rng, body: Array) -> Array:
    """An ink that a maker might choose: mostly bold, now and then only just readable."""
    least = pick(rng, (0.14, 0.25, 0.3, 0.4))
    while True:
        inks = {
            "white": hsv(rng.uniform(0.05, 0.2), rng.uniform(0, 0.15), rng.uniform(0.8, 1)),
            "black": hsv(rng.random(), rng.uniform(0, 0.4), rng.uniform(0.02, 0.18)),
            "gold": hsv(rng.uniform(0.07, 0.16), rng.uniform(0.35, 0.9), rng.uniform(0.6, 1)),
            "red": hsv(rng.uniform(-0.03, 0.03), rng.uniform(0.7, 1), rng.uniform(0.55, 0.95)),
            "any": any_colour(rng),
        }
        ink = inks[weighted(rng, {"white": 4, "black": 2.5, "gold": 2, "red": 0.8, "any": 1.5})]
        if abs(lightness(ink) - lightness(body)) > least:
            return ink


def _classic_colours(rng: Rng) -> tuple[Array, Array]:
    """The body and pips of the dice that every home has."""
    white = hsv(rng.uniform(0.05, 0.2), rng.uniform(0, 0.2), rng.uniform(0.85, 1.25))
    black, grey = hsv(rng.random(), rng.uniform(0, 0.3), rng.uniform(0.02, 0.16)), hsv(0, 0, rng.uniform(0.1, 0.35))
    red = hsv(rng.uniform(-0.03, 0.03), rng.uniform(0.65, 1), rng.uniform(0.5, 0.95))
    wood = hsv(rng.uniform(0.06, 0.13), rng.uniform(0.3, 0.65), rng.uniform(0.6, 1))
    return pick(rng, [*[(white, black)] * 4, *[(black, white)] * 3, (red, white), (grey, red), (wood, black + 0.1)])


def any_style(rng: Rng, shape: str, *, pips: bool = False, font: Font | None = None) -> Style:
    body = any_colour(rng)
    ink = _ink_for(rng, body)
    swirl = any_colour(rng) if rng.random() < 0.35 else np.clip(body * 1.25 + rng.uniform(0.05, 0.4), 0, 1)
    if abs(lightness(swirl) - lightness(ink)) < 0.15:
        swirl = (swirl + body) / 2
    pattern = weighted(rng, _PATTERNS)
    if rng.random() < SILK_SHARE:  # Very common in sets for games, and hard: the streaks are as pale as the ink.
        hue, pattern = rng.random(), "silk"
        body = hsv(hue, rng.uniform(0.2, 0.7), rng.uniform(0.45, 0.92))
        swirl = hsv(hue + rng.normal(0, 0.03), rng.uniform(0.05, 0.3), rng.uniform(0.8, 1))
        ink = hsv(rng.uniform(0.08, 0.16), pick(rng, (0.02, 0.05, 0.12, 0.55)), rng.uniform(0.88, 1))
        body *= min(1, (lightness(ink) - 0.17) / lightness(body))
    classic = pips and rng.random() < CLASSIC_SHARE
    if classic:
        (body, ink), pattern = _classic_colours(rng), "plain"
    if shape == "d6":
        rounding = log_uniform(rng, 0.008, 0.075 if pips else 0.05)
        trim = rng.uniform(0.79, 0.92) if rng.random() < (0.5 if pips else 0.15) else 1.0
        turn = np.pi / 4 if pips or rng.random() < 0.88 else 0
    else:
        rounding, trim = log_uniform(rng, 0.004, 0.028), rng.uniform(0.91, 1.08)
        turn = np.pi if rng.random() < 0.15 or shape == "arch" else np.pi / 4 * (shape in ("crystal", "log"))
    markings: Pips | Numerals
    face_inks: tuple[tuple[int, Array], ...] = ()
    if pips:
        markings = Pips.any(rng, 0.9 if trim < 0.86 else 1)
        if rng.random() < 0.2:
            face_inks = tuple((value, _ink_for(rng, body)) for value in pick(rng, ((1,), (1, 4), (1, 2, 3, 4, 5, 6))))
    else:
        markings = Numerals.any(
            rng, font or engraved_font(rng), shape, ornate=rng.random() < (0.16 if shape == "d6" else 0.1)
        )
        if shape == "d12" and markings.mark == "none":  # Nothing may tell its 6 from its 9, not even a habit.
            turn = pick(rng, (0, np.pi))
    style = Style(
        shape,
        markings,
        body,
        ink,
        swirl,
        pattern=pattern,
        rounding=rounding,
        trim=trim,
        clearness=rng.uniform(0.2, 1) if rng.random() < CLEAR_SHARE and not classic else 0,
        gloss=rng.random() ** 0.7,
        depth=rng.uniform(0.3, 1.1) if rng.random() < 0.85 or getattr(markings, "worn_pip", 1) < 1 else 0,
        wear=rng.uniform(0.2, 0.85) if rng.random() < 0.2 else 0,
        turn=turn,
        inked_edges=rng.random() < 0.04,
        face_inks=face_inks,
        in_a_room=rng.random() < ROOM_SHARE,
        metal_ink=rng.uniform(0.1, 0.5) if rng.random() < 0.15 else 0,
        sag=rng.uniform(0, 0.22) if rng.random() < 0.6 else 0,
    )
    return _of_metal(rng, style) if rng.random() < METAL_SHARE and not classic else style


def _of_metal(rng: Rng, style: Style) -> Style:
    """Bare metal with painted numbers, or enamel between raised metal edges and numbers."""
    steel, brass = hsv(rng.random(), rng.uniform(0, 0.1), rng.uniform(0.45, 0.95)), hsv(0.12, 0.55, 0.9)
    metal = pick(rng, (steel, steel, brass * rng.uniform(0.6, 1), hsv(0.05, 0.5, 0.8), any_colour(rng)))
    style = replace(style, clearness=0, in_a_room=True, face_inks=(), rounding=min(style.rounding, 0.03))
    mirror = rng.uniform(0.3, 0.9)
    if rng.random() < 0.45:
        enamel = _ink_for(rng, metal)
        raised = replace(style, depth=-style.depth, inked_edges=True, metal_ink=mirror * 0.7)
        return replace(raised, body=enamel, swirl=enamel * 0.8 + 0.08, ink=metal)
    pattern, ink = pick(rng, ("plain", "grain", "pearl")), _ink_for(rng, metal * 0.85)
    return replace(style, body=metal, swirl=metal * 0.65, ink=ink, pattern=pattern, metal_body=mirror, metal_ink=0)


def solid_noise(rng: Rng, points: Array, blob: float, roughness: float = 0.5, stretch: float = 1) -> Array:
    """Noise at points on a die, with blobs about `blob` radii wide."""
    axes = np.linalg.qr(rng.standard_normal((3, 3)))[0][:2] * np.array([[10 / blob], [10 / blob / stretch]])
    x, y = axes.astype(np.float32) @ points + rng.uniform(0, NOISE_SIDE, (2, 1)).astype(np.float32)
    return sample(noise_tile(roughness), x, y)


def plastic(rng: Rng, style: Style, points: Array) -> Array:
    """The body's colour at each point, channels first."""
    body, swirl = style.body[:, None], style.swirl[:, None]
    if style.pattern == "plain":
        return np.asarray(body * (1 + rng.uniform(0, 0.04) * solid_noise(rng, points, 0.3)))
    if style.pattern == "silk":
        bent = points + rng.uniform(0.03, 0.25) * solid_noise(rng, points, rng.uniform(0.7, 1.6), 0)
        threads = solid_noise(rng, bent, log_uniform(rng, 0.07, 0.4), 1, rng.uniform(3, 12))
        patches = solid_noise(rng, bent, rng.uniform(0.4, 1), 0, 2)
        sheen = ramp(threads * rng.uniform(0.4, 0.9) + patches * rng.uniform(0.3, 0.8), rng.uniform(-1, 0.3), 2)
        shade = 1 + rng.uniform(0.02, 0.12) * np.minimum(threads, 0)
        return np.asarray((body + (swirl - body) * sheen * rng.uniform(0.6, 1)) * shade)
    if style.pattern in ("pearl", "marble"):
        bent = points + rng.uniform(0.05, 0.3) * solid_noise(rng, points, rng.uniform(0.5, 1.3), 0)
        veins = solid_noise(rng, bent, log_uniform(rng, 0.18, 1.2), pick(rng, (0, 0.5, 1)), rng.uniform(1, 4))
        if style.pattern == "marble":
            return np.asarray(body + (swirl - body) * ramp(veins, -0.1, rng.uniform(0.05, 1)))
        sheen = ramp(veins, rng.uniform(-1.5, 0.7), 2.2) * rng.uniform(0.5, 1.2)
        return np.asarray((body + (swirl - body) * sheen) * (1 + rng.uniform(0, 0.2) * np.minimum(veins, 0)))
    if style.pattern == "grain":
        return np.asarray(body * (1 + rng.uniform(0.05, 0.2) * solid_noise(rng, points, 0.06, 1, 12)))
    if style.pattern == "glitter":
        flakes = ramp(solid_noise(rng, points, rng.uniform(0.03, 0.08)), rng.uniform(0.8, 1.8), 2.5)
        return np.asarray(body + (np.clip(swirl + 0.35, 0, 1.1) - body) * flakes)
    colour = np.broadcast_to(body, points.shape)
    for fleck in (swirl, body * rng.uniform(0.2, 0.8)):
        edge = rng.uniform(0.2, 1.3)
        colour = colour + (fleck - colour) * ramp(
            solid_noise(rng, points, rng.uniform(0.04, 0.13), 1), edge, edge + 0.6
        )
    return colour
