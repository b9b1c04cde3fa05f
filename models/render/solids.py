"""The shapes of dice, each as the planes of its faces, scaled to fit the unit sphere."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations, product

import numpy as np

from dicewise.models.render.common import Array, unit

GOLDEN = (1 + 5**0.5) / 2


@dataclass(frozen=True)
class Solid:
    normals: Array
    heights: Array  # Of each face's plane above the centre.
    centres: Array
    corners: Array  # For each face, the direction of its furthest corner.
    face_radii: Array  # From each face's centre to its nearest edge.


def _cycled(*sizes: float) -> list[tuple[float, ...]]:
    signed = {tuple(s * size for s, size in zip(signs, sizes, strict=True)) for signs in product((1, -1), repeat=3)}
    return sorted({point[turn:] + point[:turn] for point in signed for turn in range(3)})


def _ring(count: int, rise: float, offset: float = 0) -> list[tuple[float, ...]]:
    angles = (np.arange(count) + offset) * 2 * np.pi / count
    return [(np.cos(angle), np.sin(angle), rise) for angle in angles]


def _planes(shape: str) -> tuple[Array, Array]:
    cube, octahedron = _cycled(1, 0, 0), _cycled(1, 1, 1)
    directions = {
        "d4": [point for point in octahedron if np.prod(point) > 0],
        "d6": cube,
        "d8": octahedron,
        "d10": _ring(5, 0.88) + _ring(5, -0.88, 0.5),
        "d12": _cycled(0, 1, GOLDEN),
        "d20": octahedron + _cycled(0, GOLDEN, 1 / GOLDEN),
        "d30": cube + _cycled(1, GOLDEN, 1 + GOLDEN),
        "crystal": _ring(4, 0) + _ring(4, 1.1) + _ring(4, -1.1),
        "log": [*_ring(4, 0), (1, 0, 1.4), (-1, 0, 1.4), (0, 1, -1.4), (0, -1, -1.4), (0, 0, 1), (0, 0, -1)],
        "arch": [*_ring(4, 0), (0, 0, -1), (0, 0, 1), *((0, y, z) for y in (1, -1) for z in (0.4, 1, 2.4))],
    }[shape]
    normals = unit(np.array(directions, float))
    if shape == "arch":  # A d4 like a short bar, with one end rounded.
        return normals, 1 + 0.5 * np.abs(normals[:, 2])
    heights = np.ones(len(directions))
    heights[4:] = {"crystal": 1.65, "log": 1.6}.get(shape, 1)
    return normals, heights


@cache
def solid(shape: str) -> Solid:
    normals, heights = _planes(shape)
    triples = np.array(list(combinations(range(len(normals)), 3)))
    triples = triples[np.abs(np.linalg.det(normals[triples])) > 1e-6]
    points = np.linalg.solve(normals[triples], heights[triples][..., None])[..., 0]
    vertices = np.unique(points[(points @ normals.T <= heights + 1e-6).all(axis=1)].round(6) + 0.0, axis=0)
    radius = np.linalg.norm(vertices, axis=1).max()
    vertices, heights = vertices / radius, heights / radius
    centres, corners, face_radii = [], [], []
    for normal, height in zip(normals, heights, strict=True):
        own = vertices[np.abs(vertices @ normal - height) < 1e-4]
        centre = own.mean(axis=0)
        sines = np.sqrt(np.clip(1 - (normals @ normal) ** 2, 0, 1))
        centres.append(centre)
        corners.append(unit(own[np.linalg.norm(own - centre, axis=1).argmax()] - centre))
        face_radii.append(((heights - normals @ centre)[sines > 1e-3] / sines[sines > 1e-3]).min())
    return Solid(*(np.array(part, np.float32) for part in (normals, heights, centres, corners, face_radii)))
