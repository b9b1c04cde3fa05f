"""Lights a die as a room does: lamps and windows that it mirrors, and a table below. The sums are in linear light."""

import numpy as np

from dicewise.models.render.common import Array, Rng, log_uniform, pick, ramp, unit
from dicewise.models.render.style import Style, solid_noise

GAMMA = 2.2
_PLASTIC_MIRRORS = 0.045  # The share of the light that it reflects when seen square on.


def _lamp(rng: Rng, towards: Array, mirrored: Array, roughness: float) -> Array:
    """How bright a bulb, a tube or a window of unit power is in each `mirrored` direction."""
    across = unit(np.cross(towards, rng.standard_normal(3))).astype(np.float32)
    wide, long = pick(rng, ((0.05, 0.05), (0.12, 0.12), (0.04, 0.5), (0.3, 0.45))) * rng.uniform(0.6, 1.5, 2)
    wide, long, edge = float(wide + roughness), float(long + roughness), 0.02 + 1.5 * roughness
    inside = ramp(np.abs(across @ mirrored), wide + edge, max(0, wide - edge))
    inside *= ramp(np.abs(np.cross(towards, across) @ mirrored), long + edge, max(0, long - edge))
    return np.asarray(inside * (towards @ mirrored > 0) * (np.pi / (4 * wide * long)))


def _light(rng: Rng, normals: Array, mirrored: Array, up: Array, roughness: float) -> tuple[Array, Array]:
    """The light that falls on each point, and the light that it mirrors."""
    ambient, bounce = rng.uniform(0.12, 0.85), rng.uniform(0.05, 0.7)
    falling = ambient * (bounce + (1 - bounce) * (1 + up @ normals) / 2)
    walls = np.exp(solid_noise(rng, mirrored, rng.uniform(0.5, 1.5) + 3 * roughness, 0) * rng.uniform(0.2, 0.9))
    seen = ambient * (bounce + (walls - bounce) * ramp(up @ mirrored, -0.05 - roughness, 0.05 + roughness))
    for share in rng.dirichlet(np.ones(int(rng.integers(1, 4)))).tolist():
        aside = rng.normal(0, rng.uniform(0.2, 1.3), 3)
        towards = unit(up + aside - up * (aside @ up)).astype(np.float32)
        power = share * (1 - ambient) / max(0.45, float(towards @ up))
        falling += power * ramp(towards @ normals, -0.1, 1)
        seen += power * _lamp(rng, towards, mirrored, roughness)
    return falling, seen


def shade(rng: Rng, style: Style, paint: Array, ink: Array, normals: Array, rays: Array, up: Array) -> Array:
    """The colour of each point, from the colour of its `paint` and how much of that is `ink`."""
    facing = np.clip(-(rays * normals).sum(axis=0), 0, 1)
    roughness = 0.25 * (1 - style.gloss) ** 2
    falling, seen = _light(rng, normals, unit((rays + 2 * facing * normals).T).T, up, roughness)
    paint = np.maximum(paint, 0) ** GAMMA
    metal = style.metal_body + (style.metal_ink - style.metal_body) * ink
    shine = seen * (_PLASTIC_MIRRORS + 0.5 * (1 - facing) ** 5) * (1 - ink * rng.uniform(0.2, 0.9))
    # Glare may streak or veil the faces that look at the camera, but must not wipe them out.
    veil = float(np.minimum(shine, 1)[facing > min(0.8, 0.9 * float(facing.max()))].mean())
    most = log_uniform(rng, 0.03, 0.22)
    if veil > most:
        shine = np.minimum(shine, 1) * (most / veil)
    light = paint * (falling * (1 - metal) + np.minimum(seen + 0.1, 3) * metal) + shine
    return np.asarray(np.minimum(light * log_uniform(rng, 0.7, 1.35), 1.6) ** (1 / GAMMA))
