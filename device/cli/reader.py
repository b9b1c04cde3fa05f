"""The flags of the commands that read dice."""

import argparse
from typing import cast

from dicewise.device.camera.reader import box_reader, taught_dice
from dicewise.device.cli.output import complain
from dicewise.device.settings.folders import data_folder
from dicewise.game.dice import VALUES, Kind
from dicewise.vision import DiceReader
from dicewise.vision.dice_reader import USUAL_KINDS


def add_reader_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", metavar="DIR", help="the folder that holds the taught dice")
    parser.add_argument("--untaught", action="store_true", help="read without the taught dice")
    parser.add_argument(
        "--kinds", type=_kinds, default=USUAL_KINDS, help="the dice to read, out of d6,d10,d12 (default: d6,d12)"
    )


def _kinds(text: str) -> tuple[Kind, ...]:
    kinds = text.lower().replace(",", " ").split()
    if not kinds or not set(kinds) <= set(VALUES):
        raise argparse.ArgumentTypeError(f"give one or more of {','.join(VALUES)}, not {text!r}")
    return cast(tuple[Kind, ...], tuple(kinds))


def open_reader(arguments: argparse.Namespace) -> DiceReader:
    taught = None if arguments.untaught else taught_dice(data_folder(arguments.data), complain)
    return box_reader(taught, arguments.kinds)
