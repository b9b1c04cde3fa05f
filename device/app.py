"""The one place that joins the camera, the parts, the pages and the store to the loop."""

import gc
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

from dicewise.device.activities.console import CONSOLE
from dicewise.device.activities.doctor import Doctor, doctor_entry
from dicewise.device.activities.findings import Finding, picture_findings
from dicewise.device.activities.first_start import first_start_entry
from dicewise.device.activities.network_screens import OfferWifi
from dicewise.device.activities.teaching import teach_entry
from dicewise.device.camera.eyes import BoxEyes
from dicewise.device.camera.framing import Framing
from dicewise.device.camera.misreads import kept_misreads
from dicewise.device.camera.opening import open_source, prepare_source
from dicewise.device.camera.phone import PhoneCamera
from dicewise.device.camera.tutor import Tutor
from dicewise.device.hardware import power
from dicewise.device.hardware.findings import board_findings, part_findings, storage_finding
from dicewise.device.hardware.parts import Parts, open_parts
from dicewise.device.hardware.wifi import open_wifi
from dicewise.device.ports import BUZZERS, Asked, Clock, Output, monotonic_ms
from dicewise.device.settings.changes import Changes
from dicewise.device.settings.choice import Choice
from dicewise.device.settings.folders import settings_file
from dicewise.device.settings.parts import PartSettings
from dicewise.device.settings.schema import Settings
from dicewise.device.storage.dates import Dates, network_set_the_clock
from dicewise.device.storage.devices import Devices
from dicewise.device.storage.journal import Journal
from dicewise.device.storage.lock import only_game_in
from dicewise.device.storage.logbook import keeping_log
from dicewise.device.storage.report import make_report, stored_names
from dicewise.device.storage.restoring import Restoring
from dicewise.device.storage.store import Store
from dicewise.device.table.inbox import WINDOW_MS, Inbox
from dicewise.device.table.lineup import seats_for
from dicewise.device.table.loop import Loop
from dicewise.device.table.presenter import Presenter
from dicewise.device.table.table import Extras, Table
from dicewise.device.web.piper import piper_command
from dicewise.device.web.server import serve_pages
from dicewise.device.web.setup_routes import SetUp
from dicewise.game.dice import Die
from dicewise.game.errors import BadInput

USUAL_PORT = 8000
WEBCAM = "0"  # The one that a page may switch on.
# While a page adds up progress, the loop waits this long for the interpreter after each row that it reads.
_SWITCH_S = 0.0001


@dataclass(frozen=True)
class Wired:
    loop: Loop
    workers: dict[str, Callable[[], bool]]
    url: str
    port: int


def play(
    settings: Settings,
    data: Path,
    *,
    hardware: bool,
    stopping: Callable[[], bool],
    started: Callable[[Wired], None],
    settings_path: str | None = None,
) -> None:
    """Until `stopping`. Everything is wired afresh when a page changes the box's settings or restores a backup."""
    gc.freeze()  # Or a search for garbage would go through every library's objects, and hold play up for 50 ms.
    changes, port = Changes(settings, data), None
    restoring = Restoring(data, Path(settings_path or settings_file()))

    def starting_again() -> bool:
        return changes.waiting or restoring.waiting is not None

    while True:
        with ExitStack() as stack:
            try:
                wiring = wire(
                    changes.settings, data, hardware=hardware, changes=changes, port=port, restoring=restoring
                )
                wired = stack.enter_context(wiring)
            except BadInput as error:
                if changes.give_up(error):
                    continue
                raise
            changes.started()
            started(wired)
            port = None if changes.settings.general.port else wired.port
            wired.loop.run(monotonic_ms, stopping, wired.workers, starting_again)
        if stopping():
            return
        del wired
        gc.collect()  # The old parts hold some 35 MB in cycles, which would outlive many restarts.
        changes.take_up()
        if restoring.take_up():
            changes = Changes(settings, data)


