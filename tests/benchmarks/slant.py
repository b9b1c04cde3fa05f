"""Rendered throws under a tilted camera: python -m tests.benchmarks.slant [MODELS] [THROWS]"""

import sys
from collections import Counter
from pathlib import Path

import cv2
import numpy as np

from dicewise.game.dice import VALUES
from dicewise.models.runtime import FOLDER
from dicewise.vision import DiceReader
from dicewise.vision.up import Up
from tests.vision.scoring import tally
from tests.vision.slanted import slanted_throw

# Each is a series of throws under one camera.
THROWS = {
    "a whole deal": [["d12", "d12", "d6", "d6", "d6"]],
    "two d12": [["d12", "d12"]],
    "two d12, after three d6": [["d6", "d6", "d6"], ["d12", "d12"]],
    "one d10": [["d10"]],
    "one d10, after four": [["d10"] * 2, ["d10"] * 2, ["d10"]],
}
TILTS = {"0°": 0, "25°": -25j, "35°": -35j, "35°, upside down": 35j}


def last_throw(reader, series, tilt, seed):
    rng, up = np.random.default_rng(seed), Up()
    for kinds in series:
        dice = [(kind, int(rng.choice(VALUES[kind]))) for kind in kinds]
        readings = reader.read(slanted_throw(dice, tilt, rng.integers(1 << 30)), up=up)
    return tally([{"kind": kind, "value": value} for kind, value in dice], readings)


def main(models=FOLDER, throws=40):
    cv2.setNumThreads(1)
    reader = DiceReader(models=Path(models), kinds=VALUES)
    print("| right / sure / wrong | Dice |", " | ".join(TILTS), "|")
    for name, series in THROWS.items():
        row = [
            sum((last_throw(reader, series, tilt, seed) for seed in range(int(throws))), Counter())
            for tilt in TILTS.values()
        ]
        cells = (" / ".join(str(counts[column]) for column in ("right", "sure", "wrong")) for counts in row)
        print(f"| {name} | {row[0]['dice']} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main(*sys.argv[1:])
