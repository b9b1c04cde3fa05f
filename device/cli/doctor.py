"""`dicewise doctor`: checks what it can alone, then goes through the parts with whoever is at the box."""

import argparse
import json
import logging
import os
import select
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import asdict
from pathlib import Path

from dicewise.device.activities.doctor import Doctor
from dicewise.device.activities.findings import Finding, picture_findings
from dicewise.device.camera.eyes import BoxEyes
from dicewise.device.camera.feed import Feed
from dicewise.device.camera.framing import Framing
from dicewise.device.camera.opening import open_source, prepare_source
from dicewise.device.camera.source import Source
from dicewise.device.cli.guided import go_through
from dicewise.device.cli.report import check_destination, save_report
from dicewise.device.cli.settings_flags import add_settings_arguments
from dicewise.device.hardware import findings
from dicewise.device.hardware.parts import Parts
from dicewise.device.ports import Fault, Pressed, Seen, monotonic_ms
from dicewise.device.settings.changes import Changes
from dicewise.device.settings.file import load_settings
from dicewise.device.settings.folders import data_folder
from dicewise.device.settings.parts import PartSettings
from dicewise.device.table.activity import MenuEntry
from dicewise.device.table.inbox import Inbox
from dicewise.device.table.table import Table
from dicewise.game.errors import BadInput
from dicewise.game.keys import Key

_CAMERA_SECONDS = 25  # A lens may need two searches.
_TYPED = {"": Key.OK, "#": Key.OK, "y": Key.OK, "a": Key.UP, "n": Key.UP, "d": Key.PASS, "s": Key.PASS}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--quick", action="store_true", help="only the checks that need nobody's help")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each finding; implies --quick")
    parser.add_argument("--camera", metavar="SOURCE", help="pi, a webcam's number or a video file")
    parser.add_argument("--data", metavar="DIR", help="the folder in which to keep what is learnt")
    parser.add_argument("--report", type=Path, metavar="FILE", help="also save a ZIP archive to send to the makers")
    parser.add_argument("--pictures", action="store_true", help="let the report have the last misread dice")
    add_settings_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    folder = data_folder(arguments.data)
    settings = Changes(load_settings(arguments.settings, arguments.set), folder).settings
    hardware = settings.section(PartSettings)
    camera = arguments.camera or settings.general.camera or "auto"
    if arguments.report:
        check_destination(arguments.report)
    elif arguments.pictures:
        raise BadInput("--pictures needs --report FILE")
    prepare_source(camera)
    may_ask = sys.stdin.isatty() and not (arguments.quick or arguments.json)
    report, inbox = Report(as_json=arguments.json), Inbox(monotonic_ms)
    causes: list[str] = []
    logging.getLogger(Feed.__module__).setLevel(logging.ERROR)  # The report says it.

    def open_camera() -> Source:
        try:
            return open_source(camera, mains_hz=hardware.mains_hz)
        except BadInput as error:
            causes.append(f"{error}.")
            raise

    report.add([*findings.board_findings(), findings.storage_finding(folder)])
    with ExitStack() as parts:
        box = parts.enter_context(closing(Parts(hardware, inbox.post, monotonic_ms, folder)))
        box.start()
        eyes = parts.enter_context(BoxEyes(inbox.post, monotonic_ms, folder))
        eyes.follow(open_camera, Framing(folder, camera))
        box.eyes = eyes
        seen = list(_camera_findings(eyes, inbox, causes))
        report.add([*findings.part_findings(box), *seen])
        if may_ask and (box.display or box.buzzers or not box.missing):
            _go_through(box, eyes if seen[0].ok else None, inbox, report)
    status = report.finish()
    if arguments.report:
        save_report(arguments.report, folder, report.findings, settings, pictures=arguments.pictures, may_ask=may_ask)
    return status


class Report:
    def __init__(self, *, as_json: bool) -> None:
        self._as_json = as_json
        self.findings: list[Finding] = []
        self._troubles: list[str] = []

    def add(self, found: Iterable[Finding]) -> None:
        for finding in found:
            self.findings.append(finding)
            line = f"{'ok  ' if finding.ok else 'FAIL'}  {finding.part}: {finding.advice}"
            print(json.dumps(asdict(finding)) if self._as_json else line, flush=True)
            if not finding.ok and finding.part not in self._troubles:
                self._troubles.append(finding.part)

    def finish(self) -> int:
        if not self._as_json:
            print(f"\nTo mend: {'; '.join(self._troubles)}." if self._troubles else "\nNothing wrong was found.")
        return 1 if self._troubles else 0


def _camera_findings(eyes: BoxEyes, inbox: Inbox, causes: list[str]) -> Iterator[Finding]:
    deadline = monotonic_ms() + 1000 * _CAMERA_SECONDS
    while monotonic_ms() < deadline and not eyes.film_ended:
        inbox.wait(50)
        events = inbox.take(monotonic_ms(), [])
        if any(isinstance(event, Seen) or (isinstance(event, Fault) and event.part == "camera") for event in events):
            break
    while eyes.settling() and monotonic_ms() < deadline:
        inbox.wait(50)
        inbox.take(monotonic_ms(), [])
    latest = eyes.latest()
    if latest is None:
        yield Finding.trouble("camera", causes[0] if causes else "It gives no picture. Check its cable and the supply.")
        return
    frame, readings = latest
    dice = ", ".join(map(str, readings)) or "no dice, so size and focus are not checked"
    yield Finding.good("camera", f"It gives {frame.shape[1]}x{frame.shape[0]} pictures, and sees {dice}.")
    yield from (found for found in picture_findings(eyes) if readings or "light" in found.part)


def _go_through(box: Parts, eyes: BoxEyes | None, inbox: Inbox, report: Report) -> None:
    # A keyboard plugged into the Pi is already heard as a numpad, and must not answer twice.
    typing = not (box.numpad and os.ttyname(sys.stdin.fileno()).removeprefix("/dev/tty").isdigit())
    print("\nAnswer on the box" + (", or here with Enter for yes, n for no and s to skip." if typing else "."))
    doctor = Doctor(box, eyes, monotonic_ms(), sum_up=False)

    def keep_up(_: Table) -> bool:
        nonlocal typing
        report.add(doctor.findings)
        doctor.findings.clear()
        if typing and select.select([sys.stdin], [], [], 0)[0]:
            line = os.read(sys.stdin.fileno(), 1024).decode(errors="replace")
            typing = bool(line)
            if typing and (key := _TYPED.get(line.strip().lower()[:1])):
                inbox.post(Pressed(key, monotonic_ms()))
        return False

    entry = MenuEntry("Doctor", "", lambda _: doctor, raw_keypad=True)
    go_through(entry, inbox, tell=_tell, stopping=keep_up, outputs=[box], shape=box.settings.display_shape)


def _tell(guide: str) -> None:
    print(f"      {guide}", flush=True)
