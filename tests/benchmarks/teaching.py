"""What teaching gains on real photos: python -m tests.benchmarks.teaching FOLDER

Each face of each physical die is taught from two photos and measured on its other photos. Then every other die is
read with those lessons. The reader is seldom in doubt about photos as taken, so they are also tried in poor light
and out of focus.
"""

import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import cv2

from dicewise.vision import DiceReader, load_picture
from dicewise.vision.likeness import portrait
from dicewise.vision.taught import TaughtDice
from tests.vision.scoring import darkened, labelled_photos, recompressed, scaled, tally

CAMERAS = {
    "as taken": lambda picture: picture,
    "small, dim and noisy": lambda picture: recompressed(darkened(scaled(picture, 0.4), 0.25, 5), 70),
    "out of focus": lambda picture: darkened(cv2.GaussianBlur(picture, (0, 0), 6), 1, 2),
}


def measure(photos, camera):
    """Tallies for the taught dice and for the rest, before and after."""
    reader, faces, totals = DiceReader(), defaultdict(list), defaultdict(Counter)
    for photo in photos:
        faces[photo.get("die"), str(photo["dice"])].append(photo)
    owned = [group for (die, _), group in faces.items() if die and len(group) > 2 and group[0]["group"] != "other"]
    shown = [photo for group in owned for photo in (group[0], group[len(group) // 2])]
    with tempfile.TemporaryDirectory() as folder:
        taught = TaughtDice(Path(folder))
        for photo in shown:
            picture, [label] = camera(load_picture(photo["path"])), photo["dice"]
            largest = sorted(reader.read(picture), key=lambda reading: reading.die.across)[-1:]
            taught.learn(
                [portrait(picture, reading) for reading in largest], label["kind"], label["value"], guided=True
            )
        for photo in photos:
            if photo not in shown and photo["group"] != "deal":  # Deals are tiled from the other photos.
                own = any(photo in group for group in owned)
                picture = (camera if own else CAMERAS["as taken"])(load_picture(photo["path"]))
                readings, whose = reader.read(picture), "taught dice" if own else "other dice"
                totals[whose, "before"].update(tally(photo["dice"], readings))
                totals[whose, "after"].update(tally(photo["dice"], [taught.review(picture, r) for r in readings]))
    return totals


if __name__ == "__main__":
    cv2.setNumThreads(1)
    for name, camera in CAMERAS.items():
        for (whose, when), counts in measure(labelled_photos(Path(sys.argv[1])), camera).items():
            print(f"{name}, {whose}, {when}: {dict(counts)}", flush=True)
