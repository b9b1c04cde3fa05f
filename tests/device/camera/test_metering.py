"""The Pi's camera and the real reader, against a camera whose picture answers to its controls."""

import functools
from itertools import repeat

import cv2
import numpy as np
import pytest

from dicewise.device.camera.exposure import Exposure
from dicewise.device.camera.opening import open_source
from dicewise.device.camera.source import adjust, is_settling
from dicewise.device.camera.tray import WHOLE
from dicewise.models.render.die import render_die
from dicewise.models.render.tray import place, toy_style
from dicewise.vision import DiceReader, Watcher
from dicewise.vision.changes import thumbnail
from dicewise.vision.checks import check_picture, is_dark
from tests.device.camera.fakes import FAILED, SCANNING, LivePiCamera

MIDDLE = ((250, 180), (330, 160), (400, 200))
CORNERS = ((130, 60), (510, 65), (140, 300))


@functools.cache
def tray(cloth, places=()):
    """White dice showing 2, 3 and 4 on a cloth that gives back this share of the light."""
    canvas, rng = np.full((360, 640, 3), cloth ** (1 / 2.2), np.float32), np.random.default_rng(1)
    for value, (x, y) in enumerate(places, 2):
        place(rng, canvas, render_die(rng, toy_style(rng, "d6"), value, 60, 5), x, y, 60)
    return np.clip(canvas, 0, 1) ** 2.2


