"""The words and tunes for Qwixx's notices."""

from collections.abc import Sequence

from dicewise.device.board import Face
from dicewise.device.display.panel import Message
from dicewise.device.games.actions import Terms, lock_question, word_turn
from dicewise.device.games.telling import with_commas
from dicewise.game.notices import Notice
from dicewise.game.qwixx.keypad import USUAL_SKIP
from dicewise.game.qwixx.notices import CannotMake, MissingColours, NeedsFive, News, TooFarLeft
from dicewise.game.qwixx.sheets import Action, Cross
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
            sentence = f"Roll the {{}} {'die' if len(colours) == 1 else 'dice'} too."
            printed, named = sentence.format(" and ".join(colours)), sentence.format(with_commas(colours))
            return Message(f"{' '.join(colours)} MISSING", printed, "refused", named)
    return _PLAIN.get(notice) or word_turn(notice, seats, TERMS)


def question(action: Action, seat: int, cross: Cross) -> str | None:
    """What to ask before a cross that gives up many numbers, or a lock that ends the game."""
    skipped, crossed = action.sheets[seat - 1].rows[cross.row].skips(cross.number), action.with_write(seat, cross)
    many = f"{skipped} numbers" if skipped > USUAL_SKIP else None
    if crossed.locks(seat) and (many or crossed.ending()):
        return f"Cross {lock_question(action, seat, cross, TERMS, many)}"
    return many and f"Cross {in_words(cross)} and skip {many} for good?"


def working(action: Action, cross: Cross) -> tuple[Face, str, Face]:
    white, other = action.pair_for(cross)
    first = Face(kind="d6", value=white, sure=True, colour="white")
    return first, "+", Face(kind="d6", value=other, sure=True, colour="white" if action.number == 1 else cross.row)


def brief(cross: Cross | None) -> str:
    return f"{cross.number} {SIGNS[cross.row]}" if cross else "PASS"


def in_words(cross: Cross | None) -> str:
    return f"{cross.number} {cross.row}" if cross else "pass"


def _refused(text: str, sentence: str) -> Message:
    return Message(text, sentence, "refused")


TERMS = Terms("row", SIGNS, brief, in_words, word, working)
