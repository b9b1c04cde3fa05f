"""Fill the Stairs on the box: its menu choices and its printout."""

from typing import get_args

from dicewise.device.games.game import Game
from dicewise.device.games.rule_words import RuleWords
from dicewise.device.games.stairs import board, panel, television, telling, wording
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
    on_screen=television.on_screen,
    how_to_play=television.how_to_play,
    dice_needed=lambda options: "Two ten-sided dice" if options.stairs_dice == "d10" else "Two small dice",
    rule_words={
        "stairs_dice": RuleWords(
            "Dice", "WHICH DICE", {"d10": "Two ten-sided", "d6": "Two small dice"}, {"d10": "0 to 99", "d6": "11 to 66"}
        ),
        "steps": RuleWords("Steps"),
        "discards": RuleWords(
            "A number that fits", "MAY LEAVE OUT", {"unusable": "Must be used", "any": "May be left out"}
        ),
        "tens_die": RuleWords("The tens die is", values={"first": "The first thrown, or red if both are"}),
        "stairs_rules": RuleWords("Rules", "WHOSE RULES", {"house": "Our house rules", "published": "As published"}),
    },
    choices={
        "stairs_dice": ("d10", "d6"),
        "steps": STEPS,
        "discards": ("unusable", "any"),
        "tens_die": ("first", *get_args(Colour)),
        "stairs_rules": ("house", "published"),
    },
)
