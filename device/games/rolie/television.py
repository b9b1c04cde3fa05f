"""How Rolie Polie is played at a television."""

from dicewise.device.display.panel import OnScreen
from dicewise.device.games import action_prompts
from dicewise.device.games.rolie.wording import TERMS
from dicewise.game.keys import Key
from dicewise.game.rolie.sheets import Options
from dicewise.game.rolie.state import State

_COLUMNS = {Key.UP: "Up", Key.DOWN: "Down", Key.CHOICE: "Choice"}
_TASK = "Add, take away, multiply or divide. Type just the answer."
_SIGNS = {Key.PLUS: "+", Key.MINUS: "−", Key.TIMES: "×", Key.DIVIDE: "÷"}


def on_screen(state: State) -> OnScreen | None:
    if state.entry and (write := state.entry.explaining):
        return OnScreen(f"Which sign makes {write.value}?", _SIGNS)
    in_doubt = not all(die.sure for die in state.tray.dice)
    return action_prompts.on_screen(state, TERMS, _COLUMNS, _TASK, in_doubt=in_doubt or bool(state.tray.dice))


def how_to_play(options: Options) -> list[str]:
    locks = "any two columns are locked" if options.end == "any-two" else "one player has two locks, or all are locked"
    return [
        "On your turn, roll two dice, and then two more.",
        "Everybody may add, take away, multiply or divide the first two dice, and write the answer in a column.",
        "Then you alone may write one more, from one die of each pair. If you write nothing, you lose 5 points.",
        "In Up, each number must be bigger than the last. In Down, it must be smaller. Choice may go either way.",
        "Every column must have a 12 before it can go past 12.",
        "The last box is 36, or 0 on the way down. It needs six numbers before it, and locks that column.",
        f"The game ends on a fourth penalty, or when {locks}. Long columns score the most.",
    ]
