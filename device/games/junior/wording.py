"""The words and tunes for the notices of MathDice Jr. They are for children who can hardly read."""

from collections.abc import Sequence

from dicewise.device.display.panel import Message
from dicewise.device.games.wording import word_shared
from dicewise.game.junior.notices import GivenBack, Kept, Missed, News, NotFree, NoWay, Passed
from dicewise.game.junior.sums import Sum, written
from dicewise.game.notices import Notice
from dicewise.game.rules import Seat

_PLAIN: dict[Notice, Message] = {
    News.NOT_A_SUM: Message("LIKE 6-1", "Give a sum of dice, such as 6 − 1.", "refused"),
    News.ADD_OR_SUBTRACT: Message("+ OR -", "Only add and take away.", "refused"),
    News.HAS_PASSED: Message("PASSED", "You have passed. You may still make the number."),
    News.ALL_PASSED: Message("ALL PASS", "Everyone passes.", "time"),
    News.BUZZ_FIRST: Message("BUZZ", "Buzz first, and then type your sum.", fleeting=True),
    News.ROLLED_TOO_SOON: Message("NOT YET", "The number can still be made. Make it, or pass, before you roll."),
}


def word(notice: Notice, seats: Sequence[Seat]) -> Message:
    def who(seat: int) -> Seat:
        return seats[seat - 1]

    match notice:
        case Kept(seat, terms):
            dice = "1 die" if len(terms) == 1 else f"{len(terms)} dice"
            return Message(f"{who(seat).label} +{len(terms)}", f"{who(seat).name} keeps {dice}.", "right")
        case Missed(terms, target):
            what = f"{spaced(terms)} makes {sum(terms)}" if len(terms) > 1 else f"That is {sum(terms)}"
            return Message(f"{written(terms)}={sum(terms)}", f"{what}, not {target}. Try again!", "ask")
        case Passed(seat):
            return Message(f"{who(seat).label} PASS", f"{who(seat).name} passes.", "key")
        case NotFree(value, 0):
            return Message(f"NO {value}", f"No free die shows {value}.", "refused")
        case NotFree(value, free):
            dice = "one free die shows" if free == 1 else f"{free} free dice show"
            return Message(f"ONLY {free} OF {value}", f"Only {dice} {value}.", "refused")
        case GivenBack(seat):
            return Message(f"{who(seat).label} AGAIN", f"{who(seat).name} gives those dice back.", "undo")
        case NoWay(target):
            return Message(f"NO WAY TO {target}", f"These dice cannot make {target}. Roll again!", "time")
    return _PLAIN.get(notice) or word_shared(notice)


def spaced(terms: Sum) -> str:
    return written(terms).replace("+", " + ").replace("-", " − ").strip()
