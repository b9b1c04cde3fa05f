"""A camera behind an autospec of the real Picamera2, so that a wrong name or argument fails as it would on a Pi."""

import sys
from unittest.mock import MagicMock, create_autospec

import cv2
import numpy as np
import pytest

CONTROLS = ["FrameDurationLimits", "ExposureTime", "AeFlickerMode", "AeFlickerPeriod", "AwbEnable", "ColourGains"]
FOCUS = ["AfMode", "AfRange", "AfMetering", "AfWindows", "LensPosition"]


class FakePiCamera:
    """Set `frame` to what the camera sees, or to None for a stall. `controls` has all that was set so far."""

    def __init__(self, monkeypatch, model="imx708_wide", focus=True):
        for name in ("libcamera", "kms"):
            if name not in sys.modules:
                monkeypatch.setitem(sys.modules, name, MagicMock())
        picamera2 = pytest.importorskip("picamera2")
        self.frame = np.full((720, 1280, 3), (200, 120, 40), np.uint8)
        self.metadata = {"ExposureTime": 23_000, "AnalogueGain": 2.0, "ColourGains": (1.5, 1.7)}
        self.controls = {}
        self.held = 0
        self.request = create_autospec(picamera2.CompletedRequest, instance=True)
        self.request.make_array.side_effect = lambda name: self.frame
        self.request.get_metadata.side_effect = lambda: self.metadata
        self.request.release.side_effect = lambda: setattr(self, "held", self.held - 1)

        self.real = picamera2.Picamera2
        self.camera = camera = create_autospec(self.real, instance=True)
        camera.camera_properties = {"Model": model}
        camera.sensor_resolution = (4000, 3000)
        camera.camera_controls = dict.fromkeys(CONTROLS + FOCUS * focus, (0, 1, 0)) | {"AnalogueGain": (1.0, 16.0, 1.0)}
        type(camera).sensor_modes = property(lambda _: pytest.fail("asking for the modes reconfigures the camera"))
        camera.create_video_configuration.side_effect = lambda **configuration: configuration
        camera.camera_configuration.side_effect = lambda: camera.configure.call_args.args[0]
        camera.capture_request.side_effect = self._capture
        camera.set_controls.side_effect = self._set
        camera.close.side_effect = self._close
        self.Picamera2 = MagicMock(return_value=camera)
        self.Picamera2.global_camera_info.return_value = [{"Id": "/base/soc/i2c0mux/i2c@1/imx708@1a"}]
        monkeypatch.setattr(picamera2, "Picamera2", self.Picamera2)

    def _capture(self, wait=None, **_):
        assert isinstance(wait, float), "without a number of seconds a stall would block for ever"
        if self.frame is None:
            raise TimeoutError
        self.held += 1
        return self.request

    def _set(self, controls):
        for name in controls.keys() - self.camera.camera_controls.keys():
            raise RuntimeError(f"Control {name} is not advertised by libcamera")
        self.controls |= controls

    def _close(self):
        assert self.frame is not None or self.camera.cancel_all_and_flush.called, "this would hang on a Pi"


class LivePiCamera(FakePiCamera):
    """Its picture answers to its controls, some frames late, as libcamera's does. Each frame moves its clock on.

    Set `scene` to the share of light that each pixel gives back, `lamp` to the room's light, `sharp_at` in dioptres.
    """

    def __init__(self, monkeypatch, scene, lamp=1.0, power=2.2, **options):
        super().__init__(monkeypatch, **options)
        self.scene, self.lamp, self.power, self.sharp_at = scene, lamp, power, 4.0
        self.now, self.lens, self.light, self.smear = 0, 1.0, 20_000.0, 0.0
        self.changes = []  # The time of each call, with its controls.
        self.before_frame = lambda: None
        self._late, self._acting, self._search, self._drawn = [{}] * 3, {}, [], None
        monkeypatch.setattr("dicewise.device.camera.pi.monotonic_ms", lambda: self.now)

    def _set(self, controls):
        super()._set(controls)
        self.changes.append((self.now, controls))

    def _capture(self, wait=None, **_):
        self.now += 100
        self.before_frame()
        controls, self._late = self._late[0], [*self._late[1:], dict(self.controls)]
        self._expose(controls)
        self.metadata = {"ExposureTime": self.light / 2, "AnalogueGain": 2.0, "ColourGains": (1.5, 1.7)}
        if "AfMode" in self.camera.camera_controls:
            self.metadata |= self._focus(controls)
        blur = abs(self.lens - self.sharp_at) * 1.1 + self.smear if "AfMode" in self.camera.camera_controls else 0
        look = (self.scene, round(self.light * self.lamp), round(blur, 1))
        if not self._drawn or look[0] is not self._drawn[0] or look[1:] != self._drawn[1:]:
            light = (cv2.GaussianBlur(self.scene, (0, 0), blur) if blur > 0.2 else self.scene) * (look[1] / 20_000)
            self.frame, self._drawn = cv2.convertScaleAbs(cv2.pow(light, 1 / self.power), alpha=255), look
        self._acting = controls
        return super()._capture(wait)

    def _expose(self, controls):
        if controls.get("ExposureTime"):
            self.light = controls["ExposureTime"] * controls["AnalogueGain"]
        else:  # As on a Pi 5, it lifts the brightest 2% of the picture to half of white.
            brightest = np.percentile(self.scene[::8, ::8], 99) * self.lamp
            self.light = min(20_000 * 0.5 / max(float(brightest), 1e-6), 66_000 * 16)

    def _focus(self, controls):
        """It says "focused" all through its search, and finds nothing to focus on in bare felt."""
        state = {"ScalerCrop": (0, 0, 4608, 2592), "AfState": 2}
        if controls.get("AfMode") != 2:
            self.lens, self._search = controls.get("LensPosition", self.lens), []
            return state | {"LensPosition": self.lens}
        if self._acting.get("AfMode") != 2:
            self._search = [1.0, 2.5, 4.0, 5.5, 7.0]
        windows = controls["AfWindows"] if controls.get("AfMetering") else [(1152, 864, 2304, 864)]
        boxes = ([edge * self.scene.shape[1] // 4608 for edge in window] for window in windows)
        detail = any(self.scene[y : y + down : 4, x : x + across : 4, 1].std() > 0.02 for x, y, across, down in boxes)
        goal = self._search.pop(0) if self._search else self.sharp_at if detail else 1.0
        self.lens += np.clip(goal - self.lens, -1, 1)
        return state | {"LensPosition": float(self.lens), "AfState": 2 if detail else 3}
