"""Starting Today's ten for a listed player: the request that pages make, and the same from the box's menu."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from dicewise.device.board import button
from dicewise.device.display.panel import Panel
from dicewise.device.display.screen import Screen, in_turn
from dicewise.device.display.tunes import Tune
from dicewise.device.games.registry import GAMES
from dicewise.device.ports import Input, Pressed
from dicewise.device.table.activity import MenuEntry
from dicewise.game.errors import BadInput
from dicewise.game.keys import Key
from dicewise.game.rules import Lesson

if TYPE_CHECKING:
    from dicewise.device.table.table import Table

_GAME, _DAILY = next((game, game.daily) for game in GAMES.values() if game.daily)


@dataclass(frozen=True)
class TodaysTen:
    """It takes the place of any game in progress. The line-up and the next game stay as they were chosen."""

    pupil: int  # A listed player's id.

    def carry_out(self, table: "Table") -> None:
        if table.activity and not isinstance(table.activity, _WhoseTen):
            raise BadInput("That cannot be started just now.")
        seat = table.roster.alone(self.pupil, "")
        begin = _DAILY.begin(table.extras.played_alone(_GAME, self.pupil))
        class_id = table.roster.register.pupils[self.pupil].class_id
        # At school, classmates must not see which drill somebody has reached.
        table.start(_GAME, _DAILY.options, (seat,), Lesson(class_id, private=True) if class_id else None)
        assert table.session
        table.session.decree(begin)


def another_ten(table: "Table") -> TodaysTen | None:
    """What playing again means while the end of a ten is on show."""
    session = table.session
    if session is None or table.menu or session.game != _GAME.name or not session.standing.over:
        return None
    player = session.seats[0].player
    return TodaysTen(player) if player and _DAILY.is_one(session.state) else None


def ten_entries(table: "Table") -> list[MenuEntry]:
    """None until somebody is listed."""
    entry = MenuEntry("TEN", "Play Today’s ten", lambda now: _WhoseTen(table))
    return [entry] if table.roster.register.pupils else []


class _WhoseTen:
    """Steps through the listed players, those of the line-up first."""

    def __init__(self, table: "Table") -> None:
        table.roster.read_list(or_refuse=True)
        labels, lined_up = table.roster.register.labels, [each for seat in table.roster.lineup for each in seat.ids]
        if not labels:
            raise BadInput("Today’s ten is for a player who is remembered")
        self._players = sorted(labels.items(), key=lambda each: (each[0] not in lined_up, each[1].casefold()))
        self._table, self._at, self._asking = table, 0, False
        self._refusal = ""
        self.finished = False

    def handle(self, event: Input) -> Sequence[Tune]:
        if not isinstance(event, Pressed):
            return ()
        asked, self._asking, self._refusal = self._asking, False, ""
        if event.key is Key.OK:
            return self._start(asked=asked)
        if event.key in (Key.UP, Key.DOWN) and not asked:
            self._at = (self._at + (1 if event.key is Key.DOWN else -1)) % len(self._players)
        self.finished = event.key is Key.BACK and not asked
        return ("key",)

    def _start(self, *, asked: bool) -> Sequence[Tune]:
        playing = self._table.playing
        if playing and playing.past and not asked:
            self._asking = True
            return ("ask",)
        try:
            TodaysTen(self._players[self._at][0]).carry_out(self._table)
        except BadInput as refusal:
            self._refusal = str(refusal)
            return ("refused",)
        self.finished = True
        return ()

    def panel(self, now: float) -> Panel:
        _, name = self._players[self._at]
        headline = "Today’s ten"
        if self._asking:
            screen = Screen("LEAVE GAME?", "# YES  * NO", in_turn("LEAVE?", "# YES"))
            buttons = [button("Yes", Key.OK), button("No", Key.BACK)]
            question = "Leave this game and start another?"
            guide = f"{question} Press OK for yes, or Back."
            return Panel(screen, guide, buttons=buttons, headline=headline, details={"say": question})
        screen = Screen(name, "CANNOT START" if self._refusal else "# OK   A↑ B↓", "CANNOT" if self._refusal else name)
        guide = self._refusal or f"Today’s ten for {name}: press OK. A (up) and B (down) show the other players."
        buttons = [button("Start", Key.OK), button("Somebody else", Key.DOWN), button("Back", Key.BACK)]
        return Panel(screen, guide, buttons=buttons, headline=headline)

    def close(self) -> None:
        pass
