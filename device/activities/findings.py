"""What the self-test finds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dicewise.models.views import Picture
    from dicewise.vision.reading import Reading


@dataclass(frozen=True)
class Finding:
    part: str
    ok: bool
    advice: str  # What was found and, unless it is well, what to do.


def picture_findings(frame: "Picture", readings: Sequence["Reading"]) -> Iterator[Finding]:
    from dicewise.vision.checks import check_picture  # Late, since a scripted game needs no OpenCV.

    for check in check_picture(frame, readings):
        yield Finding(f"camera {check.name}", check.ok, check.advice)
