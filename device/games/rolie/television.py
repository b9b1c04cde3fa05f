"""How Rolie Polie is played at a television."""

from dicewise.device.display.panel import OnScreen
from dicewise.device.games import action_prompts
from dicewise.device.games.rolie.wording import TERMS
from dicewise.game.keys import Key
from dicewise.game.rolie.state import State

_COLUMNS = {Key.UP: "Up", Key.DOWN: "Down", Key.CHOICE: "Choice"}
_SIGNS = {Key.PLUS: "+", Key.MINUS: "−", Key.TIMES: "×", Key.DIVIDE: "÷"}


def on_screen(state: State) -> OnScreen | None:
    if state.entry and (write := state.entry.explaining):
        return OnScreen(f"Which sign makes {write.value}?", _SIGNS)
    in_doubt = not all(die.sure for die in state.tray.dice)
    return action_prompts.on_screen(state, TERMS, _COLUMNS, in_doubt=in_doubt or bool(state.tray.dice))
