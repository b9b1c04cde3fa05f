"""A camera that mirrors, with a stand-in for the reader that sees a mirror when the 7 lies on the right."""

import json
import queue
from dataclasses import replace

import numpy as np
import pytest

from dicewise.device.camera.eyes import BoxEyes
from dicewise.device.camera.framing import Framing
from dicewise.device.camera.recorder import Recorder
from dicewise.device.cli.main import main
from dicewise.device.ports import Fault, Seen
from dicewise.models.render.die import render_die
from dicewise.models.render.lens import to_bytes
from dicewise.models.render.tray import felt, place, toy_style
from dicewise.vision import DiceReader


@pytest.fixture(scope="module")
def tray():
    canvas, rng = felt(0), np.random.default_rng(0)
    place(rng, canvas, render_die(rng, toy_style(rng, "d12"), 7, 150, 5), 300, 300, 150)
    return to_bytes(canvas)


@pytest.fixture
def in_a_mirror(monkeypatch):
    read, test = DiceReader.read, {"mirrored": lambda die: die.die.x > 640}
    monkeypatch.setattr(
        DiceReader, "read", lambda *a, **k: [replace(die, mirrored=test["mirrored"](die)) for die in read(*a, **k)]
    )
    return test


class Camera:
    """It gives frames only when asked to."""

    def __init__(self, frame):
        self.frame, self.dice, self.tray, self._at = frame, (), None, 0
        self._asked, self._done = queue.SimpleQueue(), queue.SimpleQueue()

    def read(self):
        self._done.put(None)
        self._at += 100
        return (self.frame, self._at) if self._asked.get(timeout=30) else None

    def run(self):
        for _ in range(12):
            self._asked.put(True)
            self._done.get(timeout=30)

    def end(self):
        self._asked.put(False)

    def close(self):
        pass


def mirror_check(eyes):
    return [(check.ok, check.advice) for check in eyes.checks() if check.name == "mirror"]


def test_the_check_mends_a_mirror_without_inventing_a_roll_and_it_stays_mended(tmp_path, tray, in_a_mirror):
    for restarted in (False, True):
        camera, posted = Camera(tray[:, ::-1].copy()), []
        with BoxEyes(posted.append, lambda: 0, tmp_path) as eyes:
            eyes.follow(lambda c=camera: c, Framing(tmp_path, "0"))
            camera.run()
            said = (
                [] if restarted else [(True, "The picture was a mirror image, and is now turned back. That is saved.")]
            )
            assert mirror_check(eyes) == said
            camera.run()
            assert mirror_check(eyes) == said
            assert np.array_equal(eyes.latest()[0], tray)
            camera.end()
        assert [round(die.die.x, -1) for die in camera.dice] == [980]  # The camera focuses in its own picture.
        assert not any(isinstance(event, Seen) and event.scene.is_roll for event in posted)
    assert (Framing(tmp_path, "/dev/video0").mirrored, Framing(tmp_path, "1").mirrored) == (True, False)


def test_an_odd_die_turns_the_picture_only_once_and_a_photo_never(tmp_path, tray, in_a_mirror):
    in_a_mirror["mirrored"] = lambda _: True
    camera, mirror = Camera(tray), Framing(tmp_path, "pi")
    with BoxEyes(lambda _: None, lambda: 0, tmp_path) as eyes:
        eyes.follow(lambda: camera, mirror)
        eyes.show_picture(tray)
        assert (mirror_check(eyes)[0][0], mirror.mirrored) == (False, False)
        for ok in (True, False, False):
            camera.run()
            assert (mirror_check(eyes)[0][0], mirror.mirrored) == (ok, True)
        camera.end()


def test_doctor_mends_a_mirror_and_watch_remembers(tmp_path, tray, in_a_mirror, capsys):
    path, empty = tmp_path / "film.avi", to_bytes(felt(0))
    film = Recorder(path, pytest.fail)
    for at in range(0, 1800, 60):
        film.add(((empty if 600 < at < 1100 else np.roll(tray, at // 1100 * 200, axis=0))[:, ::-1].copy(), at))
    film.close()
    main(["doctor", "--json", "--camera", str(path)])
    assert "now turned back" in json.loads(capsys.readouterr().out.splitlines()[-1])["advice"]
    assert main(["watch", "--json", str(path)]) == 0
    [die] = json.loads(capsys.readouterr().out)["dice"]
    assert (die["value"], die["box"][0] < 640) == (7, True)


@pytest.mark.parametrize(("stored", "saved"), [("[1", True), ('{"format": 1}', True), ('{"format": 2}', False)])
def test_a_damaged_file_is_replaced_and_a_newer_one_left_alone(tmp_path, stored, saved):
    (tmp_path / "camera.json").write_text(stored)
    mirror = Framing(tmp_path, "auto")
    assert (mirror.turn(), mirror.mirrored, Framing(tmp_path, "pi").mirrored) == (saved, True, saved)
    assert saved or (tmp_path / "camera.json").read_text() == stored


def test_a_film_that_ends_during_a_game_says_so(tray, tmp_path):
    camera, posted = Camera(tray), queue.SimpleQueue()
    camera.end()
    with BoxEyes(posted.put, lambda: 0, tmp_path) as eyes:
        eyes.follow(lambda: camera, Framing(tmp_path, "0"))
        assert posted.get(timeout=30) == Fault("camera", "FILM ENDED", 0)
        assert eyes.alive()
