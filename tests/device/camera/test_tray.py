import json

import cv2
import numpy as np
import pytest

from dicewise.device.camera.eyes import BoxEyes
from dicewise.device.camera.framing import Framing
from dicewise.device.camera.recorder import Recorder
from dicewise.device.camera.tray import WHOLE
from dicewise.device.cli.main import main
from dicewise.device.ports import Seen
from dicewise.game.errors import BadInput
from dicewise.models.render.die import render_die
from dicewise.models.render.lens import to_bytes
from dicewise.models.render.tray import felt, place, toy_style
from tests.device.camera.test_mirror import Camera

RIGHT = (0.4, 0.1, 0.9, 0.95)


def table_with(*dice):
    canvas, rng = felt(0), np.random.default_rng(0)
    for value, x, y in dice:
        place(rng, canvas, render_die(rng, toy_style(rng, "d6"), value, 90, 5), x, y, 90)
    return to_bytes(canvas)


@pytest.mark.parametrize("mirrored", [False, True])
def test_only_a_die_in_the_marked_tray_is_a_throw_even_after_a_restart(tmp_path, mirrored):
    before, posted = Framing(tmp_path, "auto"), []
    assert not mirrored or before.turn()
    assert before.mark(RIGHT)
    camera = Camera(None)
    with BoxEyes(posted.append, lambda: 0, tmp_path) as eyes:
        eyes.follow(lambda: camera, Framing(tmp_path, "pi"))
        for dice in ([], [(2, 200, 300)], [(2, 200, 300), (5, 800, 400)]):
            camera.frame = table_with(*dice)[:, :: -1 if mirrored else 1].copy()
            camera.run()
        picture, [read] = eyes.latest()
        assert picture.shape == (720, 1280, 3)
        assert read.die[:2] == pytest.approx((800, 400), abs=10)
        assert camera.dice[0].die.x == pytest.approx(480 if mirrored else 800, abs=10)  # Where the lens focuses.
        assert camera.tray == pytest.approx((0.1, 0.1, 0.6, 0.95) if mirrored else RIGHT)  # Where it meters.
        assert all(check.ok for check in eyes.checks())

        eyes.mark_tray(WHOLE)
        camera.run()
        assert sorted(die.value for die in eyes.latest()[1]) == [2, 5]
        camera.end()
    rolls = [event.scene for event in posted if isinstance(event, Seen) and event.scene.is_roll]
    assert [[die.value for die in roll.dice] for roll in rolls] == [[5]]


def test_watch_reports_only_the_marked_tray_in_the_whole_frames_pixels_and_records_it_all(tmp_path, capsys):
    path, copy = tmp_path / "film.avi", tmp_path / "copy.avi"
    film = Recorder(path, pytest.fail)
    for second, dice in enumerate(([], [(2, 200, 300)], [(2, 200, 300), (5, 800, 400)])):
        frame = table_with(*dice)
        for at in range(0, 1000, 66):
            film.add((frame, 1000 * second + at))
    film.close()
    (tmp_path / "tray.json").write_text(json.dumps({"format": 1, "trays": {str(path): RIGHT}}))
    assert main(["watch", "--json", str(path), "--data", str(tmp_path), "--record", str(copy)]) == 0
    [[die]] = (json.loads(line)["dice"] for line in capsys.readouterr().out.splitlines())
    assert (die["value"], die["box"]) == (5, pytest.approx([760, 360, 840, 440], abs=15))
    assert cv2.VideoCapture(str(copy)).read()[1].shape == frame.shape


def test_a_camera_that_is_switched_on_again_invents_no_throw_and_keeps_its_own_mark(tmp_path):
    posted = []
    Framing(tmp_path, "1").mark(RIGHT)
    with BoxEyes(posted.append, lambda: 0, tmp_path) as eyes:
        for name, die, tray in (("0", (2, 600, 300), WHOLE), ("0", (4, 300, 500), WHOLE), ("1", (5, 800, 400), RIGHT)):
            camera = Camera(table_with(die))
            eyes.follow(lambda camera=camera: camera, Framing(tmp_path, name))
            camera.run()
            assert ([read.value for read in eyes.latest()[1]], eyes.tray) == ([die[0]], tray)
            camera.end()
        eyes.stop_following()
        assert eyes.latest() is None
        with pytest.raises(BadInput, match="no camera"):
            eyes.mark_tray(RIGHT)
    assert not any(isinstance(event, Seen) and event.scene.is_roll for event in posted)


def test_a_mark_belongs_to_its_camera_and_follows_a_mirror(tmp_path):
    Framing(tmp_path, "/dev/video1").mark(RIGHT)
    Framing(tmp_path, "1").turn()
    assert Framing(tmp_path, "1").tray == pytest.approx((0.1, 0.1, 0.6, 0.95))
    assert Framing(tmp_path, "pi").tray == WHOLE


@pytest.mark.parametrize("edges", [(0.5, 0, 0.6, 1), (0.9, 0, 0.1, 1), (-1, 0, 1, 1), (0, 0, float("nan"), 1)])
def test_what_cannot_be_a_tray_is_refused(tmp_path, edges):
    mark = Framing(tmp_path, "pi")
    with pytest.raises(BadInput):
        mark.mark(edges)
    assert mark.tray == WHOLE


@pytest.mark.parametrize(
    ("stored", "saved"), [("[1", True), ('{"format": 1, "trays": {"pi": [0, 0, 0]}}', True), ('{"format": 2}', False)]
)
def test_a_damaged_file_is_replaced_and_a_newer_one_left_alone(tmp_path, stored, saved):
    (tmp_path / "tray.json").write_text(stored)
    assert Framing(tmp_path, "pi").mark(RIGHT) == saved
    assert Framing(tmp_path, "pi").tray == (RIGHT if saved else WHOLE)
