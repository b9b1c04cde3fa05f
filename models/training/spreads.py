"""Renders the finder's examples: whole tables, with dice among the things that are not dice."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from dicewise.models.render import shadows, table
from dicewise.models.render.common import Array, Rng, log_uniform, pick
from dicewise.models.render.die import Sprite
from dicewise.models.render.lens import photograph
from dicewise.models.render.tray import place
from dicewise.models.training.examples import Spread, encode
from dicewise.models.training.studio import ACROSS, Studio
from dicewise.models.views import Circle

SIDE = 192


def _untidy_table(studio: Studio, size: float) -> Array:
    rng, canvas = studio.rng, studio.table(SIDE)
    if rng.random() < 0.25:
        table.patchwork(rng, canvas, log_uniform(rng, 8, 40))
    if rng.random() < 0.3:  # A tray, a mat or white paper on the table.
        left, top, right, bottom = (*rng.integers(0, 80, 2), *rng.integers(110, SIDE + 40, 2))
        mat = studio.table(SIDE) + (2 if rng.random() < 0.2 else 0)
        canvas[top:bottom, left:right] = mat[top:bottom, left:right]
    if rng.random() < 0.5:
        studio.numbered_thing(canvas, rng.uniform(0, SIDE), rng.uniform(0, SIDE), log_uniform(rng, 7, 45))
    for _ in range(pick(rng, (0, 0, 1, 2, 4, 7))):
        table.clutter(rng, canvas, rng.uniform(0, SIDE), rng.uniform(0, SIDE), log_uniform(rng, 6, 50))
    if rng.random() < 0.1:
        table.hand(rng, canvas, rng.uniform(0, SIDE), rng.uniform(0, SIDE), min(size, 30) * 0.8)
    if rng.random() < 0.2:
        canvas *= pick(rng, (0.05, 0.2, 1))
        for x, y in rng.uniform(0, SIDE, (8, 2)):
            table.crumb(rng, canvas, x, y, log_uniform(rng, 0.7, 3))
    return canvas


def _scattered(rng: Rng, size: float) -> Iterator[Circle]:
    dice: list[Circle] = []
    for _ in range(int(rng.integers(2, 8 + int(300 / size)))):
        die = Circle(rng.uniform(0, SIDE), rng.uniform(0, SIDE), size * rng.uniform(0.82, 1.2))
        if dice and rng.random() < 0.5:
            beside, angle = pick(rng, dice), rng.uniform(0, 2 * np.pi)
            reach = (beside.across + die.across) / 2 * rng.uniform(0.72, 1.1)
            die = die._replace(x=beside.x + reach * np.cos(angle), y=beside.y + reach * np.sin(angle))
        if all(np.hypot(die.x - x, die.y - y) > 0.35 * (die.across + across) for x, y, across in dice):
            dice.append(die)
            yield die


def _in_rows(rng: Rng, size: float) -> Iterator[Circle]:
    """Without these, the finder learns from keypads that whatever lies in rows is no die."""
    pitch, ragged = size * rng.uniform(0.85, 1.6), size * pick(rng, (0, 0, 0.04, 0.1))
    turn = np.exp(1j * pick(rng, (0, rng.uniform(0, np.pi))))
    rows, columns = np.minimum(rng.integers(3, 10, 2), int(SIDE / pitch) + 1).tolist()
    for row, column in np.ndindex(rows, columns):
        at = complex(column - (columns - 1) / 2, row - (rows - 1) / 2) * pitch * turn + complex(
            *rng.normal(0, ragged, 2)
        )
        yield Circle(SIDE / 2 + at.real, SIDE / 2 + at.imag, size)


def _tumbling(rng: Rng, sprite: Sprite) -> Sprite:
    """The finder must see these too, or a throw would be reported while one of its dice still moves."""
    streak = (round(ACROSS * rng.uniform(0.1, 0.45)), round(ACROSS * rng.uniform(0.03, 0.2)))
    layers = (sprite.colour, sprite.cover, sprite.outline)
    colour, cover, outline = (cv2.blur(layer, streak, borderType=cv2.BORDER_CONSTANT) for layer in layers)
    return replace(sprite, colour=colour, cover=cover, outline=outline)


def _any_die(studio: Studio) -> Sprite:
    return pick(studio.rng, studio.flat if studio.flat and studio.rng.random() < 0.1 else studio.recent)


def _close_up(studio: Studio) -> Spread:
    """One die that fills its picture, or a card or a dish that is little larger."""
    rng, size = studio.rng, studio.rng.uniform(25, 60)
    canvas = pick(rng, (studio.table(SIDE), np.full((SIDE, SIDE, 3), pick(rng, (0.03, 0.5, 1)), np.float32)))
    reach = round(size * rng.uniform(0.55, 1))
    inside = slice(SIDE // 2 - reach, SIDE // 2 + reach)
    canvas[inside, inside] = studio.table(2 * reach) + pick(rng, (0, 0.5, 3))
    die = Circle(rng.normal(SIDE / 2, 2), rng.normal(SIDE / 2, 2), size)
    place(rng, canvas, pick(rng, pick(rng, (studio.flat or studio.recent, studio.recent))), *die)
    return Spread(encode(photograph(rng, canvas, 0.7), 92), [die])


def spread(studio: Studio) -> Spread:
    rng = studio.rng
    if rng.random() < 0.08:
        return _close_up(studio)
    size = log_uniform(rng, 9, 66) if rng.random() < 0.94 else rng.uniform(70, 170)
    canvas, is_in_rows = _untidy_table(studio, size), size < 45 and rng.random() < 0.09
    dice = list((_in_rows if is_in_rows else _scattered)(rng, size))
    sprite, alike = _any_die(studio), pick(rng, (0.3, 1, 1)) if is_in_rows else 0.3
    fall = rng.normal(0, 0.5, 2) if rng.random() < 0.15 and not is_in_rows else None
    for die in dice:
        sprite = sprite if rng.random() < alike else _any_die(studio)
        if fall is not None:
            shadows.long_shadow(rng, canvas, sprite, *die, fall)
        place(rng, canvas, _tumbling(rng, sprite) if rng.random() < 0.05 else sprite, *die)
    if rng.random() < 0.15:  # Stretched, as video and shared photos sometimes are.
        wider = rng.uniform(1.05, 1.38)
        canvas = cv2.resize(canvas, None, fx=wider, fy=1)[:, :SIDE]
        dice = [Circle((x + 0.5) * wider - 0.5, y, across * (1 + wider) / 2) for x, y, across in dice]
    return Spread(encode(photograph(rng, canvas, 0.7), 92), dice)
