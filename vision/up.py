"""Which way is up. Seen at a slant, one die shows two faces equally well, but all the dice on a table share one up.

A lean is how a face is turned from the camera, in degrees right and down, as a complex number. The lean of whatever
lies flat is the camera's own tilt, plus a part that grows with the distance from the middle of the picture.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dicewise.models.render.common import Array

WORKING_TILT = 35  # Degrees from straight down.
STEEPEST = 45  # A face that leans further than this is not looked for.
_COCKED = 1e-5  # The chance of a die that lies anyhow, for each square degree.
CLEAR_LEAD = 8  # Degrees by which a face must be nearer to up than any other.
_KEPT, _CAMERA_MOVED = 8, 0.1  # How many earlier dice are remembered, and the chance that they no longer hold.

_STEPS = np.arange(-44, 45, 4)
_TILTS = (_STEPS + 1j * _STEPS[:, None]).ravel()
_TILTS = _TILTS[np.abs(_TILTS) < 46]
_LENSES = np.array([0, 20, 40, 60, 80])[:, None]  # Degrees along the picture's long side. A cropped one has few.


def _bell(distance: Array, spread: float) -> Array:
    return np.asarray(np.exp(-0.5 * (distance / spread) ** 2))


def _shares(weights: Array) -> Array:
    return np.asarray(weights / weights.sum())


_ON_A_STAND = _shares(_bell(np.abs(_TILTS), 11))
_PROPPED = _shares(1 / (1 + np.exp((np.abs(_TILTS) - WORKING_TILT - 2) / 2)))
_ANY_WAY_ROUND = (_ON_A_STAND + _PROPPED) / 2
# People hold a camera upright, which puts each top face nearer the top of the picture.
_UPRIGHT = 0.5 * _ON_A_STAND + 0.1 * _PROPPED + 0.4 * _shares(_PROPPED * _bell(_TILTS.real, 10) * (_TILTS.imag < 0))


class Lie(NamedTuple):
    """How one die lies."""

    place: complex  # From the middle of the picture, in long sides.
    leans: tuple[complex, ...]  # Of the faces that were seen.
    apart: float  # Degrees between neighbouring faces.
    is_whole: bool  # Whether every face that leans less than `STEEPEST` was looked for.
    error: float = 5  # Degrees, in the lean of one face.

    def _distances(self) -> tuple[Array, Array]:
        """For each lens and tilt: how far each face is from up, and how near an unseen one might be."""
        up = _TILTS + _LENSES * self.place
        seen = np.abs(np.array(self.leans)[:, None, None] - up)
        unseen = np.abs(self.apart - seen.min(axis=0))
        return seen, np.maximum(unseen, STEEPEST - np.abs(up)) if self.is_whole else unseen

    @property
    def lead(self) -> float:
        """Degrees by which one face looks at the camera more squarely than any other that was seen."""
        first, second, *_ = sorted([*map(abs, self.leans), 90])
        return second - first

    def likelihood(self) -> Array:
        seen, unseen = self._distances()
        # An unseen face may lie anywhere on a ring round a seen one, so it fits a given up less often.
        fit = _bell(seen, self.error).sum(axis=0) + 0.15 * _bell(unseen, self.error)
        return np.asarray(fit / (2 * np.pi * self.error**2) + _COCKED)

    def clearly_on_top(self) -> Array:
        """For each face, lens and tilt, from 0 to 1."""
        seen, unseen = self._distances()
        rivals = [np.min([unseen, *np.delete(seen, face, axis=0)], axis=0) for face in range(len(seen))]
        return np.asarray(1 / (1 + np.exp((CLEAR_LEAD + seen - rivals) / 3)))


class Top(NamedTuple):
    face: int  # The likeliest, by its place in `leans`.
    likely: float  # The chance that it is clearly on top, given that most cameras are upright.
    agreed: float  # The chance that other dice alone give it, whichever way round the camera is.


class Up:
    """What one camera's dice have shown of which way is up."""

    def __init__(self) -> None:
        self.earlier: list[Lie] = []

    def tops(self, lies: Sequence[Lie]) -> list[Top]:
        now, before = _fit(lies), _fit(self._apart_from(lies))
        upright, any_way = (
            _shares(now * (_CAMERA_MOVED * prior / len(_LENSES) + (1 - _CAMERA_MOVED) * _shares(prior * before)))
            for prior in (_UPRIGHT, _ANY_WAY_ROUND)
        )
        tops = []
        for lie in lies:
            on_top = lie.clearly_on_top()
            likely = (on_top * upright).sum(axis=(1, 2))
            face = int(likely.argmax())
            # A die alone may be cocked.
            agreed = min(likely[face], (on_top[face] * any_way).sum()) if self.witnesses(lies) > 1 else 0
            tops.append(Top(face, float(likely[face]), float(agreed)))
        return tops

    def witnesses(self, lies: Sequence[Lie]) -> int:
        return len(lies) + len(self._apart_from(lies))

    def remember(self, lies: Sequence[Lie]) -> None:
        self.earlier = [*self._apart_from(lies), *lies][-_KEPT:]

    def _apart_from(self, lies: Sequence[Lie]) -> list[Lie]:
        """A die that is read twice is still one witness."""
        return [old for old in self.earlier if all(abs(old.place - lie.place) > 0.03 for lie in lies)]


def _fit(lies: Sequence[Lie]) -> Array:
    """How well each lens and tilt explains these dice, the best being 1."""
    logs = sum((np.log(lie.likelihood()) for lie in lies), np.zeros((len(_LENSES), len(_TILTS))))
    return np.asarray(np.exp(logs - logs.max()))
