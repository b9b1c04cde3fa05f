"""Rolie Polie on the box: its presets and its menu choices."""

from dicewise.device.games import action_boards
from dicewise.device.games.game import Game, Preset
from dicewise.device.games.rolie import board, panel, television, wording
from dicewise.device.games.rule_words import RuleWords
from dicewise.game.rolie.referee import RoliePolie
from dicewise.game.rolie.sheets import ROWS, Options


def _sheet(options: Options, paper: str) -> bytes:
    from dicewise.device.games.rolie.score_sheet import score_sheets  # Slow to import.

    return score_sheets(options, paper)


GAME = Game(
    "rolie-polie",
    "Rolie Polie",
    RoliePolie(),
    wording.word,
    panel.panel,
    board.board,
    summary="Make numbers from two dice, and fill three columns",
    sheet=_sheet,
    tell=action_boards.tell,
    on_screen=television.on_screen,
    how_to_play=television.how_to_play,
    dice_needed=lambda options: "Four small dice, best in two colours",
    presets=(
        Preset("standard", "Eleven rows; one player's two locks end the game", {"rows": 11, "end": "one-player"}),
        Preset("short", "Eight rows; any two locks end the game", {"rows": 8, "end": "any-two"}),
    ),
    rule_words={
        "rows": RuleWords("Rows in a column", "ROWS"),
        "end": RuleWords(
            "The game ends when",
            "LOCKS TO END",
            {"one-player": "One player has two locks", "any-two": "Any two columns are locked"},
        ),
        "operation_by": RuleWords("The sum is given by", "WHO SAYS HOW", {"box": "The box", "players": "The players"}),
    },
    choices={"rows": ROWS, "end": ("one-player", "any-two"), "operation_by": ("box", "players")},
)
