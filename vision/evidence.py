"""Weighs several looks at one die."""

import math
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicewise.game.dice import FACES, Kind
from dicewise.models import views
from dicewise.models.reader import Look, Sort
from dicewise.models.views import Circle, Window

# Each view is trusted most for what it shows best.
_CLOSE_SAYS_KIND, _WIDE_SAYS_VALUE = 0.7, 0.2


class Guess(NamedTuple):
    kind: Kind
    value: int | None
    confidence: float  # That it is a die of this kind, with this value plainly on top.
    presence: float  # That it is a die at all.
    has_pips: bool = False


_NO_IDEA = Guess("other", None, 0, 0)


def _chances(logits: NDArray[np.float32]) -> NDArray[np.float32]:
    odds = np.exp(logits - logits.max())
    return np.asarray(odds / odds.sum())


def _mean(circles: list[Circle]) -> Circle:
    return Circle(*(sum(parts) / len(circles) for parts in zip(*circles, strict=True)))


@dataclass
class Evidence:
    found: float  # The finder's score.
    die: Circle
    face: Circle | None = None
    guess: Guess = _NO_IDEA
    wide: list[Look] = field(default_factory=list)
    close: list[Look] = field(default_factory=list)

    def window(self, is_close: bool, angle: float) -> Window:
        return views.close(self.die, self.face, angle) if is_close and self.face else views.wide(self.die, angle)

    def add(self, look: Look, is_close: bool) -> None:
        (self.close if is_close else self.wide).append(look)
        self.die = _mean([look.die for look in self.wide])
        self.face = _mean([look.face for look in self.wide + self.close])
        self.guess = self._weigh()

    def _weigh(self) -> Guess:
        looks, counts = self.wide + self.close, [len(self.wide), len(self.close)]
        for_kind = np.repeat([1, _CLOSE_SAYS_KIND], counts)
        for_value = np.repeat([_WIDE_SAYS_VALUE, 1], counts)
        sorts = _chances(for_kind @ [look.sorts for look in looks] / for_kind.sum())
        kinds: dict[Kind, float] = {
            "d6": sorts[Sort.PIPS] + sorts[Sort.NUMERAL_D6],
            "d12": sorts[Sort.D12],
            "other": sorts[Sort.OTHER],
        }
        kind, presence = max(kinds, key=kinds.__getitem__), float(1 - sorts[Sort.NOTHING])
        if kind == "other":
            return Guess(kind, None, float(kinds[kind]), presence)
        values = _chances(for_value @ [look.values[: FACES[kind]] for look in looks] / for_value.sum())
        # A cocked die's face looks fine from close by, and a fingertip may be missed from afar.
        plain = 1 / (1 + math.exp(-min(fmean(look.plain for look in view) for view in (self.wide, self.close) if view)))
        has_pips = bool(sorts.argmax() == Sort.PIPS)
        return Guess(kind, int(values.argmax()) + 1, float(kinds[kind] * values.max() * plain), presence, has_pips)
