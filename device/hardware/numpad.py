"""USB numpads and keyboards, through evdev. They may be plugged in and pulled out at any time."""

from dicewise.device.hardware.driver import Driver
from dicewise.device.hardware.keys import Keys
from dicewise.device.hardware.usb import LOOK_MS, PRESS, RELEASE, UsbInputs
from dicewise.device.ports import Clock, Fault, Post, Pressed
from dicewise.game.keys import Key

_READ_MS = 10

# In an equation A, B, C and D are + - x /, so a numpad's operators stand for those four keys.
PAD = {f"KEY_{kind}{digit}": digit for kind in ("", "KP") for digit in "0123456789"} | {
    "KEY_KPPLUS": "A", "KEY_KPMINUS": "B", "KEY_KPASTERISK": "C", "KEY_KPSLASH": "D",
    "KEY_MINUS": "B", "KEY_X": "C", "KEY_SLASH": "D",
    "KEY_A": "A", "KEY_B": "B", "KEY_C": "C", "KEY_D": "D",
    "KEY_KPENTER": "#", "KEY_ENTER": "#",
    "KEY_BACKSPACE": "*", "KEY_DELETE": "*", "KEY_KPDOT": "*",
}  # fmt: skip
MEANINGS = {
    "KEY_KPLEFTPAREN": Key.OPEN, "KEY_KPRIGHTPAREN": Key.CLOSE, "KEY_LEFTBRACE": Key.OPEN, "KEY_RIGHTBRACE": Key.CLOSE,
    "KEY_KPEQUAL": Key.EQUALS, "KEY_EQUAL": Key.EQUALS,
    "KEY_R": Key.ROOT, "KEY_P": Key.PASS, "KEY_U": Key.UNDO,
    "KEY_ESC": Key.MENU, "KEY_UP": Key.UP, "KEY_DOWN": Key.DOWN,
}  # fmt: skip
SHIFTED = {"KEY_9": Key.OPEN, "KEY_0": Key.CLOSE, "KEY_6": Key.POWER, "KEY_8": Key.TIMES, "KEY_EQUAL": Key.PLUS}
_SHIFTS = ("KEY_LEFTSHIFT", "KEY_RIGHTSHIFT")
_BACK_TO_THE_GAME = ("KEY_F12", "KEY_NUMLOCK")


class Numpad(Driver):
    """With `only` it is the box's one keypad, and is kept from the login prompt. With `needed` its absence is named."""

    name = "numpad"

    def __init__(self, post: Post, clock: Clock, *, only: bool, needed: bool = False) -> None:
        super().__init__()
        self._usb = UsbInputs("a USB numpad", ("KEY_KP1", "KEY_1"), grab=only)
        self.lent = False  # To the login prompt. What is typed there may be a password, so the game hears none of it.
        self._post, self._clock, self._only, self._needed = post, clock, only, needed
        self._names = {self._usb.codes[name]: name for name in (*PAD, *MEANINGS, *_SHIFTS, *_BACK_TO_THE_GAME)}
        self._keys = Keys(post)
        self._shifts: set[str] = set()
        self._missing = False

    @property
    def plugged_in(self) -> list[str]:
        return self._usb.names

    def step(self) -> float:
        now, lent = self._clock(), self.lent
        self._usb.grab(on=self._only and not lent)
        if lent:
            self._forget()
        for code, value in self._usb.changes(now, unplugged=self._forget):
            name = self._names.get(code)
            if name in _BACK_TO_THE_GAME:
                if lent and value == RELEASE:
                    self._post(Pressed(Key.BACK, now))
            elif name and not lent:
                self._key(name, value, now)
        self._keys.advance(now)
        if self._needed and self._missing != (not self._usb.devices):
            self._missing = not self._usb.devices
            self._post(Fault(self.name, "NO NUMPAD" if self._missing else None, now))
        return _READ_MS if self._usb.devices else LOOK_MS

    def close(self) -> None:
        self._usb.close()

    def _forget(self) -> None:
        self._keys.forget(self._clock())
        self._shifts.clear()

    def _key(self, name: str, value: int, now: float) -> None:
        if name in _SHIFTS:
            (self._shifts.discard if value == RELEASE else self._shifts.add)(name)
        elif value == PRESS:
            meaning = SHIFTED.get(name) if self._shifts else None
            if meaning or name in MEANINGS:
                self._post(Pressed(meaning or MEANINGS[name], now))
            else:
                self._keys.press(PAD[name], now)
        elif value == RELEASE and name in PAD:
            self._keys.release(PAD[name], now)
