"""`dicewise progress`: a line for each player."""

import argparse
import json

from dicewise.device.cli.stored import add_data_argument, complained, print_names, stored_folder
from dicewise.device.storage.history import read_history


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_argument(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object for each player")


def run(arguments: argparse.Namespace) -> int:
    history = read_history(stored_folder(arguments))
    own, _ = history.progress()
    if not own and not arguments.json:
        print("There are no players yet. Add some with `dicewise players --add`, or play with the setting `names`.")
    for pupil in history.pupils.values():
        progress = own[pupil.id]
        if arguments.json:
            print(json.dumps({"id": pupil.id, "name": pupil.name, **progress}))
            continue
        name = history.labels[pupil.id]
        line = f"{name}: {progress['rounds']} answered, {progress['right']} right, {progress['best']} best"
        if progress["seconds"] is not None:
            line += f", usually in {progress['seconds']:g} s"
        print_names(line + (f"; try the {progress['drill']} drill" if progress["drill"] else ""))
    return complained(history)
