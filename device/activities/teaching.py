"""The guided pass over each face of the owner's dice, on the box's menu and in `dicewise teach`."""

from collections.abc import Sequence
from concurrent.futures import Future

from dicewise.device.board import button
from dicewise.device.display.panel import Panel
from dicewise.device.display.screen import Screen, cells
from dicewise.device.display.tunes import Tune
from dicewise.device.ports import Eyes, Input, Learner, Pressed, Seen
from dicewise.device.table.activity import MenuEntry
from dicewise.game.dice import VALUES, Die, Kind
from dicewise.game.keys import Key

_KINDS: tuple[Kind, ...] = ("d10", "d12", "d6")


class Teaching:
    """Asks for each face in turn, on all dice of a kind at once. A face that is read as asked needs no key."""

    def __init__(self, eyes: Eyes, learner: Learner) -> None:
        self.finished = False
        self.steps = [(kind, value) for kind in _KINDS if kind in eyes.kinds for value in VALUES[kind]]
        self._eyes, self._learner = eyes, learner
        self._step = 0
        self._taught_ids: set[int] = set()
        self._saves: list[Future[bool]] = []
        self._problem = ""
        self._asking_to_forget = False

    @property
    def is_complete(self) -> bool:
        return self._step == len(self.steps)

    @property
    def faces_saved(self) -> int:
        return sum(save.done() and save.result() for save in self._saves)

    def handle(self, event: Input) -> Sequence[Tune]:
        if isinstance(event, Seen) and not self.is_complete and not self._asking_to_forget:
            dice, self._problem = self._dice(), ""
            if dice and all((die.kind, die.value) == self.steps[self._step] and self._is_new(die) for die in dice):
                return self._take(dice)
        return self._press(event.key) if isinstance(event, Pressed) else ()

    def _press(self, key: Key) -> Sequence[Tune]:
        self._problem = ""
        if self._asking_to_forget:
            self._asking_to_forget = False
            if key is Key.OK:
                self._learner.forget()
                self._step, self._saves, self._taught_ids = 0, [], set()
                return ("undo",)
        elif key is Key.CHOICE:
            self._asking_to_forget = True
        elif self.is_complete or (key is Key.BACK and self._step == 0):
            self.finished = key in (Key.OK, Key.BACK)
        elif key is Key.BACK:
            self._step, self._taught_ids = self._step - 1, set()
        elif key is Key.PASS:
            self._step += 1
        elif key is Key.DOWN:
            kind = self.steps[self._step][0]
            self._step = self.steps.index((kind, VALUES[kind][-1])) + 1
        elif key is Key.OK:
            dice = self._dice()
            if dice and all(map(self._is_new, dice)):
                return self._take(dice)
            self._problem = "TURN THEM" if dice else "NO DICE"
            return ("refused",)
        return ("key",)

    def _dice(self) -> list[Die]:
        """Dice that are surely of the other kind may stay in the tray."""
        kind = self.steps[self._step][0]
        return [die for die in self._eyes.scene().dice if not (die.sure and die.kind in VALUES and die.kind != kind)]

    def _is_new(self, die: Die) -> bool:
        return die.id not in self._taught_ids

    def _take(self, dice: Sequence[Die]) -> Sequence[Tune]:
        ids = [die.id for die in dice]
        self._saves.append(self._learner.teach(ids, *self.steps[self._step], guided=True))
        self._taught_ids.update(ids)
        self._step += 1
        return ("win",) if self.is_complete else ("right",)

    def panel(self, now: float) -> Panel:
        if self._asking_to_forget:
            buttons = [button("Forget them", Key.OK), button("Keep them", Key.BACK)]
            guide = "Forget all taught dice? OK forgets them; any other key keeps them."
            details = {"say": "Forget all taught dice?"}
            return Panel(Screen("FORGET ALL?", "#=YES", brief="FORGET?"), guide, buttons=buttons, details=details)
        if self.is_complete:
            saved = self.faces_saved
            screen = Screen("LEARNT", f"{saved} FACES", brief=f"{saved} FACES")
            details = {"say": f"Faces learnt: {saved}."}
            return Panel(screen, f"Faces learnt: {saved}. Press OK.", buttons=[button("Done", Key.OK)], details=details)
        kind, value = self.steps[self._step]
        guide = {
            "": f"Turn every {kind} so that {value} is on top. If the box does not move on, press OK.",
            "TURN THEM": f"A die has not moved. Pick up each {kind} and put it down with {value} on top.",
            "NO DICE": f"No {kind} is in view. Put one in the tray with {value} on top, or pass.",
        }[self._problem]
        buttons = [
            button("That is it", Key.OK),
            button("Skip this face", Key.PASS),
            button(f"Skip the {kind}", Key.DOWN),
            button("Forget taught dice", Key.CHOICE),
        ]
        top, brief = cells(kind, f"{value} UP"), cells(kind, str(value))
        screen = Screen(top, self._problem or "#=OK D=SKIP", self._problem or brief)
        say = guide.replace("press OK", "tap “That is it”").replace("or pass", "or skip it")
        wanted = {"kind": kind, "value": value, "step": self._step + 1, "steps": len(self.steps)}
        return Panel(screen, guide, buttons=buttons, details={"say": say, "wanted": wanted})

    def close(self) -> None:
        """Each face was saved as it was shown, so leaving early loses nothing."""


def teach_entry(eyes: Eyes, learner: Learner) -> MenuEntry:
    return MenuEntry("TEACH", "Teach the box your dice", lambda _: Teaching(eyes, learner))
