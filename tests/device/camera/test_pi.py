import builtins

import pytest

from dicewise.device.camera import sources
from dicewise.device.camera.metering import Meter
from dicewise.device.camera.sources import CameraLost, open_source
from dicewise.game.errors import BadInput
from tests.device.camera.fakes import FakePiCamera

SETTLED = {"ExposureTime": 23_000, "AnalogueGain": 2.0, "ColourGains": (1.5, 1.7)}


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
    monkeypatch.setattr(sources, "Webcam", lambda number: f"webcam {number}")
    monkeypatch.setattr(sources, "usb_cameras", lambda: [8])
    assert open_source("auto").read()[0] is pi.frame
    pi.Picamera2.global_camera_info.return_value = []
    assert open_source("auto") == "webcam 8"
    monkeypatch.setattr(sources, "usb_cameras", list)
    with pytest.raises(BadInput, match="no USB webcam, and no Pi camera"):
        open_source("auto")


def locked_meter(mains_hz=50, metadata=SETTLED):
    meter = Meter(mains_hz, {"AnalogueGain": (1.0, 16.0, 1.0)})
    assert meter.see(120, metadata, 0) == meter.see(120, metadata, 1000) == {}
    controls = meter.see(120, metadata, 1500)
    meter.see(120, metadata, 1550)
    return meter, controls


@pytest.mark.parametrize(
    ("mains_hz", "asked", "locked"), [(50, 23_000, 20_000), (50, 29_990, 30_000), (60, 23_000, 16_666), (50, 900, 900)]
)
def test_exposure_locks_to_whole_flickers_with_the_same_light(mains_hz, asked, locked):
    _, controls = locked_meter(mains_hz, SETTLED | {"ExposureTime": asked})
    assert controls["ExposureTime"] == locked
    assert controls["AnalogueGain"] * locked == pytest.approx(2.0 * asked)
    assert (controls["AwbEnable"], controls["ColourGains"]) == (False, (1.5, 1.7))


def test_a_hand_changes_nothing_but_new_light_is_metered_again():
    meter, _ = locked_meter()
    assert [meter.see(light, SETTLED, at) for light, at in [(40, 2000), (40, 5000), (120, 6000), (40, 9000)]] == [
        {}
    ] * 4
    assert meter.see(40, SETTLED, 11_000)["ExposureTime"] == 0
    meter.see(80, SETTLED, 11_050)
    assert meter.see(120, SETTLED | {"ExposureTime": 60_000}, 13_000)["ExposureTime"] == 60_000


def test_focus_locks_once_there_is_something_to_focus_on():
    meter, _ = locked_meter()
    assert meter.see(120, SETTLED | {"AfState": 3, "LensPosition": 0.0}, 2000) == {}
    assert meter.see(120, SETTLED | {"AfState": 2, "LensPosition": 3.5}, 3000) == {"AfMode": 0, "LensPosition": 3.5}
    assert meter.see(120, SETTLED | {"AfState": 2, "LensPosition": 3.5}, 4000) == {}
