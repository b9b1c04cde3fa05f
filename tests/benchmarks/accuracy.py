"""Accuracy on labelled photos, as taken and spoilt: python -m tests.benchmarks.accuracy FOLDER [MODELS]"""

import sys
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median

import cv2

from dicewise.game.dice import VALUES
from dicewise.models.runtime import FOLDER
from dicewise.vision import DiceReader, load_picture
from tests.vision.scoring import CHANGES, d10_photos, labelled_photos, tally


def main(folder, models=FOLDER):
    cv2.setNumThreads(1)
    reader, totals = DiceReader(models=Path(models), kinds=VALUES), defaultdict(lambda: defaultdict(Counter))
    photos = labelled_photos(Path(folder))
    for photo in [photo for photo in photos if photo.get("die") != "burks-d10"] + d10_photos(photos):
        picture = load_picture(photo["path"])
        across = median([reading.die.across for reading in reader.read(picture)] or [100])
        for name, change in CHANGES.items():
            totals[name][photo["group"]].update(tally(photo["dice"], reader.read(change(picture, across))))
    groups = {group: counts["dice"] for group, counts in sorted(totals["as taken"].items())}
    print("| right / sure / wrong |", " | ".join(f"{group} ({dice})" for group, dice in groups.items()), "|")
    for name, row in totals.items():
        cells = (" / ".join(str(row[group][column]) for column in ("right", "sure", "wrong")) for group in groups)
        print(f"| {name} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main(*sys.argv[1:])
