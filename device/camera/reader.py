"""The dice reader as the box sets it up: one thread, and the owner's taught dice."""

from collections.abc import Callable
from pathlib import Path

import cv2

from dicewise.game.errors import BadInput
from dicewise.vision import DiceReader
from dicewise.vision.taught import TaughtDice


def taught_reader(folder: Path | None, warn: Callable[[BadInput], None]) -> DiceReader:
    """Taught dice that cannot be opened are no reason not to read."""
    cv2.setNumThreads(1)  # The pictures are small, and the other cores belong to the game.
    if folder is None:
        return DiceReader()
    taught = TaughtDice(folder)
    try:
        taught.load()
    except BadInput as error:
        warn(error)
    return DiceReader(taught)
