"""Keeps a close-up of each of the last dice that the players had to correct, for a report if they choose to send it."""

import json
import logging
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import cv2

from dicewise.game.dice import Kind
from dicewise.models.views import Picture
from dicewise.vision.reading import Reading

log = logging.getLogger(__name__)
FOLDER = "misread"
_KEPT = 40
_REACH = 1.2  # In widths of the die: enough for training, and too little to show the room.
_LARGEST = 400


class CloseUp(NamedTuple):
    picture: Picture
    box: list[int]
    reading: Reading


def close_up(frame: Picture, reading: Reading) -> CloseUp:
    x, y, across = reading.die
    left, top = (min(max(0, round(at - _REACH * across)), edge) for at, edge in zip((x, y), reading.box, strict=False))
    picture = frame[top : round(y + _REACH * across), left : round(x + _REACH * across)]
    scale = min(1, _LARGEST / max(picture.shape))
    box = [round((edge - start) * scale) for edge, start in zip(reading.box, (left, top) * 2, strict=True)]
    return CloseUp(cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), box, reading)


class Misreads:
    """Each is a picture, and beside it its line for training's labels.jsonl."""

    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / FOLDER
        self._numbers: dict[int, int] = {}  # By die, so that a second correction replaces a slip of the finger.

    def correct(self, die_id: int, seen: CloseUp, kind: Kind, value: int) -> None:
        try:
            kept = sorted(int(path.stem) for path in self._folder.glob("*.jpg") if path.stem.isdecimal())
            if (seen.reading.kind, seen.reading.value) != (kind, value):
                last = max([0, *kept, *self._numbers.values()])
                self._save(self._numbers.setdefault(die_id, last + 1), seen, kind, value)
                self._remove(*kept[: 1 - _KEPT])
            else:
                self.withdraw(die_id)
        except OSError as error:
            log.warning("a misread die was not kept in %s: %s", self._folder, error.strerror)

    def withdraw(self, die_id: int) -> None:
        if die_id in self._numbers:
            with suppress(OSError):
                self._remove(self._numbers[die_id])

    def _save(self, number: int, seen: CloseUp, kind: Kind, value: int) -> None:
        label = {
            "file": f"{FOLDER}/{number}.jpg",
            "group": kind if kind != "d6" else "d6-pips" if seen.reading.pips else "d6-numerals",
            "dice": [{"kind": kind, "value": value, "box": seen.box}],
            "partial": True,  # Its neighbours have no labels.
            "labelled_by": "a player's correction",
            "read": {"kind": seen.reading.kind, "value": seen.reading.value, "sure": seen.reading.sure},
        }
        self._folder.mkdir(parents=True, exist_ok=True)
        jpeg = cv2.imencode(".jpg", seen.picture, [cv2.IMWRITE_JPEG_QUALITY, 95])[1]
        (self._folder / f"{number}.jpg").write_bytes(jpeg.tobytes())
        (self._folder / f"{number}.json").write_text(json.dumps(label), encoding="utf-8")

    def _remove(self, *numbers: int) -> None:
        for number in numbers:
            for suffix in ("json", "jpg"):
                (self._folder / f"{number}.{suffix}").unlink(missing_ok=True)


def kept_misreads(data_folder: Path) -> dict[str, bytes]:
    """A folder of photos as training takes it, by each file's path. It is empty if no die was misread."""
    files, lines = {}, []
    for path in sorted((data_folder / FOLDER).glob("*.json")):
        try:
            label, files[f"{FOLDER}/{path.stem}.jpg"] = (
                json.loads(path.read_bytes()),
                path.with_suffix(".jpg").read_bytes(),
            )
        except (OSError, ValueError):
            continue  # A power cut caught it half written.
        lines.append(f"{json.dumps(label)}\n")
    return files | {"labels.jsonl": "".join(lines).encode()} if files else {}
