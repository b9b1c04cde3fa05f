"""Learns from what the players say that their dice show."""

import logging
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from dicewise.device.camera.misreads import CloseUp, Misreads, close_up
from dicewise.device.camera.reader import taught_dice
from dicewise.device.ports import Clock, Fault, Post
from dicewise.game.dice import Kind
from dicewise.game.errors import BadInput
from dicewise.models.views import Picture
from dicewise.vision import Reading
from dicewise.vision.likeness import portrait
from dicewise.vision.taught import TaughtDice

log = logging.getLogger(__name__)
_DICE_REMEMBERED = 64


class Tutor:
    """The real `Learner`. It saves on a thread of its own, since the loop must not wait for the disk."""

    def __init__(self, post: Post, clock: Clock, data_folder: Path) -> None:
        self._post, self._clock = post, clock
        self.taught = taught_dice(data_folder, self._cannot_learn)
        self._misreads = Misreads(data_folder)
        self._dice: dict[int, tuple[Picture, CloseUp | None]] = {}
        self._corrected: dict[int, int] = {}  # The die of each showing that was a correction.
        self._saver = ThreadPoolExecutor(1, "teaching")

    def close(self) -> None:
        self._saver.shutdown()

    def remember(self, picture: Picture, dice: Mapping[int, Reading], *, keep: bool = True) -> None:
        """Their pictures outlast the scene, since children pick a die up before they correct it.

        Unless it may `keep` them, only `teach` saves one, which somebody has to ask for.
        """
        new = {at: (portrait(picture, die), close_up(picture, die) if keep else None) for at, die in dice.items()}
        self._dice = dict(list((self._dice | new).items())[-_DICE_REMEMBERED:])

    @property
    def last_lesson(self) -> tuple[Kind, int] | None:
        last = self.taught.last_shown
        return (last[0].kind, last[0].value) if last else None

    def correct(self, die_id: int, kind: Kind, value: int) -> None:
        """What a player said in a game. Typed dice were never seen, and teach nothing."""
        if (die := self._dice.get(die_id)) is None or die[1] is None:
            return

        def learn(taught: TaughtDice) -> None:
            self._corrected[taught.learn([die[0]], kind, value, guided=False)] = die_id

        self._saver.submit(self._save, learn)
        self._saver.submit(self._misreads.correct, die_id, die[1], kind, value)

    def teach(self, die_ids: Sequence[int], kind: Kind, value: int) -> Future[bool]:
        portraits = [die[0] for die in map(self._dice.get, die_ids) if die]
        return self._saver.submit(
            lambda: bool(portraits) and self._save(lambda taught: taught.learn(portraits, kind, value, guided=True))
        )

    def take_back(self, saved: Future[bool] | None = None) -> Future[bool]:
        return self._saver.submit(lambda: (saved is None or saved.result()) and self._save(self._unlearn))

    def _unlearn(self, taught: TaughtDice) -> None:
        last = taught.take_back()
        if last and (die_id := self._corrected.pop(last[0].showing, None)):
            self._misreads.withdraw(die_id)  # Its label was wrong too.

    def forget(self) -> Future[bool]:
        self._corrected.clear()
        return self._saver.submit(self._save, TaughtDice.reset)

    def _save(self, change: Callable[[TaughtDice], object]) -> bool:
        try:
            change(self.taught)
        except BadInput as error:
            self._cannot_learn(error)
            return False
        self._post(Fault("teaching", None, self._clock()))
        return True

    def _cannot_learn(self, error: BadInput) -> None:
        log.warning("%s", error)
        self._post(Fault("teaching", "TAUGHT DICE NOT SAVED", self._clock()))
