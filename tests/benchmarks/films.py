"""Throws in labelled films, as filmed and disturbed, and what they cost: python -m tests.benchmarks.films FOLDER"""

import sys
import time
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median

import cv2

from dicewise.vision import DiceReader, Watcher
from tests.benchmarks.reading import seconds
from tests.benchmarks.resnet import resnet18
from tests.vision.disturbances import DISTURBANCES
from tests.vision.real_films import labelled_films, score, shots

COLUMNS = ("throws", "found", "sure", "invented")


def cost(reader, film, baseline):
    """In ResNet-18 inferences for each second of the film, without its decoding."""
    watcher, spent, yardsticks = Watcher(reader), 0, []
    for index, (frame, at) in enumerate(shots(film)):
        began = time.thread_time()
        watcher.see(frame, at)
        spent += time.thread_time() - began
        if index % 30 == 0:
            yardsticks.append(seconds(baseline))
    return spent / median(yardsticks) / (at / 1000)


def row(name, tally, delays):
    delay = f"{median(delays):.2f} s" if delays else ""
    return " | ".join(["", name, *(str(tally[column]) for column in COLUMNS), delay, ""]).strip()


def main(folder):
    cv2.setNumThreads(1)
    reader, baseline = DiceReader(), resnet18()
    totals, all_delays = defaultdict(Counter), defaultdict(list)
    print("| film |", " | ".join(COLUMNS), "| median delay | cost")
    for film in labelled_films(Path(folder)):
        print(row(film["file"], *score(reader, film, shots(film))), f"{cost(reader, film, baseline):.1f}", flush=True)
        if "from" in film:  # A real one.
            for name, disturb in {"as filmed": iter, **DISTURBANCES}.items():
                tally, delays = score(reader, film, disturb(shots(film)))
                totals[name].update(tally)
                all_delays[name] += delays
    for name, tally in totals.items():
        print(row(name, tally, all_delays[name]))


if __name__ == "__main__":
    main(*sys.argv[1:])
