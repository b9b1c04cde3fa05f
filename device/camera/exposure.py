"""Chooses how much light the Pi's camera takes in. Left to itself it brightens dark felt until the dice burn out."""

import math
from collections.abc import Mapping, Sequence
from statistics import median
from typing import Any

import numpy as np

from dicewise.models.views import Picture
from dicewise.vision.checks import CLIPPED, DARK, brightest, burnt_out, highlight
from dicewise.vision.reading import Reading

# Levels of the picture, out of 255. On a tray at _TRAY the first throw can be read, be it black felt or white paper.
_TRAY, _DIM_DICE, _GOOD_DICE, _NEARLY_WHITE = 70, 150, 205, 235
_POWER = 1.5  # Light grows as a level to about the power 2. Taking less makes each step fall short, and never swing.
_LEAST_STEP, _GREATEST_STEP, _MOST_STEPS = 1.2, 4, 6
_LONGEST, _SHORTEST = 66_000, 50  # Microseconds.
_GAIN = 2  # A little noise harms less than the blur of a longer exposure.


def tray_level(small: Picture) -> float:
    """Of the middle of the picture. A median, so that dice do not count."""
    rows, columns = small.shape[:2]
    return float(np.median(small[rows // 4 : -rows // 4, columns // 4 : -columns // 4].max(axis=2)))


class Exposure:
    """Each method returns the controls for one step, or nothing once there is no more to gain."""

    def __init__(self, flicker: int, gains: Sequence[float], metadata: Mapping[str, Any]) -> None:
        self._flicker, self._least_gain, self._most_gain = flicker, gains[0], gains[1]
        self._light = metadata["ExposureTime"] * metadata["AnalogueGain"]
        self.start_again()

    def start_again(self) -> None:
        self._steps = 0
        self._too_much = math.inf  # This much has clipped dice, so darker dice must not bring it back.

    def hold(self) -> dict[str, Any]:
        light, flicker = self._light, self._flicker
        # Once locked, libcamera stops avoiding flicker. A whole number of flickers gives an even picture.
        time = max(1, int(min(light / _GAIN, _LONGEST) / flicker)) * flicker
        if light < 0.6 * flicker * self._least_gain:  # Bands are worse than a little too much light, but not than much.
            time = max(_SHORTEST, round(light / self._least_gain))
        gain = min(max(light / time, self._least_gain), self._most_gain)
        return {"ExposureTime": time, "AnalogueGain": gain}

    def for_the_tray(self, small: Picture) -> dict[str, Any]:
        level = tray_level(small)
        factor = _towards(_TRAY, level) if level < CLIPPED else 0
        if factor > 1:  # Anything white in view shows how white dice would come out.
            factor = max(1, min(factor, _towards(_NEARLY_WHITE, float(np.percentile(small, 99.5)))))
        return self._step(factor)

    def for_the_dice(self, frame: Picture, small: Picture, dice: Sequence[Reading]) -> dict[str, Any]:
        levels = [highlight(frame, die) for die in dice]
        if max(levels) >= CLIPPED and median(levels) > _DIM_DICE:  # One white patch among dim dice is glare.
            self._too_much = min(self._too_much, self._light)
            if any(burnt_out(frame, die) for die in dice):
                return self._step(0.5)
            # These dice can be read as they are, so the tray must not be made to seem unlit when they have gone.
            return self._step(min(1, max(0.6, _towards(1.25 * DARK, _without(dice, frame, small)))))
        if max(levels) < _DIM_DICE:
            return self._step(max(1, min(_towards(_GOOD_DICE, max(levels)), 0.6 * self._too_much / self._light)))
        self._steps = 0
        return {}

    def _step(self, factor: float) -> dict[str, Any]:
        if self._steps >= _MOST_STEPS or 1 / _LEAST_STEP < factor < _LEAST_STEP:
            return {}
        before = self.hold()
        light = self._light * min(max(factor, 1 / _GREATEST_STEP), _GREATEST_STEP)
        self._light = min(max(light, _SHORTEST * self._least_gain), _LONGEST * self._most_gain)
        self._steps += 1
        if self.hold() == before and factor < 1 and self._light > _SHORTEST * self._least_gain:
            return self._step(factor)  # One flicker was still too long.
        return {} if self.hold() == before else self.hold()


def _towards(wanted: float, level: float) -> float:
    return float((wanted / max(level, 1)) ** _POWER)


def _without(dice: Sequence[Reading], frame: Picture, small: Picture) -> int:
    """How bright the picture will be judged once these dice are taken away."""
    bare, scale = small.copy(), len(small) / len(frame)
    for x, y, across in (die.die.scaled(scale) for die in dice):
        bare[max(0, round(y - across)) : round(y + across), max(0, round(x - across)) : round(x + across)] = 0
    return brightest(bare)
