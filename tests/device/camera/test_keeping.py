"""What is kept of the camera's pictures: a film on request, and close-ups of misread dice."""

import json
import shutil
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from dicewise.device.camera.eyes import BoxEyes
from dicewise.device.camera.misreads import Misreads, close_up, kept_misreads
from dicewise.device.camera.opening import open_source
from dicewise.device.camera.recorder import Recorder
from dicewise.device.cli.main import main
from dicewise.models.render.tray import render_tray
from dicewise.vision import DiceReader, load_picture
from tests.device.camera.fakes import FakePiCamera
from tests.device.camera.test_film import make_film


def played(path):
    return [
        (round(frame.mean(), -1), round(at)) for frame, at in iter(open_source(str(path), realtime=False).read, None)
    ]


@pytest.mark.parametrize("name", ["throws.mp4", "throws.MOV", "throws.mkv", "dés 1.avi"])
def test_a_recording_keeps_time_where_the_camera_skipped(tmp_path, name):
    film = Recorder(tmp_path / name, pytest.fail)
    for level, at in [(20, 0), (60, 51), (100, 99), (140, 150), (180, 300), (220, 350)]:
        film.add((np.full((48, 64, 3), level, np.uint8), 90_000 + at))
    film.close()
    assert played(tmp_path / name) == list(zip([20, 60, 100, 140, 140, 140, 180, 220], range(0, 400, 50), strict=True))


def test_ctrl_c_leaves_a_whole_film_and_watch_uses_the_mains_setting(tmp_path, monkeypatch):
    pi = FakePiCamera(monkeypatch)
    pi.camera.capture_request.side_effect = [pi.request] * 3 + [KeyboardInterrupt]
    monkeypatch.setattr("dicewise.device.camera.pi.monotonic_ms", iter([0, 50, 100]).__next__)
    monkeypatch.setenv("CONFIGURATION_DIRECTORY", str(tmp_path))
    (tmp_path / "settings.toml").write_text("mains_hz = 60")
    assert main(["watch", "pi", "--record", str(tmp_path / "throws.mp4")]) == 130
    assert played(tmp_path / "throws.mp4") == [(120, 0), (120, 50), (120, 100)]
    assert pi.controls["AeFlickerPeriod"] == 8333


@pytest.mark.parametrize(
    ("name", "cause"), [("film.avi", "exists"), ("a.txt", "must end in"), ("no/a.mp4", "No such"), ("a.mp4", "full")]
)
def test_a_recording_that_cannot_be_made_is_named_and_spoils_nothing(tmp_path, monkeypatch, capfd, name, cause):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    film = make_film(tmp_path / "film.avi", times=20)
    before = film.read_bytes()
    assert main(["watch", str(film), "--record", str(tmp_path / name)]) == 2
    assert cause in capfd.readouterr().err
    assert film.read_bytes() == before


def labels(folder):
    return [json.loads(line) for line in kept_misreads(folder).get("labels.jsonl", b"").splitlines()]


def test_only_a_misread_die_is_kept_with_its_last_correction(tmp_path):
    with BoxEyes(lambda _: None, lambda: 0, tmp_path) as eyes:
        eyes.show_picture(render_tray([("d12", 7), ("d12", 4), ("d6", 5)], 1))
        ids = {die.value: die.id for die in eyes.scene().dice}
        for shown, kind, typed in [(5, "d6", 5), (7, "d12", 2), (7, "d12", 1), (4, "d12", 9), (4, "d12", 4)]:
            eyes.tutor.correct(ids[shown], kind, typed)
    [label] = labels(tmp_path)
    assert (label["group"], label["dice"][0]["value"], label["read"]["value"]) == ("d12", 1, 7)
    picture = load_picture(kept_misreads(tmp_path)[label["file"]])
    assert max(picture.shape) <= 400
    [die] = [die for die in DiceReader().read(picture) if die.value == 7]
    assert die.box == pytest.approx(label["dice"][0]["box"], abs=8)


def test_only_the_last_forty_are_kept_and_a_useless_folder_does_no_harm(tmp_path):
    picture = cv2.resize(render_tray([("d6", 5)], 1), (640, 360))
    seen = close_up(picture, *DiceReader().read(picture))
    for die_id in range(45):
        Misreads(tmp_path).correct(die_id, seen, "d6", 3)
    assert {label["file"] for label in labels(tmp_path)} == {f"misread/{number}.jpg" for number in range(6, 46)}
    assert {label["group"] for label in labels(tmp_path)} == {"d6-pips"}
    Misreads(tmp_path / "misread/6.jpg").correct(1, seen, "d6", 3)
    assert labels(tmp_path / "misread/6.jpg") == []
