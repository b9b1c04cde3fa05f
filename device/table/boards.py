"""Makes each viewer's `Board`."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any

from dicewise.device.board import Awaited, Board, Card, Play, Viewer
from dicewise.device.display.panel import Message, Panel
from dicewise.device.games.registry import GAMES
from dicewise.device.table.table import Table
from dicewise.game.session import Session


class Boards:
    """A viewer's own part is worked out only when it is asked for, and once for each state of the game."""

    def __init__(self) -> None:
        self._state: object = None
        self._play: Callable[[Viewer], Play | None] = lambda viewer: None

    def of(
        self, table: Table, panel: Panel, message: Message | None, replies: Mapping[int, Message | None]
    ) -> Callable[[Viewer], Board]:
        """The result keeps nothing that the loop will change, so another thread may call it."""
        session = table.session
        if session and session.state is not self._state:
            self._state, self._play = session.state, cache(partial(GAMES[session.game].board, session.state))
        play, common = self._play, _common(table, panel, message)
        sentences: dict[Viewer, str] = {seat: reply.sentence for seat, reply in replies.items() if reply}

        def board(viewer: Viewer) -> Board:
            return {**common, "play": play(viewer), "reply": sentences.get(viewer)}

        return board


def _common(table: Table, panel: Panel, message: Message | None) -> Board:
    """What everybody may know."""
    session = table.session
    return Board(
        game=session.game if session else None,
        title=GAMES[session.game].title if session else None,
        play=None,
        seats=_cards(session) if session else [],
        over=session is not None and session.standing.over,
        roll=_awaited(session) if session and not table.paused else panel.roll,
        paused=table.paused,
        stopped=table.paused or session is None or session.waiting,
        headline=panel.headline,
        message=(message.sentence or message.text) if message else None,
        reply=None,
        faults=list(table.faults.by_part.values()),
        question=panel.question,
        buttons=list(panel.buttons),
        menu=panel.menu,
        editor=panel.editor,
    )


def _awaited(session: Session[Any]) -> Awaited | None:
    throw = session.rules.throw(session.state)
    return Awaited(dice=list(throw.kinds), colours=list(throw.colours), fresh=throw.fresh) if throw else None


def _cards(session: Session[Any]) -> list[Card]:
    standing = session.standing
    return [
        Card(seat=number, buzzer=seat.buzzer, name=seat.name, score=score, winner=number in standing.winners)
        for number, (seat, score) in enumerate(zip(session.seats, standing.scores, strict=True), start=1)
    ]
