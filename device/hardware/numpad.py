"""USB numpads and keyboards, through evdev. They may be plugged in and pulled out at any time."""

import os
from contextlib import suppress
from typing import Any

from dicewise.device.hardware.driver import Driver
from dicewise.device.hardware.keys import Keys
from dicewise.device.ports import Clock, Fault, Post, Pressed
from dicewise.game.errors import BadInput
from dicewise.game.keys import Key

_LOOK_MS = 1000
_READ_MS = 10
_RELEASE, _PRESS = 0, 1  # 2 is a repeat.

# In an equation A, B, C and D are + - x /, so a numpad's operators stand for those four keys.
PAD = {f"KEY_{kind}{digit}": digit for kind in ("", "KP") for digit in "0123456789"} | {
    "KEY_KPPLUS": "A", "KEY_KPMINUS": "B", "KEY_KPASTERISK": "C", "KEY_KPSLASH": "D",
    "KEY_MINUS": "B", "KEY_X": "C", "KEY_SLASH": "D",
    "KEY_A": "A", "KEY_B": "B", "KEY_C": "C", "KEY_D": "D",
    "KEY_KPENTER": "#", "KEY_ENTER": "#", "KEY_KPEQUAL": "#", "KEY_EQUAL": "#",
    "KEY_BACKSPACE": "*", "KEY_DELETE": "*", "KEY_KPDOT": "*",
}  # fmt: skip
MEANINGS = {
    "KEY_KPLEFTPAREN": Key.OPEN, "KEY_KPRIGHTPAREN": Key.CLOSE, "KEY_LEFTBRACE": Key.OPEN, "KEY_RIGHTBRACE": Key.CLOSE,
    "KEY_R": Key.ROOT, "KEY_P": Key.PASS, "KEY_U": Key.UNDO,
    "KEY_ESC": Key.MENU, "KEY_UP": Key.UP, "KEY_DOWN": Key.DOWN,
}  # fmt: skip
SHIFTED = {"KEY_9": Key.OPEN, "KEY_0": Key.CLOSE, "KEY_6": Key.POWER, "KEY_8": Key.TIMES, "KEY_EQUAL": Key.PLUS}
_SHIFTS = ("KEY_LEFTSHIFT", "KEY_RIGHTSHIFT")


class Numpad(Driver):
    """With `only` it is the box's one keypad: its absence is named, and its keys are kept from the login prompt."""

    name = "numpad"

    def __init__(self, post: Post, clock: Clock, *, only: bool) -> None:
        super().__init__()
        try:
            import evdev
        except ImportError as error:
            raise BadInput("a USB numpad needs apt's python3-evdev") from error
        self._evdev, self._post, self._clock, self._only = evdev, post, clock, only
        self._names = {evdev.ecodes.ecodes[name]: name for name in (*PAD, *MEANINGS, *_SHIFTS)}
        self._keys = Keys(post)
        self._devices: dict[str, Any] = {}
        self._others: set[tuple[str, int]] = set()
        self._shifts: set[str] = set()
        self._look_at = clock()
        self._missing = False

    @property
    def plugged_in(self) -> list[str]:
        return [device.name for device in list(self._devices.values())]

    def step(self) -> float:
        now = self._clock()
        if now >= self._look_at:
            self._look_at = now + _LOOK_MS
            self._look()
        for path in list(self._devices):
            self._read(path, now)
        self._keys.advance(now)
        if self._only and self._missing != (not self._devices):
            self._missing = not self._devices
            self._post(Fault(self.name, "NO NUMPAD" if self._missing else None, now))
        return _READ_MS if self._devices else _LOOK_MS

    def close(self) -> None:
        while self._devices:
            self._drop(next(iter(self._devices)))

    def _look(self) -> None:
        codes = self._evdev.ecodes
        for path in set(self._evdev.list_devices()) - self._devices.keys():
            with suppress(OSError):  # Unplugged as we looked, or held by another program.
                # Closing an input device is slow, so each is examined once. A new one may take an old one's path.
                node = path, os.stat(path).st_ctime_ns
                if node in self._others:
                    continue
                device = self._evdev.InputDevice(path)
                # HDMI remote control claims digit keys too.
                on_hdmi = device.info.bustype == codes.BUS_CEC
                if on_hdmi or not {codes.KEY_KP1, codes.KEY_1} & set(device.capabilities().get(codes.EV_KEY, ())):
                    self._others.add(node)
                    device.close()
                    continue
                if self._only:
                    device.grab()
                self._devices[path] = device

    def _read(self, path: str, now: float) -> None:
        try:
            while (event := self._devices[path].read_one()) is not None:
                if event.type == self._evdev.ecodes.EV_KEY and event.code in self._names:
                    # The event's own stamp is by the wall clock, which jumps when a Pi finds the network.
                    self._key(self._names[event.code], event.value, now)
        except OSError:
            self._drop(path)
            self._keys.forget(now)
            self._shifts.clear()

    def _key(self, name: str, value: int, now: float) -> None:
        if name in _SHIFTS:
            (self._shifts.discard if value == _RELEASE else self._shifts.add)(name)
        elif value == _PRESS:
            meaning = SHIFTED.get(name) if self._shifts else None
            if meaning or name in MEANINGS:
                self._post(Pressed(meaning or MEANINGS[name], now))
            else:
                self._keys.press(PAD[name], now)
        elif value == _RELEASE and name in PAD:
            self._keys.release(PAD[name], now)

    def _drop(self, path: str) -> None:
        with suppress(OSError):
            self._devices.pop(path).close()
