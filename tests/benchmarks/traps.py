"""How often rendered lookalikes give a sure die that is not there: python -m tests.benchmarks.traps [MODELS] [TRIES]"""

import sys
from functools import partial
from pathlib import Path

import cv2

from dicewise.models.runtime import FOLDER
from dicewise.vision import DiceReader
from tests.vision import traps
from tests.vision.scoring import tally

FIRST_SEED = 1000  # The tests use lower ones.
TRAPS = {
    "a highlight on a red 4": (partial(traps.highlit_4, **traps.RED_WITH_WHITE_PIPS), [{"kind": "d6", "value": 4}]),
    "a keypad, display or score sheet": (traps.keypad_or_sheet, []),
    "a board game or keyboard": (traps.board_or_keyboard, []),
}


def main(models=FOLDER, tries=500):
    cv2.setNumThreads(1)
    reader, seeds = DiceReader(models=Path(models)), range(FIRST_SEED, FIRST_SEED + int(tries))
    for name, (draw, labels) in TRAPS.items():
        fooled = [seed for seed in seeds if tally(labels, reader.read(draw(seed)))["wrong"]]
        print(f"{name}: {len(fooled)} of {len(seeds)} {fooled}")
    for ragged in (0, 8):
        labels, picture = traps.grid(FIRST_SEED, ragged)
        print(f"a grid, ragged by {ragged} pixels:", dict(tally(labels, reader.read(picture))))


if __name__ == "__main__":
    main(*sys.argv[1:])
