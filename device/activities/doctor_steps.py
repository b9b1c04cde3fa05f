"""The self-test, part by part. Each step is a generator: it yields what to show, and is sent what was done."""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, product
from typing import Any, Protocol, TypeVar, get_args

import numpy as np

from dicewise.device.activities.findings import Finding, picture_findings
from dicewise.device.board import Awaited, button
from dicewise.device.display.fonts import LARGE
from dicewise.device.display.keypad import KEYPAD_SIDE, LABELS
from dicewise.device.display.layout import BLOCK, Layout, Turn
from dicewise.device.display.panel import Panel
from dicewise.device.display.screen import Frame, Screen, cells
from dicewise.device.display.tunes import Tune
from dicewise.device.ports import BUZZERS, Buzzed, Eyes, Input, Pad, Pressed, Seen
from dicewise.device.settings.header import DISPLAY_PINS, describe, place
from dicewise.device.settings.learnt import Learnt
from dicewise.device.settings.parts import PartSettings
from dicewise.game.errors import BadInput
from dicewise.game.keys import Key

YES, NO, SKIP = "yes", "no", "skip"
_QUESTION_SECONDS, _ROLL_SECONDS, _BUZZER_SECONDS, _KEY_SECONDS = 120, 120, 15, 8
_SETTLING_SECONDS = 25  # A lens may need two searches.
_DEAD_KEYPAD = 6  # One broken row and one broken column silence only the first five keys.
_ANSWER_KEYS = {"#": Key.OK, "A": Key.UP, "D": Key.PASS}
_SKIP_BUTTON = [button("Skip", Key.PASS)]


class Fittings(Protocol):
    """The Pi's parts, as the self-test uses them."""

    settings: PartSettings
    learnt: Learnt

    @property
    def faults(self) -> Mapping[str, str]: ...

    @property
    def fitted(self) -> set[str]:
        """The names of the parts that opened."""

    def arrange(self, layout: Layout) -> None: ...

    def learn(self, new: Learnt) -> None: ...


@dataclass(frozen=True)
class Prompt:
    """Shown until `hear` makes something of an input, which the step is then sent. After `seconds` it is sent None."""

    panel: Panel
    hear: Callable[[Input], Any]
    seconds: float
    tune: Tune | None = None


Result = TypeVar("Result")
Dialogue = Generator[Prompt | Finding, Any, Result]


def answer(event: Input) -> str | None:
    """Two buzzers can answer too, since the keypad may be what is broken."""
    match event:
        case Pad("#", held=False) | Pressed(Key.OK) | Buzzed(1):
            return YES
        case Pad("A") | Pressed(Key.UP | Key.DOWN | Key.BACK) | Buzzed(2):
            return NO
        case Pad("D") | Pressed(Key.PASS):
            return SKIP
    return None


def _ask(
    screen: Screen | Frame, question: str, shows: str = "", lamps: tuple[int, ...] = (), tune: Tune | None = None
) -> Dialogue[str]:
    """A page `shows` the display, the tray, the buzzers or the keypad beside the question."""
    buttons = [button("Yes", Key.OK), button("No", Key.UP), button("Skip", Key.PASS)]
    guide = f"{question} Press # for yes, A for no or D to skip."
    panel = Panel(screen, guide, lamps, _ANSWER_KEYS, buttons, details={"say": question, "shows": shows})
    return (yield Prompt(panel, answer, _QUESTION_SECONDS, tune)) or SKIP


def _yes_or_no(top: str, brief: str = "") -> Screen:
    return Screen(top, cells("#=YES", "A=NO"), brief or top)


def _verdict(part: str, reply: str, works: str, advice: str) -> Finding:
    if reply == SKIP:
        return Finding.trouble(part, "It was not tested.")
    return Finding.good(part, works) if reply == YES else Finding.trouble(part, advice)


def pattern(shape: tuple[int, int], letters: str) -> Frame:
    """One letter in each 8x8 block."""
    frame = np.zeros(shape, bool)
    for (top, left), letter in zip(product(*(range(0, side, BLOCK) for side in shape)), cycle(letters)):
        height, width = LARGE[letter].shape
        frame[top : top + height, left + 2 : left + 2 + width] = LARGE[letter]
    return frame


