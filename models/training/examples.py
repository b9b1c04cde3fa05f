"""Training examples, and the files that hold them."""

import pickle
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

from dicewise.models.reader import Sort
from dicewise.models.views import Circle, Picture


class Face(NamedTuple):
    circle: Circle
    value: int | None = None
    slant: complex | None = None  # The part of its normal that points right, and down.


class Patch(NamedTuple):
    """For the reader: one die, or none, with its surroundings. A label is None where either answer is fair."""

    jpeg: bytes
    sort: Sort
    die: Circle
    faces: list[Face]  # Those that may be on top, the one that looks most squarely at the camera first.
    legible: bool | None = None
    foremost: bool | None = None  # Whether the first face leads the next by a clear margin.
    source: str = "rendered"
    wide_only: bool = False  # From close by, a key or a printed number is just like a die's face.

    def moved(self, move: Callable[[Circle], Circle]) -> "Patch":
        """The labels for its picture once that is resized, cut or flipped."""
        return self._replace(die=move(self.die), faces=[face._replace(circle=move(face.circle)) for face in self.faces])


class Spread(NamedTuple):
    """For the finder: a table with any number of dice."""

    jpeg: bytes
    dice: list[Circle]
    source: str = "rendered"


def encode(picture: Picture, quality: int = 95) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def decode(jpeg: bytes) -> Picture:
    return np.asarray(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR))


def save(path: Path, examples: Iterable[Patch | Spread]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".part").write_bytes(pickle.dumps(list(examples)))
    path.with_suffix(".part").replace(path)


def load(paths: Iterable[Path]) -> list[Any]:
    return [example for path in sorted(paths) for example in pickle.loads(path.read_bytes())]
