import queue
import struct
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from unittest.mock import create_autospec

import cv2
import numpy as np
import pytest

from dicewise.device.camera import webcam
from dicewise.device.camera.opening import open_source, prepare_source
from dicewise.device.camera.source import CameraLost
from dicewise.game.errors import BadInput
from tests.device.camera.fakes import DirectShow


@pytest.fixture
def capture(monkeypatch):
    """Each item put on `capture.grabs` is one frame (True) or the plug coming out (False)."""
    capture = create_autospec(cv2.VideoCapture, instance=True)
    capture.getBackendName.return_value = "V4L2"
    capture.grabs = queue.SimpleQueue()
    capture.grab.side_effect = capture.grabs.get
    capture.retrieve.return_value = True, np.zeros((720, 1280, 3), np.uint8)
    monkeypatch.setattr(cv2, "VideoCapture", lambda number, api: capture)
    yield capture
    capture.grabs.put(False)


def test_a_webcam_is_asked_for_720p_and_gives_frames(capture):
    source = open_source("0")
    capture.grab.side_effect = lambda: True
    capture.grabs.put(True)
    assert source.read()[0].shape == (720, 1280, 3)
    source.close()
    capture.set.assert_any_call(cv2.CAP_PROP_FRAME_WIDTH, 1280)
    capture.release.assert_called_once()


def test_frames_that_nobody_waits_for_are_dropped_and_unplugging_is_named(capture):
    source = open_source("0")
    for grabbed in (True, True, False):
        capture.grabs.put(grabbed)
    source.close()
    with pytest.raises(CameraLost, match="webcam 0 was unplugged"):
        source.read()
    capture.retrieve.assert_not_called()


def test_a_stall_inside_opencv_does_not_block_the_reader(capture, monkeypatch):
    monkeypatch.setattr(webcam, "FIRST_FRAME_SECONDS", 0)
    with pytest.raises(CameraLost, match="stopped"):
        open_source("0").read()


def test_on_windows_a_webcam_keeps_mjpg(monkeypatch):
    camera = DirectShow(monkeypatch)
    with closing(open_source("0")):
        assert camera.mode == (1280, 720, cv2.VideoWriter.fourcc(*"MJPG"))
        camera.unplug()


def test_on_windows_a_webcam_waits_for_each_frame_and_gives_no_stale_one(monkeypatch):
    camera = DirectShow(monkeypatch)
    with closing(open_source("0")) as source, ThreadPoolExecutor(1) as reader:
        for _ in range(30):  # The reader is busy for a second.
            camera.next_frame()
        assert camera.grabs <= 31
        shot = reader.submit(source.read)
        while not shot.done():
            camera.next_frame()
        frame, at = shot.result()
        assert frame[0, 0, 0] == at >= 30 * 33
        camera.unplug()


def test_on_windows_a_webcam_that_would_not_start_does_not_spin(monkeypatch):
    camera, pauses = DirectShow(monkeypatch), []
    camera.capture.retrieve.side_effect = lambda: (False, None)
    wait = threading.Event.wait

    def pause(event, seconds=None):
        return pauses.append(seconds) if threading.current_thread().name == "webcam" else wait(event, seconds)

    monkeypatch.setattr(threading.Event, "wait", pause)
    with pytest.raises(CameraLost):
        open_source("0").read()
    assert sum(pauses) >= 0.01 * camera.grabs


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has this control")
@pytest.mark.parametrize(("mains_hz", "choices"), [(50, [1]), (60, [2]), (None, [])])
def test_a_webcam_is_told_the_mains_frequency_and_works_even_if_it_cannot_be(
    capture, monkeypatch, tmp_path, mains_hz, choices
):
    v4l2, calls = pytest.importorskip("videodev2"), []

    def ioctl(_, request, control):
        calls.append((request, *struct.unpack("Ii", control)))
        raise OSError("no such control")

    (tmp_path / "video0").touch()
    monkeypatch.setattr(webcam, "_NODE", str(tmp_path / "video{}"))
    monkeypatch.setattr("fcntl.ioctl", ioctl)
    open_source("0", mains_hz=mains_hz)
    assert calls == [(v4l2.VIDIOC_S_CTRL % 2**32, v4l2.V4L2_CID_POWER_LINE_FREQUENCY, choice) for choice in choices]


@pytest.mark.parametrize(("platform", "threads"), [("darwin", ["MainThread"]), ("win32", [])])
def test_a_mac_is_asked_for_its_camera_on_the_main_thread(capture, monkeypatch, platform, threads):
    asked = []
    capture.isOpened.side_effect = lambda: asked.append(threading.current_thread().name)  # Not until the user agrees.
    monkeypatch.setattr(sys, "platform", platform)
    prepare_source("0")
    assert asked == threads
    with pytest.raises(BadInput, match="Privacy" if threads else "no webcam 0"):
        open_source("0")


def test_a_missing_webcam_is_named_with_nothing_else_said(capfd):
    with pytest.raises(BadInput, match="no webcam 987"):
        open_source("987")
    assert capfd.readouterr().err == ""


def test_only_usb_picture_devices_count_as_webcams(tmp_path, monkeypatch):
    (tmp_path / "class").mkdir()
    for name, bus, index in [("video0", "csi", 0), ("video8", "usb1", 0), ("video9", "usb1", 1)]:
        (tmp_path / bus / name).mkdir(parents=True)
        (tmp_path / bus / name / "index").write_text(f"{index}\n")
        (tmp_path / "class" / name).symlink_to(tmp_path / bus / name)
    monkeypatch.setattr(webcam, "_VIDEO_DEVICES", tmp_path / "class")
    assert webcam.usb_cameras() == [8]
