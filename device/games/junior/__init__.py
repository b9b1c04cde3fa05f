"""MathDice Jr on the box: its menu choices and its printout."""

from dicewise.device.games.game import Game
from dicewise.device.games.junior import board, panel, television, telling, wording
from dicewise.device.games.rule_words import RuleWords
from dicewise.game.junior.referee import MathDiceJr
from dicewise.game.junior.state import Options


def _sheet(options: Options, paper: str) -> bytes:
    from dicewise.device.games.junior.sheet import track  # Slow to import.

    return track(options, paper)


GAME = Game(
    "junior",
    "MathDice Jr",
    MathDiceJr(),
    wording.word,
    panel.panel,
    board.board,
    summary="Add and take away to make the number",
    for_youngest=True,
    sheet=_sheet,
    tell=telling.tell,
    on_screen=television.on_screen,
    how_to_play=television.how_to_play,
    dice_needed=lambda options: "One big die and five small ones. The MathDice bag has only three small ones",
    rule_words={"track": RuleWords("Spaces on the track", "TRACK LENGTH")},
    choices={"track": (5, 10, 15, 20, 30)},
)
