"""Turns photos into examples. Labels give no top face and often no box, so the first pass finds those."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from importlib.resources import files
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

import cv2
import numpy as np

from dicewise.models import views
from dicewise.models.finder import Finder
from dicewise.models.reader import FACES, Look, Reader, Sort
from dicewise.models.render import table
from dicewise.models.render.common import Rng, log_uniform, pick
from dicewise.models.render.lens import photograph
from dicewise.models.training.examples import Face, Patch, Spread, decode, encode
from dicewise.models.training.patches import SIDE
from dicewise.models.training.studio import ACROSS
from dicewise.models.views import Circle, Picture, Window

_SORTS = {"d12": Sort.D12, "d10": Sort.D10, "d6-numerals": Sort.NUMERAL_D6, "d6-pips": Sort.PIPS, "other": Sort.OTHER}
# Mario Lurig's d10 come marked as `other`, with no values.
_D10_FACES = json.loads(Path(__file__).with_name("d10-faces.json").read_text())["values"]
# Photographed from the side, where the face on top need not be the one that looks at the camera.
_SLANTED = {"roboflow"}
_NO_DICE = "everyday"
# Public domain and CC0 photos that come with scikit-image.
_EVERYDAY = "astronaut brick camera chelsea coffee coins grass gravel hubble_deep_field rocket text"
_SMALLEST = 28
_SPREAD_SIDE = 512
Example = TypeVar("Example", Patch, Spread)


def _looks(reader: Reader, picture: Picture, die: Circle) -> tuple[Circle, Circle, list[Look]]:
    """The die and its top face, as the reader sees them from four sides."""
    looks = reader.look(picture, [views.wide(die, angle) for angle in (0, 1.6, 3.2, 4.8)])
    die, face = (Circle(*np.mean([getattr(look, part) for look in looks], axis=0).tolist()) for part in ("die", "face"))
    return die, face, looks


def _close_up(reader: Reader, picture: Picture, candidates: Sequence[Circle], sort: Sort) -> Circle | None:
    """The one large die of a photo whose label has no box."""
    height, width = picture.shape[:2]
    short = min(height, width)
    likeliest, lead = None, 0.0
    for place in [
        *[die for die in candidates if die.across > 0.25 * short][:2],
        Circle(width / 2, height / 2, short * 0.6),
    ]:
        die, _, looks = _looks(reader, picture, _looks(reader, picture, place)[0])
        sorts = np.mean([look.sorts for look in looks], axis=0)
        if sorts[sort] - sorts[Sort.NOTHING] > lead and die.across > 0.25 * short:
            likeliest, lead = die, sorts[sort] - sorts[Sort.NOTHING]
    return likeliest


def _patch(picture: Picture, patch: Patch) -> Patch:
    side = patch.die.across * SIDE / ACROSS
    pixels = min(SIDE, round(side))
    window = Window(patch.die.x, patch.die.y, side)
    # `inward` counts from the middle, and `scaled` from half a pixel outside the corner.
    patch = patch.moved(lambda circle: window.inward(circle).scaled(pixels))
    return patch._replace(jpeg=encode(views.cut(picture, window, pixels)))


def _apart(circle: Circle, dice: Sequence[Circle], share: float) -> bool:
    return all(np.hypot(circle.x - x, circle.y - y) > share * (circle.across + across) for x, y, across in dice)


def _may_be_a_die(reader: Reader, picture: Picture, place: Circle) -> bool:
    return sum(np.argmax(look.sorts) == Sort.PIPS for look in _looks(reader, picture, place)[2]) >= 3


def _everyday_pictures(rng: Rng, count: int) -> Iterator[Picture]:
    """Pieces of photos of other things, and untidy tables with no die on them."""
    folder = Path(str(files("skimage") / "data"))
    photos = [decode(path.read_bytes()) for path in sorted(folder.iterdir()) if path.stem in _EVERYDAY.split()]
    for index in range(count):
        if index % 2:
            photo = pick(rng, photos)
            height, width = photo.shape[:2]
            x, y = rng.uniform(0.3, 0.7, 2) * (width, height)
            window = Window(x, y, min(height, width) * rng.uniform(0.5, 0.9), rng.uniform(0, 2 * np.pi))
            yield views.cut(photo, window, _SPREAD_SIDE)
        else:
            canvas = table.surface(rng, _SPREAD_SIDE, _SPREAD_SIDE)
            table.patchwork(rng, canvas, log_uniform(rng, 25, 90))
            for x, y in rng.uniform(0, _SPREAD_SIDE, (8, 2)):
                table.clutter(rng, canvas, x, y, log_uniform(rng, 25, 130))
            yield photograph(rng, canvas, 1.5)


def _examples(
    photo: dict[str, Any], picture: Picture, finder: Finder, reader: Reader
) -> tuple[list[Patch], list[Spread]]:
    if photo["file"] in _D10_FACES:
        photo = photo | {"group": "d10", "dice": [{"value": _D10_FACES[photo["file"]]}]}
    source, sort = photo["file"].split("/")[0], _SORTS.get(photo["group"], Sort.NOTHING)
    candidates = finder.find(picture, 0.1)
    patches, dice = [], []
    for label in photo.get("corrected", photo["dice"]):
        if "box" in label:
            left, top, right, bottom = label["box"]
            first = Circle((left + right) / 2, (top + bottom) / 2, max(right - left, bottom - top))
        else:
            close_up = _close_up(reader, picture, [die for _, die in candidates], sort)
            if close_up is None or len(photo["dice"]) > 1:
                return [], []
            first = close_up
        die, face, looks = _looks(reader, picture, first)
        if np.hypot(die.x - first.x, die.y - first.y) > 0.2 * first.across:
            dice.append(first)
            continue
        dice.append(die)
        value, plain = label.get("value"), np.mean([look.foremost for look in looks]) > 0
        agreed = sum(np.argmax(look.values[: FACES.get(sort)]) + 1 == (value or 10) for look in looks) >= 3
        # About one label in a hundred is a slip, such as 5 for a plain 6.
        slip = sort is Sort.PIPS and all(max(look.values[:6]) - look.values[value - 1] > 4 for look in looks)
        if die.across >= _SMALLEST and not slip and (source not in _SLANTED or (plain and agreed)):
            # Where two faces vie, the one that was found need not be the one that is labelled.
            top = Face(face, value if plain or agreed else None)
            foremost = True if plain and source not in _SLANTED else None
            patches.append(_patch(picture, Patch(b"", sort, die, [top], True, foremost, source)))
    if photo.get("partial"):
        return patches, []
    # What fooled the finder is what the reader must learn to turn down.
    for _, false in candidates[: len(dice) + 6]:
        if false.across > _SMALLEST * 0.7 and _apart(false, dice, 0.5):
            if source in _SLANTED and _may_be_a_die(reader, picture, false):  # Not all of theirs have a label.
                continue
            nothing = Patch(b"", Sort.NOTHING, false, [Face(false._replace(across=false.across * 0.6))])
            patches.append(_patch(picture, nothing._replace(source="table" if dice else _NO_DICE)))
    scale = min(1, _SPREAD_SIDE / min(picture.shape[:2]))
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return patches, [Spread(encode(small), [die.scaled(scale) for die in dice], source)]


def locate(
    folder: Path | None, models: Path, leave_out: Collection[str] = (), everyday: int = 700
) -> tuple[list[Patch], list[Spread]]:
    """Examples from the photos that `folder`/labels.jsonl lists, but for the subfolders in `leave_out`."""
    finder, reader = Finder(models), Reader(models)
    patches, spreads = [], []
    labels = map(json.loads, (folder / "labels.jsonl").read_text().splitlines()) if folder else ()
    labelled = (
        (photo, decode((folder / photo["file"]).read_bytes()))
        for photo in labels
        if folder and photo["file"].split("/")[0] not in leave_out
    )
    no_dice = {"file": _NO_DICE, "group": "empty", "dice": []}
    unlabelled = ((no_dice, picture) for picture in _everyday_pictures(np.random.default_rng(0), everyday))
    for photo, picture in chain(labelled, unlabelled):
        found = _examples(photo, picture, finder, reader)
        patches += found[0]
        spreads += found[1]
    return patches, spreads


def by_group(examples: Sequence[Example]) -> list[list[Example]]:
    """One group for each source and sort of die, so that "looks real" is the sign of no one sort.

    A large group of dice is listed several times.
    """
    groups = defaultdict(list)
    for example in examples:
        groups[example.source, getattr(example, "sort", None)].append(example)
    large = {key: len(group) // 400 for key, group in groups.items() if key[1] is Sort.PIPS}
    return [group for key, group in groups.items() for _ in range(large.get(key) or 1)]


def bare_tables(rng: Rng, spreads: Sequence[Spread], tries: int = 4000) -> list[Picture]:
    """Pieces of the photos with no die in them, for rendered dice to lie on."""
    tables = []
    for spread in (pick(rng, spreads) for _ in range(tries if spreads else 0)):
        picture = decode(spread.jpeg)
        height, width = picture.shape[:2]
        side = min(height, width) * log_uniform(rng, 0.25, 0.6)
        piece = Circle(rng.uniform(side / 2, width - side / 2), rng.uniform(side / 2, height - side / 2), side)
        if _apart(piece, spread.dice, 0.6) and spread.source not in _SLANTED:
            tables.append(views.cut(picture, Window(*piece), SIDE))
    return tables
