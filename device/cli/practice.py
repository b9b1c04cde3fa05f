"""`dicewise practice`: worksheets with an answer key."""

import argparse
import json
import random

from dicewise.device.cli.printing import add_paper_arguments, save_pdf
from dicewise.device.cli.stored import add_data_argument, pupil_called, stored_folder
from dicewise.device.games.mathdice.worksheet import worksheets
from dicewise.device.storage.history import read_history
from dicewise.device.storage.learning import learning_of
from dicewise.game.errors import BadInput
from dicewise.game.maths.equation import OPERATIONS
from dicewise.game.maths.practice import TABLE_NAMES, practice_tables, target_range


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "tables", nargs="*", metavar="TABLE", help=f"{', '.join(TABLE_NAMES)}, or 1 to 8 (default: all eight)"
    )
    parser.add_argument("--seed", type=int, help="the same seed gives the same tables (default: a new one)")
    parser.add_argument("--operations", type=str.lower, choices=OPERATIONS, help="use only these (default: all)")
    parser.add_argument("--targets", metavar="LOW-HIGH", help="such as 10-30 (default: what two d12 can give)")
    parser.add_argument(
        "--player", metavar="NAME", help="the table for this player's weak spot, or named tables at their level"
    )
    add_data_argument(parser)
    add_paper_arguments(parser, "practice-SEED.pdf")
    parser.add_argument("--json", action="store_true", help="print each table as JSON; write a PDF only with --output")


def run(arguments: argparse.Namespace) -> int:
    seed = random.randrange(1, 10_000) if arguments.seed is None else arguments.seed
    if arguments.json and arguments.output == "-":
        raise BadInput("--json and --output - cannot share standard output")
    numbered = {str(number): name for number, name in enumerate(TABLE_NAMES, 1)}
    names = [numbered.get(word, word) for word in " ".join(arguments.tables).lower().replace(",", " ").split()]
    level = ""
    if arguments.player is not None:
        names, level = _for_player(arguments, names)
    targets = None if arguments.targets is None else target_range(arguments.targets)
    tables = practice_tables(names, seed, arguments.operations or level or "all", targets)
    if arguments.output or not arguments.json:
        file = arguments.output or f"practice-{seed}.pdf"
        save_pdf(worksheets(tables, seed, arguments.paper), file)
        if not arguments.json and file != "-":
            print(f"Wrote {file} (seed {seed}). The answer key starts on page {len(tables) + 1}.")
    if arguments.json:
        for table in tables:
            print(json.dumps({"seed": seed} | table.as_json()))
    return 0


def _for_player(arguments: argparse.Namespace, names: list[str]) -> tuple[list[str], str]:
    """The tables, unless some were named, and the level."""
    history = read_history(stored_folder(arguments))
    pupil = pupil_called(arguments.player, history.pupils.values())
    if names:
        return names, pupil.level
    drill = learning_of(history).of_each()[pupil.id]["drill"]
    if drill is None:
        raise BadInput(f"{pupil.name} has no clear weak spot yet: name a table")
    return [drill], ""
