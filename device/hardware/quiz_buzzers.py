"""A USB set of four Sony Buzz handsets, wired or wireless. Only the big red buttons count."""

from dicewise.device.hardware.driver import Driver
from dicewise.device.hardware.usb import LOOK_MS, PRESS, UsbInputs
from dicewise.device.ports import Buzzed, Clock, Post

_RED = tuple(f"BTN_TRIGGER_HAPPY{number}" for number in (1, 6, 11, 16))
_READ_MS = 4
_BOUNCE_MS = 50


class QuizBuzzers(Driver):
    """Presses that arrive together get the same time, so that the rules settle the tie and not the handsets' order."""

    name = "quiz buzzers"

    def __init__(self, post: Post, clock: Clock) -> None:
        super().__init__()
        self._post, self._clock = post, clock
        self._usb = UsbInputs("a set of quiz buzzers", _RED[-1:], grab=False)  # Gamepads claim the first few.
        self._buzzers = {self._usb.codes[name]: number for number, name in enumerate(_RED, start=1)}
        self._moved_at: dict[int, float] = {}

    @property
    def plugged_in(self) -> list[str]:
        return self._usb.names

    def step(self) -> float:
        now = self._clock()
        for code, value in self._usb.changes(now):
            if buzzer := self._buzzers.get(code):
                if value == PRESS and now - self._moved_at.get(buzzer, -_BOUNCE_MS) >= _BOUNCE_MS:
                    self._post(Buzzed(buzzer, now))
                self._moved_at[buzzer] = now
        return _READ_MS if self._usb.devices else LOOK_MS

    def close(self) -> None:
        self._usb.close()
