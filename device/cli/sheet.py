"""`dicewise sheet`: a game's score sheet, staircase or track, to print."""

import argparse

from dicewise.device.cli.printing import add_paper_arguments, save_pdf
from dicewise.device.files import quoted
from dicewise.device.games.registry import GAMES
from dicewise.device.settings.schema import read_setting, section_of, with_implied
from dicewise.game.errors import BadInput

_PRINTERS = {name: game.sheet for name, game in GAMES.items() if game.sheet}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    usual = next(iter(_PRINTERS))
    parser.add_argument("--game", default=usual, help=f"{', '.join(_PRINTERS)} (default: {usual})")
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE", help="a setting, such as steps=7")
    parser.add_argument("--rows", type=int, help="Rolie Polie's rows in a column, 7 to 14 (default: 11)")
    add_paper_arguments(parser, "GAME-sheet.pdf")


def run(arguments: argparse.Namespace) -> int:
    _, name = read_setting("game", arguments.game)
    if name not in _PRINTERS:
        raise BadInput(f"{GAMES[name].title} has no sheet: choose one of {', '.join(_PRINTERS)}")
    values = {} if arguments.rows is None else {"rows": arguments.rows}
    for text in arguments.set:
        setting, sign, value = text.partition("=")
        if not sign:
            raise BadInput(f"--set takes NAME=VALUE, not {quoted(text)}")
        values.update([read_setting(setting, value)])
    options = section_of(with_implied(values), GAMES[name].rules.options_type)
    file = arguments.output or f"{name}-sheet.pdf"
    save_pdf(_PRINTERS[name](options, arguments.paper), file)
    if file != "-":
        print(f"Wrote {file}, a page for {GAMES[name].title}.")
    return 0
