"""What MathDice Jr says aloud."""

from dicewise.device.games.junior.board import JuniorPlay
from dicewise.device.games.junior.wording import spaced
from dicewise.device.games.telling import Listener


def tell(play: JuniorPlay, listener: Listener) -> list[str | None]:
    kept = [_equation(each["terms"]) for each in play["kept"]]
    if listener.over:
        return [*kept, listener.message, play["headline"], play["ending"]]
    best, entry = play["best"], play["entry"]
    bettered = best and all(len(each["terms"]) < len(best) for each in play["kept"])
    most = f"With the most dice: {_equation(best)}" if best and bettered else None
    task = None if listener.me and play["phase"] == "roll" else play["headline"]
    turn = f"{listener.name(entry['seat'])}, which dice make it?" if entry and not listener.me else None
    return [*kept, listener.message, play["standing"], most, task, turn]


def _equation(terms: list[int]) -> str:
    return f"{spaced(tuple(terms))} = {sum(terms)}"
