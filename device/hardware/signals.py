"""The players' lamps and the piezo."""

from collections import deque
from collections.abc import Sequence
from typing import Any

from gpiozero import LED, TonalBuzzer
from gpiozero.tones import Tone

from dicewise.device.display.tunes import TUNES, Tune
from dicewise.device.hardware.driver import Driver
from dicewise.device.ports import Clock


class Lamps(Driver):
    """Wire each LED from its GPIO pin, through 330 ohms, to ground."""

    name = "lamps"

    def __init__(self, factory: Any, pins: tuple[int, ...]) -> None:
        super().__init__()
        self._leds = [LED(pin, pin_factory=factory) for pin in pins]
        self._lit: Sequence[bool] = ()

    def show(self, lit: Sequence[bool]) -> None:
        if lit != self._lit:
            self._lit = lit
            self.wake.set()

    def step(self) -> None:
        lit = self._lit
        for index, led in enumerate(self._leds):
            led.value = index < len(lit) and lit[index]

    def close(self) -> None:
        for led in self._leds:
            led.off()
            led.close()


class Piezo(Driver):
    """A passive piezo between its GPIO pin and ground. New tunes cut old ones short, so sound never lags the game."""

    name = "piezo"

    def __init__(self, factory: Any, pin: int, clock: Clock) -> None:
        super().__init__()
        # The default range stops at 880 Hz, and a piezo is loudest well above that.
        self._buzzer = TonalBuzzer(pin, mid_tone="A5", octaves=3, pin_factory=factory)
        self._clock = clock
        self._asked: deque[Sequence[Tune]] = deque(maxlen=1)
        self._notes: deque[tuple[int, int]] = deque()
        self._note_ends = 0.0

    def play(self, tunes: Sequence[Tune]) -> None:
        if tunes:
            self._asked.append(tunes)
            self.wake.set()

    def step(self) -> float | None:
        now = self._clock()
        if self._asked:
            self._notes = deque(note for name in self._asked.pop() for note in TUNES[name])
        elif now < self._note_ends:
            return self._note_ends - now
        hertz, length = self._notes.popleft() if self._notes else (0, 0)
        if hertz:
            self._buzzer.play(Tone(frequency=hertz))
        else:
            self._hush()
        self._note_ends = now + length
        return length or None

    def close(self) -> None:
        self._hush()
        self._buzzer.close()

    def _hush(self) -> None:
        self._buzzer.stop()
        self._buzzer.pwm_device.off()  # lgpio leaves the pin as its last pulse did, which may be high.
