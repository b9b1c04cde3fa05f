"""Why dice that lie still cannot be read."""

from collections.abc import Sequence

from dicewise.game.dice import Trouble
from dicewise.models.views import Circle, Picture
from dicewise.vision.changes import thumbnail
from dicewise.vision.checks import burnt_out, in_focus, is_dark
from dicewise.vision.reading import Reading


def trouble_with(frame: Picture, readings: Sequence[Reading], unread: Sequence[Circle] = ()) -> Trouble | None:
    """`unread` are things that look like dice from afar, but that the reader turned down."""
    if is_dark(thumbnail(frame)):
        return Trouble.TOO_DARK
    if any(reading.small for reading in readings):
        return Trouble.TOO_SMALL
    doubtful = [reading for reading in readings if not reading.sure] + [_stand_in(die) for die in unread]
    if len(doubtful) <= sum(reading.sure for reading in readings):
        return None
    if 2 * sum(burnt_out(frame, reading) for reading in doubtful) > len(doubtful):
        return Trouble.TOO_BRIGHT
    return None if in_focus(frame, doubtful) else Trouble.BLURRED


def _stand_in(die: Circle) -> Reading:
    return Reading("other", None, False, 0, (0, 0, 0, 0), die, die._replace(across=0.65 * die.across))
