"""HELP on the box's menu: a game's rules, a few words at a time, for children who have no page and no grown-up."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from dicewise.device.board import button
from dicewise.device.display.panel import Panel
from dicewise.device.display.screen import Screen
from dicewise.device.display.tunes import Tune
from dicewise.device.games.registry import GAMES
from dicewise.device.ports import Input, Pressed
from dicewise.device.table.activity import MenuEntry
from dicewise.game.keys import Key

if TYPE_CHECKING:
    from dicewise.device.table.table import Table


def help_entry(table: "Table") -> MenuEntry:
    return MenuEntry("HELP", "Tell us the rules", lambda now: _Rules(table))


class _Rules:
    """Of the game in progress, or else of the one that is chosen."""

    def __init__(self, table: "Table") -> None:
        playing = table.playing
        game = GAMES[playing.game] if playing else table.choice.game
        self._title, self._at = game.title, 0
        self._steps = game.how_to_play(playing.state.options if playing else table.choice.options)
        self.finished = False

    def handle(self, event: Input) -> Sequence[Tune]:
        if not isinstance(event, Pressed):
            return ()
        at = self._at + (-1 if event.key in (Key.BACK, Key.UP) else 1)
        self.finished = not 0 <= at < len(self._steps)
        self._at = self._at if self.finished else at
        return ("key",)

    def panel(self, now: float) -> Panel:
        step, place = self._steps[self._at], f"{self._at + 1} of {len(self._steps)}"
        buttons = [button("Next" if self._at + 1 < len(self._steps) else "Done", Key.OK), button("Back", Key.BACK)]
        screen = Screen(f"{place}  # OK", step, step)
        # The headline is what a television says aloud.
        return Panel(screen, step, buttons=buttons, headline=step, details={"say": f"{self._title}, {place}"})

    def close(self) -> None:
        pass
