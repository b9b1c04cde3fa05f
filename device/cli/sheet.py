"""`dicewise sheet`: Rolie Polie score sheets to print."""

import argparse

from dicewise.device.cli.printing import add_paper_arguments, save_pdf
from dicewise.device.games.rolie.score_sheet import score_sheets
from dicewise.game.rolie.sheets import Options

_FILE = "rolie-polie-sheet.pdf"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rows", type=int, default=Options.rows, help="rows in a column, 7 to 14 (default: 11)")
    add_paper_arguments(parser, _FILE)


def run(arguments: argparse.Namespace) -> int:
    file = arguments.output or _FILE
    save_pdf(score_sheets(Options(rows=arguments.rows), arguments.paper), file)
    if file != "-":
        print(f"Wrote {file}, a page of two score sheets.")
    return 0
