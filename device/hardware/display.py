"""A chain of MAX7219 LED blocks on SPI0, through luma."""

from typing import Any

import numpy as np
from luma.core import error as luma_error
from luma.core.interface.serial import noop, spi
from luma.led_matrix.const import max7219 as registers
from luma.led_matrix.device import max7219
from PIL import Image

from dicewise.device.display.layout import BLOCK, Layout
from dicewise.device.display.screen import Frame
from dicewise.device.hardware.driver import Driver
from dicewise.device.ports import Clock
from dicewise.device.settings.parts import PartSettings
from dicewise.game.errors import BadInput

REFRESH_MS = 2000


def open_spi(bus: Any = None) -> Any:
    """SPI0, or `bus` in place of spidev."""
    try:
        # Without `noop` luma loads RPi.GPIO, which fails on a Pi 5, and takes two of the keypad's pins.
        return spi(spi=bus, gpio=noop(), port=0, device=0, bus_speed_hz=1_000_000)
    except ImportError as error:
        raise BadInput("SPI needs apt's python3-spidev") from error
    except luma_error.DeviceNotFoundError as error:
        raise BadInput("SPI is off: put dtparam=spi=on in /boot/firmware/config.txt and reboot") from error
    except PermissionError as error:
        raise BadInput("SPI may not be opened: add this user to the group `spi`") from error


class Display(Driver):
    """Sends the newest frame only, so a slow bus holds nobody up."""

    name = "display"

    def __init__(self, serial: Any, settings: PartSettings, layout: Layout, clock: Clock) -> None:
        super().__init__()
        self._layout, self._clock = layout, clock
        self._frame: Frame = np.zeros(settings.display_shape, bool)
        self._sent: Frame | None = None
        self._contrast = settings.brightness * 16
        # To luma it is one row, since its own ways to reorder blocks fail on two.
        self._device = max7219(serial, cascaded=self._frame.size // BLOCK**2, contrast=self._contrast)
        self._refresh_at = clock() + REFRESH_MS

    def show(self, frame: Frame) -> None:
        self._frame = frame
        self.wake.set()

    def arrange(self, layout: Layout) -> None:
        self._layout = layout
        self.wake.set()

    def step(self) -> float:
        now, chain = self._clock(), self._layout.chain(self._frame)
        if now >= self._refresh_at:
            self._set_up()
            self._sent, self._refresh_at = None, now + REFRESH_MS
        if self._sent is None or not np.array_equal(chain, self._sent):
            self._device.display(Image.fromarray(np.ascontiguousarray(chain)))
            self._sent = chain
        return self._refresh_at - now

    def close(self) -> None:
        self._device.cleanup()

    def _set_up(self) -> None:
        """A glitch, or a supply switched on late, leaves a chip blank or all lit until it is set up again."""
        for register, value in ((registers.SCANLIMIT, 7), (registers.DECODEMODE, 0), (registers.DISPLAYTEST, 0)):
            self._device.data([register, value] * self._device.cascaded)
        self._device.contrast(self._contrast)
        self._device.show()
