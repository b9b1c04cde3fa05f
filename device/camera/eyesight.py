"""The dice reader as the commands set it up: one thread, and the owner's taught dice."""

import argparse
from collections.abc import Callable
from pathlib import Path

import cv2

from dicewise.device.cli.main import complain
from dicewise.device.folders import data_folder
from dicewise.game.errors import BadInput
from dicewise.vision import DiceReader
from dicewise.vision.taught import TaughtDice


def add_reader_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", metavar="DIR", help="the folder that holds the taught dice")
    parser.add_argument("--untaught", action="store_true", help="read without the taught dice")


def open_reader(arguments: argparse.Namespace) -> DiceReader:
    return taught_reader(None if arguments.untaught else data_folder(arguments.data), complain)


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
