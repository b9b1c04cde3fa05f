"""Makes rendered examples for both networks."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from dicewise.models.reader import Sort
from dicewise.models.render import faces, table
from dicewise.models.render.common import Array, Rng, any_colour, log_uniform, paint, pick, weighted
from dicewise.models.render.die import Sprite, render_die
from dicewise.models.render.lens import photograph
from dicewise.models.render.numbered import numbered_thing
from dicewise.models.render.numerals import Font
from dicewise.models.render.style import any_style
from dicewise.models.render.tray import place
from dicewise.models.training.examples import Patch, Spread, encode
from dicewise.models.views import Circle, Picture, reduce

GLINT_SHARE = 0.3
ACROSS, PATCH, SPREAD = 92, 148, 192
_SORTS: dict[Sort, float] = {Sort.D12: 32, Sort.D10: 17, Sort.NUMERAL_D6: 16, Sort.PIPS: 24, Sort.OTHER: 11}
_OTHERS = {"d4": 1, "d8": 3.5, "d10": 1.2, "d20": 3, "d30": 0.3, "crystal": 0.6, "log": 0.8, "arch": 1.2}
# The marks on 6 and 9 are the smallest thing to be seen, so those faces get more practice.
_D12_VALUES = {value: 2.0 if value in (6, 9) else 1.0 for value in range(1, 13)}
_D6_VALUES = {value: 1.5 if value == 1 else 1.0 for value in range(1, 7)}  # A one is easily taken for a speck.
# In degrees: the usual tilt, a cocked one, and the leads of a top face that is doubtful and of one that is plain.
_TILTS = {Sort.D12: (28, (28, 37), 6, 12), Sort.D10: (23, (24, 32), 6, 12)}
_CUBE_TILTS = (38, (41, 52), 8, 16)


class Studio:
    def __init__(self, rng: Rng, families: list[list[Font]], tables: Sequence[Picture] = ()) -> None:
        """`tables` are pieces of real photos with no die in them."""
        self.rng, self.families, self.tables = rng, families, tables
        self.recent: deque[Sprite] = deque(maxlen=300)

    def die_patches(self, count: int) -> list[Patch]:
        """One new die on `count` tables."""
        rng, sort = self.rng, weighted(self.rng, _SORTS)
        shape = {Sort.D12: "d12", Sort.D10: "d10", Sort.OTHER: weighted(rng, _OTHERS)}.get(sort, "d6")
        style = any_style(rng, shape, pips=sort is Sort.PIPS, font=self._font())
        value = weighted(rng, _D6_VALUES if shape == "d6" else _D12_VALUES)
        if sort is Sort.OTHER:
            value = int(rng.integers(1, {"d8": 8, "d10": 10, "d20": 20, "d30": 30}.get(shape, 4) + 1))
            style = replace(style, in_tens=True)
        elif sort is Sort.D10:
            value = pick(rng, (*range(10), *range(10), 6, 9, 10))  # Some makers write 10 for 0.
        elif rng.random() < 0.015:
            value = faces.EMBLEM
        usual, cocked, doubtful, enough = _TILTS.get(sort, _CUBE_TILTS)
        tilt = rng.uniform(*cocked) if rng.random() < 0.06 else usual * rng.random() ** 0.75
        if rng.random() < 0.1:  # From straight above a cube shows no sides, and is most like a key or a card.
            tilt = rng.uniform(0, 4)
        sprite = render_die(rng, style, value, ACROSS, tilt)
        self.recent.append(sprite)
        plain = False if sprite.lead < doubtful or value == faces.EMBLEM else True if sprite.lead > enough else None
        if sort is Sort.OTHER:
            plain = None
        patches = []
        for _ in range(count):
            patches.append(self._on_a_table(sprite, style.body, sort, value, plain))
            order = rng.permutation(3)
            sprite = replace(sprite, colour=sprite.colour.take(order, axis=2), cover=sprite.cover.take(order, axis=2))
            style = replace(style, body=style.body[order])
        return patches

    def _on_a_table(self, sprite: Sprite, body: Array, sort: Sort, value: int, plain: bool | None) -> Patch:
        rng, middle = self.rng, (PATCH - 1) / 2
        canvas = self._table(PATCH)
        if rng.random() < 0.1:  # White on white, green on green.
            canvas *= (body * rng.uniform(0.75, 1.1) + 0.02) / (np.array(cv2.mean(canvas)[:3], np.float32) + 0.02)
        elif rng.random() < 0.15:  # Dark cloth, where a black die is little more than its pips.
            canvas *= log_uniform(rng, 0.04, 0.3)
        elif rng.random() < 0.04:  # White paper, burnt out so that no shadow shows.
            canvas[:] = rng.uniform(1.2, 3)
        elif rng.random() < 0.03:  # Dice land on the score sheet too.
            self._numbered_thing(canvas, rng.uniform(0, PATCH), rng.uniform(0, PATCH), ACROSS * rng.uniform(0.3, 1))
        if rng.random() < 0.15:
            table.clutter(rng, canvas, rng.uniform(0, PATCH), rng.uniform(0, PATCH), ACROSS * rng.uniform(0.3, 1.2))
        for _ in range(pick(rng, (0, 0, 0, 0, 0, 0, 1, 1, 2, 4))):
            size, angle = ACROSS * rng.uniform(0.8, 1.2), rng.uniform(0, 2 * np.pi)
            reach = (size + ACROSS) / 2 * rng.uniform(0.68, 1.05)
            neighbour = sprite if rng.random() < 0.3 else pick(rng, self.recent)
            place(rng, canvas, neighbour, middle + reach * np.cos(angle), middle + reach * np.sin(angle), size)
        face = Circle(*place(rng, canvas, sprite, middle, middle, ACROSS))
        if rng.random() < (GLINT_SHARE if sort is Sort.PIPS and value in (2, 4) else 0.05):
            # Where a fifth pip would be is the worst place for one.
            x, y = rng.normal(face[:2], face.across * (0.04 if sort is Sort.PIPS and value in (2, 4) else 0.3))
            table.glint(rng, canvas, x, y, face.across * rng.uniform(0.05, 0.12))
        if rng.random() < 0.06:
            hidden = self._hide(canvas, face)
            plain = plain if hidden < 0.02 else False if hidden > 0.15 or plain is False else None
        readable = sort is not Sort.OTHER and plain is not False
        patch = Patch(b"", sort, value if readable else None, plain, Circle(middle, middle, ACROSS), face)
        return self._photographed(canvas, patch, 26 if sort is Sort.PIPS else 34 if sort is Sort.NUMERAL_D6 else 50)

    def _hide(self, canvas: Array, face: Circle) -> float:
        """Cover part of the die. Returns the share of its top face that is gone."""
        rng, angle = self.rng, self.rng.uniform(0, 2 * np.pi)
        reach = face.across * rng.uniform(0, 0.8)
        x, y = face.x + reach * np.cos(angle), face.y + reach * np.sin(angle)
        choice = rng.random()
        if choice < 0.25:  # The frame's edge, beyond which crops repeat the last row.
            edge = round(face.x + reach)
            canvas[:, edge:] = canvas[:, edge - 1 : edge]
            cover = np.tile((np.arange(PATCH) >= edge).astype(np.float32), (PATCH, 1))
        elif choice < 0.65:
            cover = table.hand(rng, canvas, x, y, ACROSS * rng.uniform(0.5, 0.9))
        else:
            rows, columns = np.mgrid[:PATCH, :PATCH]
            cover = np.clip((columns - x) * np.cos(angle) + (rows - y) * np.sin(angle), 0, 1).astype(np.float32)
            paint(canvas, cover, any_colour(rng) if rng.random() < 0.5 else self._table(PATCH))
        disc = np.zeros(cover.shape, np.uint8)
        cv2.circle(disc, (round(face.x), round(face.y)), round(face.across / 2), (1,), -1)
        return float(cv2.mean(cover, disc)[0])

    def empty_patch(self) -> Patch:
        """Something that the finder might take for a die."""
        rng, middle = self.rng, (PATCH - 1) / 2
        canvas, choice = self._table(PATCH), rng.random()
        is_numbered = rng.random() < 0.35
        if is_numbered:
            self._numbered_thing(canvas, middle, middle, ACROSS * log_uniform(rng, 0.35, 0.85))
        elif choice < 0.2:  # A crumb on a dark tray is not the one pip of a dark die.
            canvas *= pick(rng, (0.03, 0.1, 0.25, 1))
            for spread in (4, 22, 22)[: pick(rng, (1, 1, 2, 3))]:
                table.crumb(
                    rng, canvas, rng.normal(middle, spread), rng.normal(middle, spread), log_uniform(rng, 2, 11)
                )
        elif choice < 0.28:
            table.button(rng, canvas, middle, middle, ACROSS * rng.uniform(0.75, 1.05))
        elif choice < 0.47:
            table.patchwork(rng, canvas, ACROSS * 0.6)
        elif choice < 0.72:
            for size in (rng.uniform(0.7, 1.1), *rng.uniform(0.2, 0.8, int(rng.integers(3)))):
                table.clutter(rng, canvas, rng.normal(middle, 8), rng.normal(middle, 8), ACROSS * size)
        elif choice < 0.84:
            table.hand(rng, canvas, rng.normal(middle, 12), rng.normal(middle, 12), ACROSS * rng.uniform(0.2, 0.9))
        elif choice < 0.93:  # A die's shadow, or the gap between dice.
            for angle in rng.uniform(0, 2 * np.pi, int(rng.integers(1, 4))):
                x, y = middle + ACROSS * rng.uniform(0.7, 0.95) * np.array([np.cos(angle), np.sin(angle)])
                place(rng, canvas, pick(rng, self.recent), x, y, ACROSS * rng.uniform(0.7, 1.05))
        die = Circle(middle, middle, ACROSS)
        patch = Patch(b"", Sort.NOTHING, None, None, die, die._replace(across=55), wide_only=is_numbered)
        return self._photographed(canvas, patch, 26)

    def _photographed(self, canvas: Array, patch: Patch, smallest: int) -> Patch:
        rng = self.rng
        side = PATCH if rng.random() < 0.55 else round(PATCH * rng.uniform(smallest / ACROSS, 1))
        softest = 2.0 if side == PATCH else 1.2
        picture = cv2.resize(photograph(rng, canvas, softest), (side, side), interpolation=cv2.INTER_AREA)
        jpeg = encode(picture, int(rng.integers(45 if side > 100 else 70, 98)))
        return patch._replace(jpeg=jpeg, die=patch.die.scaled(side / PATCH), face=patch.face.scaled(side / PATCH))

    def spread(self) -> Spread:
        rng, canvas = self.rng, self._table(SPREAD)
        size = log_uniform(rng, 9, 64) if rng.random() < 0.93 else rng.uniform(70, 170)
        if rng.random() < 0.25:
            table.patchwork(rng, canvas, log_uniform(rng, 8, 40))
        if rng.random() < 0.25:  # A tray, or a mat, on the table.
            left, top, right, bottom = (*rng.integers(0, 80, 2), *rng.integers(110, SPREAD + 40, 2))
            canvas[top:bottom, left:right] = self._table(SPREAD)[top:bottom, left:right]
        if rng.random() < 0.4:
            self._numbered_thing(canvas, rng.uniform(0, SPREAD), rng.uniform(0, SPREAD), log_uniform(rng, 7, 45))
        for _ in range(pick(rng, (0, 0, 1, 2, 4, 7))):
            table.clutter(rng, canvas, rng.uniform(0, SPREAD), rng.uniform(0, SPREAD), log_uniform(rng, 6, 50))
        if rng.random() < 0.1:
            table.hand(rng, canvas, rng.uniform(0, SPREAD), rng.uniform(0, SPREAD), min(size, 30) * 0.8)
        if rng.random() < 0.2:
            canvas *= pick(rng, (0.05, 0.2, 1))
            for x, y in rng.uniform(0, SPREAD, (8, 2)):
                table.crumb(rng, canvas, x, y, log_uniform(rng, 0.7, 3))
        dice: list[Circle] = []
        sprite = pick(rng, self.recent)
        for _ in range(int(rng.integers(2, 8 + int(300 / size)))):
            die = Circle(rng.uniform(0, SPREAD), rng.uniform(0, SPREAD), size * rng.uniform(0.82, 1.2))
            if dice and rng.random() < 0.5:
                beside, angle = pick(rng, dice), rng.uniform(0, 2 * np.pi)
                reach = (beside.across + die.across) / 2 * rng.uniform(0.75, 1.1)
                die = die._replace(x=beside.x + reach * np.cos(angle), y=beside.y + reach * np.sin(angle))
            if all(np.hypot(die.x - x, die.y - y) > 0.37 * (die.across + across) for x, y, across in dice):
                sprite = sprite if rng.random() < 0.3 else pick(rng, self.recent)
                place(rng, canvas, _tumbling(rng, sprite) if rng.random() < 0.06 else sprite, *die)
                dice.append(die)
        if rng.random() < 0.15:  # Stretched, as video and shared photos sometimes are.
            wider = rng.uniform(1.05, 1.38)
            canvas = cv2.resize(canvas, None, fx=wider, fy=1)[:, :SPREAD]
            dice = [Circle((x + 0.5) * wider - 0.5, y, across * (1 + wider) / 2) for x, y, across in dice]
        return Spread(encode(photograph(rng, canvas, 0.7), 92), dice)

    def _font(self) -> Font:
        return pick(self.rng, pick(self.rng, self.families))

    def _numbered_thing(self, canvas: Array, x: float, y: float, size: float) -> None:
        numbered_thing(self.rng, canvas, self._font(), x, y, size)

    def _table(self, side: int) -> Array:
        rng = self.rng
        if not self.tables or rng.random() < 0.7:
            return table.surface(rng, side, side)
        piece = np.ascontiguousarray(np.rot90(pick(rng, self.tables), int(rng.integers(4))))
        return np.asarray(reduce(piece, side, side) * np.float32(rng.uniform(0.7, 1.2) / 255))


def _tumbling(rng: Rng, sprite: Sprite) -> Sprite:
    """The finder must see these too, or a throw would be reported while one of its dice still moves."""
    streak = (round(ACROSS * rng.uniform(0.1, 0.45)), round(ACROSS * rng.uniform(0.03, 0.2)))
    layers = (sprite.colour, sprite.cover, sprite.outline)
    colour, cover, outline = (cv2.blur(layer, streak, borderType=cv2.BORDER_CONSTANT) for layer in layers)
    return replace(sprite, colour=colour, cover=cover, outline=outline)


def batch(studio: Studio, dice: int) -> tuple[list[Patch], list[Spread]]:
    patches, spreads = [], []
    for index in range(dice):
        patches += studio.die_patches(2)
        if index % 3 == 0:
            patches.append(studio.empty_patch())
        if index % 3 == 2:
            spreads.append(studio.spread())
    return patches, spreads
