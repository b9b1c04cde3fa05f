from collections import deque
from unittest.mock import create_autospec

import pytest

from dicewise.device.activities.doctor import Doctor
from dicewise.device.ports import Buzzed, Pad, Pressed
from dicewise.game.keys import Key
from tests.device.hardware.bench import NO_WIRING

evdev = pytest.importorskip("evdev")
codes = evdev.ecodes


class Usb:
    """Input devices with the real class's methods, and the real library's events."""

    def __init__(self, monkeypatch, folder):
        self._folder, self._real, self.devices = folder, evdev.InputDevice, {}
        monkeypatch.setattr(evdev, "list_devices", lambda: list(self.devices))
        monkeypatch.setattr(evdev, "InputDevice", self.devices.__getitem__)

    def plug(self, keys=(codes.KEY_KP1,), bus=codes.BUS_USB):
        path = self._folder / f"event{len(self.devices)}"
        path.touch()
        device = self.devices[str(path)] = create_autospec(self._real, instance=True)
        device.info, device.events = evdev.DeviceInfo(bus, 1, 2, 3), deque()
        device.capabilities.return_value = {codes.EV_KEY: list(keys)}
        device.read_one.side_effect = lambda: device.events.popleft() if device.events else None
        return device

    def unplug(self):
        self.devices.popitem()[1].read_one.side_effect = OSError(19, "No such device")


@pytest.fixture
def usb(monkeypatch, tmp_path):
    return Usb(monkeypatch, tmp_path)


def send(device, *names, values=(1, 0)):
    for name in names:
        for value in values:
            device.events.append(evdev.InputEvent(1_700_000_000, 0, codes.EV_KEY, codes.ecodes[f"KEY_{name}"], value))
            device.events.append(evdev.InputEvent(1_700_000_000, 0, codes.EV_SYN, 0, 0))


def test_a_numpad_types_what_the_keypad_would_on_the_games_clock(usb, make_bench):
    numpad, bench = usb.plug(), make_bench(keypad="usb")
    send(numpad, "NUMLOCK", "KP7", "KPPLUS", "KPMINUS", "KPASTERISK", "KPSLASH", "BACKSPACE", "KPDOT", "KPENTER")
    bench.wait(20)
    assert bench.posted == [Pad(label, 0) for label in "7ABCD**#"]
    numpad.grab.assert_called_once()


def test_auto_repeat_types_nothing_and_a_held_enter_is_a_long_press(usb, make_bench):
    numpad, bench = usb.plug(), make_bench(keypad="usb")
    send(numpad, "KP5", "KPENTER", values=(1, 2, 2, 2))
    bench.wait(900)
    send(numpad, "KP5", "KPENTER", values=(0,))
    bench.wait(20)
    assert bench.posted == [Pad("5", 0), Pad("#", 800, held=True)]


def test_a_keyboard_works_beside_the_keypad_and_stays_free_for_the_console(usb, bench):
    keyboard = usb.plug([codes.KEY_1])
    send(keyboard, "LEFTSHIFT", values=(1,))
    send(keyboard, "9", "6")
    send(keyboard, "LEFTSHIFT", values=(0,))
    send(keyboard, "9", "R", "Q", "ESC")
    bench.wait(20)
    assert bench.posted == [
        Pressed(Key.OPEN, 0),
        Pressed(Key.POWER, 0),
        Pad("9", 0),
        Pressed(Key.ROOT, 0),
        Pressed(Key.MENU, 0),
    ]
    keyboard.grab.assert_not_called()


def test_a_missing_numpad_is_named_and_taken_back_when_it_returns(usb, make_bench):
    usb.plug([codes.KEY_POWER]), usb.plug(bus=codes.BUS_CEC)
    bench = make_bench(keypad="usb")
    bench.wait(1500)
    send(usb.plug(), "KPENTER", values=(1,))
    bench.wait(600)
    usb.unplug()  # With a key down.
    bench.wait(2000)
    send(usb.plug(), "KP2")
    bench.wait(1000)
    assert bench.faults() == [("numpad", "NO NUMPAD"), ("numpad", None)] * 2
    assert [event.label for event in bench.posted if isinstance(event, Pad)] == ["2"]


HANDSETS = range(codes.BTN_TRIGGER_HAPPY1, codes.BTN_TRIGGER_HAPPY21)


def tap(device, *buttons):
    for value in (1, 0):
        device.events.extend(evdev.InputEvent(0, 0, codes.EV_KEY, HANDSETS[button - 1], value) for button in buttons)


def test_quiz_buzzers_may_come_late_and_only_red_buttons_buzz_and_a_tie_stays_a_tie(usb, make_bench):
    bench = make_bench(**NO_WIRING)
    bench.wait(10)
    handsets = usb.plug(HANDSETS)
    bench.wait(1000)
    tap(handsets, 2, 5, 6, 16, 20)
    tap(handsets, 6)  # A bounce.
    bench.wait(100)
    tap(handsets, 1, 11)
    bench.wait(100)
    usb.unplug()
    bench.wait(100)
    assert bench.posted == [Buzzed(2, 1012), Buzzed(4, 1012), Buzzed(1, 1112), Buzzed(3, 1112)]
    assert bench.box.fitted == {"television"}


def test_quiz_buzzers_are_not_heard_beside_wired_ones(usb, make_bench):
    tap(usb.plug(HANDSETS), 1)
    bench = make_bench()
    bench.wait(100)
    assert bench.posted == []


def test_the_self_test_takes_handsets_in_any_order_and_names_a_silent_one(usb, make_bench):
    usb.plug(HANDSETS)
    bench = make_bench(**NO_WIRING)
    bench.wait(0)
    for pressed, advice in [((3, 1, 1, 4, 2), "All four work."), ((4, 1, 2), "No press arrived from handset 3.")]:
        doctor = Doctor(bench.box, None, 0, sum_up=False)
        for event in [*(Buzzed(buzzer, 1) for buzzer in pressed), Pad("D", 2)]:
            doctor.handle(event)
        assert [finding.advice[: len(advice)] for finding in doctor.findings] == [advice]
