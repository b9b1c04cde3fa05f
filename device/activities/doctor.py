"""The self-test as an activity, for the menu and for `dicewise doctor`."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from typing import Any

from dicewise.device.activities.doctor_steps import Dialogue, Fittings, Prompt, Steps, answer
from dicewise.device.activities.findings import Finding
from dicewise.device.board import button
from dicewise.device.display.panel import Panel
from dicewise.device.display.screen import Screen
from dicewise.device.display.tunes import Tune
from dicewise.device.ports import Eyes, Fault, Input
from dicewise.device.table.activity import MenuEntry
from dicewise.game.keys import Key

_READING_SECONDS = 120


class Doctor:
    """Goes through the parts. With `sum_up` it then shows each trouble and what to do about it."""

    def __init__(self, box: Fittings | None, eyes: Eyes | None, now: float, *, sum_up: bool = True) -> None:
        self.findings: list[Finding] = []
        self.finished = False
        self._steps, self._on_a_page = Steps(box, eyes), box is None
        self._script = self._run(sum_up=sum_up)
        self._prompt = Prompt(Panel(Screen(""), ""), answer, 0)
        self._advance(None, now)

    def handle(self, event: Input) -> Sequence[Tune]:
        if isinstance(event, Fault) and event.message:
            self._steps.faulty.add(event.part)
        elif isinstance(event, Fault):
            self._steps.faulty.discard(event.part)
        heard = self._prompt.hear(event)
        if self.finished or (heard is None and event.at < self._deadline):
            return ()
        self._advance(heard, event.at)
        return (self._prompt.tune or "key",)

    def panel(self, now: float) -> Panel:
        return self._panel

    def close(self) -> None:
        self._script.close()

    def _advance(self, heard: Any, now: float) -> None:
        try:
            item = self._script.send(heard)
            while isinstance(item, Finding):
                self.findings.append(item)
                item = next(self._script)
            self._prompt = item
        except StopIteration:
            self.finished = True
        self._deadline = now + 1000 * self._prompt.seconds
        panel, found = self._prompt.panel, [asdict(finding) for finding in self.findings]
        details = {**panel.details, "findings": found, "on_a_page": self._on_a_page}
        self._panel = replace(panel, headline="The self-test", details=details)

    def _run(self, *, sum_up: bool) -> Dialogue[None]:
        yield from self._steps.all()
        if not sum_up:
            return
        buttons = [button("Next", Key.OK)]
        troubles = [finding for finding in self.findings if not finding.ok]
        for trouble in troubles:
            say = f"{trouble.part[0].upper()}{trouble.part[1:]}: {trouble.advice}"
            screen = Screen(f"✗ {trouble.part}", trouble.advice)
            panel = Panel(screen, f"{say} Press # to go on.", buttons=buttons, details={"say": say})
            yield Prompt(panel, answer, _READING_SECONDS, "fault")
        if not troubles:
            screen, say = Screen("✓ ALL GOOD", "PRESS #", "✓ GOOD"), "Every part works."
            panel = Panel(screen, f"{say} Press # to go on.", buttons=buttons, details={"say": say})
            yield Prompt(panel, answer, _READING_SECONDS, "right")


def doctor_entry(box: Fittings | None, eyes: Eyes | None, opened: Callable[[Doctor], None] | None = None) -> MenuEntry:
    def open(now: float) -> Doctor:
        doctor = Doctor(box, eyes, now)
        if opened:
            opened(doctor)
        return doctor

    return MenuEntry("Doctor", "Test the box's parts", open, raw_keypad=True)
