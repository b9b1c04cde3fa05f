"""Renders the reader's examples: one die on a table, or something that the finder might take for one."""

import math
from dataclasses import replace

import cv2
import numpy as np

from dicewise.models.reader import Sort
from dicewise.models.render import shadows, table
from dicewise.models.render.common import Array, Rng, any_colour, log_uniform, paint, pick
from dicewise.models.render.die import Sprite
from dicewise.models.render.faces import EMBLEM, Pips
from dicewise.models.render.lens import photograph
from dicewise.models.render.style import Style
from dicewise.models.render.tray import place
from dicewise.models.training.examples import Face, Patch, encode
from dicewise.models.training.studio import ACROSS, Studio
from dicewise.models.views import Circle

SIDE = 148
_MIDDLE = (SIDE - 1) / 2
_DIE = Circle(_MIDDLE, _MIDDLE, ACROSS)
_GLINT_SHARE = 0.3
# In degrees: the leads over the next face at which the foremost is still doubtful, and at which it is plain.
_LEADS, _CUBE_LEADS = (6, 12), (8, 16)
_STEEPEST = 45  # Degrees. A face that is turned further from the camera is never the top one.
_FEWEST_PIXELS = {Sort.PIPS: 26, Sort.NUMERAL_D6: 34, Sort.NOTHING: 26}


def die_patches(studio: Studio, count: int) -> list[Patch]:
    """One new die on `count` tables, in other colours on each."""
    sort, style, sprite = studio.new_die()
    patches = []
    for _ in range(count):
        patches.append(_on_a_table(studio, sort, style, sprite))
        order = studio.rng.permutation(3)
        sprite = replace(sprite, colour=sprite.colour.take(order, axis=2), cover=sprite.cover.take(order, axis=2))
        style = replace(style, body=style.body[order])
    return patches


def _table_for(studio: Studio, body: Array) -> Array:
    rng, canvas = studio.rng, studio.table(SIDE)
    if rng.random() < 0.1:  # White on white, green on green.
        canvas *= (body * rng.uniform(0.75, 1.1) + 0.02) / (np.array(cv2.mean(canvas)[:3], np.float32) + 0.02)
    elif rng.random() < 0.15:  # Dark cloth, where a black die is little more than its pips.
        canvas *= log_uniform(rng, 0.04, 0.3)
    elif rng.random() < 0.07:  # White paper, burnt out so that no shadow shows.
        canvas[:] = rng.uniform(1.2, 4)
    elif rng.random() < 0.05:  # Dice land on the score sheet and the board too.
        studio.numbered_thing(canvas, rng.uniform(0, SIDE), rng.uniform(0, SIDE), ACROSS * rng.uniform(0.3, 1))
    if rng.random() < 0.15:
        table.clutter(rng, canvas, rng.uniform(0, SIDE), rng.uniform(0, SIDE), ACROSS * rng.uniform(0.3, 1.2))
    return canvas


def _faces(sort: Sort, sprite: Sprite) -> list[Face]:
    """Where they lie once the die is in the middle of its patch."""
    left, top, across = sprite.die
    scale, faces = ACROSS / across, []
    for face in [sprite.faces[0], *(face for face in sprite.faces[1:] if face.degrees < _STEEPEST)]:
        x, y, across = face.circle
        circle = Circle(_MIDDLE + (x - left) * scale, _MIDDLE + (y - top) * scale, across * scale)
        faces.append(Face(circle, None if sort is Sort.OTHER else face.value, complex(*face.slant)))
    return faces[:1] if any(face.value == EMBLEM for face in faces) else faces


def _is_foremost(style: Style, sprite: Sprite) -> bool | None:
    doubtful, plain = _CUBE_LEADS if style.shape == "d6" else _LEADS
    lead = sprite.faces[1].degrees - sprite.faces[0].degrees if len(sprite.faces) > 1 else abs(sprite.lead)
    return False if lead < doubtful else True if lead > plain else None


def _on_a_table(studio: Studio, sort: Sort, style: Style, sprite: Sprite) -> Patch:
    rng, canvas = studio.rng, _table_for(studio, style.body)
    if rng.random() < 0.2:
        shadows.long_shadow(rng, canvas, sprite, *_DIE, rng.normal(0, 0.45, 2))
    if rng.random() < 0.1:
        shadows.reflection(rng, canvas, sprite, *_DIE)
    faces, dice = _faces(sort, sprite), [(sprite, _DIE)]
    for _ in range(pick(rng, (0, 0, 0, 0, 0, 0, 1, 1, 2, 4))):
        size, angle = ACROSS * rng.uniform(0.8, 1.2), rng.uniform(0, 2 * np.pi)
        reach = (size + ACROSS) / 2 * rng.uniform(0.68, 1.05)
        neighbour = sprite if rng.random() < 0.3 else pick(rng, studio.recent)
        beside = Circle(_MIDDLE + reach * np.cos(angle), _MIDDLE + reach * np.sin(angle), size)
        # At a slant, a neighbour in front hides some of the die's side.
        is_clear = all(math.dist(beside[:2], face.circle[:2]) > (size + face.circle.across) / 2 for face in faces)
        dice.insert(len(dice) if is_clear else 0, (neighbour, beside))
    for drawn, where in dice:
        place(rng, canvas, drawn, *where)
    _glint(rng, canvas, style, faces[0])
    legible: bool | None = faces[0].value != EMBLEM
    if rng.random() < 0.06:
        hidden, faces = _hide(studio, canvas, faces[0].circle), faces[:1]
        legible = legible if hidden < 0.02 else False if hidden > 0.15 or not legible else None
    return _photographed(rng, canvas, Patch(b"", sort, _DIE, faces, legible, _is_foremost(style, sprite)))


