"""The dice reader as the box sets it up: one thread, and the owner's taught dice."""

from collections.abc import Callable, Collection
from pathlib import Path

import cv2

from dicewise.game.dice import Kind
from dicewise.game.errors import BadInput
from dicewise.vision import DiceReader
from dicewise.vision.dice_reader import USUAL_KINDS
from dicewise.vision.taught import TaughtDice


def box_reader(taught: TaughtDice | None, kinds: Collection[Kind] = USUAL_KINDS) -> DiceReader:
    cv2.setNumThreads(1)  # The pictures are small, and the other cores belong to the game.
    return DiceReader(taught, kinds=kinds)


def taught_dice(folder: Path, warn: Callable[[BadInput], None]) -> TaughtDice:
    """Taught dice that cannot be opened are no reason not to read."""
    taught = TaughtDice(folder)
    try:
        taught.load()
    except BadInput as error:
        warn(error)
    if taught.damage:
        warn(BadInput(taught.damage))
    return taught
