"""Holds a camera's exposure, colour and focus still, so that a hand over the tray changes none of them."""

from collections.abc import Mapping
from typing import Any

_SETTLE_MS = 1500
_NEW_LIGHT_MS = 5000  # Longer than a hand stays.
_NEW_LIGHT_RATIO = 1.3
# libcamera's numbers for AfMode, AfState, AfRange and AeFlickerMode.
_FOCUS_MANUAL, _FOCUS_CONTINUOUS, _FOCUSED, _FULL_RANGE, _FLICKER_MANUAL = 0, 2, 2, 2, 1


class Meter:
    """Lets the camera settle and then locks it. When the room's light changes for good, it starts again."""

    def __init__(self, mains_hz: int, limits: Mapping[str, Any]) -> None:
        self._flicker = round(1_000_000 / (2 * mains_hz))
        self._limits = limits  # Each control's least, greatest and default value.
        self._since: float | None = None
        self._locked = self._focused = False
        self._brightness: float | None = None

    def automatic(self) -> dict[str, Any]:
        """The controls to start with."""
        self._since = self._brightness = None
        self._locked = self._focused = False
        return {
            "AeFlickerMode": _FLICKER_MANUAL,
            "AeFlickerPeriod": self._flicker,
            "AwbEnable": True,
            "AfMode": _FOCUS_CONTINUOUS,
            "AfRange": _FULL_RANGE,
        }

    def see(self, brightness: float, metadata: Mapping[str, Any], at: float) -> dict[str, Any]:
        """The controls to set after this frame: usually none."""
        if self._since is None:
            self._since = at
        if not self._locked:
            if at - self._since < _SETTLE_MS:
                return {}
            self._locked, self._since = True, at
            return self._exposure(metadata)
        if self._brightness is None or _alike(brightness, self._brightness):
            self._brightness, self._since = self._brightness or max(brightness, 1.0), at
        elif at - self._since >= _NEW_LIGHT_MS:
            return self.automatic() | {"ExposureTime": 0, "AnalogueGain": 0.0}  # Zero means automatic.
        # A bare tray may give nothing to focus on, so this can wait for the first dice.
        if not self._focused and metadata.get("AfState") == _FOCUSED and "LensPosition" in metadata:
            self._focused = True
            return {"AfMode": _FOCUS_MANUAL, "LensPosition": metadata["LensPosition"]}
        return {}

    def _exposure(self, metadata: Mapping[str, Any]) -> dict[str, Any]:
        controls: dict[str, Any] = {}
        if metadata.get("ExposureTime") and metadata.get("AnalogueGain"):
            microseconds, gain = metadata["ExposureTime"], metadata["AnalogueGain"]
            # Once locked, libcamera stops avoiding flicker. A whole number of flickers gives an even picture.
            # It is rounded down, since gain can make up for less light but not for more.
            whole = int(microseconds / self._flicker + 0.02) * self._flicker or microseconds
            gain = min(gain * microseconds / whole, self._limits.get("AnalogueGain", (1.0, gain))[1])
            controls |= {"ExposureTime": whole, "AnalogueGain": gain}
        if "ColourGains" in metadata:
            controls |= {"AwbEnable": False, "ColourGains": tuple(metadata["ColourGains"])}
        return controls


def _alike(brightness: float, other: float) -> bool:
    # The constant keeps a dark picture's noise from counting as a change.
    return 1 / _NEW_LIGHT_RATIO <= (brightness + 8) / (other + 8) <= _NEW_LIGHT_RATIO
