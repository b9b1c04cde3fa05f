"""`dicewise backup`: players, games, taught dice and settings in one zip file."""

import argparse
import sys
import zipfile
from datetime import date, datetime
from pathlib import Path

from dicewise.device.cli.stored import add_data_argument, print_names, stored_folder
from dicewise.device.files import write_whole
from dicewise.device.settings.folders import settings_file
from dicewise.device.storage.backups import make_backup
from dicewise.game.errors import BadInput


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_argument(parser)
    parser.add_argument("--settings", metavar="FILE", help=f"the settings file (default: {settings_file()})")
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="the zip, or - for standard output (default: dicewise-backup-DATE.zip)"
    )


def run(arguments: argparse.Namespace) -> int:
    settings = Path(arguments.settings or settings_file())
    if arguments.settings and not settings.is_file():
        raise BadInput(f"{settings}: no such file")
    path = Path(arguments.output or f"dicewise-backup-{date.today()}.zip")
    if arguments.output != "-" and path.is_file() and path.stat().st_size and not zipfile.is_zipfile(path):
        raise BadInput(f"{path} exists and is not a zip file: choose another name")
    backup = make_backup(stored_folder(arguments), settings, datetime.now())
    if arguments.output == "-":
        sys.stdout.buffer.write(backup)
        return 0
    try:
        write_whole(path, backup)
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from None
    print_names(f"Wrote {path}. It has children's names and answers in it, so keep it as you would a mark book.")
    return 0
