"""`dicewise players --add` and `--import`: reads the list, and says what became of every line."""

import argparse
import sys
from collections import defaultdict
from collections.abc import Sequence

from dicewise.device.cli.stored import bytes_of
from dicewise.device.files import quoted
from dicewise.device.storage.class_list import Reading, Told, read_list
from dicewise.device.storage.list_columns import KINDS
from dicewise.device.storage.list_matching import matched, namesakes_elsewhere
from dicewise.device.storage.list_rows import MAX_BYTES, SAVE_AS, cut_file, cut_text
from dicewise.device.storage.players import Pupil
from dicewise.game.errors import BadInput

HOW_TO_TELL = (
    "Say what each column holds, as in --columns last,first,-,class or --columns name, and if need be which line is"
    " the heading, as in --heading 1, or --heading 0 for none"
)


def add_list_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--columns",
        default="",
        metavar="KINDS",
        help=f"what each column holds, of {', '.join(KINDS)} and -, as in last,first,-,class or name=Elev,class=4",
    )
    parser.add_argument("--heading", type=int, metavar="LINE", help="the line of the list's heading, or 0 for none")


def reading_of(arguments: argparse.Namespace) -> Reading | None:
    if arguments.file is not None:
        cuts = cut_file(
            bytes_of(arguments.file, MAX_BYTES + 1), "the list" if arguments.file == "-" else arguments.file
        )
    elif arguments.add is not None:
        cuts = cut_text(arguments.add, "--add")
    elif arguments.columns or arguments.heading is not None:
        raise BadInput("--columns and --heading go with --import or --add")
    else:
        return None
    return read_list(cuts, Told(arguments.columns, arguments.heading, arguments.class_name or ""))


def say_what_was_done(reading: Reading, before: Sequence[Pupil]) -> None:
    """On standard error, since the list itself goes to standard output."""
    said = [f"Skipped {line}" for line in reading.skipped]
    if reading.unused:
        said.append(f"Columns not read: {', '.join(map(quoted, reading.unused))}")
    listed, done = reading.listed, defaultdict(list)
    matches = matched(listed, before)
    for row, pupil in zip(listed, matches, strict=True):
        if pupil is None:
            done[f"Added to {row.class_name}" if row.class_name else "Added"].append(row.name)
        elif row.moves_from(pupil.class_name):
            done[f"Moved from {pupil.class_name or 'no class'} to {row.class_name}"].append(row.name)
        else:
            done["On the list already"].append(row.name)
    said += [f"{what} ({len(names)}): {'; '.join(names)}" for what, names in done.items()]
    for other in filter(None, namesakes_elsewhere(listed, before, matches)):
        said.append(
            f"The new {other.name} is taken for another child than the one in {other.class_name}. If that one has"
            f" moved, --delete the new one, and use --change {other.id} --class CLASS"
        )
    if reading.check_letters:
        said.append(f"This list is not in UTF-8, so check the accents. If any is wrong, {SAVE_AS}.")
    print(*said, sep="\n", file=sys.stderr)
