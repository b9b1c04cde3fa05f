import builtins

import pytest

from dicewise.device.camera import opening
from dicewise.device.camera.opening import open_source
from dicewise.device.camera.source import CameraLost
from dicewise.game.errors import BadInput
from tests.device.camera.fakes import FakePiCamera


@pytest.fixture
def pi(monkeypatch):
    return FakePiCamera(monkeypatch)


@pytest.mark.parametrize(
    ("model", "mode", "size"),
    [
        ("imx708_wide_noir", (2304, 1296), (1280, 720)),
        ("imx219", (1640, 1232), (1280, 960)),
        ("ov5647", (1296, 972), (1280, 960)),
        ("imx477", (2028, 1520), (1280, 960)),
        ("unheard-of", (4000, 3000), (1280, 960)),
    ],
)
def test_each_sensor_is_configured_once_for_its_whole_view_in_opencvs_colour_order(monkeypatch, model, mode, size):
    pi = FakePiCamera(monkeypatch, model)
    open_source("pi").read()
    pi.camera.configure.assert_called_once_with(
        {"main": {"format": "RGB888", "size": size}, "sensor": {"output_size": mode}, "buffer_count": 3}
    )


def test_frames_come_as_they_are_and_every_buffer_goes_back(pi):
    source = open_source("pi")
    (frame, first), (_, second) = source.read(), source.read()
    assert frame[0, 0].tolist() == [200, 120, 40]
    assert first <= second
    assert pi.held == 0


def test_a_camera_without_a_lens_motor_is_not_asked_to_focus(monkeypatch):
    pi = FakePiCamera(monkeypatch, "imx219", focus=False)
    open_source("pi", mains_hz=60)
    assert "AfMode" not in pi.controls
    assert pi.controls["AeFlickerPeriod"] == 8333


def test_a_stall_is_reported_within_two_seconds_and_the_camera_is_flushed_before_closing(pi):
    source = open_source("pi")
    source.read()
    pi.frame = None
    with pytest.raises(CameraLost, match="cable"):
        source.read()
    assert pi.camera.capture_request.call_args.kwargs["wait"] == 2.0
    source.close()
    pi.camera.close.assert_called_once()


def test_a_format_that_was_changed_without_a_word_is_refused(pi):
    pi.camera.camera_configuration.side_effect = lambda: {"main": {"format": "YUYV"}}
    with pytest.raises(BadInput, match="YUYV"):
        open_source("pi")
    pi.camera.close.assert_called_once()


@pytest.mark.parametrize("cameras", [[], [{"Id": "/base/axi/pcie@120000/rp1/usb@200000-1:1.0-046d:0825"}]])
def test_a_missing_camera_is_named(pi, cameras):
    pi.Picamera2.global_camera_info.return_value = cameras
    with pytest.raises(BadInput, match="no Pi camera"):
        open_source("pi")


def test_an_older_picamera2_says_missing_with_an_index_error(pi):
    pi.Picamera2.side_effect = IndexError
    with pytest.raises(BadInput, match="no Pi camera"):
        open_source("pi")


def test_a_busy_camera_is_named_from_the_errors_cause(pi):
    pi.Picamera2.side_effect = error = RuntimeError("Camera __init__ sequence did not complete.")
    error.__cause__ = RuntimeError("Failed to acquire camera: Device or resource busy")
    with pytest.raises(BadInput, match="in use"):
        open_source("pi")


@pytest.mark.parametrize(
    ("error", "advice"), [(ImportError("libcamera"), "python3-picamera2"), (ValueError("dtype size changed"), "numpy")]
)
def test_libraries_that_do_not_load_are_named(monkeypatch, error, advice):
    def refuse(*_, **__):
        raise error

    with monkeypatch.context() as patch, pytest.raises(BadInput, match=advice):
        patch.setattr(builtins, "__import__", refuse)
        open_source("pi")


def test_auto_takes_the_pi_camera_and_else_a_usb_one(pi, monkeypatch):
    monkeypatch.setattr(opening, "Webcam", lambda number, mains_hz: f"webcam {number}")
    monkeypatch.setattr(opening, "usb_cameras", lambda: [8])
    assert open_source("auto").read()[0] is pi.frame
    pi.Picamera2.global_camera_info.return_value = []
    assert open_source("auto") == "webcam 8"
    monkeypatch.setattr(opening, "usb_cameras", list)
    with pytest.raises(BadInput, match="no USB webcam, and no Pi camera"):
        open_source("auto")
