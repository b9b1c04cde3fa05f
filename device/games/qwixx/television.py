"""How Qwixx is played at a television."""

from dicewise.device.display.panel import OnScreen
from dicewise.device.games import action_prompts
from dicewise.device.games.qwixx.wording import TERMS
from dicewise.game.keys import Key
from dicewise.game.qwixx.sheets import Options
from dicewise.game.qwixx.state import State

_ROWS = {Key.RED: "Red", Key.YELLOW: "Yellow", Key.GREEN: "Green", Key.BLUE: "Blue"}


def on_screen(state: State) -> OnScreen | None:
    return action_prompts.on_screen(state, TERMS, _ROWS, "Type just the total.", in_doubt=state.in_doubt)


def how_to_play(options: Options) -> list[str]:
    return [
        "Cross numbers in four rows, from left to right. You may skip numbers, but you cannot go back.",
        "On your turn, roll all the dice. Everybody may add the two white dice, and cross that number in any row.",
        "Then you alone may add a white die and a coloured die, and cross that number in that colour.",
        "If you cross nothing on your own turn, you lose 5 points.",
        "A row's last number needs five crosses before it. It locks that row for everybody.",
        "Two locked rows end the game, and so does a fourth penalty. Rows with many crosses score the most.",
    ]
