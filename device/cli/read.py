"""`dicewise read`: the dice in photos and, for a whole deal, the best answer."""

import argparse
import json
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any

import cv2

from dicewise.device.cli.output import complain
from dicewise.device.cli.reader import add_reader_arguments, open_reader
from dicewise.game import BadInput, Solution, solve
from dicewise.models.views import Picture
from dicewise.vision import Reading
from dicewise.vision.annotation import annotated
from dicewise.vision.pictures import open_photo


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("photos", nargs="+", metavar="PHOTO", help="JPEG, HEIC, AVIF, PNG or WebP files")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each photo")
    parser.add_argument("--annotate", type=Path, metavar="DIR", help="draw what was read on copies in this folder")
    add_reader_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    reader, status = open_reader(arguments), 0
    for name in arguments.photos:
        try:
            photo = open_photo(name)
        except BadInput as error:
            complain(error)
            status = 2
            if arguments.json:
                print(json.dumps({"file": name, "error": str(error), "dice": [], "target": None, "best": None}))
            continue
        readings = reader.read(photo.picture)
        solution = _solution(readings)
        if arguments.json:
            deal: dict[str, Any] = solution.as_json() if solution else {}
            dice = [reading.as_json(photo.shrunk) for reading in readings]
            print(json.dumps({"file": name, "dice": dice, "target": deal.get("target"), "best": deal.get("best")}))
        else:
            print(_in_words(name, readings, solution))
        if arguments.annotate:
            try:
                _save(annotated(photo.picture, readings), arguments.annotate, Path(name).stem)
            except OSError as error:
                complain(f"{arguments.annotate}: cannot write the drawing of {name}: {error.strerror}")
                status = 2
    return status


def _solution(readings: Sequence[Reading]) -> Solution | None:
    """A die of another shape may lie beside a deal, but nothing that might be a d6 or d12."""
    d12, d6 = ([r.value for r in readings if r.kind == kind and r.value] for kind in ("d12", "d6"))
    if (len(d12), len(d6)) != (2, 3) or not all(r.sure for r in readings if r.value is not None):
        return None
    return solve(d12[0] * d12[1], d6)


def _in_words(name: str, readings: Sequence[Reading], solution: Solution | None) -> str:
    shown = name.encode(errors="replace").decode()  # A file's name need not be valid text.
    line = f"{shown}: {', '.join(map(str, readings)) or 'no dice'}"
    if solution is None:
        return line
    best = " or ".join(f"{answer.equation} = {answer.value}" for answer in solution.best)
    return f"{line}\n  target {solution.target}, best {best}"


def _save(picture: Picture, folder: Path, stem: str) -> None:
    """Never over another file, which may be the photo itself."""
    folder.mkdir(parents=True, exist_ok=True)
    names = (folder / f"{stem}{f'-{number}' if number > 1 else ''}.jpg" for number in count(1))
    next(name for name in names if not name.exists()).write_bytes(cv2.imencode(".jpg", picture)[1].tobytes())