@contextmanager
def wire(
    settings: Settings,
    data: Path,
    *,
    hardware: bool,
    clock: Clock = monotonic_ms,
    changes: Changes | None = None,
    port: int | None = None,
    restoring: Restoring | None = None,
) -> Iterator[Wired]:
    """Raises `BadInput` for a part that is missing. A camera may be, since dice can be typed.

    Open pages are looking at `port`, so it is kept unless the settings name one.
    """
    general, parts = settings.general, settings.section(PartSettings)
    # Seats past the last buzzer play on their own devices.
    players = min(sum(seat.box is None for seat in seats_for(Choice(settings))), BUZZERS)
    camera = general.camera or ("auto" if hardware else None)
    sys.setswitchinterval(_SWITCH_S)
    inbox = Inbox(clock, WINDOW_MS if hardware else 0)  # Only a driver delivers a press after its stamp.
    with ExitStack() as stack:
        say_where = stack.enter_context(only_game_in(data))
        stack.enter_context(keeping_log(data))
        box = stack.enter_context(open_parts(parts, inbox.post, clock, data, players=players)) if hardware else None
        eyes = stack.enter_context(BoxEyes(inbox.post, clock, data))
        if general.camera and changes and changes.is_on_trial("camera"):
            open_source(general.camera).close()  # One that was just chosen, and is not there, is not to be saved.
        _follow(eyes, camera, data, parts)
        devices, dates = Devices(data), Dates(data, clock, network_set_the_clock if hardware else lambda: True)
        health = _Health(settings, data, box, eyes)
        set_up = SetUp(eyes, changes or Changes(settings, data), dates, health.findings, health.misreads, health.report)
        wifi = stack.enter_context(open_wifi(inbox.post, clock)) if hardware else None
        pages = stack.enter_context(
            serve_pages(
                inbox.post,
                clock,
                port=general.port or port or (USUAL_PORT if general.port is None else 0),
                set_up=set_up,
                restoring=restoring,
                or_any_port=general.port is None,
                network=settings.values.get("network", devices.network),
                devices=devices,
                data=data,
                eyes=eyes,
                camera=camera is not None,
                webcam=None if camera else lambda on: _follow(eyes, WEBCAM if on else None, data, parts),
                phone=PhoneCamera(eyes, clock, data, partial(_follow, eyes, camera, data, parts)),
                wifi=wifi,
                voice=piper_command(parts.voice) if general.sound else None,
            )
        )
        say_where(f"at {pages.url}")
        store = stack.enter_context(closing(Store(data)))
        journal = Journal(store, dates.now)
        self_test = doctor_entry(box, eyes, health.follow)
        extras = Extras(
            (*pages.menu, *[CONSOLE] * hardware, teach_entry(eyes, eyes.tutor), self_test),
            partial(_correct, eyes.tutor),
            power.power_off if power.can_power_off() else None,
            devices,
            journal.players,
            journal.played_alone,
        )
        choice, stored = Choice(settings, journal.menu_memory()), journal.stored_game(settings.from_flags.get("game"))
        table = Table(choice, extras, clock())
        table.switch_on(stored, at_once=not hardware)
        if hardware:
            dates.mend_from_here(store)
            if not (stored or journal.menu_memory() or devices.any_paired):
                allowed = settings.values.get("network")
                table.begin(first_start_entry(self_test, pages.network, pages.pairing, allowed=allowed, wifi=wifi))
        if wifi:
            wifi.stranded = lambda: inbox.post(Asked(OfferWifi(pages.network), clock()))
        outputs: list[Output] = [eyes, pages]
        workers = {"camera": eyes.alive, "web server": pages.alive}
        if box:
            box.eyes = eyes
            box.show_page(pages.port, pages.has_television)
            outputs.insert(0, box)
            workers["hardware"] = box.alive
        presenter = Presenter(parts.display_shape, sound=general.sound, numpad=hardware and parts.keypad != "matrix")
        loop = stack.enter_context(closing(Loop(inbox, table, journal, presenter, outputs)))
        yield Wired(loop, workers, pages.url, pages.port)


@dataclass
class _Health:
    """What the set-up page shows of the box, and puts in a report."""

    settings: Settings
    data: Path
    box: Parts | None
    eyes: BoxEyes
    self_test: Doctor | None = None

    def follow(self, self_test: Doctor) -> None:
        self.self_test = self_test

    def findings(self) -> list[Finding]:
        """The latest self-test's, but for what can be checked now without anybody's help."""
        on_the_pi = [*board_findings(), *part_findings(self.box)] if self.box else []
        camera = [Finding.trouble("camera", self.eyes.trouble or "It gives no picture.")]
        if (latest := self.eyes.latest()) and not self.eyes.trouble:  # Size and focus are judged by dice.
            camera = [found for found in picture_findings(self.eyes) if latest[1] or "light" in found.part]
        fresh = {finding.part for finding in camera}
        tested = [found for found in (self.self_test.findings if self.self_test else ()) if found.part not in fresh]
        return [*on_the_pi, storage_finding(self.data), *camera, *tested]

    def misreads(self) -> int:
        return sum(name.endswith(".jpg") for name in kept_misreads(self.data))

    def report(self, names: Iterable[str], pictures: bool) -> bytes:
        checks, photos = [asdict(finding) for finding in self.findings()], kept_misreads(self.data) if pictures else {}
        return make_report(self.data, checks, self.settings.values, {*names, *stored_names(self.data)}, photos)


def _follow(eyes: BoxEyes, camera: str | None, data: Path, parts: PartSettings) -> None:
    eyes.stop_following()
    if camera:
        prepare_source(camera)
        eyes.follow(partial(open_source, camera, mains_hz=parts.mains_hz), Framing(data, camera))


def _correct(tutor: Tutor, die: Die) -> None:
    if die.value is not None:
        tutor.correct(die.id, die.kind, die.value)
