"""Weighs several looks at one die."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from dicewise.game.dice import VALUES, Kind
from dicewise.models import views
from dicewise.models.reader import Look, Sort
from dicewise.models.views import Circle, Window

# Each view is trusted most for what it shows best.
_CLOSE_SAYS_KIND, _WIDE_SAYS_VALUE = 1.5, 0.2
# The reader learnt its doubts from single looks at pictures that are more often spoilt than real ones are.
_LESS_WARY, _SHARPER = 1.0, 1.3  # Added to the logit of `legible`, and times those of the values.
# Weights that tell no slant are too wary of a soft die, and not enough of a cocked d12. So their `legible` is corrected
# by how far the top face is from the die's middle, in widths. Measured on the check photos.
_ASIDE = (0.1, 0.175, 0.2)
_PLAINER: dict[Kind, tuple[float, ...]] = {"d6": (1, 0, 0), "d10": (2, 0, 0), "d12": (2, 0, -2)}
_D12_FACE = 0.53  # Widths. A face that seems smaller may be just the 2 of a 12, and a view of it would cut off the 1.
_KINDS: dict[Sort, Kind] = {
    Sort.PIPS: "d6",
    Sort.NUMERAL_D6: "d6",
    Sort.D10: "d10",
    Sort.D12: "d12",
    Sort.OTHER: "other",
}


class Guess(NamedTuple):
    kind: Kind
    value: int | None
    confidence: float  # That it is a die of this kind, with this value plainly on top.
    presence: float  # That it is a die at all.
    has_pips: bool = False
    mirrored: float = 0  # That its numerals are seen in a mirror.
    legible: float = 0  # That its face is not hidden, blank or smeared.
    on_top: float = 1  # That no other face may be the top one.


_NO_IDEA = Guess("other", None, 0, 0)


def _chances(logits: Sequence[float]) -> list[float]:
    highest = max(logits)
    odds = [math.exp(logit - highest) for logit in logits]
    total = sum(odds)
    return [part / total for part in odds]


def _chance(logits: Sequence[float]) -> float:
    return 1 / (1 + math.exp(-max(sum(logits) / len(logits), -30)))


def _weighted(rows: Sequence[Sequence[float]], weights: Sequence[float]) -> list[float]:
    total = sum(weights)
    return [sum(map(float.__mul__, column, weights)) / total for column in zip(*rows, strict=True)]


def _mean(circles: list[Circle]) -> Circle:
    return Circle(*(sum(parts) / len(circles) for parts in zip(*circles, strict=True)))


@dataclass
class Evidence:
    found: float  # The finder's score.
    die: Circle
    kinds: Collection[Kind]  # Any other kind of die is `other`.
    face: Circle | None = None
    guess: Guess = _NO_IDEA
    wide: list[Look] = field(default_factory=list)
    close: list[Look] = field(default_factory=list)
    shape: Kind = "other"  # What it is, whether or not that is one of `kinds`.
    _on_top: float | None = None  # Once the other dice have had their say.
    _is_turned: bool = False  # To a face that the wide views did not describe.

    @property
    def foremost(self) -> float:
        """The chance that one face looks at the camera clearly more squarely than any other."""
        return _chance([look.foremost for look in self.wide])

    @property
    def slant(self) -> complex | None:
        slants = [look.slant for look in self._of_the_face if look.slant is not None]
        return sum(slants) / len(slants) if slants else None

    @property
    def rests_on_one_look(self) -> bool:
        return self._is_turned and len(self.close) == 1

    @property
    def _of_the_face(self) -> list[Look]:
        return self.close if self._is_turned else self.wide + self.close

    @property
    def top(self) -> Circle:
        """Its top face. On other shapes the reader finds none, and the middle of the die will do."""
        return (
            self.face if self.face and self.guess.kind != "other" else self.die._replace(across=self.die.across * 0.4)
        )

    def window(self, is_close: bool, angle: float) -> Window:
        return self.close_on(self.face, angle) if is_close and self.face else views.wide(self.die, angle)

    def close_on(self, face: Circle, angle: float = 0) -> Window:
        if self.shape == "d12":
            face = face._replace(across=max(face.across, _D12_FACE * self.die.across))
        return views.close(self.die, face, angle)

    def add(self, looks: Sequence[Look], is_close: bool) -> None:
        (self.close if is_close else self.wide).extend(looks)
        self.die = _mean([look.die for look in self.wide])
        self.face = _mean([look.face for look in self._of_the_face])
        self.guess = self._weigh()

    def place_by(self, looks: Sequence[Look]) -> None:
        """Take more wide looks for where the die is and how it lies. They are weighed with the next look."""
        self.wide.extend(looks)
        self.die = _mean([look.die for look in self.wide])

    def turn_to(self, face: Look) -> None:
        """Forget what was seen of any other face."""
        self.close, self._is_turned = [], True
        self.add([face], is_close=True)

    def settle_top(self, chance: float) -> None:
        self._on_top = chance
        self.guess = self._weigh()

    def _weigh(self) -> Guess:
        looks = self.wide + self.close
        for_kind = [1.0] * len(self.wide) + [_CLOSE_SAYS_KIND] * len(self.close)
        for_value = [0.0 if self._is_turned else _WIDE_SAYS_VALUE] * len(self.wide) + [1.0] * len(self.close)
        sorts = _chances(_weighted([look.sorts for look in looks], for_kind))
        self.shape = _KINDS[max(_KINDS, key=sorts.__getitem__)]
        kinds: dict[Kind, float] = {}
        for sort, kind in _KINDS.items():
            named = kind if kind in self.kinds else "other"
            kinds[named] = kinds.get(named, 0) + sorts[sort]
        kind, presence = max(kinds, key=kinds.__getitem__), 1 - sorts[Sort.NOTHING]
        # A fingertip may be missed from afar, and a smear from close by.
        bias = self._bias(kind)
        legible = min(_chance([look.legible + bias for look in view]) for view in (self.wide, self.close) if view)
        if kind == "other":
            return Guess(kind, None, kinds[kind], presence, legible=legible)
        logits = _weighted([look.values[: len(VALUES[kind])] for look in looks], for_value)
        values = _chances([logit * (1 if self.wide[0].slant is None else _SHARPER) for logit in logits])
        value = values.index(max(values)) + 1
        has_pips = kind == "d6" and sorts[Sort.PIPS] > sorts[Sort.NUMERAL_D6]
        mirrored = 0 if has_pips else _chance([look.mirrored for look in looks])
        on_top = self.foremost if self._on_top is None else self._on_top
        confidence = kinds[kind] * max(values) * legible * on_top
        return Guess(
            kind, value % 10 if kind == "d10" else value, confidence, presence, has_pips, mirrored, legible, on_top
        )

    def _bias(self, kind: Kind) -> float:
        if kind == "other":
            return 0
        if self.wide[0].slant is not None:
            return _LESS_WARY
        looks = self.wide + self.close
        aside = sum(look.face.widths_from(self.die) for look in looks) / len(looks)
        return float(np.interp(aside, _ASIDE, _PLAINER[kind]))
