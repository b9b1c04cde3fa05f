"""`dicewise players`: show and change the list of players."""

import argparse
import json
from contextlib import closing
from dataclasses import replace

from dicewise.device.cli.bringing import HOW_TO_TELL, add_list_arguments, reading_of, say_what_was_done
from dicewise.device.cli.output import complain
from dicewise.device.cli.stored import add_class_argument, add_data_argument, print_names, pupil_called, stored_folder
from dicewise.device.settings.folders import data_folder
from dicewise.device.storage import class_list
from dicewise.device.storage.classes import checked_class, same_class
from dicewise.device.storage.database import Database
from dicewise.device.storage.forgetting import without_guests, without_players
from dicewise.device.storage.lock import only_game_in
from dicewise.device.storage.players import Players, Pupil, labels_of, no_such_class
from dicewise.device.storage.sweeper import sweep
from dicewise.game.errors import BadInput


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_argument(parser)
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--add", metavar="NAMES", help='add those who are not there yet, as in "Ada, Bo"')
    what.add_argument(
        "--import",
        dest="file",
        metavar="FILE",
        help="the same from a list, or a spreadsheet as .xlsx or CSV, or - for standard input",
    )
    what.add_argument(
        "--change", metavar="PLAYER", help="a name or an id, with --name, --level, --extra-seconds or --class"
    )
    what.add_argument("--delete", metavar="PLAYER", help="delete a player with all their records")
    what.add_argument(
        "--delete-guests", action="store_true", help="delete the names and answers of all who are not listed"
    )
    add_class_argument(parser, "put those who are added or changed in this class; alone, list only this class")
    add_list_arguments(parser)
    parser.add_argument("--name")
    parser.add_argument("--level", help="add, basic, all or off")
    parser.add_argument("--extra-seconds", metavar="N")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each player")


def run(arguments: argparse.Namespace) -> int:
    changes = (arguments.name, arguments.level, arguments.extra_seconds)
    changing, asked = arguments.change is not None, any(change is not None for change in changes)
    if asked != changing and not (changing and arguments.class_name is not None):
        raise BadInput("--change goes with --name, --level, --extra-seconds or --class")
    if arguments.class_name is not None and (arguments.delete is not None or arguments.delete_guests):
        raise BadInput("--class does not go with deleting: give one player's name or id")
    reading = reading_of(arguments)
    listed = reading.sure(HOW_TO_TELL) if reading else []
    folder = data_folder(arguments.data) if listed else stored_folder(arguments)
    with closing(Database(folder)) as database:
        players = Players(database)
        pupils = players.all() if database.path.exists() else []
        if reading:
            players.bring(listed)
            say_what_was_done(reading, pupils)
        elif changing:
            _change(players, pupil_called(arguments.change, pupils), arguments)
        elif arguments.delete is not None or arguments.delete_guests:
            gone = [] if arguments.delete is None else [pupil_called(arguments.delete, pupils)]
            staying = {pupil.id: pupil.name for pupil in pupils if pupil not in gone}
            unseat = without_players({pupil.id: pupil.name for pupil in gone}, staying) if gone else without_guests
            with only_game_in(folder):  # A game in progress would save them again.
                players.remove(unseat)
                sweep(database)
        pupils = players.all() if pupils or listed else []
    only = None if reading or changing else arguments.class_name
    shown = [pupil for pupil in pupils if only is None or same_class(pupil.class_name, only)]
    if only and not shown:
        raise no_such_class(only, pupils)
    for pupil in shown:
        print_names(_line(pupil, as_json=arguments.json))
    labels = labels_of(pupils)
    if listed and (namesakes := [labels[pupil.id] for pupil in pupils if labels[pupil.id] != pupil.name]):
        complain(f"{', '.join(namesakes)} are namesakes: add an initial with --change ID --name NAME")
    return 0


def _change(players: Players, pupil: Pupil, arguments: argparse.Namespace) -> None:
    class_name = checked_class(arguments.class_name or "")
    players.change(_changed(pupil, arguments))
    if arguments.class_name is not None:
        players.move([pupil.id], class_name)


def _changed(pupil: Pupil, arguments: argparse.Namespace) -> Pupil:
    if arguments.name is not None:
        pupil = replace(pupil, name=class_list.checked_name(arguments.name))
    if arguments.level is not None:
        pupil = replace(pupil, level=class_list.checked_level(arguments.level))
    if arguments.extra_seconds is not None:
        pupil = replace(pupil, extra_seconds=class_list.checked_extra(arguments.extra_seconds))
    return pupil


def _line(pupil: Pupil, *, as_json: bool) -> str:
    if as_json:
        fields = {
            "id": pupil.id,
            "name": pupil.name,
            "level": pupil.level or None,
            "extra_seconds": pupil.extra_seconds,
            "class": pupil.class_name or None,
        }
        return json.dumps(fields)
    notes = [pupil.level, f"+{pupil.extra_seconds} s" if pupil.extra_seconds else ""]
    notes += [f"class {pupil.class_name}"] if pupil.class_name else []
    notes += [f"sits with {pupil.partner}"] if pupil.partner else []
    return "  ".join(filter(None, [f"{pupil.id:4}", pupil.name, *notes]))
