"""The words and tunes for Rolie Polie's notices."""

from collections.abc import Sequence

from dicewise.device.board import Face
from dicewise.device.display.panel import Message
from dicewise.device.games.actions import Terms, lock_question, word_turn
from dicewise.game.notices import Notice
from dicewise.game.rolie.notices import News, TakeOut
from dicewise.game.rolie.refusals import CannotMake, Needs12, NeedsBeyond, NeedsLock, NeedsSixBoxes, Refusal
from dicewise.game.rolie.sheets import Action, Sheet, Write
from dicewise.game.rules import Seat

SIGNS = {"up": "↑", "down": "↓", "choice": "C"}

_PLAIN: dict[Notice, Message] = {
    Refusal.NOT_A_MOVE: Message("VALUE OR PASS", "Give a value and its column, as in 7 up, or pass.", "refused"),
    Refusal.LOCKED: Message("LOCKED", "That column is locked.", "refused"),
    Refusal.HAS_ITS_12: Message("NOT 12", "This column has its 12 already.", "refused"),
    Refusal.ONLY_12_FITS: Message("NEED 12", "Five rows are filled, so only 12 fits.", "refused"),
    Refusal.FULL: Message(
        "FULL", "Only the last row is left, and too few boxes are filled to lock the column.", "refused"
    ),
    Refusal.NO_OPERATION: Message("HOW?", "Say how the dice make it, as in 3+4=7.", "refused"),
    Refusal.WRONG_OPERATION: Message("NOT THAT WAY", "The dice do not make it that way. Try another sign.", "refused"),
    News.VALUE_OR_PASS: Message("VALUE OR PASS", "Type a value and then its column, or pass."),
    News.COLUMN_NEXT: Message("↑ ↓ OR C", "Press up, down or choice to write the value."),
    News.TWO_FIRST: Message("2 FIRST", "Roll two dice first, and the other two when those lie still.", "refused"),
    News.ONE_MORE: Message("1 MORE", "A die is missing. Roll it into the tray.", "refused"),
    News.KNOCKED: Message("KNOCKED", "A die was knocked. Which number was just rolled?", "ask"),
}


def word(notice: Notice, seats: Sequence[Seat]) -> Message:
    match notice:
        case TakeOut(dice):
            return _refused("TOO MANY", f"Only four dice belong in the tray. Take out {dice}.")
        case CannotMake(value, (one, two, three, four), action):
            source = f"{one} and {two}" if action == 1 else f"one of {one} and {two} with one of {three} and {four}"
            return _refused(f"CAN'T MAKE {value}", f"{value} cannot be made from {source}.")
        case Needs12(before):
            return _refused("NEED 12", f"12 must be written before {before}.")
        case NeedsLock(lock):
            return _refused(f"NEED {lock}", f"Only the last row is left, and it is {lock}.")
        case NeedsBeyond(last, rising):
            sign, way = (">", "more") if rising else ("<", "less")
            return _refused(f"NEED {sign}{last}", f"The next value here must be {way} than {last}.")
        case NeedsSixBoxes(lock, boxes):
            return _refused("NEED 6 BOXES", f"{lock} needs six boxes filled before it, and this column has {boxes}.")
    return _PLAIN.get(notice) or word_turn(notice, seats, TERMS)


def question(action: Action, seat: int, write: Write) -> str | None:
    """What to ask before a write that gives up rows, or a lock that ends the game."""
    sheet, written = action.sheets[seat - 1], action.with_write(seat, write)
    skipped = sheet.progress(write.column).skips(write.value)
    if written.locks(seat) and (skipped or written.ending()):
        return f"Write {lock_question(action, seat, write, TERMS, count_rows(skipped) if skipped else None)}"
    return skip_question(sheet, write)


def working(action: Action, write: Write) -> tuple[Face, str, Face]:
    one, sign, other = tuple(action.operation(write))
    first, second = (Face(kind="d6", value=int(value), sure=True, colour=None) for value in (one, other))
    return first, sign, second


def skip_question(sheet: Sheet, write: Write) -> str | None:
    column = sheet.progress(write.column)
    if not (skipped := column.skips(write.value)):
        return None
    warning = "" if column.after(write.value).can_lock() else " You could then never lock this column."
    return f"Write {in_words(write)} and skip {count_rows(skipped)} for good?{warning}"


def count_rows(count: int) -> str:
    return "1 row" if count == 1 else f"{count} rows"


def brief(write: Write | None) -> str:
    """A move for the LED display, such as 7↑."""
    return f"{write.value}{SIGNS[write.column]}" if write else "PASS"


def in_words(write: Write | None) -> str:
    return f"{write.value} {write.column}" if write else "pass"


def _refused(text: str, sentence: str) -> Message:
    return Message(text, sentence, "refused")


TERMS = Terms("column", SIGNS, brief, in_words, word, working)
