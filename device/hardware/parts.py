"""The box's parts as one output for the loop. The Pi's libraries load only when a part is opened."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from dicewise.device.display.layout import Layout
from dicewise.device.hardware.driver import Driver, Worker
from dicewise.device.hardware.kiosk import Kiosk, why_no_browser
from dicewise.device.hardware.pins import open_pins
from dicewise.device.hardware.quiz_buzzers import QuizBuzzers
from dicewise.device.ports import Clock, Eyes, Fault, Input, Post, View
from dicewise.device.settings import learnt
from dicewise.device.settings.parts import PartSettings
from dicewise.game.errors import BadInput

if TYPE_CHECKING:
    from dicewise.device.hardware.buzzers import Buzzers
    from dicewise.device.hardware.display import Display
    from dicewise.device.hardware.keypad import Keypad
    from dicewise.device.hardware.numpad import Numpad
    from dicewise.device.hardware.signals import Lamps, Piezo
    from dicewise.device.hardware.television import Television

log = logging.getLogger(__name__)
Part = TypeVar("Part")
HEADER = "buzzers, lamps, piezo and keypad"


class Parts:
    """Opens the parts that the settings ask for, and notes in `missing` any that fail. Tests give `pins` and `spi`."""

    def __init__(
        self, settings: PartSettings, post: Post, clock: Clock, folder: Path, *, pins: Any = None, spi: Any = None
    ) -> None:
        self.settings, self._post_on, self._clock, self._folder = settings, post, clock, folder
        self.learnt = learnt.load(folder)
        self.eyes: Eyes | None = None  # For the television.
        self.missing: dict[str, str] = {}
        self.faults: dict[str, str] = {}
        self.drivers: list[Driver] = []
        self._workers: list[Worker] = []
        self.buzzers: Buzzers | None = None
        self.lamps: Lamps | None = None
        self.piezo: Piezo | None = None
        self.keypad: Keypad | None = None
        self._pins = pins or (self._open(HEADER, open_pins) if settings.uses_header else None)
        if self._pins:
            self._open(HEADER, self._open_header)
        self.display = self._open("display", lambda: self._open_display(spi)) if settings.has_leds else None
        self.television = self._open("television", self._open_television) if settings.has_television else None
        self.kiosk: Kiosk | None = None
        if (television := self.television) and settings.display == "tv" and not why_no_browser():
            self.kiosk = self._open("browser", lambda: Kiosk(clock, lambda: television.size is not None))
        self.numpad = self._open("numpad", self._open_numpad)
        if settings.keypad != "usb":
            self.missing.pop("numpad", None)  # Nobody asked for one.
        self.quiz_buzzers: QuizBuzzers | None = None
        if not settings.buzzer_pins:  # Beside wired ones, which are quicker, they would be unfair.
            self.quiz_buzzers = self._open("quiz buzzers", lambda: QuizBuzzers(self._post, clock))
            self.missing.pop("quiz buzzers", None)

    def start(self) -> None:
        self._workers = [Worker(driver, self._post, self._clock) for driver in self.drivers]

    def alive(self) -> bool:
        return all(worker.alive() for worker in self._workers)

    def show_page(self, port: int, is_showing: Callable[[], bool]) -> None:
        """On the television, if it can."""
        if self.kiosk and self.television:
            self.television.is_hidden = is_showing
            self.kiosk.open(port, is_showing)

    def show(self, view: View) -> None:
        for part in (self.numpad, self.television, self.kiosk):
            if part:
                part.lent = view.console
        if self.display:
            self.display.show(view.frame)
        if self.television:
            self.television.show(view.frame, view.guide, self.eyes if view.shows_tray else None)
        if self.lamps:
            self.lamps.show(view.lamps)
        if self.piezo:
            self.piezo.play(view.sounds)

    @property
    def fitted(self) -> set[str]:
        """A USB part counts only while it is plugged in, unless the settings insist on it."""
        names = {driver.name for driver in self.drivers}
        if self.numpad and not self.numpad.plugged_in and self.settings.keypad != "usb":
            names.remove(self.numpad.name)
        if self.quiz_buzzers and not self.quiz_buzzers.plugged_in:
            names.remove(self.quiz_buzzers.name)
        return names

    def arrange(self, layout: Layout) -> None:
        if self.display:
            self.display.arrange(layout)

    def learn(self, new: learnt.Learnt) -> None:
        """Use `new` from now on, even if saving it raises `BadInput`."""
        self.learnt = new
        self.arrange(new.layout)
        if self.keypad:
            self.keypad.labels = new.keys
        learnt.save(self._folder, new)

    def close(self) -> None:
        for worker in self._workers:
            worker.stop()
        for part in filter(None, [*self.drivers, self._pins]):
            try:
                part.close()
            except Exception as error:  # The others must still go dark.
                log.warning("%s did not close: %s", type(part).__name__, error)

    def _post(self, event: Input) -> None:
        if isinstance(event, Fault):
            self.faults.pop(event.part, None)
            if event.message:
                self.faults[event.part] = event.message
        self._post_on(event)

    def _open(self, name: str, opener: Callable[[], Part]) -> Part | None:
        try:
            part = opener()
        except BadInput as error:
            self.missing[name] = str(error)
        except ImportError as error:
            self.missing[name] = f"{error.name or error} is not installed: run systemd/install.sh"
        except Exception as error:  # lgpio's errors share no base class with gpiozero's.
            advice = ": stop the dicewise service, and turn off I2C, 1-Wire and I2S" if "busy" in str(error) else ""
            self.missing[name] = f"{str(error) or type(error).__name__}{advice}"
        else:
            if isinstance(part, Driver):
                self.drivers.append(part)
            return part
        return None

    def _open_header(self) -> None:
        from dicewise.device.hardware.buzzers import Buzzers
        from dicewise.device.hardware.keypad import Keypad
        from dicewise.device.hardware.signals import Lamps, Piezo

        pins, settings, clock, piezo_pin = self._pins, self.settings, self._clock, self.settings.piezo_pin
        if settings.buzzer_pins:
            self.buzzers = self._open("buzzers", lambda: Buzzers(pins, settings.buzzer_pins, self._post, clock))
        if settings.lamp_pins:
            self.lamps = self._open("lamps", lambda: Lamps(pins, settings.lamp_pins))
        if piezo_pin is not None:
            self.piezo = self._open("piezo", lambda: Piezo(pins, piezo_pin, clock))
        if settings.keypad == "matrix":
            self.keypad = self._open("keypad", lambda: Keypad(pins, settings, self.learnt.keys, self._post, clock))

    def _open_display(self, spi: Any) -> "Display":
        from dicewise.device.hardware.display import Display, open_spi

        return Display(open_spi(spi), self.settings, self.learnt.layout, self._clock)

    def _open_television(self) -> "Television":
        from dicewise.device.hardware.television import Television

        return Television(self.settings.display_shape, self._clock)

    def _open_numpad(self) -> "Numpad":
        from dicewise.device.hardware.numpad import Numpad

        # A login prompt that a television's picture hides must not get the game's keys.
        only = self.settings.keypad != "matrix" or self.settings.has_television
        return Numpad(self._post, self._clock, only=only, needed=self.settings.keypad == "usb")


@contextmanager
def open_parts(
    settings: PartSettings,
    post: Post,
    clock: Clock,
    data_folder: Path,
    *,
    players: int = 0,
    pins: Any = None,
    spi: Any = None,
) -> Iterator[Parts]:
    """The running parts. `BadInput` names every one that is missing: none is ever faked."""
    if settings.buzzer_pins and players > len(settings.buzzer_pins):
        raise BadInput(f"{players} players need {players} buzzer_pins, and there are {len(settings.buzzer_pins)}")
    box = Parts(settings, post, clock, data_folder, pins=pins, spi=spi)
    try:
        if box.missing:
            raise BadInput("; ".join(f"no {name} ({cause})" for name, cause in box.missing.items()))
        box.start()
        yield box
    finally:
        box.close()
