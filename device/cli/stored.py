"""What the commands that read the store share."""

import argparse
import os
import sys
from collections.abc import Collection
from pathlib import Path

from dicewise.device.cli.output import complain
from dicewise.device.files import quoted
from dicewise.device.settings.folders import data_folder
from dicewise.device.storage.history import History
from dicewise.device.storage.names import name_key
from dicewise.device.storage.players import Pupil, labels_of
from dicewise.game.errors import BadInput


def add_data_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", metavar="DIR", help=f"where games are kept (default: {data_folder()})")


def add_class_argument(parser: argparse.ArgumentParser, does: str) -> None:
    parser.add_argument("--class", dest="class_name", metavar="CLASS", help=does)


def stored_folder(arguments: argparse.Namespace) -> Path:
    if arguments.data and not os.path.isdir(arguments.data):
        raise BadInput(f"{arguments.data}: no such folder")
    return data_folder(arguments.data)


def bytes_of(name: str, most: int) -> bytes:
    """The start of that file, or with `-`, of standard input."""
    if name == "-":
        if sys.stdin is None:
            raise BadInput("standard input is closed")
        return sys.stdin.buffer.read(most)
    try:
        with open(name, "rb") as file:
            return file.read(most)
    except OSError as error:
        raise BadInput(f"{name}: {(error.strerror or 'cannot be read').lower()}") from None
    except ValueError:
        raise BadInput(f"{name!r} is not a file name") from None


def complained(history: History) -> int:
    """The exit status, once any damage has been named."""
    for damaged in history.damaged_rows:
        complain(damaged)
    return 2 if history.damaged_rows else 0


def pupil_called(typed: str, pupils: Collection[Pupil]) -> Pupil:
    """By name, or else by id."""
    labels = labels_of(pupils)
    found = [pupil for pupil in pupils if name_key(typed) in (name_key(pupil.name), name_key(labels[pupil.id]))]
    found = found or [pupil for pupil in pupils if str(pupil.id) == typed.strip()]
    if len(found) > 1:
        raise BadInput(
            f"several players are called {quoted(typed)}: give an id, {' or '.join(str(each.id) for each in found)}"
        )
    if not found:
        raise BadInput(f"no player is called {quoted(typed)}: `dicewise players` lists them")
    return found[0]


def print_names(line: str) -> None:
    """A pipe on Windows cannot carry every child's name."""
    encoding = sys.stdout.encoding or "ascii"
    print(line.encode(encoding, "replace").decode(encoding))