def wires_explain(labels: str) -> bool:
    """Whether swapping the ribbon's wires could turn the keys into `labels`, as pressing wrong keys would not."""

    def lines(keys: str) -> set[frozenset[str]]:
        rows = [keys[start : start + KEYPAD_SIDE] for start in range(0, len(keys), KEYPAD_SIDE)]
        return {frozenset(line) for line in (*rows, *zip(*rows, strict=True))}

    return lines(labels) == lines(LABELS)


class Steps:
    """With no `box` the parts are those of the browser table."""

    def __init__(self, box: Fittings | None, eyes: Eyes | None) -> None:
        self._box, self._eyes = box, eyes
        self._settings = box.settings if box else PartSettings()
        self.faulty = set(box.faults if box else ())  # The parts that have a fault just now.

    def all(self) -> Dialogue[None]:
        if self._box is None:
            yield Finding.trouble("Pi parts", "This game is not on a Pi's parts, so only the page's are tested.")
        fitted = self._box.fitted if self._box else {"display", "buzzers", "lamps", "keypad", "piezo"}
        if "display" in fitted:
            yield from self._display()
        if "buzzers" in fitted:
            yield from self._buzzers()
        if "quiz buzzers" in fitted:
            yield from self._quiz_buzzers()
        if "lamps" in fitted:
            yield from self._lamps()
        if "keypad" in fitted or "numpad" in fitted:
            yield from self._keys()
        if "piezo" in fitted:
            yield from self._sound()
        if self._eyes:
            yield from self._camera()

    def _display(self) -> Dialogue[None]:
        works = "It reads the right way."
        reply = yield from _ask(
            _yes_or_no("THIS ON TOP?", "READS?"), "Is the display readable, with its lines in order?", "display"
        )
        if reply == NO and self._box:
            layout = yield from self._find_layout(self._box)
            if layout:
                reply, works = YES, "Its blocks are now turned and ordered the right way."
                yield from self._learn(self._box, replace(self._box.learnt, layout=layout))
        wires = ", ".join(f"{name} to header pin {place(gpio)}" for name, gpio in DISPLAY_PINS.items())
        advice = f"Check its 5 V supply, the shared ground, the level shifter, {wires}, and the setting display."
        yield _verdict("display", reply, works, advice)

    def _find_layout(self, box: Fittings) -> Dialogue[Layout | None]:
        """First the turn, with every block alike so that their order cannot matter. Then the order."""
        shape, both = self._settings.display_shape, (False, True)
        turns = [Layout(turn, mirrored=mirrored) for mirrored in both for turn in reversed(get_args(Turn))]
        turned = yield from self._choose(box, turns, pattern(shape, "F"), "Is the top row all upright letters F?")
        if turned is None:
            return None
        stacked = both if shape[0] > BLOCK else (False,)
        orders = [
            replace(turned, from_right=from_right, from_bottom=from_bottom, zigzag=zigzag)
            for zigzag, from_bottom, from_right in product(stacked, stacked, both)
        ]
        text = "12345678 over ABCDEFGH" if shape[0] > BLOCK else "1234"
        return (yield from self._choose(box, orders, pattern(shape, "12345678ABCDEFGH"), f"Does it read {text}?"))

    def _choose(self, box: Fittings, layouts: Sequence[Layout], frame: Frame, question: str) -> Dialogue[Layout | None]:
        try:
            for layout in cycle(layouts):
                box.arrange(layout)
                reply = yield from _ask(frame, question, "display")
                if reply != NO:
                    break
            return layout if reply == YES else None
        finally:
            box.arrange(box.learnt.layout)  # Also when the self-test is left halfway.

    def _learn(self, box: Fittings, learnt: Learnt) -> Dialogue[None]:
        try:
            box.learn(learnt)
        except BadInput as error:
            yield Finding.trouble("saving", f"What was learnt holds only until the box is switched off: {error}.")

    def _buzzers(self) -> Dialogue[None]:
        def hear(event: Input) -> int | str | None:
            return event.buzzer if isinstance(event, Buzzed) else answer(event)

        for seat, gpio in enumerate(self._settings.buzzer_pins, start=1):
            part, wire, heard = f"buzzer {seat}", describe(gpio), None
            if part not in self.faulty:
                screen = Screen(f"PRESS BUZZER {seat}", "D=SKIP", f"BUZZ {seat}")
                guide = f"Press buzzer {seat}, or D if it does nothing."
                details = {"say": f"Press buzzer {seat}.", "shows": "buzzers"}
                panel = Panel(screen, guide, (seat,), _ANSWER_KEYS, _SKIP_BUTTON, details=details)
                heard = yield Prompt(panel, hear, _BUZZER_SECONDS)
            if heard == seat:
                yield Finding.good(part, "It works.")
            elif isinstance(heard, int):
                yield Finding.trouble(part, f"It acts as buzzer {heard}. Move its wire to {wire}.")
            elif part in self.faulty:
                yield Finding.trouble(part, f"It is stuck down. Free it, or use its NO and COM tags, on {wire}.")
            else:
                yield Finding.trouble(part, f"No press arrived. Check its wires to {wire} and to ground.")

    def _quiz_buzzers(self) -> Dialogue[None]:
        """In any order, since the handsets bear no numbers."""
        heard: set[int] = set()

        def hear(event: Input) -> int | str | None:
            if isinstance(event, Buzzed):
                return None if event.buzzer in heard else event.buzzer
            return answer(event)

        top, said = "PRESS A BUZZER", ""
        while len(heard) < BUZZERS:
            say = f"{said}Press each buzzer's big red button"
            screen = Screen(top, f"{len(heard)} OF {BUZZERS}", f"BUZZ {len(heard)}/{BUZZERS}")
            guide = f"{say}, or D if one does nothing."
            panel = Panel(screen, guide, (), _ANSWER_KEYS, _SKIP_BUTTON, details={"say": f"{say}."})
            buzzer = yield Prompt(panel, hear, _BUZZER_SECONDS)
            if not isinstance(buzzer, int):
                break
            heard.add(buzzer)
            top, said = f"THAT WAS P{buzzer}", f"That was player {buzzer}'s. "
        silent = ", ".join(str(buzzer) for buzzer in range(1, BUZZERS + 1) if buzzer not in heard)
        advice = f"No press arrived from handset {silent}. Check the plug, or a wireless set's batteries."
        yield Finding("quiz buzzers", not silent, advice if silent else "All four work.")

    def _lamps(self) -> Dialogue[None]:
        for seat, gpio in enumerate(self._settings.lamp_pins, start=1):
            screen = _yes_or_no(f"LAMP {seat} LIT?", f"LAMP {seat}?")
            reply = yield from _ask(screen, f"Is lamp {seat} lit, and no other?", "buzzers", lamps=(seat,))
            advice = f"Its long leg goes through a resistor to {describe(gpio)}, and its short leg to ground."
            yield _verdict(f"lamp {seat}", reply, "It lights.", advice)

    def _keys(self) -> Dialogue[None]:
        heard: dict[str, str] = {}  # What each printed key typed.

        def hear(event: Input) -> str | None:
            if isinstance(event, Pad):
                return None if event.label in heard.values() else event.label  # A second press of the last key.
            return answer(event) and SKIP

        for count, label in enumerate(LABELS, start=1):
            name = _key_name(label)
            on_numpad = {"A": "+", "B": "-", "C": "*", "D": "/", "*": "Backspace", "#": "Enter"}.get(label)
            guide = f"Press the key {label}{f' (on a numpad, {on_numpad})' if on_numpad else ''}, or wait to skip it."
            screen = Screen(f"PRESS KEY {name}", f"{count} OF 16", f"KEY {name}")
            panel = Panel(screen, guide, keypad={}, buttons=_SKIP_BUTTON, details={"shows": "keypad"})
            typed = None if f"key {label}" in self.faulty else (yield Prompt(panel, hear, _KEY_SECONDS))
            if typed not in (None, SKIP):
                heard[label] = typed
            elif count == _DEAD_KEYPAD and not heard:
                break
        yield from self._judge_keys(heard)

    def _judge_keys(self, heard: dict[str, str]) -> Dialogue[None]:
        typed, box = "".join(heard.values()), self._box
        if len(heard) < len(LABELS):
            yield Finding.trouble("keypad", self._dead_keys([label for label in LABELS if label not in heard]))
        elif typed == LABELS:
            yield Finding.good("keypad", "All 16 keys work.")
        elif box and "keypad" in box.fitted and wires_explain(typed):
            yield from self._learn(
                box, replace(box.learnt, keys=box.learnt.keys.translate(str.maketrans(typed, LABELS)))
            )
            yield Finding.good("keypad", "Its wires are in another order, which the box now allows for.")
        else:
            yield Finding.trouble("keypad", "The keys did not come in the order asked for. Try again.")

    def _dead_keys(self, dead: list[str]) -> str:
        names = (
            "No key works."
            if len(dead) == len(LABELS)
            else f"These keys do not work: {' '.join(map(_key_name, dead))}."
        )
        if stuck := [label for label in dead if f"key {label}" in self.faulty]:
            return f"{names} Free {' '.join(map(_key_name, stuck))}, which is stuck down."
        if self._settings.keypad != "matrix" or self._box is None:
            return f"{names} Plug the keypad in again, or try another."
        keys, side = self._box.learnt.keys, KEYPAD_SIDE
        wires = {gpio: keys[row * side : (row + 1) * side] for row, gpio in enumerate(self._settings.keypad_row_pins)}
        wires |= {gpio: keys[column::side] for column, gpio in enumerate(self._settings.keypad_column_pins)}
        loose = [str(place(gpio)) for gpio, on_wire in wires.items() if set(on_wire) <= set(dead)]
        return (
            f"{names} Check the wire to header pin {', '.join(loose)}." if loose else f"{names} The keypad may be worn."
        )

    def _sound(self) -> Dialogue[None]:
        reply = yield from _ask(_yes_or_no("HEAR A TUNE?", "TUNE?"), "Did a tune of several notes play?", tune="win")
        assert self._settings.piezo_pin
        wire = describe(self._settings.piezo_pin)
        advice = f"Check the setting sound, and the piezo's wires to {wire} and to ground. It must be a passive one."
        yield _verdict("sound", reply, "It plays.", advice)

    def _camera(self) -> Dialogue[None]:
        assert self._eyes

        def hear(event: Input) -> Input | str | None:
            rolled = isinstance(event, Seen) and event.scene.is_roll
            return event if rolled or "camera" in self.faulty else answer(event)

        roll = Awaited(dice=["d12", "d12", "d6", "d6", "d6"], colours=[], fresh=True, optional=False)
        screen, guide = Screen("ROLL THE DICE", "D=SKIP", "ROLL"), "Roll your dice into the tray."
        panel = Panel(screen, guide, (), _ANSWER_KEYS, _SKIP_BUTTON, roll=roll, details={"shows": "tray"})
        heard = None if "camera" in self.faulty else (yield Prompt(panel, hear, _ROLL_SECONDS))
        latest = self._eyes.latest()
        if latest is None or "camera" in self.faulty:
            yield Finding.trouble("camera", "It gives no picture. Switch off, and check both ends of its cable.")
            return
        waiting = Panel(Screen("FOCUSING", "HANDS OFF", "WAIT"), "Leave the dice while the camera adjusts to them.")
        for _ in range(_SETTLING_SECONDS):
            if self._eyes.settling():
                yield Prompt(waiting, lambda _: None, 1)
        yield from picture_findings(self._eyes)
        if not isinstance(heard, Seen):
            yield Finding.trouble("camera", "It saw no roll. The set-up page shows what it sees.")
            return
        values = ", ".join(str(die.value) if die.sure and die.value else "?" for die in heard.scene.dice)
        reply = yield from _ask(_yes_or_no(values), f"The camera reads {values}. Do your dice show these?", "tray")
        yield _verdict("camera", reply, "It reads your dice.", "It misreads your dice. Choose Teach in the menu.")


def _key_name(label: str) -> str:
    return "STAR" if label == "*" else label  # The display would show a times sign.