def _glint(rng: Rng, canvas: Array, style: Style, face: Face) -> None:
    x, y, across = face.circle
    radius = across * rng.uniform(0.05, 0.12)
    if isinstance(style.markings, Pips) and face.value in (2, 4) and rng.random() < _GLINT_SHARE:
        # The worst highlight has the place and the size of a middle pip.
        radius = pick(rng, (radius, style.markings.radius * across / 2))
        x, y = rng.normal((x, y), across * pick(rng, (0.01, 0.04)))
        table.glint(rng, canvas, x, y, radius)
    elif rng.random() < 0.04:
        x, y = rng.normal((x, y), across * 0.3)
        table.glint(rng, canvas, x, y, radius)


def _hide(studio: Studio, canvas: Array, face: Circle) -> float:
    """Cover part of the die. Returns the share of the face that is gone."""
    rng = studio.rng
    angle, reach = rng.uniform(0, 2 * np.pi), face.across * rng.uniform(0, 0.8)
    x, y = face.x + reach * np.cos(angle), face.y + reach * np.sin(angle)
    choice = rng.random()
    if choice < 0.25:  # The frame's edge, beyond which crops repeat the last row.
        edge = min(round(face.x + reach), SIDE)
        canvas[:, edge:] = canvas[:, edge - 1 : edge]
        cover = np.tile((np.arange(SIDE) >= edge).astype(np.float32), (SIDE, 1))
    elif choice < 0.65:
        cover = table.hand(rng, canvas, x, y, ACROSS * rng.uniform(0.5, 0.9))
    else:
        rows, columns = np.mgrid[:SIDE, :SIDE]
        cover = np.clip((columns - x) * np.cos(angle) + (rows - y) * np.sin(angle), 0, 1).astype(np.float32)
        paint(canvas, cover, any_colour(rng) if rng.random() < 0.5 else studio.table(SIDE))
    disc = np.zeros(cover.shape, np.uint8)
    cv2.circle(disc, (round(face.x), round(face.y)), round(face.across / 2), (1,), -1)
    return float(cv2.mean(cover, disc)[0])


def empty_patch(studio: Studio) -> Patch:
    rng, canvas = studio.rng, studio.table(SIDE)
    is_numbered, choice = rng.random() < 0.55, rng.random()
    if is_numbered:
        studio.numbered_thing(canvas, _MIDDLE, _MIDDLE, ACROSS * log_uniform(rng, 0.42, 1))
    elif choice < 0.18:  # A crumb on a dark tray is not the one pip of a dark die.
        canvas *= pick(rng, (0.03, 0.1, 0.25, 1))
        for spread in (4, 22, 22)[: pick(rng, (1, 1, 2, 3))]:
            x, y = rng.normal(_MIDDLE, spread, 2)
            table.crumb(rng, canvas, x, y, log_uniform(rng, 2, 11))
    elif choice < 0.25:
        table.button(rng, canvas, _MIDDLE, _MIDDLE, ACROSS * rng.uniform(0.75, 1.05))
    elif choice < 0.44:
        table.patchwork(rng, canvas, ACROSS * 0.6)
    elif choice < 0.7:
        for size in (rng.uniform(0.7, 1.1), *rng.uniform(0.2, 0.8, int(rng.integers(3)))):
            table.clutter(rng, canvas, rng.normal(_MIDDLE, 8), rng.normal(_MIDDLE, 8), ACROSS * size)
    elif choice < 0.83:
        table.hand(rng, canvas, rng.normal(_MIDDLE, 12), rng.normal(_MIDDLE, 12), ACROSS * rng.uniform(0.2, 0.9))
    elif choice < 0.95:  # A die's shadow, or the gap between dice.
        for angle in rng.uniform(0, 2 * np.pi, int(rng.integers(1, 4))):
            aside, sprite = rng.uniform(0.7, 0.95) * np.array([np.cos(angle), np.sin(angle)]), pick(rng, studio.recent)
            x, y = _MIDDLE + ACROSS * aside
            if rng.random() < 0.4:
                shadows.long_shadow(rng, canvas, sprite, x, y, ACROSS, -aside)
            place(rng, canvas, sprite, x, y, ACROSS * rng.uniform(0.7, 1.05))
    faces = [Face(_DIE._replace(across=55))]
    return _photographed(rng, canvas, Patch(b"", Sort.NOTHING, _DIE, faces, wide_only=is_numbered))


def _photographed(rng: Rng, canvas: Array, patch: Patch) -> Patch:
    smallest = _FEWEST_PIXELS.get(patch.sort, 50)
    side = SIDE if rng.random() < 0.55 else round(SIDE * rng.uniform(smallest / ACROSS, 1))
    softest = 2.0 if side == SIDE else 1.2
    picture = cv2.resize(photograph(rng, canvas, softest), (side, side), interpolation=cv2.INTER_AREA)
    jpeg = encode(picture, int(rng.integers(45 if side > 100 else 70, 98)))
    return patch.moved(lambda circle: circle.scaled(side / SIDE))._replace(jpeg=jpeg)
