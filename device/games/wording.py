"""The words and tunes for the notices that any game may give."""

from collections.abc import Sequence
from typing import get_args

from dicewise.device.display.panel import Message
from dicewise.device.display.tunes import Tune
from dicewise.game.dice import VALUES, Trouble
from dicewise.game.notices import Cue, MissingDice, Notice, NotOnTheDie, Recalled, Remark, TooManyDice, Unreadable
from dicewise.game.rules import Seat

_PLAIN: dict[Notice, Message] = {
    Cue.TYPED: Message(tune="key"),
    Cue.BUZZED: Message(tune="buzz"),
    Cue.ROLLED: Message(tune="roll"),
    Cue.QUESTION: Message(tune="ask"),
    Cue.HURRY: Message(tune="hurry"),
    Cue.GAVE_UP: Message(tune="time"),
    Cue.STAR: Message(tune="star"),
    Cue.WON: Message(tune="win"),
    Remark.NOT_NOW: Message("NOT NOW", "You cannot do that just now.", "refused"),
    Remark.NOTHING_TO_UNDO: Message("NO UNDO", "There is nothing to take back.", "refused"),
    Remark.DICE_CORRECTED: Message("DICE", "The dice were corrected."),
    Remark.ROLL_GOES_TOO: Message("", "The dice that were rolled since then go too."),
}
CALLED = {"d6": "small", "d10": "ten-sided", "d12": "big"}  # As children know the kinds of dice.
TROUBLES = {
    Trouble.TOO_DARK: Message("TOO DARK", "It is too dark to read the dice. Add some light.", "refused"),
    Trouble.TOO_SMALL: Message("TOO SMALL", "The dice look too small. Move the camera closer.", "refused"),
    Trouble.TOO_BRIGHT: Message("TOO BRIGHT", "The light burns out the dice. Dim the lamp, or move it.", "refused"),
    Trouble.BLURRED: Message("BLURRED", "The dice look blurred. Wipe the lens, or focus the camera.", "refused"),
    Trouble.NOT_STILL: Message("HOLD STILL", "The dice or the camera keep moving. Let them lie still.", "refused"),
    Trouble.HELD: Message("HANDS OFF", "Roll the dice into the tray, and take your hand away.", "refused"),
}


def word_shared(notice: Notice) -> Message:
    match notice:
        case Unreadable(trouble):
            return TROUBLES[trouble]
        case TooManyDice(kind, count):
            sentence = f"There {_are(count)} {kind} too many in the tray."
            return Message(f"{count} {kind} TOO MANY", sentence, "refused", f"There {_dice(count, kind)} too many.")
        case MissingDice(kind, count, strays):
            which = "One that you threw is" if strays == 1 else f"{strays} that you threw are"
            on_pages = f"There {_dice(count, kind)} missing." + (f" {which} the wrong shape." if strays else "")
            return Message(f"{count} {kind} MISSING", f"There {_are(count)} {kind} missing.", "refused", on_pages)
        case NotOnTheDie(kind):
            least, most = VALUES[kind][0], VALUES[kind][-1]
            return Message(f"{least} TO {most}", f"Type a number from {least} to {most}.", "refused")
        case Recalled(text, sentence):
            return Message(text, sentence)
    return _PLAIN[notice]


def undone(what: Message) -> Message:
    return Message("UNDONE", f"Taken back: {what.sentence or what.text}", "undo")


def second(late: Seat, first: Seat) -> Message:
    return Message(f"{late.label} WAIT", f"{first.name} buzzed first. {late.name} may buzz again after that.", "key")


def joined(messages: Sequence[Message]) -> Message:
    """One message, with the tune of the weightiest."""
    text = " • ".join(message.text for message in messages if message.text)
    sentence = " ".join(message.sentence for message in messages if message.sentence)
    tunes = [message.tune for message in messages if message.tune]
    named = " ".join(message.named or message.sentence for message in messages if message.sentence)
    staged = all(message.staged for message in messages if message.sentence or message.text)
    tune = max(tunes, key=get_args(Tune).index, default=None)
    return Message(text, sentence, tune, named if named != sentence else "", staged)


def _dice(count: int, kind: str) -> str:
    return f"{_are(count)} {CALLED.get(kind, kind)} {'die' if count == 1 else 'dice'}"


def _are(count: int) -> str:
    return "is one" if count == 1 else f"are {count}"
