"""How Fill the Stairs is played at a television, where the steps are numbered."""

from dicewise.device.display.panel import GAME_OVER, OnScreen
from dicewise.device.games.standings import going_on_without
from dicewise.game.keys import Key
from dicewise.game.stairs.staircase import Options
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
    if late := state.awaited or state.yet_to_place:
        without = going_on_without(state.seats, late)
        return OnScreen("Buzz to choose your step.", {Key.OK: "Go on without waiting"}, before_ok=without)
    return OnScreen(keys={Key.OK: "Go on"})


def how_to_play(options: Options) -> list[str]:
    return [
        "Roll two dice. One is the tens, and the other is the ones.",
        "Everybody puts that number on a step. Small numbers go at the bottom, and big ones at the top.",
        "A number never moves. If your stairs have no step for it, you miss that turn.",
        f"The first to fill all {options.steps} steps wins.",
    ]
