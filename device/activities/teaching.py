"""The guided pass over each face of the owner's dice, on the box's menu and in `dicewise teach`."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

from dicewise.device.activities import teaching_panels as panels
from dicewise.device.activities.teaching_panels import Remark, Wanted
from dicewise.device.display.panel import Panel
from dicewise.device.display.tunes import Tune
from dicewise.device.ports import Eyes, Input, Learner, Pressed, Seen
from dicewise.device.table.activity import MenuEntry
from dicewise.game.dice import VALUES, Die, Kind
from dicewise.game.keys import Key

_KINDS: tuple[Kind, ...] = ("d10", "d12", "d6")
_DOUBLE_PRESS_MS = 500


class _Question(NamedTuple):
    panel: Panel
    yes: Callable[[], Sequence[Tune]]
    about_dice_at: float | None = None  # When an OK brought it up. It lapses if the dice change.


class Teaching:
    """Asks for each face in turn, on all dice of a kind at once. A face that is read as asked needs no key."""

    def __init__(self, eyes: Eyes, learner: Learner) -> None:
        self.finished = False
        self.steps = [(kind, value) for kind in _KINDS if kind in eyes.kinds for value in VALUES[kind]]
        self._eyes, self._learner = eyes, learner
        self._step = 0
        self._taught_ids: set[int] = set()
        self._saves: list[tuple[int, Future[bool]]] = []  # Each with its step.
        self._remark: Remark = ""
        self._question: _Question | None = None

    @property
    def is_complete(self) -> bool:
        return self._step == len(self.steps)

    @property
    def faces_saved(self) -> int:
        return len({step for step, save in self._saves if save.done() and save.result()})

    def handle(self, event: Input) -> Sequence[Tune]:
        if isinstance(event, Pressed):
            self._remark = ""
            return self._answer(self._question, event) if self._question else self._press(event)
        if not isinstance(event, Seen) or self.is_complete or (self._question and self._question.about_dice_at is None):
            return ()
        dice, self._remark, self._question = self._dice(), "", None
        if dice and all((die.kind, die.value) == self.steps[self._step] and self._is_new(die) for die in dice):
            return self._learn(dice)
        return ()

    def _answer(self, question: _Question, press: Pressed) -> Sequence[Tune]:
        asked_at = question.about_dice_at
        if press.key is Key.OK and asked_at is not None and press.at - asked_at < _DOUBLE_PRESS_MS:
            return ()
        self._question = None
        return question.yes() if press.key is Key.OK else ("key",)

    def _press(self, press: Pressed) -> Sequence[Tune]:
        key = press.key
        if key in (Key.UNDO, Key.UP):  # The keypad's A, for those who do not know to hold *.
            return self._take_back()
        if key is Key.CHOICE:
            self._question = _Question(panels.forget_all(), self._forget)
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
            return self._offer(self._dice(), press.at)
        return ("key",)

    def _offer(self, dice: Sequence[Die], at: float) -> Sequence[Tune]:
        if not (dice and all(map(self._is_new, dice))):
            self._remark = "TURN THEM" if dice else "NO DICE"
            return ("refused",)
        if others := [die for die in dice if die.sure and (die.kind, die.value) != self.steps[self._step]]:
            self._question = _Question(panels.is_it_really(self._wanted(), others[0]), partial(self._learn, dice), at)
            return ("ask",)
        return self._learn(dice)

    def _dice(self) -> list[Die]:
        """Dice that are surely of the other kind may stay in the tray."""
        kind = self.steps[self._step][0]
        return [die for die in self._eyes.scene().dice if not (die.sure and die.kind in VALUES and die.kind != kind)]

    def _is_new(self, die: Die) -> bool:
        return die.id not in self._taught_ids

    def _learn(self, dice: Sequence[Die]) -> Sequence[Tune]:
        ids = [die.id for die in dice]
        self._saves.append((self._step, self._learner.teach(ids, *self.steps[self._step])))
        self._taught_ids.update(ids)
        self._step += 1
        return ("win",) if self.is_complete else ("right",)

    def _take_back(self) -> Sequence[Tune]:
        """A face of this pass is simply asked for again. An earlier lesson is named first, since it is then gone."""
        if self._saves:
            (self._step, save), self._remark = self._saves.pop(), "TAKEN BACK"
            self._learner.take_back(save)
            return ("undo",)
        if (face := self._learner.last_lesson) is None:
            return ("refused",)
        self._question = _Question(panels.take_back(*face), self._take_back_earlier)
        return ("ask",)

    def _take_back_earlier(self) -> Sequence[Tune]:
        self._learner.take_back()
        self._remark = "TAKEN BACK"
        return ("undo",)

    def _forget(self) -> Sequence[Tune]:
        self._learner.forget()
        self._step, self._saves, self._taught_ids = 0, [], set()
        return ("undo",)

    def _wanted(self) -> Wanted:
        kind, value = self.steps[self._step]
        return Wanted(kind=kind, value=value, step=self._step + 1, steps=len(self.steps))

    def panel(self, now: float) -> Panel:
        if self._question:
            return self._question.panel
        can_take_back = bool(self._saves or self._learner.last_lesson)
        if self.is_complete:
            return panels.done(self.faces_saved, self._remark, can_take_back=can_take_back)
        return panels.turn_to(self._wanted(), self._remark, can_take_back=can_take_back)

    def close(self) -> None:
        """Each face was saved as it was shown, so leaving early loses nothing."""


def teach_entry(eyes: Eyes, learner: Learner) -> MenuEntry:
    return MenuEntry("TEACH", "Teach the box your dice", lambda _: Teaching(eyes, learner))
