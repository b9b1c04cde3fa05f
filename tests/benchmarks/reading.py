"""Speed of reading, as ratios to ResNet-18 in the same run: python -m tests.benchmarks.reading [FOLDER_OF_PHOTOS]"""

import contextlib
import io
import itertools
import resource
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import cv2
import numpy as np

from dicewise.device.cli.main import main as dicewise
from dicewise.models.render.tray import render_tray
from dicewise.vision import DiceReader, Watcher
from tests.benchmarks.resnet import PI_MILLISECONDS, resnet18
from tests.vision.films import FRAME_MS, Film, die

DEAL = [("d12", 7), ("d12", 4), ("d6", 5), ("d6", 2), ("d6", 3)]


def seconds(work, times=1):
    began = time.thread_time()
    for _ in range(times):
        work()
    return (time.thread_time() - began) / times


def ratio(work, baseline, rounds, times=1):
    """The two sides take turns, so that a busy moment slows both."""
    work(), baseline()
    return median(seconds(work, times) / seconds(baseline, 3) for _ in range(rounds))


def whole_command(words):
    def spent():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    began = spent()
    subprocess.run([Path(sys.executable).with_name("dicewise"), *words], stdout=subprocess.DEVNULL, check=True)
    return spent() - began


def main(folder=None):
    cv2.setNumThreads(1)
    baseline, reader, rng = resnet18(), DiceReader(), np.random.default_rng(0)
    trays = [render_tray(DEAL, seed) for seed in range(10)]
    assert all(len(reader.read(tray)) == 5 for tray in trays)
    tray = itertools.cycle(trays)

    def read():
        reader.read(next(tray))

    frame = ratio(read, baseline, 15, len(trays))
    print(f"ResNet-18 here: {seconds(baseline, 10) * 1000:.1f} ms")
    print(f"five dice in a 1280x720 frame: {frame:.2f} ResNet-18 (at most 0.3)")
    print("  estimate:", ", ".join(f"{board} {frame * ms:.0f} ms" for board, ms in PI_MILLISECONDS.items()))

    noisy = itertools.cycle([cv2.add(trays[0], rng.integers(0, 6, trays[0].shape, np.uint8)) for _ in range(8)])
    watcher, clock = Watcher(reader), itertools.count(0, 33)
    for _ in range(30):
        watcher.see(next(noisy), next(clock))
    still = ratio(lambda: watcher.see(next(noisy), next(clock)), baseline, 15, 100)
    print(f"a frame of a still tray: {still:.4f} ResNet-18 (at most 0.011)")

    film = Film().wait()
    for pose in range(4):
        film.throw(*(die(*face, 130 + 130 * index, 120 + 70 * pose, pose) for index, face in enumerate(DEAL)))
        film.grab(*film.dice, pause=0)
    assert len(film.rolls(reader)) == 4
    moving = ratio(lambda: film.rolls(reader), baseline, 7) / (len(film.frames) * FRAME_MS / 1000)
    print(f"a second of rendered throws and scoops: {moving:.2f} ResNet-18 (at most 1.8)")

    if folder:
        words = ["read", "--json", "--untaught", *map(str, sorted(Path(folder).glob("*.jpg")))]
        photos = len(words) - 3
        with contextlib.redirect_stdout(io.StringIO()):
            each = ratio(lambda: dicewise(words), baseline, 5) / photos
        cold = median(whole_command(words) / seconds(baseline, 10) for _ in range(5)) / photos
        print(
            f"dicewise read, {photos} photos: {each:.2f} ResNet-18 each (at most 0.55); {cold:.2f} with Python's start"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
