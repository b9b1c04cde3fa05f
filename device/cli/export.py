"""`dicewise export`: past games, or every answer, as CSV."""

import argparse
import sys
from pathlib import Path

from dicewise.device.cli.stored import add_class_argument, add_data_argument, complained, stored_folder
from dicewise.device.files import write_whole
from dicewise.device.storage.database import FILE_NAME
from dicewise.device.storage.history import read_history
from dicewise.device.storage.spreadsheets import answers_csv, games_csv
from dicewise.game.errors import BadInput


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_argument(parser)
    add_class_argument(parser, "only this class's answers, or the games that its pupils played in")
    parser.add_argument("--rounds", action="store_true", help="a row for each answer, not for each player of a game")
    parser.add_argument("-o", "--output", metavar="FILE", help="write to this file, ready for a spreadsheet")


def run(arguments: argparse.Namespace) -> int:
    folder = stored_folder(arguments)
    history = read_history(folder, arguments.class_name)
    text = answers_csv(history) if arguments.rounds else games_csv(history)
    if arguments.output is None:
        sys.stdout.buffer.write(text.encode())
    else:
        _write(Path(arguments.output), text, folder / FILE_NAME)
    return complained(history)


def _write(path: Path, text: str, store_path: Path) -> None:
    try:
        if path.exists() and store_path.exists() and store_path.samefile(path):
            raise BadInput(f"{path} is the store of games itself")
        write_whole(path, text.encode("utf-8-sig"))  # Excel needs the mark for accents.
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None
