"""The one place that joins the camera, the parts, the pages and the store to the loop."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from dicewise.device.activities.doctor import doctor_entry
from dicewise.device.activities.teaching import teach_entry
from dicewise.device.camera.eyes import Eyes
from dicewise.device.camera.mirror import Mirror
from dicewise.device.camera.sources import Source, open_source, prepare_source
from dicewise.device.hardware import power
from dicewise.device.hardware.parts import open_parts
from dicewise.device.ports import BUZZERS, Clock, Output, monotonic_ms
from dicewise.device.settings.choice import Choice
from dicewise.device.settings.parts import PartSettings
from dicewise.device.settings.schema import Settings
from dicewise.device.storage.devices import Devices
from dicewise.device.storage.journal import Journal
from dicewise.device.storage.lock import only_game_in
from dicewise.device.storage.logbook import keeping_log
from dicewise.device.storage.store import Store
from dicewise.device.table.inbox import Inbox
from dicewise.device.table.lineup import seats_for
from dicewise.device.table.loop import Loop
from dicewise.device.table.presenter import Presenter
from dicewise.device.table.table import Extras, Table
from dicewise.device.web.server import serve_pages
from dicewise.game.dice import Die

USUAL_PORT = 8000
WEBCAM = "0"  # The one that a page may switch on.
_SWITCH_S = 0.002  # Well inside the inbox's window, however many threads want the interpreter.


@dataclass(frozen=True)
class Wired:
    loop: Loop
    workers: dict[str, Callable[[], bool]]
    url: str


@contextmanager
def wire(settings: Settings, data: Path, *, hardware: bool, clock: Clock = monotonic_ms) -> Iterator[Wired]:
    """Raises `BadInput` for a part that is missing. A camera may be, since dice can be typed."""
    general, parts = settings.general, settings.section(PartSettings)
    # Seats past the last buzzer play on their own devices.
    players = min(sum(seat.box is None for seat in seats_for(Choice(settings))), BUZZERS)
    name = general.camera or ("auto" if hardware else None)
    camera, mirror = _camera(name, parts), Mirror(data, name) if name else None
    sys.setswitchinterval(_SWITCH_S)
    inbox = Inbox(clock)
    with ExitStack() as stack:
        say_where = stack.enter_context(only_game_in(data))
        stack.enter_context(keeping_log(data))
        box = stack.enter_context(open_parts(parts, inbox.post, clock, data, players=players)) if hardware else None
        eyes = stack.enter_context(Eyes(inbox.post, clock, data, camera, mirror=mirror))
        devices = Devices(data)
        pages = stack.enter_context(
            serve_pages(
                inbox.post,
                clock,
                port=USUAL_PORT if general.port is None else general.port,
                or_any_port=general.port is None,
                network=settings.values.get("network", devices.network),
                devices=devices,
                data=data,
                eyes=eyes,
                camera=camera is not None,
                webcam=None if camera else lambda on: eyes.switch(_camera(WEBCAM if on else None, parts)),
            )
        )
        say_where(f"at {pages.url}")
        journal = Journal(stack.enter_context(closing(Store(data))))
        extras = Extras(
            (*pages.menu, teach_entry(eyes), doctor_entry(box, eyes)),
            partial(_correct, eyes),
            power.power_off if power.can_power_off() else None,
            devices.players,
            journal.players,
        )
        choice, stored = Choice(settings, journal.menu_memory()), journal.stored_game(settings.from_flags.get("game"))
        table = Table(choice, extras, clock())
        table.switch_on(stored, at_once=not hardware)
        outputs: list[Output] = [eyes, pages]
        workers = {"camera": eyes.alive, "web server": pages.alive}
        if box:
            outputs.insert(0, box)
            workers["hardware"] = box.alive
        presenter = Presenter(parts.display_shape, sound=general.sound)
        loop = stack.enter_context(closing(Loop(inbox, table, journal, presenter, outputs)))
        yield Wired(loop, workers, pages.url)


def _camera(name: str | None, parts: PartSettings) -> Callable[[], Source] | None:
    if name is None:
        return None
    prepare_source(name)
    return partial(open_source, name, mains_hz=parts.mains_hz)


def _correct(eyes: Eyes, die: Die) -> None:
    if die.value is not None:
        eyes.correct(die.id, die.kind, die.value)
