"""How MathDice Jr is played at a television."""

from dicewise.device.display.panel import GAME_OVER, YES_OR_NO, OnScreen
from dicewise.game.junior.state import DICE, State
from dicewise.game.keys import Key


def on_screen(state: State) -> OnScreen | None:
    if state.winners:
        return GAME_OVER
    if state.round is None:
        return None if state.hand.whole(DICE) else OnScreen()
    if state.giving_up:
        return YES_OR_NO
    if state.entry:
        return OnScreen("Type your sum.", {Key.PLUS: "+", Key.MINUS: "−", Key.OK: "Done"})
    return OnScreen("Buzz when you can.", {Key.PASS: "Nobody can"})
