"""What is said to a viewer: the verdict, whose turn it is, and the task. Whatever has a voice says it.

These are the sentences that hold now. A voice says each as it first appears, and drops one that has gone.
"""

from collections.abc import Collection, Iterable
from typing import Any

from dicewise.device.board import Board, Sentence, Viewer
from dicewise.device.display.aloud import aloud
from dicewise.device.games.game import Game
from dicewise.device.games.telling import Listener

CHECK_THE_DICE = "Check the dice."


def narrate(
    game: Game[Any] | None, board: Board, viewer: Viewer, *, repeats: int, on_devices: Collection[int]
) -> list[Sentence]:
    """`repeats` counts the times in a row that the board's message has been given, since each is news."""
    texts = dict.fromkeys(filter(None, _texts(game, board, viewer, on_devices)))
    return [
        Sentence(key=f"{repeats if text == board['message'] else 0} {text}", text=text, aloud=aloud(text))
        for text in texts
    ]


def _texts(game: Game[Any] | None, board: Board, viewer: Viewer, on_devices: Collection[int]) -> Iterable[str | None]:
    if game is None or board["play"] is None or board["paused"] or board["choosing"]:
        return ()
    if board["editor"] or board["question"]:
        return (board["question"] or CHECK_THE_DICE,)
    me = viewer if isinstance(viewer, int) else None
    message = None if board["staged"] else board["message"]
    return board["reply"], *game.tell(board["play"], Listener(board["seats"], me, message, board["over"], on_devices))
