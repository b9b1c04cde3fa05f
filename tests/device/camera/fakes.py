"""Cameras behind autospecs of the real libraries, so that a wrong name or argument fails as it would on a real one."""

import queue
import sys
from collections import deque
from unittest.mock import MagicMock, create_autospec

import cv2
import numpy as np
import pytest

CONTROLS = ["FrameDurationLimits", "ExposureTime", "AeFlickerMode", "AeFlickerPeriod", "AwbEnable", "ColourGains"]
FOCUS = ["AfMode", "AfRange", "AfMetering", "AfWindows", "LensPosition"]
IDLE, SCANNING, FOCUSED, FAILED = range(4)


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
    """Its picture answers to its controls as late as libcamera's does. Each frame moves its clock on.

    Set `scene` to the share of light that each pixel gives back, `lamp` to the room's light, `sharp_at` in dioptres.
    A control shows after the three buffers and four frames more. Without `phase` the lens must search by contrast.
    """

    def __init__(self, monkeypatch, scene, lamp=1.0, power=2.2, late=7, rate=15, phase=False, **options):
        super().__init__(monkeypatch, **options)
        self.scene, self.lamp, self.power, self.sharp_at = scene, lamp, power, 4.0
        self.now, self.lens, self.light, self.smear = 0, 1.0, 20_000.0, 0.0
        self.rate, self.phase = rate, phase
        self.changes = []  # The time of each call, with its controls.
        self.before_frame = lambda: None
        self._late, self._acting, self._search, self._drawn = deque([{}] * late), {}, None, None
        monkeypatch.setattr("dicewise.device.camera.pi.monotonic_ms", lambda: self.now)

    def _set(self, controls):
        super()._set(controls)
        self.changes.append((self.now, controls))

    def _capture(self, wait=None, **_):
        self.now += round(1000 / self.rate)
        self.before_frame()
        self._late.append(dict(self.controls))
        self._acting = self._late.popleft()
        self._expose()
        blur = 0
        if "AfMode" in self.camera.camera_controls:
            self._focus()
            blur = abs(self.lens - self.sharp_at) * 1.1 + self.smear
        look = (self.scene, round(self.light * self.lamp), round(blur, 1))
        if not self._drawn or look[0] is not self._drawn[0] or look[1:] != self._drawn[1:]:
            light = (cv2.GaussianBlur(self.scene, (0, 0), blur) if blur > 0.2 else self.scene) * (look[1] / 20_000)
            self.frame, self._drawn = cv2.convertScaleAbs(cv2.pow(light, 1 / self.power), alpha=255), look
        return super()._capture(wait)

    def _expose(self):
        if self._acting.get("ExposureTime"):  # A sensor exposes for whole lines, and has steps of gain.
            time, gain = max(self._acting["ExposureTime"] // 13, 8) * 13, self._acting["AnalogueGain"] * 64 // 1 / 64
        else:  # As on a Pi 5, it lifts the brightest 2% of the picture to half of white.
            brightest = np.percentile(self.scene[::8, ::8], 99) * self.lamp
            time, gain = min(10_000 * 0.5 / max(float(brightest), 1e-6), 66_000 * 8), 2.0
        self.light = time * gain
        self.metadata = {"ExposureTime": time, "AnalogueGain": gain, "ColourGains": (1.5, 1.7)}

    def _focus(self):
        if self._acting.get("AfMode") == 2:
            self._search = self._search or self._searching()
            goal, state = next(self._search)
        else:
            self._search, goal, state = None, self._acting.get("LensPosition", self.lens), IDLE
        self.lens += float(np.clip(goal - self.lens, -1.5, 1.5))
        self.metadata |= {"ScalerCrop": (0, 0, 4608, 2592), "AfState": state, "LensPosition": self.lens}

    def _searching(self):
        """The lens's goal and the reported state for each frame, at the pace of a Camera Module 3."""
        if not (self.phase and self._has_detail()):
            yield from [(self.lens, SCANNING)] * 16
            for dioptres in range(16):
                yield from [(dioptres, SCANNING)] * 6
                if self._has_detail() and dioptres >= self.sharp_at + 2:
                    break
            found = self._has_detail()
            best = self.sharp_at if found else 1.0
            for fine in (0.5, 0.25, 0, -0.25, -0.5, 0):
                yield from [(best + fine, SCANNING)] * 6
            while not (self.phase and self._has_detail()):
                yield best, FOCUSED if found else FAILED
        while True:  # By phase it says "focused" while it is still on its way.
            yield self.lens + float(np.clip(self.sharp_at - self.lens, -0.25, 0.25)), FOCUSED

    def _has_detail(self):
        """There is nothing to focus on in bare felt."""
        windows = self._acting["AfWindows"] if self._acting.get("AfMetering") else [(1152, 864, 2304, 864)]
        boxes = ([edge * self.scene.shape[1] // 4608 for edge in window] for window in windows)
        return any(self.scene[y : y + down : 4, x : x + across : 4, 1].std() > 0.02 for x, y, across, down in boxes)


class DirectShow:
    """A webcam as OpenCV drives it on Windows, on a simulated clock. A frame's one pixel holds its time."""

    def __init__(self, monkeypatch):
        self.now = self.grabs = 0
        self.mode, self._asked = (640, 480, None), {}
        self._frames, self._waiting, self._plugged_in = queue.SimpleQueue(), queue.SimpleQueue(), True
        self.capture = create_autospec(cv2.VideoCapture, instance=True)
        self.capture.getBackendName.return_value = "DSHOW"
        self.capture.set.side_effect, self.capture.grab.side_effect = self._set, self._grab
        self.capture.retrieve.side_effect = self._retrieve
        self.capture.release.side_effect = lambda: self._waiting.put(False)
        monkeypatch.setattr(cv2, "VideoCapture", lambda number, api: self.capture)
        monkeypatch.setattr(sys, "platform", "win32")
        monkeypatch.setattr("dicewise.device.camera.webcam.monotonic_ms", lambda: self.now)

    def next_frame(self):
        assert self._waiting.get(timeout=30), "it never waited for a frame"
        self.now += 33
        self._frames.put(np.full((1, 1, 3), self.now))

    def unplug(self):
        self._plugged_in = False
        self._frames.put(None)

    def _set(self, name, value):
        """It starts afresh once it has a size, or a format for the size that it has, and then forgets both."""
        self._asked[name] = value
        if name == cv2.CAP_PROP_FOURCC:
            self.mode, self._asked = (*self.mode[:2], value), {}
        elif len(self._asked) == 2:
            size = self._asked[cv2.CAP_PROP_FRAME_WIDTH], self._asked[cv2.CAP_PROP_FRAME_HEIGHT]
            self.mode, self._asked = (*size, None), {}

    def _grab(self):
        """It only asks whether the camera is there. A loop that spins is ended."""
        self.grabs += 1
        return self._plugged_in and self.grabs < self.now / 33 + 100

    def _retrieve(self):
        self._waiting.put(True)
        frame = self._frames.get(timeout=30)
        return frame is not None, frame
