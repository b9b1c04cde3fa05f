"""Run by lgpio.sh: the drivers with their threads, on real lgpio and gpiozero, in real time."""

import ctypes
import os
import queue
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from dicewise.device.display.keypad import LABELS
from dicewise.device.hardware import pins
from dicewise.device.hardware.parts import open_parts
from dicewise.device.ports import View
from dicewise.device.settings.parts import PartSettings
from dicewise.game.errors import BadInput
from dicewise.models.render.tray import render_tray
from dicewise.vision import DiceReader
from tests.device.hardware.bench import Chips

SETTINGS = PartSettings()
chip = ctypes.CDLL(os.environ["LD_PRELOAD"])


def clock():
    return time.monotonic() * 1000


def play(*edges):
    """Send each (milliseconds from now, buzzer, level) when it is due. Returns when now was."""
    start = clock()
    for ms, buzzer, level in edges:
        time.sleep(max(0, start + ms - clock()) / 1000)
        assert chip.fake_edge(SETTINGS.buzzer_pins[buzzer - 1], level, ctypes.c_uint64(round((start + ms) * 1e6)))
    return start


def race(posted):
    start = play((0, 1, 0), (0.3, 1, 1), (2, 2, 0), (3, 1, 0), (3.4, 1, 1), (6, 1, 0), (80, 1, 1), (80, 2, 1))
    stamps = {buzz.buzzer: buzz.at - start for buzz in (posted.get(timeout=5), posted.get(timeout=5))}
    assert stamps == pytest.approx({1: 0, 2: 2}, abs=0.1)


def until(condition):
    deadline = clock() + 5000
    while not condition():
        assert clock() < deadline
        time.sleep(0.005)


@pytest.fixture(autouse=True)
def a_pi_5(monkeypatch):
    monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: 0xC04170)
    monkeypatch.setattr(pins.glob, "glob", lambda _: ["/dev/gpiochip0", "/dev/gpiochip4"])
    monkeypatch.setattr("evdev.list_devices", list)
    monkeypatch.chdir("/proc")  # lgpio cannot make its pipe here.


@pytest.fixture
def posted():
    return queue.SimpleQueue()


@pytest.fixture
def box(posted, tmp_path):
    with open_parts(SETTINGS, posted.put, clock, tmp_path, spi=Chips(16)) as box:
        yield box
        time.sleep(0.1)
        assert posted.empty() and not box.faults


def test_the_bouncing_first_press_wins_by_the_kernels_stamp(box, posted):
    race(posted)


def test_while_the_real_networks_run_every_close_race_is_stamped_exactly(box, posted):
    reader, tray, stop = DiceReader(), render_tray([("d12", 7), ("d6", 5)], 1), threading.Event()

    def read_and_read():
        while not stop.is_set():
            reader.read(tray)

    with ThreadPoolExecutor() as pool:
        reading = pool.submit(read_and_read)
        try:
            for _ in range(50):
                race(posted)
                time.sleep(0.05)
        finally:
            stop.set()
    reading.result()


def test_a_15_ms_tap_counts_and_chatter_on_release_does_not(box, posted):
    play((0, 3, 0), (15, 3, 1), (18, 3, 0), (21, 3, 1), (23, 3, 0), (24, 3, 1))
    assert posted.get(timeout=5).buzzer == 3


def test_a_held_button_buzzes_once(box, posted):
    play((0, 4, 0), (1500, 4, 1))
    assert posted.get(timeout=5).buzzer == 4


def test_every_key_is_scanned(box, posted):
    for index, label in enumerate(LABELS):
        column, row = SETTINGS.keypad_column_pins[index % 4], SETTINGS.keypad_row_pins[index // 4]
        chip.fake_join(column, row)
        time.sleep(0.2)
        chip.fake_join(column, -1)
        assert posted.get(timeout=5).label == label


def test_a_lamp_lights_and_the_piezo_sounds_and_falls_silent(box):
    box.show(View(np.zeros((16, 64), bool), (False, True), "", None, sounds=("win",)))
    until(lambda: [chip.fake_level(pin) for pin in SETTINGS.lamp_pins] == [0, 1, 0, 0])
    time.sleep(2)
    rises = chip.fake_rises(SETTINGS.piezo_pin)
    time.sleep(0.1)
    assert chip.fake_rises(SETTINGS.piezo_pin) == rises > 100
    assert chip.fake_level(SETTINGS.piezo_pin) == 0


def test_a_pin_that_another_program_holds_is_named(tmp_path):
    chip.fake_claim(SETTINGS.piezo_pin, 1)
    with pytest.raises(BadInput, match=r"no piezo .*busy"), open_parts(SETTINGS, print, clock, tmp_path, spi=Chips(16)):
        pass
    chip.fake_claim(SETTINGS.piezo_pin, 0)
