"""The flags of the commands that read dice."""

import argparse

from dicewise.device.camera.reader import taught_reader
from dicewise.device.cli.output import complain
from dicewise.device.settings.folders import data_folder
from dicewise.vision import DiceReader


def add_reader_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", metavar="DIR", help="the folder that holds the taught dice")
    parser.add_argument("--untaught", action="store_true", help="read without the taught dice")


def open_reader(arguments: argparse.Namespace) -> DiceReader:
    return taught_reader(None if arguments.untaught else data_folder(arguments.data), complain)
