"""What Fill the Stairs says aloud."""

from dicewise.device.games.stairs.board import StairsPlay
from dicewise.device.games.standings import who_is_next
from dicewise.device.games.telling import Listener

_A_FAMILY = 4  # With more players, the table leaves each one's verdict to their own device.


def tell(play: StairsPlay, listener: Listener) -> list[str | None]:
    if listener.over:
        return [play["headline"], play["ending"]]
    few = len(listener.seats) <= _A_FAMILY
    verdicts = [
        f"{listener.name(stairs['seat'])} {stairs['verdict']}"
        for stairs in play["staircases"]
        if stairs["verdict"] and (few or stairs["seat"] == listener.me)
    ]
    if play["phase"] == "roll":
        return [listener.message, *verdicts, None if listener.me else play["headline"]]
    awaited = [card["seat"] for card in listener.seats if play["doing"][card["seat"] - 1] == "to place"]
    asked = listener.me is None or listener.me in awaited
    news = listener.message if few else None
    return [news, play["headline"] if asked else None, *verdicts, who_is_next(awaited, listener, play["entry"])]
