"""Whether a photo can be the throw that a game waits for. One that cannot is refused whole, with the reason."""

from dicewise.device.board import Awaited
from dicewise.device.games.wording import CALLED, TROUBLES
from dicewise.game.dice import Scene
from dicewise.game.errors import BadInput

_AGAIN = "Take it from above, with all the dice in view."


def check_photo(scene: Scene, wanted: Awaited) -> None:
    """A throw may come in parts, but its first kind comes first."""
    first = wanted["dice"][0]
    dice = [die for die in scene.dice if die.kind != "other" or not die.sure]
    # The game asks about a doubtful die, which may well be the one that is missing.
    is_in_doubt = len(dice) >= len(wanted["dice"]) and not all(die.sure for die in dice)
    if is_in_doubt or any(die.kind == first for die in dice):
        return
    if scene.trouble:
        raise BadInput(TROUBLES[scene.trouble].sentence)
    lacking = f"{CALLED[first]} dice" if scene.dice else "dice"
    raise BadInput(f"There are no {lacking} in that photo. {_AGAIN}")
