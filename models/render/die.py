"""Casts rays at one die and shades it."""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from dicewise.models.render import faces, room
from dicewise.models.render.common import Array, Rng, blur, log_uniform, ramp, sample, unit
from dicewise.models.render.ornament import RADIUS, SIDE, emblem
from dicewise.models.render.solids import solid
from dicewise.models.render.style import Style, plastic, solid_noise

Circle = tuple[float, float, float]  # Centre x, centre y and diameter, in pixels.
_REFRACTION = 1.5
_STEEPEST = 50  # Degrees. A face that is turned further from the camera is not worth reading.


class Face(NamedTuple):
    circle: Circle  # The largest one in it.
    slant: tuple[float, float]  # The part of its normal that points right, and down.
    value: int

    @property
    def degrees(self) -> float:
        """How far it is turned from the camera."""
        return float(np.degrees(np.arcsin(min(1, np.hypot(*self.slant)))))


@dataclass(frozen=True)
class Sprite:
    colour: Array  # Already multiplied by `cover`.
    cover: Array  # How much of the table it hides, in each channel: a clear die tints it.
    outline: Array
    die: Circle  # The smallest circle around it.
    face: Circle  # The largest circle in its top face.
    lead: float  # Degrees by which the top face looks more squarely at the camera than any other.
    faces: tuple[Face, ...] = ()  # Those in view, the one that looks most squarely at the camera first.
    contrast: float = 1  # Between that one's ink and the rest of it, from 0 to 1.


@dataclass(frozen=True)
class _Pose:
    """The faces as the camera has them: x to the right, y up, z towards the camera. Face 0 is on top."""

    normals: Array
    heights: Array
    centres: Array
    ups: Array
    rights: Array
    radii: Array


def _turn(vector: Array) -> Array:
    return np.asarray(cv2.Rodrigues(np.asarray(vector, float))[0])


def _pose(rng: Rng, style: Style, tilt: float) -> _Pose:
    shape = solid(style.shape)
    ups = shape.corners * np.cos(style.turn) + np.cross(shape.normals, shape.corners) * np.sin(style.turn)
    # A d4 rests with a corner up, so its face 0 is underneath.
    top = shape.normals[0] * (-1 if style.shape == "d4" else 1)
    spin, lean = rng.uniform(0, 2 * np.pi, 2)
    level = np.array([np.cross(ups[0], top), ups[0], top])
    turn = _turn(np.radians(tilt) * np.array([np.cos(lean), np.sin(lean), 0])) @ _turn(np.array([0, 0, spin])) @ level
    normals, centres, ups = (np.asarray(part @ turn.T, np.float32) for part in (shape.normals, shape.centres, ups))
    return _Pose(normals, shape.heights[:, None], centres, ups, np.cross(ups, normals), shape.face_radii)


def _lengths(vectors: Array) -> Array:
    return np.asarray(np.sqrt((vectors * vectors).sum(axis=0)))


def _cast(pose: _Pose, style: Style, starts: Array, rays: Array) -> tuple[Array, Array, Array, Array]:
    """Which rays hit, and for those the point, the normal and each face's share in that normal."""
    gaps, slopes = pose.normals @ starts - pose.heights, pose.normals @ rays
    crossings = -gaps / np.where(np.abs(slopes) < 1e-6, np.float32(1e-6), slopes)
    enter = np.where(slopes < 0, crossings, -9).max(axis=0)
    hit = np.flatnonzero(enter < np.where(slopes > 0, crossings, 9).min(axis=0))
    rays = rays.take(hit, axis=1)
    points = starts.take(hit, axis=1) + enter[hit] * rays
    # A soft maximum of the planes and a ball rounds the edges. Newton's method walks each ray in to that surface.
    for step in range(4):
        radius = _lengths(points)
        heights = np.vstack([pose.normals @ points - pose.heights, radius - style.trim])
        highest = heights.max(axis=0)
        shares = np.exp(np.maximum((heights - highest) / style.rounding, -30))
        total = shares.sum(axis=0)
        shares /= total
        normals = pose.normals.T @ shares[:-1] + points * (shares[-1] / radius)
        outside = highest + style.rounding * np.log(total)
        if step < 3:
            points = points + rays * (outside / np.maximum(-(normals * rays).sum(axis=0), 0.08))
    keep = np.flatnonzero(outside < 0.008)
    normals = normals.take(keep, axis=1)
    return hit[keep], points.take(keep, axis=1), normals / _lengths(normals), shares[:-1].take(keep, axis=1)


