"""How MathDice Jr is played at a television."""

from dicewise.device.display.panel import GAME_OVER, YES_OR_NO, OnScreen
from dicewise.game.junior.state import DICE, Options, State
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


def how_to_play(options: Options) -> list[str]:
    return [
        "Roll the big die and five small ones. The big die shows the number to make.",
        "Make it by adding and taking away with the small dice. One die alone counts too.",
        "Buzz, and type your sum. If it is right, you keep those dice and move a space for each.",
        "Then anybody may make the number again, with the dice that are left.",
        f"The flag is {options.track} spaces away. Once somebody reaches it, finish the round. The furthest wins.",
    ]
