"""The self-test as an activity, for the menu and for `dicewise doctor`."""

from collections.abc import Sequence
from typing import Any

from dicewise.device.activities.activity import MenuEntry
from dicewise.device.activities.doctor_steps import Dialogue, Prompt, Steps, answer
from dicewise.device.display.panel import Panel, Screen, button
from dicewise.device.hardware.findings import Finding
from dicewise.device.hardware.parts import Parts
from dicewise.device.ports import Fault, Input, Sight

_READING_SECONDS = 120


class Doctor:
    """Goes through the parts. With `sum_up` it then shows each trouble and what to do about it."""

    def __init__(self, box: Parts | None, eyes: Sight | None, now: float, *, sum_up: bool = True) -> None:
        self.findings: list[Finding] = []
        self.finished = False
        self._steps = Steps(box, eyes)
        self._script = self._run(sum_up)
        self._prompt = Prompt(Panel(Screen(""), ""), answer, 0)
        self._advance(None, now)

    def handle(self, event: Input) -> Sequence[str]:
        if isinstance(event, Fault):
            (self._steps.faulty.add if event.message else self._steps.faulty.discard)(event.part)
        heard = self._prompt.hear(event)
        if self.finished or (heard is None and event.at < self._deadline):
            return ()
        self._advance(heard, event.at)
        return (self._prompt.tune or "key",)

    def look(self, now: float) -> Panel:
        return self._prompt.look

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

    def _run(self, sum_up: bool) -> Dialogue[None]:
        yield from self._steps.all()
        if not sum_up:
            return
        board = {"buttons": [button("Next", "ok")]}
        troubles = [finding for finding in self.findings if not finding.ok]
        for trouble in troubles:
            guide = f"{trouble.part[0].upper()}{trouble.part[1:]}: {trouble.advice} Press # to go on."
            look = Panel(Screen(f"✗ {trouble.part}", trouble.advice), guide, board=board)
            yield Prompt(look, answer, _READING_SECONDS, "fault")
        if not troubles:
            look = Panel(Screen("✓ ALL GOOD", "PRESS #", "✓ GOOD"), "Every part works. Press # to go on.", board=board)
            yield Prompt(look, answer, _READING_SECONDS, "right")


def doctor_entry(box: Parts | None, eyes: Sight | None) -> MenuEntry:
    return MenuEntry("Doctor", "Test the box's parts", lambda now: Doctor(box, eyes, now), raw_keypad=True)
