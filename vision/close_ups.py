"""A die that takes up most of its picture: the finder misjudges it, and a view of it runs off the picture."""

import math

from dicewise.models.views import Circle, Picture, Window

# Shares of the picture's short side.
_WHOLE, _LARGE, _FILLS, _INSIDE = 0.8, 0.4, 0.6, 0.9
_MISJUDGED, _TIGHTEST = 1.1, 0.85  # Times the width that the finder gave, and times the usual view.


def whole(frame: Picture) -> Circle:
    height, width = frame.shape[:2]
    return Circle(width / 2, height / 2, _WHOLE * min(height, width))


def fills(frame: Picture, die: Circle) -> bool:
    return bool(die.across > _FILLS * min(frame.shape[:2]))


def is_misjudged(frame: Picture, marked: Circle, seen: Circle) -> bool:
    """Whether the finder has taken the middle of a large die for all of it."""
    return bool(seen.across > max(_MISJUDGED * marked.across, _LARGE * min(frame.shape[:2])))


def fitted(frame: Picture, die: Circle, window: Window) -> Window:
    """Turned by quarters only, and a little tighter, or whatever edges the picture would seem to surround the die."""
    if not fills(frame, die):
        return window
    side = min(window.side, max(_INSIDE * min(frame.shape[:2]), _TIGHTEST * window.side))
    return window._replace(side=side, angle=round(window.angle / (math.pi / 2)) * math.pi / 2)
