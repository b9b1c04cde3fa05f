"""The box of the smallest build, wired as the service wires it. Only the USB devices and the camera are stand-ins."""

import threading
import time
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import replace
from itertools import count

import pytest

from dicewise.device import app
from dicewise.device.ports import Asked, Seen
from dicewise.device.scripts.scenes import whole_scene
from dicewise.device.scripts.script import parse_script
from dicewise.device.settings.file import load_settings
from dicewise.device.table.requests import Errand
from dicewise.models.render.tray import render_tray
from tests.device.hardware.test_numpad import Usb, codes, evdev, send
from tests.device.web.playing import LONG_CLOCKS

NO_WIRING = ["display=tv", "keypad=off", "buzzer_pins=off", "lamp_pins=off", "piezo_pin=off"]
KEYS = {"+": "KPPLUS", "-": "KPMINUS", "*": "KPASTERISK", "/": "KPSLASH", "E": "KPENTER", "<": "BACKSPACE"}
RED_BUTTONS = [codes.ecodes[f"BTN_TRIGGER_HAPPY{number}"] for number in (1, 6, 11, 16)]


class StillTray:
    def __init__(self):
        self._frame = render_tray([("d12", 7), ("d12", 4), ("d6", 5), ("d6", 2), ("d6", 3)], 1)

    def read(self):
        time.sleep(0.1)
        return self._frame.copy(), app.monotonic_ms()

    def close(self):
        pass


class Players:
    def __init__(self, wired, numpad, buzzers):
        self.url, self.port, self._inbox = wired.url, wired.port, wired.loop.inbox
        self._numpad, self._buzzers, self._ids = numpad, buzzers, count(1000)

    def ask(self, job):
        """On the loop's thread, after all that was done before."""
        self._inbox.post(asked := Asked(Errand(job), app.monotonic_ms() + 15))
        return asked.outcome.result(timeout=60)

    def post(self, event):
        self._inbox.post(event)

    def do(self, line):
        what, _, rest = line.partition(" ")
        if what == "type":
            for sign in rest:
                send(self._numpad, KEYS.get(sign, f"KP{sign}"))
                self._heard(self._numpad)
        elif what == "hold":
            send(self._numpad, KEYS[rest], values=(1,))
            while not self.ask(lambda table: table.paused or table.session.waiting):
                pass
            send(self._numpad, KEYS[rest], values=(0,))
        elif what == "buzz":
            time.sleep(0.06)  # Or it would be taken for the last press, bouncing.
            self._buzzers.events.extend(
                evdev.InputEvent(0, 0, codes.EV_KEY, RED_BUTTONS[int(rest) - 1], v) for v in (1, 0)
            )
            self._heard(self._buzzers)
        else:
            thrown = tuple(replace(die, id=next(self._ids)) for die in parse_script(line, "test")[0][1].dice)
            throw = self.ask(lambda table: table.session.rules.throw(table.session.state))
            self.post(Seen(whole_scene(thrown, throw), app.monotonic_ms()))
        self.ask(lambda table: None)

    def _heard(self, device):
        reads = None
        while reads is None or device.read_one.call_count < reads + 2:
            reads = device.read_one.call_count if reads is None and not device.events else reads
            time.sleep(0.005)
        device.read_one.reset_mock()


@contextmanager
def box_with_a_television(folder, *settings):
    stop, ready = threading.Event(), Future()
    with pytest.MonkeyPatch.context() as patch, ThreadPoolExecutor(1) as thread:
        usb = Usb(patch, folder)
        numpad, buzzers = usb.plug(), usb.plug(RED_BUTTONS)
        numpad.name, buzzers.name = "Numpad", "Buzz"
        patch.setattr(app, "prepare_source", lambda camera: None)
        patch.setattr(app, "open_source", lambda camera, mains_hz: StillTray())
        patch.setattr("dicewise.device.hardware.television._FACTS", folder / "screen")
        patch.setattr("dicewise.device.hardware.television._DEVICE", folder / "screen/fb0")
        # Scripts are written for a game that seat 1 begins.
        table = app.Table
        patch.setattr(app, "Table", lambda *given: table(*given, scripted=True))

        def play():
            given = load_settings(None, ["port=0", *NO_WIRING, *LONG_CLOCKS, *settings])
            with app.wire(given, folder / "data", hardware=True) as wired:
                ready.set_result(Players(wired, numpad, buzzers))
                wired.loop.run(app.monotonic_ms, stop.is_set, wired.workers)

        loop = thread.submit(play)
        try:
            wait([ready, loop], return_when=FIRST_COMPLETED)
            yield ready.result(timeout=0) if ready.done() else loop.result()
        finally:
            stop.set()
            loop.result()
