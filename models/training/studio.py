"""What both networks' rendered examples are made of: dice of every sort, tables, and things with numbers on them."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from dicewise.models.reader import Sort
from dicewise.models.render import faces, table
from dicewise.models.render.common import Array, Rng, pick, weighted
from dicewise.models.render.die import Sprite, render_die
from dicewise.models.render.lookalikes import lookalike
from dicewise.models.render.numbered import numbered_thing
from dicewise.models.render.numerals import Font
from dicewise.models.render.style import Style, any_style
from dicewise.models.views import Picture, reduce

ACROSS = 92  # Pixels across a rendered die.
_SORTS: dict[Sort, float] = {Sort.D12: 30, Sort.D10: 16, Sort.NUMERAL_D6: 19, Sort.PIPS: 22, Sort.OTHER: 13}
_STREAKED_SORTS: dict[Sort, float] = {Sort.D12: 27, Sort.D10: 14, Sort.NUMERAL_D6: 45, Sort.PIPS: 6, Sort.OTHER: 8}
_OTHERS = {"d4": 1, "d8": 3.5, "d10": 1.2, "d20": 3, "d30": 0.3, "crystal": 0.6, "log": 0.8, "arch": 1.2}
# The marks on 6 and 9 are the smallest thing to be seen, and a 1 is easily taken for a streak or a speck.
_D12_VALUES = {value: {1: 1.3, 6: 2, 9: 2}.get(value, 1.0) for value in range(1, 13)}
_D6_VALUES = {value: 1.6 if value == 1 else 1.0 for value in range(1, 7)}
_LEAST_CONTRAST = 0.09


def _tilt(rng: Rng, shape: str) -> float:
    """Degrees from straight above: mostly on a stand, often from a propped-up phone, now and then cocked."""
    choice, is_cube = rng.random(), shape == "d6"
    if choice < (0.14 if is_cube else 0.06):  # From straight above a cube shows no sides, and is most like a key.
        return rng.uniform(0, 4)
    if choice > 0.95 and is_cube:
        return rng.uniform(40, 52)
    return rng.uniform(22, 42) if choice > 0.72 else (34 if is_cube else 26) * rng.random() ** 0.7


class Studio:
    def __init__(
        self, rng: Rng, families: list[list[Font]], tables: Sequence[Picture] = (), *, streaked: bool = False
    ) -> None:
        """`tables` are pieces of real photos with no die in them. If `streaked`, each die has streaks or flecks."""
        self.rng, self._families, self._tables, self._streaked = rng, families, tables, streaked
        self.recent: deque[Sprite] = deque(maxlen=300)
        self.flat: deque[Sprite] = deque(maxlen=30)  # Numeral d6 from straight above, which are most like keys.

    def new_die(self) -> tuple[Sort, Style, Sprite]:
        rng, sort = self.rng, weighted(self.rng, _STREAKED_SORTS if self._streaked else _SORTS)
        shape = {Sort.D12: "d12", Sort.D10: "d10", Sort.OTHER: weighted(rng, _OTHERS)}.get(sort, "d6")
        value = weighted(rng, _D6_VALUES if shape == "d6" else _D12_VALUES)
        if sort is Sort.OTHER:
            value = int(rng.integers(1, {"d8": 8, "d10": 10, "d20": 20, "d30": 30}.get(shape, 4) + 1))
        elif sort is Sort.D10:
            value = pick(rng, (*range(10), *range(10), 6, 9, 10))  # Some makers write 10 for 0.
        elif rng.random() < 0.012:
            value = faces.EMBLEM
        while True:
            style = any_style(rng, shape, pips=sort is Sort.PIPS, font=self._font())
            if self._streaked and style.pattern not in ("silk", "speckle"):
                continue
            style = replace(style, in_tens=sort is Sort.OTHER)
            if value == faces.EMBLEM:  # A blank face with streaks in it would teach doubt of every 1.
                style = replace(style, pattern="plain", clearness=0)
            sprite = render_die(rng, style, value, ACROSS, _tilt(rng, shape))
            if sprite.contrast > _LEAST_CONTRAST or value == faces.EMBLEM or sort is Sort.OTHER:
                self.recent.append(sprite)
                if sort is Sort.NUMERAL_D6 and sprite.faces[0].degrees < 6:
                    self.flat.append(sprite)
                return sort, style, sprite

    def table(self, side: int) -> Array:
        rng = self.rng
        if not self._tables or rng.random() < 0.45:
            return table.surface(rng, side, side)
        piece = np.ascontiguousarray(np.rot90(pick(rng, self._tables), int(rng.integers(4))))
        return np.asarray(reduce(piece, side, side) * np.float32(rng.uniform(0.7, 1.2) / 255))

    def numbered_thing(self, canvas: Array, x: float, y: float, size: float) -> None:
        draw = numbered_thing if self.rng.random() < 0.58 else lookalike
        draw(self.rng, canvas, self._font(), x, y, size)

    def _font(self) -> Font:
        return pick(self.rng, pick(self.rng, self._families))
