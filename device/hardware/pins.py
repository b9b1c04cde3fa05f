"""Opens the header's GPIO chip through lgpio, the only library that works on every Pi up to the 5."""

import glob
import logging
import os
import tempfile
from contextlib import chdir
from typing import Any

from dicewise.game.errors import BadInput

log = logging.getLogger(__name__)
# A chip's number has changed with kernel updates. Its label has not.
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


def open_pins() -> Any:
    """A gpiozero pin factory. Left to choose, gpiozero would fall back to a library that loses presses."""
    if chosen := os.environ.get("GPIOZERO_PIN_FACTORY"):
        return _chosen_factory(chosen)
    lgpio = _import_lgpio()
    from gpiozero.pins.lgpio import LGPIOFactory

    chip = _header_chip(lgpio)
    factory = LGPIOFactory(chip=chip)
    if factory.chip != chip:
        factory.close()
        raise BadInput("this gpiozero opens the wrong GPIO chip: 2.0.1.post3 or later is needed")
    return factory


def _chosen_factory(name: str) -> Any:
    from gpiozero import Device

    log.warning("GPIOZERO_PIN_FACTORY is set, so the pins are those of `%s`", name)
    Device.ensure_pin_factory()
    return Device.pin_factory


def _import_lgpio() -> Any:
    try:
        # Importing it makes and opens a pipe in the working directory, and fails where it cannot.
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            import lgpio
    except ImportError as error:
        raise BadInput("GPIO needs a Raspberry Pi with apt's python3-lgpio") from error
    if not hasattr(lgpio, "gpiochip_open"):
        raise BadInput("this lgpio is an empty package from pip: uninstall it, and use apt's python3-lgpio")
    return lgpio


def _header_chip(lgpio: Any) -> int:
    paths = glob.glob("/dev/gpiochip[0-9]*")
    for number in sorted(int(path.removeprefix("/dev/gpiochip")) for path in paths):
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error:
            continue
        label = lgpio.gpio_get_chip_info(handle)[3]
        lgpio.gpiochip_close(handle)
        if label in HEADER_LABELS:
            return number
    if not all(os.access(path, os.R_OK | os.W_OK) for path in paths):
        raise BadInput("GPIO may not be opened: add this user to the group `gpio`")
    raise BadInput("no Raspberry Pi GPIO header was found")
