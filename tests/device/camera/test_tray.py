import numpy as np
import pytest

from dicewise.device.camera.eyes import Eyes
from dicewise.device.camera.mirror import Mirror
from dicewise.device.camera.tray import WHOLE, TrayMark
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
    mirror, posted = Mirror(tmp_path, "pi"), []
    mirror.on = mirrored
    assert TrayMark(tmp_path, "auto").move(RIGHT, mirrored=mirrored)
    camera = Camera(None)
    with Eyes(posted.append, lambda: 0, None, lambda: camera, mirror=mirror, mark=TrayMark(tmp_path, "pi")) as eyes:
        for dice in ([], [(2, 200, 300)], [(2, 200, 300), (5, 800, 400)]):
            camera.frame = mirror.mended(table_with(*dice))
            camera.run()
        picture, [read] = eyes.latest()
        assert picture.shape == (720, 1280, 3)
        assert read.die[:2] == pytest.approx((800, 400), abs=10)
        assert camera.dice[0].die.x == pytest.approx(480 if mirrored else 800, abs=10)  # Where the lens focuses.
        assert all(check.ok for check in eyes.checks())

        eyes.mark_tray(WHOLE)
        camera.run()
        assert sorted(die.value for die in eyes.latest()[1]) == [2, 5]
        camera.end()
    rolls = [event.scene for event in posted if isinstance(event, Seen) and event.scene.is_roll]
    assert [[die.value for die in roll.dice] for roll in rolls] == [[5]]


def test_a_mark_belongs_to_its_camera_and_follows_a_mirror(tmp_path):
    TrayMark(tmp_path, "/dev/video1").move(RIGHT, mirrored=False)
    assert TrayMark(tmp_path, "1").edges(mirrored=True) == pytest.approx((0.1, 0.1, 0.6, 0.95))
    assert TrayMark(tmp_path, "pi").edges(mirrored=False) == WHOLE


@pytest.mark.parametrize("edges", [(0.5, 0, 0.6, 1), (0.9, 0, 0.1, 1), (-1, 0, 1, 1), (0, 0, float("nan"), 1)])
def test_what_cannot_be_a_tray_is_refused(tmp_path, edges):
    mark = TrayMark(tmp_path, "pi")
    with pytest.raises(BadInput):
        mark.move(edges, mirrored=False)
    assert mark.edges(mirrored=False) == WHOLE


@pytest.mark.parametrize(
    ("stored", "saved"), [("[1", True), ('{"format": 1, "trays": {"pi": [0, 0, 0]}}', True), ('{"format": 2}', False)]
)
def test_a_damaged_file_is_replaced_and_a_newer_one_left_alone(tmp_path, stored, saved):
    (tmp_path / "tray.json").write_text(stored)
    assert TrayMark(tmp_path, "pi").move(RIGHT, mirrored=False) == saved
    assert TrayMark(tmp_path, "pi").edges(mirrored=False) == (RIGHT if saved else WHOLE)
