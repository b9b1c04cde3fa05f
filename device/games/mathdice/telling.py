"""What MathDice says aloud: the verdict, the turn and the task. Pages show the same words, so each is written once."""

from dicewise.device.games.mathdice.board import LastRound, MathDicePlay
from dicewise.device.games.telling import Listener, with_commas


def tell(play: MathDicePlay, listener: Listener) -> list[str | None]:
    last = play["last"]
    if last and listener.over:
        return [listener.message, *_ending(play, last, listener)]
    if last and play["reveal"]:
        result = [] if play["is_starter"] else [last["reveal"]["headline"], last["reveal"]["reason"]]
        return [listener.message, *result, _own_verdict(play, last, listener), *_best(last)]
    if play["phase"] == "roll":
        return [listener.message, None if listener.me or play["dice"] else play["headline"]]
    if play["phase"] == "target":
        return [listener.message, play["headline"]]
    dice = with_commas([str(face["value"]) for face in play["dice"] if face["kind"] == "d6"])
    task = [f"{play['aim']} {play['target']}", f"Your dice: {dice}.", play["drill"]]
    return [listener.message, *task, _turn(play, listener), *play["hints"][-1:]]


def _ending(play: MathDicePlay, last: LastRound, listener: Listener) -> list[str | None]:
    result = [play["headline"], play["ending"], play["ten"]["next"] if play["ten"] else None]
    if play["competitive"]:
        return [_own_verdict(play, last, listener), *result, *_best(last)]
    return [last["reveal"]["headline"], *result]


def _best(last: LastRound) -> list[str]:
    equations = [f"{best['ways'][0]} = {best['value']}" for best in last["reveal"]["best"]]
    return [f"The best for {last['target']}", *equations]


def _own_verdict(play: MathDicePlay, last: LastRound, listener: Listener) -> str | None:
    """In a class the headline may not name them."""
    own = [proof for proof in last["reveal"]["proofs"] if proof["seat"] == listener.me]
    if not (own and play["is_class"]):
        return None
    if own[0]["star"]:
        return "You found your best answer."
    return "Your equation is right." if own[0]["right"] else "Your equation is not right."


def _turn(play: MathDicePlay, listener: Listener) -> str | None:
    entry = play["entry"]
    if play["phase"] == "search":
        return None
    if play["phase"] == "shout":
        return "Shout it out!" if play["round"] == 1 else None
    if entry is None:
        return "Can anybody get closer?" if "leading" in play["statuses"] else None
    seat = entry["seat"]
    number, wants = play["claims"][seat - 1] or "your number", play["wants"][seat - 1]
    if wants is None or listener.me not in (None, seat):
        return f"{listener.name(seat)} is showing how." if play["phase"] != "claim" else None
    if play["phase"] == "claim":
        words = "what number can you make?"
    elif play["phase"] == "name":
        words = "which number did you call?"
    else:
        words = f"{'tell everybody' if wants == 'verdict' else 'show'} how to make {number}."
    return words.capitalize() if listener.me else f"{listener.name(seat)}, {words}"
