"""Fill the Stairs on the box: its menu choices and its printout."""

from typing import get_args

from dicewise.device.games.game import Game
from dicewise.device.games.stairs import board, panel, telling, wording
from dicewise.game.dice import Colour
from dicewise.game.stairs.referee import FillTheStairs
from dicewise.game.stairs.staircase import STEPS, Options


def _sheet(options: Options, paper: str) -> bytes:
    from dicewise.device.games.stairs.sheet import staircases  # Slow to import.

    return staircases(options, paper)


GAME = Game(
    "stairs",
    "Fill the Stairs",
    FillTheStairs(),
    wording.word,
    panel.panel,
    board.board,
    summary="Put each number on a step, smallest at the bottom",
    for_youngest=True,
    sheet=_sheet,
    tell=telling.tell,
    dice_needed=lambda options: "Two ten-sided dice" if options.stairs_dice == "d10" else "Two small dice",
    choices={
        "stairs_dice": ("d10", "d6"),
        "steps": STEPS,
        "discards": ("unusable", "any"),
        "tens_die": ("first", *get_args(Colour)),
        "stairs_rules": ("house", "published"),
    },
)
