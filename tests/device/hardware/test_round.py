"""The whole box as `dicewise play --hardware` wires it: camera frames and pin edges in, SPI bytes out."""

import queue
import threading
from contextlib import closing, contextmanager

import numpy as np
import onnxruntime
import pytest
from numpy.lib.stride_tricks import sliding_window_view

from dicewise.device import app
from dicewise.device.camera import pi
from dicewise.device.display.fonts import LARGE, NARROW, SMALL
from dicewise.device.display.typeset import typeset
from dicewise.device.games.registry import GAMES
from dicewise.device.settings.file import load_settings
from dicewise.device.table.inbox import WINDOW_MS
from dicewise.models.render.tray import render_tray
from dicewise.vision import DiceReader
from tests.device.camera.fakes import FakePiCamera
from tests.device.hardware.bench import Bench

DEAL = [("d12", 7), ("d12", 4), ("d6", 5), ("d6", 2), ("d6", 3)]


@pytest.fixture(scope="module")
def trays():
    """An empty tray and the booklet's deal, in dice that the reader gets right: its accuracy is tested elsewhere."""
    reader = DiceReader()
    for seed in range(8):
        tray = render_tray(DEAL, seed)
        if sorted((die.kind, die.value or 0) for die in reader.read(tray)) == sorted(DEAL):
            return render_tray([], seed), tray
    pytest.fail("no rendered tray was read")