def _values(rng: Rng, style: Style, pose: _Pose, top: int) -> list[int]:
    """Makers order faces differently, so only the sum of opposite faces is kept, and that not always."""
    count = len(pose.normals)
    values = [top, *(int(value) for value in rng.permutation(count) + 1 if value != top)][:count]
    if style.shape == "d10" and top >= 0:
        faces_round = 2 * rng.permutation(5) + top % 2  # Odd faces meet at one point, and even ones at the other.
        values = [top, *(int(value) for value in faces_round if value != top % 10), *map(int, 9 - faces_round)]
        return [(value or 10) * 10 for value in values] if style.in_tens else values
    if style.shape in ("d6", "d12") and top > 0 and rng.random() < 0.8:
        for face, opposite in enumerate((pose.normals @ pose.normals.T).argmin(axis=1)):
            if face < opposite:
                wanted = values.index(count + 1 - values[face])
                values[wanted], values[opposite] = values[opposite], values[wanted]
    return values


def _atlas(rng: Rng, style: Style, values: list[int], shown: Array) -> Array:
    """The faces one above another: ink, and the slope of the engraving to the right and down."""
    ink, depth = np.zeros((2, len(values), SIDE, SIDE), np.float32)
    for face in np.flatnonzero(shown):
        if style.shape == "d4":
            ink[face] = faces.in_corners([style.markings.draw(int(value))[0] for value in rng.permutation(4)[:3] + 1])
        elif style.shape not in ("crystal", "log", "arch") or face < 4:
            drawn = emblem(rng) if values[face] == faces.EMBLEM else style.markings.draw(values[face])
            ink[face], depth[face] = drawn
    ink, depth = ink.reshape(-1, SIDE), depth.reshape(-1, SIDE)
    scale = style.depth / 8
    return cv2.merge([ink, cv2.Sobel(depth, -1, 1, 0, scale=scale), cv2.Sobel(depth, -1, 0, 1, scale=scale)])


def _look_up(atlas: Array, pose: _Pose, face: Array, points: Array) -> Array:
    offsets = (points - pose.centres.T.take(face, axis=1)) * (RADIUS / pose.radii[face])
    middle = (SIDE - 1) / 2
    x = np.clip(middle + (offsets * pose.rights.T.take(face, axis=1)).sum(axis=0), 0, SIDE - 1)
    y = np.clip(middle - (offsets * pose.ups.T.take(face, axis=1)).sum(axis=0), 0, SIDE - 1)
    return np.ascontiguousarray(sample(atlas, x, y + face * SIDE).T)


def _inside(rng: Rng, pose: _Pose, atlas: Array, points: Array, normals: Array, rays: Array) -> tuple[Array, Array]:
    """Through a clear die: the brightness of its far faces, and their ink."""
    bent = rays - normals * rng.uniform(0.35, 0.7)
    slopes = pose.normals @ bent
    reach = np.where(slopes > 1e-3, (pose.heights - pose.normals @ points) / np.maximum(slopes, 1e-3), 9)
    far, distance = reach.argmin(axis=0), reach.min(axis=0)
    facets = rng.uniform(0.55, 1.45, len(slopes)).astype(np.float32)[far]
    edges = ramp((reach < distance + 0.06).sum(axis=0).astype(np.float32), 1, 2) * rng.uniform(-0.4, 0.7)
    return facets + edges, _look_up(atlas, pose, far, points + bent * distance)[0]


