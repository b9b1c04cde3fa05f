"""A workbench: the real drivers and libraries on gpiozero's mock pins, a fake SPI bus and a simulated clock."""

import numpy as np
from gpiozero.pins.mock import MockFactory, MockPWMPin

from dicewise.device.display.keypad import LABELS
from dicewise.device.hardware.parts import Parts
from dicewise.device.ports import Fault, View
from dicewise.device.settings.parts import PartSettings


def showing(frame, lamps=(), sounds=()):
    return View(frame, lamps, guide="", board=None, sounds=sounds)


NO_WIRING = {"display": "tv", "keypad": "off", "buzzer_pins": (), "lamp_pins": (), "piezo_pin": None}


class Chips:
    """A chain of MAX7219s as the datasheet has it, with spidev's methods. `registers[0]` is the chip nearest the Pi."""

    def __init__(self, count):
        self.registers = np.zeros((count, 16), np.uint8)
        self.writes = []
        self.closed = False

    def open(self, port, device):
        assert (port, device) == (0, 0)

    def writebytes(self, data):
        self.writes.append(list(data))
        for chip, (register, value) in zip(self.registers, np.reshape(data, (-1, 2))[::-1], strict=True):
            chip[register] = value

    def close(self):
        self.closed = True

    def blocks(self):
        """What each chip lights, with its digits as columns and bit 0 at the top."""
        working = (self.registers[:, [9, 11, 12, 15]] == (0, 7, 1, 0)).all(axis=1)
        dots = np.unpackbits(self.registers[:, None, 1:9], axis=1, bitorder="little").astype(bool)
        return dots & working[:, None, None]

    def picture(self):
        """What common four-in-one boards show, with both rows running left to right."""
        blocks = [np.rot90(block) for block in self.blocks()]
        return np.block([blocks[:8], blocks[8:]] if len(blocks) == 16 else [blocks])


class _Pin(MockPWMPin):
    def _get_state(self):
        return False if self.factory.grounded(self) else super()._get_state()

    def _change_state(self, value):
        self.clear_states()  # gpiozero would keep every change.
        return super()._change_state(value)

    def _call_when_changed(self):
        self._last_change = self.factory.ticks()
        super()._call_when_changed()


class Header(MockFactory):
    """A Pi 5's pins. `joined` holds the pairs of pins that keys are joining."""

    def __init__(self, clock):
        super().__init__(revision="c04170", pin_class=_Pin)
        self._clock = clock
        self.joined = set()

    def ticks(self):
        return 5000 + self._clock() / 1000  # The kernel's time need not start where the game's does.

    def grounded(self, pin):
        """Whether held keys lead from this input to an output that is low."""
        reached = {int(pin.info.name.removeprefix("GPIO"))}
        for _ in self.joined:
            reached |= {end for pair in self.joined if reached & set(pair) for end in pair}
        outputs = [other for other in map(self.pin, reached) if other is not pin and other.function == "output"]
        assert not any(other._state for other in outputs), "a row is driven high, which could short two outputs"
        return pin.function == "input" and bool(outputs)


class Bench:
    def __init__(self, folder, *, before=None, post=None, **settings):
        self.now = 0.0
        self.posted = []
        self.settings = PartSettings(**settings)
        self.pins = Header(self.clock)
        self.chips = Chips(np.prod(self.settings.display_shape) // 64)
        self.ribbon = self.settings.keypad_row_pins + self.settings.keypad_column_pins
        if before:
            before(self)
        self.box = Parts(self.settings, post or self.posted.append, self.clock, folder, pins=self.pins, spi=self.chips)
        assert not self.box.missing
        self._due = dict.fromkeys(self.box.drivers, 0.0)

    def clock(self):
        return self.now

    def wait(self, ms):
        """Step each driver just when its thread would."""
        end = self.now + ms
        while True:
            for driver, due in self._due.items():
                if driver.wake.is_set() or due <= self.now:
                    driver.wake.clear()
                    pause = driver.step()
                    self._due[driver] = float("inf") if pause is None else self.now + pause
            if self.now >= end:
                return
            self.now = min(end, *self._due.values())

    def button(self, seat):
        return self.pins.pin(self.settings.buzzer_pins[seat - 1])

    def edges(self, seat, *lengths):
        """Close the button, then open and close it after each of these many milliseconds."""
        self.button(seat).drive_low()
        for count, length in enumerate(lengths):
            self.wait(length)
            self.button(seat).drive_low() if count % 2 else self.button(seat).drive_high()

    def buzz(self, seat):
        self.edges(seat, 60)
        self.wait(60)

    def key(self, label, down):
        row, column = divmod(LABELS.index(label), 4)
        (self.pins.joined.add if down else self.pins.joined.discard)((self.ribbon[row], self.ribbon[4 + column]))

    def type(self, labels, ms=60):
        for label in labels:
            self.key(label, True)
            self.wait(ms)
            self.key(label, False)
            self.wait(60)

    def faults(self):
        return [(event.part, event.message) for event in self.posted if isinstance(event, Fault)]
