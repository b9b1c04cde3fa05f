"""Finds the subcommand, and turns bad input into one line and exit status 2."""

import argparse
import atexit
import gc
import importlib
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from dicewise.device.cli.output import complain
from dicewise.game.errors import BadInput

# Each is a module here with `add_arguments(parser)` and `run(arguments) -> int`, imported only when it is asked for.
COMMANDS = {
    "play": "play a game on the browser table, on the Pi's parts, or from a script",
    "solve": "show the best answers for a target and three dice",
    "check": "judge an equation",
    "read": "read the dice in photos",
    "watch": "report each roll in a film or under a camera",
    "teach": "teach the reader your own dice",
    "practice": "print practice tables with an answer key",
    "sheet": "print a game's score sheet, staircase or track",
    "players": "show or change the list of players",
    "progress": "show what each player has learnt",
    "export": "write past games, or every answer, as CSV",
    "backup": "put players, games, taught dice and settings in one zip file",
    "restore": "put a backup in place of the data that is here, which is set aside",
    "doctor": "test the box's parts",
}
_NEW_OBJECTS = 50_000  # Between two searches for garbage.


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(message)


def _version() -> str:
    from importlib.metadata import version  # Slow to import.

    return version("dicewise")


def _run(words: Sequence[str]) -> int:
    parser = _Parser(prog="dicewise", description="Reads real dice and referees maths games.")
    parser.add_argument("--version", action="version", version=_version() if words and words[0].startswith("-") else "")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if words and words[0] == name:
            module = importlib.import_module(f"dicewise.device.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    arguments = parser.parse_args(words)
    return int(arguments.run(arguments))


def main(words: Sequence[str] | None = None) -> int:
    # NumPy reads this as it is imported. Our matrices are small, so its threads would only wait for each other.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if words is None:
        # Looking for garbage among the libraries' own objects, as they load and at exit, is a fifth of a short command.
        gc.set_threshold(_NEW_OBJECTS)
        atexit.register(gc.freeze)
    if sys.stdout is None:
        complain("standard output is closed")
        return 2
    try:
        try:
            return _run(sys.argv[1:] if words is None else words)
        finally:
            sys.stdout.flush()
    except BadInput as error:
        complain(error)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # Whoever reads our output has all they want.
        _drop_output()
        return 0
    except OSError as error:  # Such as a full disk behind standard output.
        complain(f"{error.filename or 'the output is incomplete'}: {error.strerror or error}")
        _drop_output()
        return 2


def _drop_output() -> None:
    """Or Python would complain again when it flushes at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