def _through(rng: Rng, pose: _Pose, atlas: Array, points: Array, normals: Array, rays: Array) -> tuple[Array, ...]:
    """Rays that are bent into a clear die, and mirrored inside it: how far they go, the ink they meet, their end."""
    facing = -(rays * normals).sum(axis=0)
    inward = np.sqrt(np.maximum(1 - (1 - facing**2) / _REFRACTION**2, 0))
    rays = rays / _REFRACTION + normals * (facing / _REFRACTION - inward)
    atlas = blur(atlas, log_uniform(rng, 0.4, 2.2))
    gone, ink, glow = np.zeros((3, len(facing)), np.float32)
    inside = np.ones(len(facing), np.float32)
    for _ in range(3):
        slopes = pose.normals @ rays
        reach = np.where(slopes > 1e-3, (pose.heights - pose.normals @ points) / np.maximum(slopes, 1e-3), 9)
        far, distance = reach.argmin(axis=0), np.maximum(reach.min(axis=0), 0)
        points, gone = points + rays * distance, gone + distance * inside
        ink += inside * (1 - ink) * _look_up(atlas, pose, far, points)[0]
        wall = pose.normals.T.take(far, axis=1)
        square = (rays * wall).sum(axis=0)
        leaves = inside * ramp(square, 0.72, 0.78)  # Beyond the critical angle the wall is a mirror.
        glow += leaves * rng.uniform(0.45, 1.3, len(slopes)).astype(np.float32)[far]
        glow += inside * ((reach < distance + 0.05).sum(axis=0) > 1) * np.float32(rng.uniform(-0.4, 0.5))
        rays, inside = rays - 2 * square * wall, inside - leaves
    return gone, ink, np.maximum(glow + inside * np.float32(rng.uniform(0.2, 0.9)), 0)


def _light(rng: Rng, style: Style, normals: Array, rays: Array, top: Array) -> tuple[Array, Array]:
    """Diffuse light, and highlights."""
    ambient = rng.uniform(0.3, 0.85)
    mirrored = rays - 2 * (rays * normals).sum(axis=0) * normals
    mirrored /= _lengths(mirrored)
    diffuse, shine = np.full(rays.shape[1], ambient, np.float32), np.zeros(rays.shape[1], np.float32)
    lamps = int(rng.integers(1, 4))
    for _ in range(lamps):
        lamp = unit(np.append(rng.normal(0, rng.uniform(0.3, 1.3), 2), 1)).astype(np.float32)
        diffuse += np.maximum(lamp @ normals, 0) * ((1.15 - ambient) / lamps)
        size, strength = log_uniform(rng, 0.015, 0.25), style.gloss * rng.uniform(0.3, 1.5)
        # Glare on the top face may veil its number, but must not wipe it out.
        if lamp @ (2 * top[2] * top - (0, 0, 1)) > 1 - 1.5 * size - 0.02:
            strength = min(strength, 0.35)
        shine += ramp(lamp @ mirrored, 1 - size, 1 - size * rng.uniform(0, 0.7)) * strength
    room = ramp(solid_noise(rng, mirrored, rng.uniform(0.5, 1.5)), -0.5, 2)
    return diffuse, shine + room * (style.gloss * rng.uniform(0, 0.22))


