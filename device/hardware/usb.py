"""Finds USB input devices through evdev. They may be plugged in and pulled out at any time."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from dicewise.game.errors import BadInput

LOOK_MS = 1000
RELEASE, PRESS = 0, 1  # 2 is a repeat.


class UsbInputs:
    """The devices that have any of `keys`. With `grab` nobody else hears them, such as the login prompt."""

    def __init__(self, what: str, keys: tuple[str, ...], *, grab: bool) -> None:
        try:
            import evdev
        except ImportError as error:
            raise BadInput(f"{what} needs apt's python3-evdev") from error
        self.codes: dict[str, int] = evdev.ecodes.ecodes
        self.devices: dict[str, Any] = {}
        self._evdev, self._grab, self._keys = evdev, grab, {self.codes[name] for name in keys}
        self._others: set[tuple[str, int]] = set()
        self._looked_at: float | None = None

    @property
    def names(self) -> list[str]:
        return [device.name for device in list(self.devices.values())]

    def changes(self, now: float, unplugged: Callable[[], None] = lambda: None) -> Iterator[tuple[int, int]]:
        """The code and value of each key that has moved."""
        if self._looked_at is None or now - self._looked_at >= LOOK_MS:
            self._looked_at = now
            self._look()
        for path in list(self.devices):
            try:
                # An event's own stamp is by the wall clock, which jumps when a Pi finds the network.
                while (event := self.devices[path].read_one()) is not None:
                    if event.type == self.codes["EV_KEY"]:
                        yield event.code, event.value
            except OSError:
                self._drop(path)
                unplugged()

    def grab(self, *, on: bool) -> None:
        if on != self._grab:
            self._grab = on
            for device in self.devices.values():
                with suppress(OSError):  # It is unplugged, which the next read finds out.
                    device.grab() if on else device.ungrab()

    def close(self) -> None:
        for path in list(self.devices):
            self._drop(path)

    def _look(self) -> None:
        for path in sorted(set(self._evdev.list_devices()) - self.devices.keys()):
            with suppress(OSError):  # Unplugged as we looked, or held by another program.
                # Closing an input device is slow, so each is examined once. A new one may take an old one's path.
                node = path, os.stat(path).st_ctime_ns
                if node in self._others:
                    continue
                device = self._evdev.InputDevice(path)
                on_hdmi = device.info.bustype == self.codes["BUS_CEC"]  # A television's remote claims digit keys too.
                if on_hdmi or not self._keys & set(device.capabilities().get(self.codes["EV_KEY"], ())):
                    self._others.add(node)
                    device.close()
                    continue
                if self._grab:
                    device.grab()
                self.devices[path] = device

    def _drop(self, path: str) -> None:
        with suppress(OSError):
            self.devices.pop(path).close()
