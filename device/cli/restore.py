"""`dicewise restore`: checks a backup, sets aside any data that is there, and puts the backup in its place."""

import argparse
from pathlib import Path

from dicewise.device.cli.stored import add_data_argument, bytes_of, print_names
from dicewise.device.settings.folders import data_folder, settings_file
from dicewise.device.storage.backups import MAX_BYTES, check_backup
from dicewise.device.storage.restoring import restore


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a zip that `dicewise backup` made, or - for standard input")
    add_data_argument(parser)
    parser.add_argument("--settings", metavar="FILE", help=f"where its settings file goes (default: {settings_file()})")


def run(arguments: argparse.Namespace) -> int:
    source = "the backup" if arguments.file == "-" else arguments.file
    backup = check_backup(bytes_of(arguments.file, MAX_BYTES + 1), source)
    settings = Path(arguments.settings or settings_file())
    print_names(restore(backup, data_folder(arguments.data), settings, may_write_settings=True))
    return 0
