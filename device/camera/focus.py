"""Focuses the Pi's camera on the dice and holds it there, so that a hand over the tray does not pull it away."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from dicewise.models.views import Picture
from dicewise.vision.checks import in_focus
from dicewise.vision.reading import Reading

# libcamera's numbers for AfMode, AfState, AfRange and AfMetering.
_MANUAL, _CONTINUOUS, _FOCUSED, _FULL_RANGE, _IN_WINDOWS = 0, 2, 2, 2, 1
_STEADY_MS = 1000  # libcamera says "focused" while the lens is still on its way.
_TRAVEL = 0.05  # Dioptres that count as a move.
_LONGEST_TRY_MS, _MOST_TRIES, _MOST_WINDOWS = 4000, 3, 10
AUTOMATIC = {"AfMode": _CONTINUOUS, "AfRange": _FULL_RANGE}


class Focus:
    def __init__(self) -> None:
        self._held: float | None = None
        self._lens, self._lens_since = math.inf, 0.0
        self._trying_since: float | None = None
        self._tries = 0.0

    @property
    def trying(self) -> bool:
        """A lens that was held has been let go, to look for a better place."""
        return self._trying_since is not None

    @property
    def held(self) -> bool:
        return self._held is not None and not self.trying

    def start_again(self) -> None:
        self._tries = 0

    def follow(self, metadata: Mapping[str, Any], at: float, *, still: bool, dice: bool) -> dict[str, Any]:
        """For every frame. It holds the lens once that has come to rest on dice."""
        lens = metadata.get("LensPosition")
        if lens is None or self.held:
            return {}
        if abs(lens - self._lens) > _TRAVEL:
            self._lens, self._lens_since = lens, at
        if self._trying_since is not None and not still:
            self._tries -= 0.5  # A throw is coming, and needs the lens where it was. That was only half a try.
            return self._hold(self._held)
        if still and dice and at - self._lens_since >= _STEADY_MS:
            # Where the first search fails the lens is held all the same, so that the next can be aimed at the dice.
            return self._hold(lens if metadata.get("AfState") == _FOCUSED or self._held is None else self._held)
        if self._trying_since is not None and at - self._trying_since >= _LONGEST_TRY_MS:
            return self._hold(self._held)
        return {}

    def review(self, frame: Picture, dice: Sequence[Reading], metadata: Mapping[str, Any], at: float) -> dict[str, Any]:
        """For dice at rest. Where they are blurred it tries again, a few times at most."""
        if not self.held:
            return {}
        if in_focus(frame, dice):
            self._tries = 0
            return {}
        if self._tries >= _MOST_TRIES:
            return {}
        self._tries += 1
        self._trying_since = self._lens_since = at
        return AUTOMATIC | _windows(frame, dice, metadata)

    def _hold(self, lens: float | None) -> dict[str, Any]:
        self._held, self._trying_since = lens, None
        return {"AfMode": _MANUAL, "LensPosition": lens}


def _windows(frame: Picture, dice: Sequence[Reading], metadata: Mapping[str, Any]) -> dict[str, Any]:
    """By itself the camera looks only at the middle, which may be bare felt. Windows are in the sensor's pixels."""
    if "ScalerCrop" not in metadata:
        return {}
    x, y, width, _ = metadata["ScalerCrop"]
    boxes = ([round(edge * width / frame.shape[1]) for edge in die.box] for die in dice[:_MOST_WINDOWS])
    windows = [(x + left, y + top, right - left, bottom - top) for left, top, right, bottom in boxes]
    return {"AfMetering": _IN_WINDOWS, "AfWindows": windows}
