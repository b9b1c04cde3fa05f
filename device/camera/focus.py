"""Focuses the Pi's camera on the dice and holds it there, so that a hand over the tray does not pull it away."""

from collections.abc import Mapping, Sequence
from typing import Any

from dicewise.models.views import Picture
from dicewise.vision.checks import in_focus
from dicewise.vision.reading import Reading

# libcamera's numbers for AfMode, AfState, AfRange and AfMetering.
_MANUAL, _CONTINUOUS, _FOCUSED, _FAILED, _FULL_RANGE, _IN_WINDOWS = 0, 2, 2, 3, 2, 1
_STEADY_MS = 1000  # libcamera says "focused" while the lens is still on its way.
_TRAVEL = 0.05  # Dioptres that count as a move.
# A search by contrast waits 16 frames, then takes up to 22 steps of 6 frames: 10 seconds at 15 frames a second.
_LONGEST_TRY_MS = 12_000
_MOST_TRIES, _MOST_WINDOWS = 3, 10
# The stand's 25 cm, in dioptres. Left to search on bare felt, the lens could be anywhere when the first dice land.
_AT_FIRST = 4.0


class Focus:
    def __init__(self) -> None:
        self.trying = False  # The lens has been let go, to look for a better place.
        self._held, self._has_searched = _AT_FIRST, False
        self._lens = self._lens_since = self._began = self._tries = 0.0

    def start_again(self) -> None:
        self._tries = 0

    def hold(self) -> dict[str, Any]:
        self.trying = False
        return {"AfMode": _MANUAL, "LensPosition": self._held}

    def follow(self, metadata: Mapping[str, Any], at: float, *, still: bool) -> dict[str, Any]:
        """For every frame. It ends a try, and holds the lens where it found the dice, or else where it was."""
        if not self.trying:
            return {}
        if not still:
            self._tries -= 0.5  # A throw is coming, and needs the lens where it was. That was only half a try.
            return self.hold()
        lens, state = metadata.get("LensPosition", self._lens), metadata.get("AfState")
        # A lens also stands still before a search, and between its steps.
        if abs(lens - self._lens) > _TRAVEL or state not in (_FOCUSED, _FAILED):
            self._lens, self._lens_since = lens, at
        if at - self._lens_since < _STEADY_MS and at - self._began < _LONGEST_TRY_MS:
            return {}
        self._held, self._has_searched = lens if state == _FOCUSED else self._held, True
        return self.hold()

    def review(self, frame: Picture, dice: Sequence[Reading], metadata: Mapping[str, Any], at: float) -> dict[str, Any]:
        """For dice at rest. It focuses on the first, and again on blurred ones, a few times at most."""
        if "LensPosition" not in metadata:
            return {}
        if self._has_searched and in_focus(frame, dice):
            self._tries = 0
            return {}
        if self._tries >= _MOST_TRIES:
            self._has_searched = True
            return {}
        self._tries += 1
        self.trying, self._began, self._lens_since = True, at, at
        return {"AfMode": _CONTINUOUS, "AfRange": _FULL_RANGE} | _windows(frame, dice, metadata)


def _windows(frame: Picture, dice: Sequence[Reading], metadata: Mapping[str, Any]) -> dict[str, Any]:
    """By itself the camera looks only at the middle, which may be bare felt. Windows are in the sensor's pixels."""
    if "ScalerCrop" not in metadata:
        return {}
    x, y, width, _ = metadata["ScalerCrop"]
    boxes = ([round(edge * width / frame.shape[1]) for edge in die.box] for die in dice[:_MOST_WINDOWS])
    windows = [(x + left, y + top, right - left, bottom - top) for left, top, right, bottom in boxes]
    return {"AfMetering": _IN_WINDOWS, "AfWindows": windows}
