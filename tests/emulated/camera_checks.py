"""Runs inside camera.sh's virtual machine, on real picamera2, libcamera, V4L2 and evdev."""

import fcntl
import importlib.metadata
import os
import select
import struct
import subprocess
import sys
import time
from pathlib import Path
from unittest.mock import MagicMock

import cv2
import numpy as np
import pytest

from dicewise.device.camera import pi
from dicewise.device.camera.opening import open_source
from dicewise.device.camera.source import CameraLost
from dicewise.device.hardware.numpad import Numpad
from dicewise.device.ports import Fault, Pad
from dicewise.game.errors import BadInput

pytestmark = pytest.mark.skipif(not Path("/checks").exists(), reason="this changes the machine that it runs on")
VIRTUAL = Path("/usr/share/libcamera/pipeline/virtual/virtual.yaml")
CAMERA = """
"Tray":
  supported_formats: [{width: 1280, height: 720, frame_rates: [10]}]
  frames: {path: /tray.jpg}
  model: imx708
"""
SCENE = np.hstack([np.full((720, 640, 3), colour, np.uint8) for colour in ((200, 60, 40), (40, 60, 200))])


@pytest.fixture
def picamera2(monkeypatch):
    """The virtual camera has no raw stream and gives only NV12, so those few things are adapted."""
    cv2.imwrite("/tray.jpg", SCENE)
    VIRTUAL.write_text(CAMERA)
    sys.modules.setdefault("kms", MagicMock())
    import libcamera
    import picamera2
    from picamera2.allocators import LibcameraAllocator

    real = picamera2.Picamera2
    opened = real.__init__

    def open_camera(self):
        opened(self)
        self.allocator = LibcameraAllocator(self.camera)

    monkeypatch.setattr(real, "__init__", open_camera)
    monkeypatch.setattr(real, "_get_raw_modes", lambda _: [])
    monkeypatch.setattr(real, "_select_native_mode", lambda *_: {"size": (1280, 720), "format": "NV12"})
    monkeypatch.setattr(pi, "_FORMAT", "NV12")
    monkeypatch.setattr(
        pi.PiCamera, "_picture", lambda _, request: cv2.cvtColor(request.make_array("main"), cv2.COLOR_YUV2BGR_NV12)
    )
    monkeypatch.setattr(pi, "FIRST_FRAME_SECONDS", 60.0)  # Emulation is slow.
    print(
        "picamera2", importlib.metadata.version("picamera2"), "libcamera", libcamera.CameraManager.singleton().version
    )
    return real


@pytest.fixture(scope="module", autouse=True)
def dma_heap():
    Path("/dev/dma_heap/linux,cma").symlink_to("system")


@pytest.fixture
def camera(picamera2):
    source = open_source("pi")
    yield source
    source.close()


def test_with_no_camera_it_is_named():
    # In a process of its own, since libcamera looks for cameras only once.
    program = "import sys; sys.modules['kms'] = __import__('unittest.mock').mock.MagicMock()\n"
    program += "from dicewise.device.camera.opening import open_source; open_source('pi')"
    assert (
        "no Pi camera was found"
        in subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr
    )


def test_frames_keep_coming_past_the_few_buffers_and_the_exposure_lock(camera):
    shots = [camera.read() for _ in range(40)]
    assert shots[-1][1] - shots[0][1] > 1500
    assert np.abs(shots[-1][0].astype(int) - SCENE).mean() < 15


def test_a_second_user_is_told_that_it_is_busy(camera):
    with pytest.raises(BadInput, match="in use"):
        open_source("pi")


def test_a_stall_is_noticed_and_the_camera_closes_and_opens_again(camera):
    camera.read()
    buffers = camera._camera.allocator.buffers(camera._camera.stream_map["main"])
    hoard = [camera._camera.capture_request(wait=60.0) for _ in buffers]  # With no buffer free, frames stop.
    began = time.monotonic()
    with pytest.raises(CameraLost):
        camera.read()
    assert time.monotonic() - began < 4
    camera.close()
    hoard.clear()
    again = open_source("pi")
    assert again.read()[0].shape == SCENE.shape
    again.close()


def test_a_webcam_gives_frames_is_unplugged_and_returns():
    subprocess.run(["modprobe", "vivid", "node_types=0x1", "num_inputs=1", "input_types=0"], check=True)
    webcam = open_source("0", mains_hz=60)  # vivid has no such control, which must do no harm.
    assert webcam.read()[0].shape == (720, 1280, 3)
    with pytest.raises(BadInput, match="in use"):
        open_source("0")
    set_control, disconnect = 0xC008561C, 0x00F0F041  # VIDIOC_S_CTRL, and vivid's own button.
    with open("/dev/video0", "rb+", buffering=0) as device:
        fcntl.ioctl(device, set_control, struct.pack("Ii", disconnect, 1))
    with pytest.raises(CameraLost):
        for _ in range(10):
            webcam.read()
    webcam.close()
    webcam._thread.join(30)
    webcam = open_source("0")
    assert webcam.read()[0].shape == (720, 1280, 3)
    webcam.close()


def test_a_numpad_is_plugged_in_grabbed_typed_on_and_pulled_out():
    subprocess.run(["modprobe", "-a", "uinput", "evdev"], check=True)
    import evdev

    codes, posted, now = evdev.ecodes, [], [0.0]
    numpad = Numpad(posted.append, lambda: now[0], only=True)
    numpad.step()
    with evdev.UInput({codes.EV_KEY: [codes.KEY_KP1, codes.KEY_KPPLUS, codes.KEY_KPENTER]}) as plugged:
        now[0] = 1000
        numpad.step()
        assert "py-evdev-uinput" in numpad.plugged_in
        other = os.open(plugged.device.path, os.O_RDONLY)
        for key in (codes.KEY_KP1, codes.KEY_KPPLUS, codes.KEY_KPENTER):
            for value in (1, 2, 0):
                plugged.write(codes.EV_KEY, key, value)
                plugged.syn()
        numpad.step()
        assert not select.select([other], [], [], 0)[0]
        os.close(other)
    numpad.step()
    assert [event for event in posted if not isinstance(event, Fault)] == [Pad(label, 1000) for label in "1A#"]
    assert "py-evdev-uinput" not in numpad.plugged_in
    numpad.close()
