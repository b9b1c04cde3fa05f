"""Qwixx on the box."""

from dicewise.device.games import action_boards
from dicewise.device.games.game import Game
from dicewise.device.games.qwixx import board, panel, television, wording
from dicewise.game.qwixx.referee import Qwixx
from dicewise.game.qwixx.sheets import Options


def _sheet(options: Options, paper: str) -> bytes:
    from dicewise.device.games.qwixx.sheet import score_sheets  # Slow to import.

    return score_sheets(paper)


GAME = Game(
    "qwixx",
    "Qwixx",
    Qwixx(),
    wording.word,
    panel.panel,
    board.board,
    summary="Add two dice, and cross the sum in four coloured rows",
    sheet=_sheet,
    tell=action_boards.tell,
    on_screen=television.on_screen,
    how_to_play=television.how_to_play,
    dice_needed=lambda options: "Six small dice: two white, a red, a yellow, a green and a blue",
)
