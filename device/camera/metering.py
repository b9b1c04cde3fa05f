"""Decides when the Pi's camera may change its exposure, colour and focus: never while something moves in the tray."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import cv2
import numpy as np

from dicewise.device.camera.exposure import Exposure, tray_level
from dicewise.device.camera.focus import Focus
from dicewise.device.camera.tray import WHOLE, cut_out, moved
from dicewise.device.ports import Edges
from dicewise.models.views import Picture
from dicewise.vision.changes import thumbnail
from dicewise.vision.reading import Reading

_EVERY_MS = 90  # Every other frame is enough.
_SETTLE_MS = 1500  # For the camera's own exposure and colour.
# A control shows about 7 frames late, and the metadata says when. A sensor may round it too much to be recognised.
_REPORTED, _LATEST_MS = ("ExposureTime", "AnalogueGain", "LensPosition"), 2000
_REREAD_MS = 200  # For the dice to be read again, once it shows.
_STILL_MS = 600  # By then a throw has been read and reported.
_RESTLESS_MS = 10_000  # No throw lasts so long, so this is a curtain or a screen.
_NEW_LIGHT_MS, _NEW_LIGHT_RATIO = 5000, 1.3  # Longer than a hand stays.
_CHANGE, _BLURRED_CHANGE = 22, 66  # Levels that count as motion. A searching lens smears white dice on dark felt.
_FLICKER_MANUAL = 1  # libcamera's number for AeFlickerMode.


class Meter:
    """Exposes for the tray at first and after the room's light changes, and from then on for the dice."""

    def __init__(self, mains_hz: int, limits: Mapping[str, Any]) -> None:
        self.settling = True  # It has more to do for what is in view.
        self._flicker = round(1_000_000 / (2 * mains_hz))
        self._gains = limits.get("AnalogueGain", (1.0, 8.0))  # Least and greatest.
        self._motion, self._focus = _Motion(), Focus()
        self._exposure: Exposure | None = None
        self._next_step: float | None = None
        self._colour_due: float | None = 0
        self._level: float | None = None  # Of the tray, once it is exposed for.
        self._level_seen = self._next_frame = 0.0
        self._for_the_tray = True
        self._reviewed: object = None
        self._tray, self._still = WHOLE, False
        self._awaited: dict[str, float] = {}  # Controls that no frame shows yet.
        self._awaited_until = 0.0

    @property
    def hunting(self) -> bool:
        """The lens is searching over dice that lie still, or on its way back. Such frames would only be misread."""
        return self._focus.trying or (self._still and "LensPosition" in self._awaited)

    def at_first(self) -> dict[str, Any]:
        """The controls to start with."""
        automatic = {"AeFlickerMode": _FLICKER_MANUAL, "AeFlickerPeriod": self._flicker, "AwbEnable": True}
        return automatic | self._focus.hold()

    def see(
        self, frame: Picture, tray: Edges, dice: Sequence[Reading], metadata: Mapping[str, Any], at: float
    ) -> dict[str, Any]:
        """The controls to set after this frame: usually none. What lies outside the tray does not count."""
        if at < self._next_frame:
            return {}
        self._next_frame = at + _EVERY_MS
        if self._next_step is None:
            self._next_step = at + _SETTLE_MS
        if tray != self._tray:
            self._tray, self._motion = tray, _Motion()
            self._start_again()
        small, dice = thumbnail(cut_out(frame, tray)[0]), [die for die in dice if die.value is not None]
        self._still = still = self._motion.is_still(small, at, _BLURRED_CHANGE if self.hunting else _CHANGE)
        self.settling = self.settling or not still
        if self._awaited:
            self._next_step = max(self._next_step, at + _REREAD_MS)
            if at >= self._awaited_until or _shows(self._awaited, metadata):
                self._awaited = {}
        if self._light_is_new(small, at) and still and not self.hunting:
            self._start_again()
            self._colour_due = at + _SETTLE_MS
            return {"AwbEnable": True}
        controls = self._focus.follow(metadata, at, still=still)
        may_step = still or (self._for_the_tray and self._motion.is_restless(at))
        if not controls and may_step and at >= self._next_step and not self.hunting:
            controls = self._step(frame, small, dice, metadata, at)
            self.settling = bool(controls)
        if controls:
            self.settling, self._reviewed, self._awaited_until = True, None, at + _LATEST_MS
            self._awaited |= {name: controls[name] for name in _REPORTED if name in controls}
        if "ExposureTime" in controls:
            self._level = None
        return controls

    def _step(
        self, frame: Picture, small: Picture, dice: Sequence[Reading], metadata: Mapping[str, Any], at: float
    ) -> dict[str, Any]:
        if self._exposure is None and metadata.get("ExposureTime") and metadata.get("AnalogueGain"):
            self._exposure = Exposure(self._flicker, self._gains, metadata)
            return (self._exposure.for_the_tray(small) or self._exposure.hold()) | self._hold_colour(metadata, at)
        if self._exposure and self._for_the_tray:
            if controls := self._exposure.for_the_tray(small):
                return controls
            self._exposure.start_again()
        self._for_the_tray = False
        if self._level is None:
            self._level, self._level_seen = tray_level(small), at
        if controls := self._hold_colour(metadata, at):
            return controls
        # Once for each lie of the dice, so that a still tray costs next to nothing.
        lie = (self._motion.since, [(die.value, die.sure) for die in dice])
        if not dice or lie == self._reviewed or self._level_seen < at:  # A shadow is nothing to expose for.
            return {}
        self._reviewed = lie
        tray, (left, top) = cut_out(frame, self._tray)
        if self._exposure and (controls := self._exposure.for_the_dice(tray, small, moved(dice, -left, -top))):
            return controls
        return self._focus.review(frame, dice, metadata, at)

    def _hold_colour(self, metadata: Mapping[str, Any], at: float) -> dict[str, Any]:
        if self._colour_due is None or at < self._colour_due or "ColourGains" not in metadata:
            return {}
        self._colour_due = None
        return {"AwbEnable": False, "ColourGains": tuple(metadata["ColourGains"])}

    def _light_is_new(self, small: Picture, at: float) -> bool:
        # The constant keeps a dark picture's noise from counting as a change.
        if self._level is None or abs(math.log((tray_level(small) + 8) / (self._level + 8))) < math.log(
            _NEW_LIGHT_RATIO
        ):
            self._level_seen = at
        return at - self._level_seen >= _NEW_LIGHT_MS

    def _start_again(self) -> None:
        self.settling = self._for_the_tray = True
        self._level = None
        self._focus.start_again()
        if self._exposure:
            self._exposure.start_again()


def _shows(controls: Mapping[str, float], metadata: Mapping[str, Any]) -> bool:
    return all(math.isclose(metadata.get(name, value), value, rel_tol=0.05) for name, value in controls.items())


class _Motion:
    """Coarse on purpose: a moving die or hand counts, but not noise, or an elbow at the edge."""

    def __init__(self) -> None:
        self.since = self._last_still = 0.0
        self._anchor: Picture | None = None

    def is_still(self, small: Picture, at: float, least: int) -> bool:
        cells = cv2.resize(small, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)[1:-1, 2:-2].astype(np.int16)
        if self._anchor is None:
            self._anchor, self.since, self._last_still = cells, at, at
        change = cells - self._anchor
        # Less each row's own change, which is a lamp's flicker.
        if np.abs(change - np.median(change[:, ::4], axis=1, keepdims=True)).max() > least:
            self._anchor, self.since = cells, at
        if at - self.since < _STILL_MS:
            return False
        self._last_still = at
        return True

    def is_restless(self, at: float) -> bool:
        return at - self._last_still >= _RESTLESS_MS
