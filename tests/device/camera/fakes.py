"""A camera behind an autospec of the real Picamera2, so that a wrong name or argument fails as it would on a Pi."""

import sys
from unittest.mock import MagicMock, create_autospec

import numpy as np
import pytest

CONTROLS = ["FrameDurationLimits", "ExposureTime", "AeFlickerMode", "AeFlickerPeriod", "AwbEnable", "ColourGains"]
FOCUS = ["AfMode", "AfRange", "LensPosition"]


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