class Room:
    """The bench, a Pi camera that waits to be given each frame, and the real loop."""

    def __init__(self, monkeypatch):
        self.camera = FakePiCamera(monkeypatch)
        self.frames, self.wants_frame = queue.SimpleQueue(), threading.Semaphore(0)
        self.bench = self.loop = None
        capture = self.camera.camera.capture_request.side_effect

        def wait_for_frame(**arguments):
            self.wants_frame.release()
            self.camera.frame = self.frames.get()
            return capture(**arguments)

        @contextmanager
        def open_bench(settings, post, clock, folder, players):
            self.bench = Bench(folder, post=post, display=settings.display)
            with closing(self.bench.box) as box:
                yield box

        self.camera.camera.capture_request.side_effect = wait_for_frame
        monkeypatch.setattr(pi, "monotonic_ms", lambda: self.clock())
        monkeypatch.setattr(app, "open_parts", open_bench)

    def clock(self):
        return self.bench.now if self.bench else 0.0

    def wait(self, ms=100):
        for _ in range(ms // 50):
            self.bench.wait(50)
            self.loop.turn(self.clock() - WINDOW_MS)
        self.bench.wait(0)

    def film(self, frame, ms=1000):
        for _ in range(ms // 50):
            self.frames.put(frame)
            assert self.wants_frame.acquire(timeout=60)
            self.wait(50)

    def roll(self, empty, tray):
        self.film(empty)
        self.film(tray)
        for _ in DEAL:
            if self.loop.table.panel().editor:  # It asks about a die that it is not sure of.
                self.type("#")

    def type(self, labels):
        for label in labels:
            self.bench.type(label)
            self.wait(50)

    def buzz(self, seat):
        self.bench.buzz(seat)
        self.wait()

    def shows(self, text):
        """Whether the text is somewhere among the dots that the chips light."""
        lit = self.bench.chips.picture()
        for dots in (typeset(text, font) for font in (LARGE, SMALL, NARROW)):
            dots = dots[dots.any(axis=1).argmax() :]
            if dots.shape[1] <= lit.shape[1] and (sliding_window_view(lit, dots.shape) == dots).all(axis=(2, 3)).any():
                return True
        return False

    def comes_to_show(self, text):
        return any(self.wait(50) or self.shows(text) for _ in range(400))

    @property
    def board(self):
        session = self.loop.table.session
        return GAMES[session.game].board(session.state, "table")

    @property
    def typing(self):
        return self.board["entry"] and self.board["entry"]["seat"]

    @property
    def lamps(self):
        return [seat for seat, pin in enumerate(self.bench.settings.lamp_pins, 1) if self.bench.pins.pin(pin).state]


@pytest.fixture
def room(request, monkeypatch, tmp_path, trays):
    """Switched on, with the booklet's deal just rolled."""
    room = Room(monkeypatch)
    settings = load_settings(None, ["port=0", f"display={getattr(request, 'param', '64x16')}"])
    with app.wire(settings, tmp_path, hardware=True, clock=room.clock) as wired:
        try:
            room.loop = wired.loop
            assert room.wants_frame.acquire(timeout=60)
            room.type("*#")  # Past a new box's welcome.
            room.roll(*trays)
            yield room
        finally:
            room.frames.put(None)


@pytest.mark.parametrize("room", ["64x16", "32x8"], indirect=True)
def test_a_round_from_camera_frames_and_pin_edges_to_spi_bytes(room):
    assert room.shows("28")
    room.buzz(2)
    assert room.lamps == [2]
    room.type("25#")
    assert room.comes_to_show("25")
    room.buzz(1)
    room.type("28#")
    room.type("592A3#")  # In an equation 9 is the power and A is plus.
    assert list(room.loop.table.session.standing.scores) == [1, 0]
    assert room.comes_to_show("5^2+3")


def test_a_bouncing_first_press_wins_though_it_is_delivered_second(room):
    bench = room.bench
    bench.edges(1, 0.3)
    bench.wait(1.7)
    bench.edges(2)
    for _ in range(4):
        bench.wait(1)
        room.loop.turn(room.clock() - WINDOW_MS)
    bench.edges(1)
    room.wait()
    assert (room.typing, room.lamps) == (1, [1])


def test_a_held_button_does_not_win_the_next_round(room, trays):
    room.bench.edges(1)
    room.wait()
    room.type("28#592A3#")
    room.roll(*trays)
    room.wait(3000)
    assert (room.loop.table.session.standing.round, room.board["target"], room.typing) == (2, 28, None)
    room.buzz(2)
    assert room.typing == 2


def test_inference_in_progress_delays_neither_a_buzz_nor_the_clock(room, trays, monkeypatch):
    inferring, done, run = threading.Event(), threading.Event(), onnxruntime.InferenceSession.run

    def slow_run(*arguments):
        inferring.set()
        done.wait(60)
        return run(*arguments)

    monkeypatch.setattr(onnxruntime.InferenceSession, "run", slow_run)
    try:
        for _ in range(40):  # The dice are moved, and the camera's thread ends up inside the network.
            room.frames.put(np.ascontiguousarray(trays[1][::-1, ::-1]))
            while not (room.wants_frame.acquire(timeout=0.01) or inferring.is_set()):
                pass
            room.wait(50)
            if inferring.is_set():
                break
        assert inferring.is_set()
        room.buzz(2)
        assert room.lamps == [2]
        room.type("25#")
        bar = room.bench.chips.picture()[-1].sum()
        room.wait(7500)
        assert room.bench.chips.picture()[-1].sum() == pytest.approx(bar / 2, abs=1)
        room.wait(7500)
        assert room.board["entry"]["kind"] == "proof"
    finally:
        done.set()


def test_a_stalled_camera_leads_to_typed_dice(room):
    room.buzz(1)
    room.type("28#592A3#")
    room.frames.put(None)
    for _ in range(6000):
        if "camera" in room.loop.table.faults.by_part:
            break
        room.wants_frame.acquire(timeout=0.01)
        room.loop.turn(room.clock())
    assert room.comes_to_show("CAMERA LOST")
    room.type("#6#2#1#2#4#")
    assert room.board["target"] == 12


def test_the_self_test_opens_from_the_menu_and_a_held_key_leaves_it(room):
    room.bench.type("#", ms=1000)
    room.type("A#")
    assert room.shows("THIS ON TOP?")
    room.type("#")
    room.buzz(1)
    assert room.lamps == [2] and room.shows("PRESS BUZZER 2")
    room.bench.type("#", ms=1000)
    room.wait()
    assert room.loop.table.activity is None
