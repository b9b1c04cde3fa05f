"""`dicewise export`: past games as CSV, one row for each player of each game."""

import argparse
import csv
import io
import os
import re
import sys
from contextlib import closing
from pathlib import Path

from dicewise.device.cli.output import complain
from dicewise.device.files import write_whole
from dicewise.device.settings.folders import data_folder
from dicewise.device.storage.database import StoreTrouble
from dicewise.device.storage.journal import TRIES_AT_END, patiently
from dicewise.device.storage.snapshots import Damaged
from dicewise.device.storage.store import PastGame, Store
from dicewise.game.errors import BadInput

COLUMNS = ("game_number", "started", "game", "finished", "rounds", "seat", "name", "score", "winner")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", metavar="DIR", help=f"where games are kept (default: {data_folder()})")
    parser.add_argument("-o", "--output", metavar="FILE", help="write to this file, ready for a spreadsheet")


def run(arguments: argparse.Namespace) -> int:
    if arguments.data and not os.path.isdir(arguments.data):
        raise BadInput(f"{arguments.data}: no such folder")
    with closing(Store(data_folder(arguments.data), read_only=True)) as store:
        games = _past_games(store)
    text = io.StringIO()
    csv.writer(text).writerows([COLUMNS, *(row for game in games if game.summary.decisions for row in _rows(game))])
    if arguments.output is None:
        sys.stdout.buffer.write(text.getvalue().encode())
    else:
        _write(Path(arguments.output), text.getvalue(), store.database.path)
    for damaged in store.damaged_rows:
        complain(damaged)
    return 2 if store.damaged_rows else 0


def _past_games(store: Store) -> list[PastGame]:
    try:
        return patiently(Store.past_games, store, TRIES_AT_END) if store.database.path.exists() else []
    except (StoreTrouble, Damaged, OSError) as error:
        raise BadInput(str(error)) from None


def _write(path: Path, text: str, store_path: Path) -> None:
    try:
        if path.exists() and store_path.exists() and store_path.samefile(path):
            raise BadInput(f"{path} is the store of games itself")
        write_whole(path, text.encode("utf-8-sig"))  # Excel needs the mark for accents.
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None


def _rows(game: PastGame) -> list[tuple[object, ...]]:
    standing = game.summary.standing
    rounds = standing.round if standing.over else standing.round - 1
    common = game.number, game.started, game.game, _yes(standing.over), rounds
    return [
        (*common, number, _as_text(seat.name), standing.scores[number - 1], _yes(number in standing.winners))
        for number, seat in enumerate(game.summary.seats, start=1)
    ]


def _yes(truth: bool) -> str:
    return "yes" if truth else "no"


def _as_text(name: str) -> str:
    """A spreadsheet would run `=...` as a formula, and turn `007` or `1/2` into a number or a date."""
    risky = re.match(r"\s*[-=+@\d.\uff1d\uff0b\uff0d\uff20]|(true|false)$|.*[;,]\s*[-=+@]", name, re.IGNORECASE)
    return f"'{name}" if risky else name
