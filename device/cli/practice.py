"""`dicewise practice`: worksheets with an answer key."""

import argparse
import json
import random

from dicewise.device.cli.printing import add_paper_arguments, save_pdf
from dicewise.device.games.mathdice.worksheet import worksheets
from dicewise.game.errors import BadInput
from dicewise.game.maths.practice import TABLE_NAMES, practice_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "tables", nargs="*", metavar="TABLE", help=f"{', '.join(TABLE_NAMES)}, or 1 to 8 (default: all eight)"
    )
    parser.add_argument("--seed", type=int, help="the same seed gives the same tables (default: a new one)")
    add_paper_arguments(parser, "practice-SEED.pdf")
    parser.add_argument("--json", action="store_true", help="print each table as JSON; write a PDF only with --output")


def run(arguments: argparse.Namespace) -> int:
    seed = random.randrange(1, 10_000) if arguments.seed is None else arguments.seed
    if arguments.json and arguments.output == "-":
        raise BadInput("--json and --output - cannot share standard output")
    numbered = {str(number): name for number, name in enumerate(TABLE_NAMES, 1)}
    names = [numbered.get(word, word) for word in " ".join(arguments.tables).lower().replace(",", " ").split()]
    tables = [practice_table(name, seed) for name in dict.fromkeys(names or TABLE_NAMES)]
    if arguments.output or not arguments.json:
        file = arguments.output or f"practice-{seed}.pdf"
        save_pdf(worksheets(tables, seed, arguments.paper), file)
        if not arguments.json and file != "-":
            print(f"Wrote {file} (seed {seed}). The answer key starts on page {len(tables) + 1}.")
    if arguments.json:
        for table in tables:
            print(json.dumps({"seed": seed} | table.as_json()))
    return 0
