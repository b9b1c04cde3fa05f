"""How Qwixx is played at a television."""

from dicewise.device.display.panel import OnScreen
from dicewise.device.games import action_prompts
from dicewise.device.games.qwixx.wording import TERMS
from dicewise.game.keys import Key
from dicewise.game.qwixx.state import State

_ROWS = {Key.RED: "Red", Key.YELLOW: "Yellow", Key.GREEN: "Green", Key.BLUE: "Blue"}


def on_screen(state: State) -> OnScreen | None:
    return action_prompts.on_screen(state, TERMS, _ROWS, in_doubt=state.in_doubt)
