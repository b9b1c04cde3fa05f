"""The words and tunes for the notices of Fill the Stairs. They are for children who can hardly read."""

from collections.abc import Sequence

from dicewise.device.display.panel import Message
from dicewise.device.games.telling import with_commas
from dicewise.device.games.wording import word_shared
from dicewise.game.notices import Notice
from dicewise.game.rules import Seat
from dicewise.game.stairs.notices import (
    Discarded,
    FitsNobody,
    IsDone,
    News,
    NoRoom,
    NoStepFor,
    NoSuchStep,
    OtherDice,
    OutOfOrder,
    Placed,
    StepTaken,
)

_PLAIN: dict[Notice, Message] = {
    News.NOT_A_MOVE: Message("WHICH STEP?", "Give a step, counted from the bottom.", "refused"),
    News.MUST_PLACE: Message("IT FITS", "It fits. Find its step!", "refused"),
    News.TYPE_A_STEP: Message("WHICH STEP?", "Type a step, and then press OK."),
    News.TURN_CLOSED: Message("TURN OVER", "The turn is over.", "key"),
    News.ROLLED_TOO_SOON: Message("NOT YET", "Finish this turn first, and then roll again."),
}


def word(notice: Notice, seats: Sequence[Seat]) -> Message:
    def who(seat: int) -> Seat:
        return seats[seat - 1]

    match notice:
        case Placed(seat, number, step):
            return Message(f"{who(seat).label} {number}→{step}", f"{who(seat).name}: {number} on step {step}.", "claim")
        case Discarded(seat, number):
            return Message(f"{who(seat).label} PASS", f"{who(seat).name} leaves out {number}.", "key")
        case IsDone(seat):
            return Message(f"{who(seat).label} DONE", f"{who(seat).name} has nothing to place.")
        case FitsNobody(number):
            return Message(f"NO STEP FOR {number}", f"There is no step for {number}.", "time")
        case NoStepFor((), number):
            return Message(f"NOBODY FOR {number}", f"Nobody is here to place {number}.", "time")
        case NoStepFor(without, number):
            names = with_commas([who(seat).name for seat in without]) if len(without) < 4 else f"{len(without)} players"
            sentence = f"{names} {'has' if len(without) == 1 else 'have'} no step for {number}."
            return Message(f"NO STEP FOR {number}", sentence, "time")
        case NoSuchStep(steps):
            return _refused(f"1 TO {steps}", f"The steps are 1 to {steps}.")
        case StepTaken(step):
            return _refused(f"{step} IS FULL", "That step is full.")
        case OutOfOrder(number, held) if number < held:
            return _refused(f"{number}<{held} ↓", f"{number} is less than {held}. Go lower.")
        case OutOfOrder(number, held):
            return _refused(f"{number}>{held} ↑", f"{number} is more than {held}. Go higher.")
        case NoRoom(number, above) if above:
            return _refused("HIGHER ↑", f"Too few numbers fit above {number}. Go higher.")
        case NoRoom(number):
            return _refused("LOWER ↓", f"Too few numbers fit below {number}. Go lower.")
        case OtherDice(wanted):
            sentence = f"This game needs two {wanted}. The menu's stairs dice changes that."
            needed, other = ("ten-sided", "small") if wanted == "d10" else ("small", "ten-sided")
            named = f"This game needs two {needed} dice. For {other} ones, choose them in a new game."
            return Message(f"USE {wanted}", sentence, "refused", named)
    return _PLAIN.get(notice) or word_shared(notice)


def _refused(text: str, sentence: str) -> Message:
    return Message(text, sentence, "refused")
