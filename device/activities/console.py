"""CONSOLE on the box's menu: lends the keyboard and the screen to the Pi's own login prompt."""

from collections.abc import Sequence

from dicewise.device.board import button
from dicewise.device.display.panel import Panel
from dicewise.device.display.screen import Screen, in_turn
from dicewise.device.display.tunes import Tune
from dicewise.device.ports import Buzzed, Input, Pressed
from dicewise.device.table.activity import MenuEntry
from dicewise.game.keys import Key

_WAY_BACK = "F12, Num Lock or a buzzer brings the game back."


class Console:
    def __init__(self) -> None:
        self.finished = self._lent = False

    def handle(self, event: Input) -> Sequence[Tune]:
        if not isinstance(event, Pressed | Buzzed):
            return ()
        if not self._lent and isinstance(event, Pressed) and event.key is Key.OK:
            self._lent = True
        else:
            self.finished = True
        return ("key",)

    def panel(self, now: float) -> Panel:
        if self._lent:
            screen = Screen("CONSOLE", "F12: THE GAME", in_turn("CONSOLE", "F12:GAME"))
            say = f"The Pi's login prompt has the keyboard and the screen. {_WAY_BACK}"
            return Panel(screen, say, headline="The console", details={"shows": "console"})
        say = f"This is for a grown-up with a keyboard. Give it and the screen to the Pi's login prompt? {_WAY_BACK}"
        screen = Screen("PI'S LOGIN?", "# YES  * NO", in_turn("LOGIN?", "# YES"))
        guide, buttons = f"{say} Press OK for yes, or Back.", [button("Yes", Key.OK)]
        return Panel(screen, guide, buttons=buttons, headline="The console", details={"say": say})

    def close(self) -> None:
        pass


CONSOLE = MenuEntry("CONSOLE", "Use the Pi's own login prompt", lambda now: Console())
