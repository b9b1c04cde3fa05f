"""How Fill the Stairs is played at a television, where the steps are numbered."""

from dicewise.device.display.panel import GAME_OVER, OnScreen
from dicewise.game.keys import Key
from dicewise.game.stairs.state import State


def on_screen(state: State) -> OnScreen | None:
    if state.winners:
        return GAME_OVER
    if state.turn is None:
        if state.tray.in_doubt:
            return OnScreen("Type what the tens die shows.")
        return OnScreen() if all(die.sure for die in state.tray.dice) else None
    if state.entry:
        return OnScreen("Type the number under your step.", {Key.OK: "Done"} if state.entry.text else {})
    if state.awaited or state.yet_to_place:
        return OnScreen("Buzz to choose your step.", {Key.OK: "End the turn for everybody"})
    return OnScreen(keys={Key.OK: "Go on"})