def render_die(rng: Rng, style: Style, value: int, across: float, tilt: float) -> Sprite:
    """A die about `across` pixels wide with `value` on top, seen `tilt` degrees from straight above."""
    pose, distance = _pose(rng, style, tilt), log_uniform(rng, 6, 40)
    scale = across / 2 / min(1, style.trim)
    side = 2 * int(across * 0.52 + 2)
    grid = (np.mgrid[:side, :side].reshape(2, -1).astype(np.float32) - (side - 1) / 2) / scale
    near = np.flatnonzero((grid * grid).sum(axis=0) < 1.05 * min(1, style.trim) ** 2)
    starts = np.vstack([grid[1, near], -grid[0, near], np.zeros(len(near), np.float32)])
    rays = starts / distance
    rays[2] = -1
    hit, points, normals, shares = _cast(pose, style, starts, rays)
    rays, face = rays.take(hit, axis=1), shares.argmax(axis=0)

    values = _values(rng, style, pose, value)
    atlas = _atlas(rng, style, values, pose.normals[:, 2] > (-2 if style.clearness else 0))
    ink, slope_right, slope_down = _look_up(atlas, pose, face, points)
    normals += slope_right * pose.rights.T.take(face, axis=1) - slope_down * pose.ups.T.take(face, axis=1)
    normals /= _lengths(normals)
    if style.sag:
        inward = (pose.centres.T.take(face, axis=1) - points) / pose.radii[face]
        ripple = 1 + 0.5 * solid_noise(rng, points, 0.5, 0)
        normals += inward * (style.sag * np.minimum(_lengths(inward), 1) * ripple)
        normals /= _lengths(normals)
    if style.wear:
        ink *= 1 - style.wear * ramp(solid_noise(rng, points, rng.uniform(0.06, 0.3), 1), 0, 1.5)
    if style.inked_edges:
        ink = np.maximum(ink, ramp(shares.max(axis=0), 0.999, 0.98))
    inks = np.array([dict(style.face_inks).get(number, style.ink) for number in values]).T.take(face, axis=1)

    body, through = plastic(rng, style, points), np.zeros_like(points)
    if style.clearness and style.in_a_room:
        gone, far_ink, glow = _through(rng, pose, atlas, points, normals, rays)
        tint = np.clip(style.body[:, None] / max(0.5, float(style.body.max())), 0.02, 1) ** (
            gone * rng.uniform(0.2, 0.8)
        )
        far_ink *= style.clearness**0.5 * rng.uniform(0.25, 0.95)
        clear = style.clearness * rng.uniform(0.2, 0.85)
        body = body * (1 + (glow - 1) * style.clearness) * (1 - clear)
        body += (inks * (0.3 + 0.7 * tint) * rng.uniform(0.55, 0.9) - body) * far_ink
        through = tint * np.minimum(glow, 1.1) * (1 - ink) * (1 - far_ink) * clear
    elif style.clearness:
        facets, far_ink = _inside(rng, pose, atlas, points, normals, rays)
        body = body * (1 + (facets - 1) * style.clearness)
        body += (inks * (style.body[:, None] + 1) / 2 - body) * (far_ink * (style.clearness * rng.uniform(0.15, 0.6)))
        through = np.sqrt(style.body[:, None]) * facets * (1 - ink) * (style.clearness * rng.uniform(0.1, 0.5))
        body *= 1 - through.mean(axis=0)
    if style.in_a_room:
        up = pose.normals[0] * (-1 if style.shape == "d4" else 1)
        colour = room.shade(rng, style, body + (inks - body) * ink, ink, normals, rays, up)
    else:
        diffuse, shine = _light(rng, style, normals, rays, pose.normals[0])
        colour = (body + (inks - body) * ink) * diffuse + shine * (1 - ink * rng.uniform(0, 0.8))
    through += (1 - np.abs(normals[2])) ** 3 * (style.gloss * 0.4)  # The sides mirror the table.

    layers = np.zeros((7, side * side), np.float32)
    pixels = near[hit]
    for layer, plane in zip(layers, [*colour, *(1 - through), 1], strict=True):
        layer[pixels] = plane
    planes = [blur(layer, 0.45) for layer in layers.reshape(7, side, side)]
    rim = np.vstack(cv2.findContours((planes[6] > 0.5).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])
    (x, y), radius = cv2.minEnclosingCircle(rim)
    nearer = scale * distance / (distance - pose.centres[:, 2])
    centres = (side - 1) / 2 + pose.centres[:, :2] * (1, -1) * nearer[:, None]
    circles = np.column_stack([centres, 2 * pose.radii * nearer]).tolist()
    slants = (pose.normals[:, :2] * (1, -1)).tolist()
    angles = np.degrees(np.arccos(np.clip(pose.normals[:, 2], -1, 1)))
    in_view = [index for index in angles.argsort() if angles[index] < max(_STEEPEST, angles.min() + 1)]
    foremost = face == in_view[0]
    return Sprite(
        cv2.merge(planes[:3]),
        cv2.merge(planes[3:6]),
        planes[6],
        die=(x, y, 2 * radius + 1),
        face=tuple(circles[0]),
        lead=float(angles[1:].min() - angles[0]),
        faces=tuple(Face(tuple(circles[index]), tuple(slants[index]), values[index]) for index in in_view),
        contrast=_contrast((colour + through / 2)[:, foremost], ink[foremost]),
    )


def _contrast(colours: Array, ink: Array) -> float:
    marked, bare = np.minimum(colours[:, ink > 0.6], 1), np.minimum(colours[:, ink < 0.1], 1)
    if not marked.size or not bare.size:
        return 0
    return float(np.abs(marked.mean(axis=1) - bare.mean(axis=1)).mean())
