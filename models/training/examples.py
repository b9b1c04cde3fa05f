"""Training examples, and the files that hold them."""

import pickle
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

from dicewise.models.reader import Sort
from dicewise.models.views import Circle, Picture


class Patch(NamedTuple):
    """For the reader: one die, or none, with its surroundings."""

    jpeg: bytes
    sort: Sort
    value: int | None  # None where it cannot be read.
    plain: bool | None  # None where either answer is fair.
    die: Circle
    face: Circle
    source: str = "rendered"
    wide_only: bool = False  # From close by, a key or a printed number is just like a die's face.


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
