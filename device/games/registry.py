"""The list of games. The first is the default."""

from typing import Any

from dicewise.device.games import junior, mathdice, qwixx, rolie, stairs
from dicewise.device.games.game import Game

_LIST: list[Game[Any]] = [
    mathdice.GAME,
    rolie.GAME,
    junior.GAME,
    stairs.GAME,
    qwixx.GAME,
]

GAMES = {game.name: game for game in _LIST}
DEFAULT_GAME = _LIST[0].name
MOST_SEATS = max(game.rules.most_seats for game in _LIST)
CLASS_GAME, CLASSWORK = next((game, game.classwork) for game in _LIST if game.classwork)  # What the class page starts.
