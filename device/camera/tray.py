"""Where the tray and its dice lie in a camera's frame: cut out of it, put back, or seen in a mirror."""

from collections.abc import Iterable
from dataclasses import replace

from dicewise.device.ports import Edges
from dicewise.models.views import Picture
from dicewise.vision.reading import Reading

WHOLE: Edges = (0, 0, 1, 1)


def cut_out(frame: Picture, edges: Edges) -> tuple[Picture, tuple[int, int]]:
    """The tray alone, not copied, and where its top left corner lies in the frame."""
    height, width = frame.shape[:2]
    left, top, right, bottom = (round(edge * side) for edge, side in zip(edges, (width, height) * 2, strict=True))
    return frame[top:bottom, left:right], (left, top)


def moved(dice: Iterable[Reading], across: int, down: int) -> list[Reading]:
    return [_moved(die, across, down) for die in dice]


def _moved(reading: Reading, across: int, down: int) -> Reading:
    left, top, right, bottom = reading.box
    die, face = (circle._replace(x=circle.x + across, y=circle.y + down) for circle in (reading.die, reading.face))
    return replace(reading, box=(left + across, top + down, right + across, bottom + down), die=die, face=face)


def reflected(reading: Reading, width: int) -> Reading:
    left, top, right, bottom = reading.box
    die, face = (circle._replace(x=width - 1 - circle.x) for circle in (reading.die, reading.face))
    return replace(reading, box=(width - right, top, width - left, bottom), die=die, face=face)


def reflected_edges(edges: Edges) -> Edges:
    left, top, right, bottom = edges
    return 1 - right, top, 1 - left, bottom