class Bench:
    def __init__(self, monkeypatch, scene, mains_hz=50, **options):
        self.pi = LivePiCamera(monkeypatch, scene, **options)
        self.source, self.reader = open_source("pi", mains_hz=mains_hz), DiceReader()
        self.frame, self.dice, self.lenses, self.mark = None, [], set(), WHOLE

    def run(self, seconds):
        """The controls that were set meanwhile."""
        began = self.pi.now
        while self.pi.now < began + 1000 * seconds:
            frame, _ = self.source.read()
            self.lenses.add(self.pi.lens)
            if frame is not self.frame:
                self.frame, self.dice = frame, self.reader.read(frame)
            adjust(self.source, self.dice, self.mark)
        return [controls for at, controls in self.pi.changes if at > began]

    def failed(self):
        return [check.name for check in check_picture(self.frame, self.dice) if not check.ok]

    def sure(self):
        return sorted(die.value for die in self.dice if die.sure)

    def wave(self, scene):
        """A hand goes to and fro over this scene."""
        scenes = [scene.copy(), scene.copy()]
        scenes[0][:110, 200:300] = scenes[1][:110, 340:440] = 0.3
        self.pi.before_frame = lambda: setattr(self.pi, "scene", scenes[self.pi.now // 100 % 2])

    def lay(self, scene):
        self.pi.before_frame, self.pi.scene = lambda: None, scene


@pytest.mark.parametrize(
    ("cloth", "lamp", "power"), [(0.02, 1, 2.2), (0.06, 20, 2.2), (0.06, 0.1, 1.5), (0.3, 1, 2.2), (0.7, 1, 2.2)]
)
def test_the_first_throw_can_be_read_on_any_cloth_and_is_then_exposed_for(monkeypatch, cloth, lamp, power):
    bench = Bench(monkeypatch, tray(cloth), lamp=lamp, power=power, focus=False)
    bench.run(5)
    bench.lay(tray(cloth, MIDDLE))
    assert bench.run(0.3) == []
    assert bench.sure() == [2, 3, 4]
    bench.run(6)
    assert (bench.sure(), bench.failed(), is_settling(bench.source)) == ([2, 3, 4], [], False)
    assert 0.3 < bench.pi.light * lamp / 20_000 < 2  # At 1, white paint is just white.
    bench.lay(tray(cloth))
    assert bench.run(8) == []
    assert not is_dark(thumbnail(bench.frame))


@pytest.mark.parametrize("cloth", [0.02, 0.3])
def test_the_cameras_own_changes_lose_no_throw_and_invent_none(monkeypatch, cloth):
    bench, rolls = Bench(monkeypatch, tray(cloth)), []
    watcher = Watcher(bench.reader)

    def watch(seconds):
        until = bench.pi.now + 1000 * seconds
        while bench.pi.now < until:
            scene = watcher.see(*bench.source.read())
            adjust(bench.source, list(watcher.readings.values()))
            if scene and scene.is_roll:
                rolls.append(sorted(die.value for die in scene.dice if die.thrown))

    watch(5)
    for places, sharp_at in ((MIDDLE, 4.0), (CORNERS, 7.0)):
        bench.wave(tray(cloth))
        watch(1)
        bench.lay(tray(cloth, places))
        bench.pi.sharp_at = sharp_at
        watch(9)
        assert (bench.pi.controls["AfMode"], bench.pi.controls["LensPosition"]) == (0, sharp_at)
    bench.pi.lamp = 0.2
    watch(12)
    assert rolls == [[2, 3, 4]] * 2


def test_a_hand_changes_nothing_but_new_light_is_exposed_for(monkeypatch):
    bench = Bench(monkeypatch, scene := tray(0.05, MIDDLE))
    bench.run(10)
    bench.wave(scene)
    assert bench.run(2) == []
    bench.lay(scene)
    bench.pi.lamp = 0.3  # Someone leans over the tray.
    assert bench.run(4) == []
    for lamp in (1, 0.1, 30, 0, 1):
        bench.pi.lamp = lamp
        bench.run(14)
        assert not lamp or (bench.sure(), bench.failed()) == ([2, 3, 4], [])
        assert bench.run(6) == []
    assert bench.pi.controls["AwbEnable"] is False


def test_nothing_changes_in_the_middle_of_a_throw(monkeypatch):
    bench = Bench(monkeypatch, scene := tray(0.05, MIDDLE))
    bench.run(10)
    bench.wave(scene)
    bench.pi.lamp, bench.pi.sharp_at = 4, 6.0
    assert bench.run(6) == []
    bench.lay(scene)
    bench.run(16)
    assert (bench.failed(), bench.pi.lens) == ([], 6.0)


@pytest.mark.parametrize("phase", [False, True], ids=["by contrast", "by phase"])
@pytest.mark.parametrize("places", [MIDDLE, CORNERS], ids=["middle", "corners"])
def test_the_lens_waits_at_the_stands_height_and_is_then_held_where_it_comes_to_rest_on_dice(
    monkeypatch, places, phase
):
    bench = Bench(monkeypatch, tray(0.05), phase=phase)
    bench.pi.sharp_at = 4.5
    bench.run(1)
    bench.lenses.clear()
    bench.run(5)
    assert bench.lenses == {4.0}
    bench.lay(tray(0.05, places))
    bench.run(10)
    assert (bench.pi.controls["AfMode"], bench.pi.controls["LensPosition"], bench.failed()) == (0, 4.5, [])


@pytest.mark.parametrize(("rate", "sharp_at"), [(15, 7.0), (20, 7.0), (15, 1.5)])
def test_one_slow_search_is_given_its_time(monkeypatch, rate, sharp_at):
    bench = Bench(monkeypatch, tray(0.05, MIDDLE), rate=rate)
    bench.run(12)
    bench.pi.sharp_at = sharp_at
    bench.lay(tray(0.05, CORNERS))
    assert [controls["AfMode"] for controls in bench.run(14) if "AfMode" in controls] == [2, 0]
    assert (bench.pi.lens, bench.failed()) == (sharp_at, [])


@pytest.mark.parametrize("state", [SCANNING, FAILED], ids=["never ends", "fails"])
def test_after_a_fruitless_search_no_frame_is_shown_until_the_lens_is_back(monkeypatch, state):
    bench = Bench(monkeypatch, tray(0.05, MIDDLE))
    monkeypatch.setattr(bench.pi, "_searching", lambda: repeat((6.0, state)))
    bench.run(1)
    bench.lenses.clear()
    assert [controls["AfMode"] for controls in bench.run(20) if "AfMode" in controls] == [2, 0]
    assert (bench.lenses, is_settling(bench.source)) == ({4.0}, False)


@pytest.mark.parametrize(("late", "rate"), [(6, 20), (7, 15), (10, 15)])
@pytest.mark.parametrize(("cloth", "lamp"), [(0.02, 1), (0.3, 1), (0.06, 0.1)])
def test_exposure_never_steps_again_before_its_last_step_shows(monkeypatch, late, rate, cloth, lamp):
    bench = Bench(monkeypatch, tray(cloth), lamp=lamp, late=late, rate=rate, focus=False)
    bench.run(6)
    bench.lay(tray(cloth, MIDDLE))
    bench.run(5)
    steps = [at for at, controls in bench.pi.changes if "ExposureTime" in controls]
    assert min(np.diff(steps)) > (late + 1) * 1000 / rate
    assert (bench.sure(), bench.failed()) == ([2, 3, 4], [])


def test_a_step_that_the_sensor_cannot_take_is_not_waited_for_for_ever(monkeypatch):
    bench = Bench(monkeypatch, tray(0.3), lamp=2000, focus=False)
    bench.run(16)
    assert bench.pi.controls["ExposureTime"] < bench.pi.metadata["ExposureTime"] / 2
    assert not is_settling(bench.source)


@pytest.mark.parametrize("marked_at", [0, 6], ids=["from the start", "later"])
def test_only_the_marked_tray_is_exposed_for_and_only_there_does_motion_count(monkeypatch, marked_at):
    table = np.full((360, 640, 3), 0.7, np.float32)
    table[:, :250] = tray(0.03)[:, :250]
    bench = Bench(monkeypatch, table, focus=False)
    bench.run(marked_at)
    bench.mark = (0, 0, 0.3, 1)
    bench.wave(table)
    bench.run(6)
    assert np.median(bench.frame[:, :190]) == pytest.approx(70, abs=10)
    assert not is_settling(bench.source)


def test_a_moved_camera_is_focused_again_and_its_search_is_not_shown(monkeypatch):
    bench = Bench(monkeypatch, tray(0.05, MIDDLE))
    bench.run(10)
    bench.pi.sharp_at, bench.lenses = 6.5, set()
    bench.lay(tray(0.05, CORNERS))
    bench.run(8)
    assert (bench.failed(), bench.lenses) == ([], {4.0, 6.5})


def test_a_smeared_lens_is_given_up_on(monkeypatch):
    bench = Bench(monkeypatch, tray(0.05, MIDDLE))
    bench.pi.smear = 2.5
    assert sum(controls.get("AfMode") == 2 for controls in bench.run(30)) == 3
    bench.lay(tray(0.05, CORNERS))
    assert not any("AfMode" in controls for controls in bench.run(10))
    assert (bench.failed(), is_settling(bench.source)) == (["focus"], False)


def test_a_throw_ends_a_search_at_once(monkeypatch):
    bench = Bench(monkeypatch, tray(0.05, MIDDLE))
    bench.run(10)
    bench.pi.sharp_at = 6.5
    bench.lay(tray(0.05, CORNERS))
    bench.pi.before_frame = lambda: bench.pi.controls["AfMode"] == 2 and bench.wave(tray(0.05))
    (search, _), (hold, controls) = bench.pi.changes[-len(bench.run(2)) :]
    assert hold - search <= 200
    assert controls == {"AfMode": 0, "LensPosition": 4.0}


def test_searches_that_are_always_cut_short_come_to_an_end(monkeypatch):
    bench = Bench(monkeypatch, scene := tray(0.05, MIDDLE))
    bench.pi.smear, stirred = 2.5, scene.copy()
    stirred[:110, 200:300] = 0.5
    bench.run(2)

    def stir():
        searching = bench.pi.controls["AfMode"] == 2 and "AfWindows" in bench.pi.controls
        bench.pi.scene = stirred if searching else scene

    bench.pi.before_frame = stir
    assert sum(controls.get("AfMode") == 2 for controls in bench.run(25)) == 6


def test_glare_that_no_exposure_can_mend_does_not_put_the_light_out(monkeypatch):
    scene = tray(0.05, MIDDLE).copy()
    cv2.circle(scene, MIDDLE[1], 9, (500, 500, 500), -1)
    bench = Bench(monkeypatch, scene, focus=False)
    bench.run(12)
    assert bench.run(10) == []
    assert {2, 4} <= set(bench.sure())


@pytest.mark.parametrize(
    ("mains_hz", "asked", "time", "gain"),
    [(50, 23_000, 20_000, 2.3), (60, 23_000, 16_666, 2.76), (50, 4000, 10_000, 1), (50, 900, 1800, 1)],
)
def test_exposure_is_held_at_whole_flickers_unless_the_light_is_too_strong(mains_hz, asked, time, gain):
    exposure = Exposure(round(500_000 / mains_hz), (1.0, 16.0), {"ExposureTime": asked, "AnalogueGain": 2.0})
    assert exposure.hold() == {"ExposureTime": time, "AnalogueGain": pytest.approx(gain, abs=0.01)}
