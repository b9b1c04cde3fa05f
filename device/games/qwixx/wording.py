"""The words and tunes for Qwixx's notices."""

from collections.abc import Sequence

from dicewise.device.display.panel import Message
from dicewise.device.games.actions import Terms, word_turn
from dicewise.game.notices import Notice
from dicewise.game.qwixx.keypad import USUAL_SKIP
from dicewise.game.qwixx.notices import CannotMake, MissingColours, NeedsFive, News, TooFarLeft
from dicewise.game.qwixx.sheets import Cross, Sheet
from dicewise.game.rules import Seat

SIGNS = {"red": "RED", "yellow": "YEL", "green": "GRN", "blue": "BLU"}

_PLAIN: dict[Notice, Message] = {
    News.NOT_A_MOVE: Message("NUMBER OR PASS", "Give a number and its colour, as in 7 red, or pass.", "refused"),
    News.LOCKED: Message("LOCKED", "That row is locked.", "refused"),
    News.NUMBER_OR_PASS: Message("NUMBER OR PASS", "Type a number and then its colour, or pass."),
    News.COLOUR_NEXT: Message("COLOUR?", "Press A for red, B for yellow, C for green or D for blue."),
}


def word(notice: Notice, seats: Sequence[Seat]) -> Message:
    match notice:
        case CannotMake(number, (one, other), None):
            return _refused(f"NOT {number}", f"The white dice are {one} and {other}, which do not make {number}.")
        case CannotMake(number, (one, other), row, coloured):
            whites = str(one) if one == other else f"{one} or {other}"
            return _refused(f"NOT {number}", f"The {row} {coloured} and a white {whites} do not make {number}.")
        case TooFarLeft(row, last):
            sign, way = (">", "more") if row in ("red", "yellow") else ("<", "less")
            return _refused(f"NEED {sign}{last}", f"The next {row} number must be {way} than {last}.")
        case NeedsFive(number, crosses):
            return _refused("NEED 5 ✗", f"{number} needs five crosses before it, and this row has {crosses}.")
        case MissingColours(colours):
            names = " and ".join(colours)
            return _refused(
                f"{' '.join(colours)} MISSING", f"Roll the {names} {'die' if len(colours) == 1 else 'dice'} too."
            )
    return _PLAIN.get(notice) or word_turn(notice, seats, TERMS)


def skip_question(sheet: Sheet, cross: Cross) -> str | None:
    """What to ask before a cross that gives up many numbers."""
    skipped = sheet.rows[cross.row].skips(cross.number)
    return f"Cross {in_words(cross)} and skip {skipped} numbers for good?" if skipped > USUAL_SKIP else None


def brief(cross: Cross | None) -> str:
    return f"{cross.number} {SIGNS[cross.row]}" if cross else "PASS"


def in_words(cross: Cross | None) -> str:
    return f"{cross.number} {cross.row}" if cross else "pass"


def _refused(text: str, sentence: str) -> Message:
    return Message(text, sentence, "refused")


TERMS = Terms("row", SIGNS, brief, in_words, word)
