"""Makes each viewer's `Board`."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from dicewise.device.board import Awaited, Board, Card, OpenActivity, Play, Player, Undo, Viewer, face
from dicewise.device.display.panel import Panel
from dicewise.device.games.game import moment_of
from dicewise.device.games.registry import GAMES
from dicewise.device.table.lobby import Lobbies
from dicewise.device.table.narration import narrate
from dicewise.device.table.news import News
from dicewise.device.table.table import Happened, Table
from dicewise.game.session import Session


class Boards:
    """A viewer's own part is worked out only when it is asked for, and once for each state of the game."""

    def __init__(self) -> None:
        self._state: object = None
        self._play: Callable[[Viewer], Play | None] = lambda viewer: None
        self._undo: Undo | None = None
        self._news = News()
        self._lobbies = Lobbies()

    @property
    def message_for_scripts(self) -> str | None:
        """That of the newest board."""
        return self._news.for_scripts

    def of(self, table: Table, panel: Panel, happened: Happened) -> Callable[[Viewer], Board]:
        """The result keeps nothing that the loop will change, so another thread may call it."""
        session = table.session
        if session and session.state is not self._state:
            self._state, self._play = session.state, cache(partial(GAMES[session.game].board, session.state))
            self._undo = _undo(session)
        elif session is None:
            self._state, self._play, self._undo = None, lambda viewer: None, None
        play, undo, activity = self._play, self._undo, _activity(table, panel)
        moment = moment_of(session, shown) if session and (shown := play("table")) else ""
        self._news.hear(happened, moment, stopped=table.paused or bool(session and session.waiting))
        common, replies = self._common(table, panel, moment), dict(self._news.replies)
        lobby = self._lobbies.lobby(table) if table.menu or common["choosing"] else None
        guests = table.roster.listing.guests() if lobby or common["over"] else []
        game, state, repeats = GAMES[session.game] if session else None, self._state, self._news.repeats
        private = bool(session and session.lesson and session.lesson.private)
        on_devices = {own.seat for own in table.roster.on_devices.values() if own.seat}

        def silent(viewer: Viewer) -> Board:
            if viewer == "table":
                own = play(viewer)
                return {**common, "play": own, "lobby": lobby, "guests": guests, "undo": undo, "activity": activity}
            hidden = game.hidden_scores(state, viewer) if game else ()
            seats: list[Card] = [
                {**card, "score": None} if card["seat"] in hidden else card for card in common["seats"]
            ]
            return {**common, "play": play(viewer), "seats": seats, "reply": replies.get(viewer)}

        def board(viewer: Viewer) -> Board:
            if private and viewer == "scoreboard":
                return _blank(common)
            shown = silent(viewer)
            return {**shown, "said": narrate(game, shown, viewer, repeats=repeats, on_devices=on_devices)}

        return board

    def _common(self, table: Table, panel: Panel, moment: str) -> Board:
        """What everybody may know."""
        session = table.session
        return Board(
            game=session.game if session else None,
            title=GAMES[session.game].title if session else None,
            play=None,
            seats=_cards(session) if session else [],
            over=session is not None and session.standing.over,
            moment=moment,
            choosing=table.choosing,
            lineup=[Player(player=seat.buzzer or 0, name=seat.given_name) for seat in table.roster.lineup],
            dice=[face(die) for die in session.rules.dice(session.state)] if session else [],
            pictured=table.pictured,
            roll=_awaited(session) if session and not table.paused else panel.roll,
            paused=table.paused,
            stopped=table.paused or session is None or session.waiting,
            headline=panel.headline,
            message=self._news.sentence,
            staged=self._news.staged and self._news.sentence is not None,
            tone=self._news.tone,
            reply=None,
            said=[],
            own_name=None,
            shows_code=_shows_code(table.playing),
            faults=list(table.faults.by_part.values()),
            camera_fault=table.faults.by_part.get("camera"),
            question=panel.question,
            buttons=list(panel.buttons),
            menu=panel.menu,
            editor=panel.editor,
            lobby=None,
            guests=[],
            undo=None,
            activity=None,
        )


def _blank(board: Board) -> Board:
    """What the projector and classmates get during one pupil's drill. It does not change as the pupil works."""
    play = Play(phase="private", headline="Back soon", dice=[], clock=None, entry=None, statuses=[])
    return {
        **board,
        "game": None,
        "title": "Dicewise",
        "play": play,
        "seats": [],
        "over": False,
        "moment": "",
        "dice": [],
        "roll": None,
        "paused": False,
        "stopped": False,
        "headline": None,
        "message": None,
        "staged": False,
        "tone": "plain",
        "question": None,
        "buttons": [],
        "menu": None,
        "editor": None,
    }


def _shows_code(session: Session[Any] | None) -> bool:
    """Only in a starter or a match. Those take latecomers, and the class page can take the code off again."""
    classwork = session and GAMES[session.game].classwork
    if not (session and session.lesson and classwork):
        return False
    return session.lesson.code_shown and classwork.is_match(session.state.options)


def _awaited(session: Session[Any]) -> Awaited | None:
    throw = session.rules.throw(session.state)
    if throw is None:
        return None
    return Awaited(dice=list(throw.kinds), colours=list(throw.colours), fresh=throw.fresh, optional=throw.optional)


def _cards(session: Session[Any]) -> list[Card]:
    standing = session.standing
    return [
        Card(
            seat=number,
            buzzer=seat.buzzer,
            name=seat.name,
            score=score,
            winner=number in standing.winners,
            away=seat.away,
        )
        for number, (seat, score) in enumerate(zip(session.seats, standing.scores, strict=True), start=1)
    ]


def _activity(table: Table, panel: Panel) -> OpenActivity | None:
    entry = table.entry
    if entry is None:
        return None
    return OpenActivity(
        name=entry.label, summary=entry.summary, raw_keypad=entry.raw_keypad, details=dict(panel.details)
    )


def _undo(session: Session[Any]) -> Undo | None:
    """The decision itself, and all that has followed from it."""
    what = session.to_undo
    if what is None:
        return None
    number, rules = next(reversed(session.past)), session.rules
    decision = session.past[number]
    words = GAMES[session.game].word(what, session.seats)
    then, now = rules.standing(decision.back_to), session.standing
    lines = [words.sentence or words.text]
    for seat, old, new in zip(session.seats, then.scores, now.scores, strict=False):  # Some may have come since.
        if old != new:
            lines.append(f"{seat.name}’s score goes back from {new} to {old}.")
    if now.over and not then.over:
        lines.append("The game is no longer over.")
    return Undo(number=number, takes_back=lines)
