"""One die as the camera read it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from dicewise.game.dice import Colour, Die, Kind, Scene
from dicewise.models.views import Circle


@dataclass(frozen=True)
class Reading:
    """`value` is the best guess even where it is not `sure`. A die of kind `other` has none."""

    kind: Kind
    value: int | None
    sure: bool
    confidence: float
    box: tuple[int, int, int, int]
    die: Circle
    face: Circle
    small: bool = False  # Too few pixels to be sure of.
    legible: bool = True  # Large enough, and with its top face in view.
    glare: bool = False  # Its middle pip may be a reflection.
    mirrored: bool = False  # A numeral die that is plainly seen in a mirror.
    colour: Colour | None = None
    shade: tuple[int, int, int] | None = None  # Of its body: blue, green and red.
    pips: bool = False
    cocked: bool = False  # Another face may be the top one.

    @property
    def is_convincing(self) -> bool:
        """False for a doubtful something, such as half of a thing at the frame's edge."""
        return self.sure or (self.kind != "other" and (self.legible or self.small))

    def as_json(self, scale: float = 1) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "value": self.value,
            "sure": self.sure,
            "confidence": round(self.confidence, 3),
            "box": [round(edge * scale) for edge in self.box],
            "colour": self.colour,
        }

    def __str__(self) -> str:
        return ("other" if self.value is None else f"{self.kind} {self.value}") + ("" if self.sure else "?")


def scene_of(readings: Iterable[Reading], ids: Iterator[int]) -> Scene:
    """The dice of one photo, all as if just thrown."""
    return Scene(tuple(Die(r.kind, r.value, r.sure, next(ids), colour_name=r.colour) for r in readings))
