"""What the matrix keypad and a USB numpad share: short presses, long presses and stuck keys."""

from dataclasses import dataclass

from dicewise.device.display.keypad import HELD_KEYS, HOLD_MS
from dicewise.device.hardware.debounce import STUCK_AT_START_MS, STUCK_MS
from dicewise.device.ports import Fault, Pad, Post


@dataclass
class _Press:
    at: float
    sent: bool
    stuck: bool = False


class Keys:
    """A key counts as it goes down, but `*` and `#` only once it is known whether they are being held."""

    def __init__(self, post: Post) -> None:
        self._post = post
        self._down: dict[str, _Press] = {}

    @property
    def down(self) -> set[str]:
        return set(self._down)

    def press(self, label: str, at: float) -> None:
        if label not in self._down:
            self._down[label] = _Press(at, sent=label not in HELD_KEYS)
            if label not in HELD_KEYS:
                self._post(Pad(label, at))

    def distrust(self, label: str, at: float) -> None:
        """The key is down but no finger did it. It types nothing, and is soon named as stuck."""
        self._down[label] = _Press(at + STUCK_AT_START_MS - STUCK_MS, sent=True)

    def release(self, label: str, at: float) -> None:
        press = self._down.pop(label, None)
        if press and not press.sent:
            self._post(Pad(label, at))
        if press and press.stuck:
            self._post(Fault(f"key {label}", None, at))

    def forget(self, at: float) -> None:
        """The keys were unplugged."""
        for label, press in list(self._down.items()):
            press.sent = True
            self.release(label, at)

    def advance(self, now: float) -> None:
        for label, press in self._down.items():
            if not press.sent and now - press.at >= HOLD_MS:
                press.sent = True
                self._post(Pad(label, now, held=True))
            if not press.stuck and now - press.at >= STUCK_MS:
                press.stuck = True
                self._post(Fault(f"key {label}", f"KEY {label} STUCK", now))
