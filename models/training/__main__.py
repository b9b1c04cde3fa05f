"""Makes both networks: python -m dicewise.models.training --photos DIR

Each stage keeps its results in the work folder, so running it again goes on where it stopped.
"""

import argparse
import multiprocessing
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch

from dicewise.models.runtime import FOLDER
from dicewise.models.training import examples, patches, photos, spreads
from dicewise.models.training.fit import FINDER, READER, Recipe, adopt, fit, keep_weights
from dicewise.models.training.fonts import font_families
from dicewise.models.training.quantise import quantise
from dicewise.models.training.studio import Studio

DICE_A_FILE = 2000
FIRST_FILES, PLAIN_FILES, ALL_FILES = 16, 38, 56  # Only those after the plain ones have real tables.
FIRST_STEPS = 3000
STEPS = {"reader": 26000, "finder": 12000}
# The reader's last pass dwells on dice whose streaks and flecks are most like ink.
STREAKED_FILES, STREAKED_TIMES, LAST_STEPS, LAST_PACE = 8, 5, 4000, 0.3
KEPT = Path(__file__).parent / "weights"
_EXAMPLES = {"reader": "patches", "finder": "spreads"}
_LAST_PASS = {"reader": "third", "finder": "second"}


def _render(work: Path, numbers: range, share: float) -> None:
    wanted = [number for number in numbers if not (work / f"spreads/{number:03}.pickle").exists()]
    for number, studio in _studios(work, wanted, numbers.start, share):
        drawn, tables_of_dice = [], []
        for index in range(_part(DICE_A_FILE, share)):
            drawn += _patches(studio, index)
            if index % 4 == 2:
                tables_of_dice.append(spreads.spread(studio))
        examples.save(work / f"patches/{number:03}.pickle", drawn)
        examples.save(work / f"spreads/{number:03}.pickle", tables_of_dice)
        print(f"rendered {number + 1}/{ALL_FILES}", flush=True)


def _render_streaked(work: Path, numbers: range, share: float) -> None:
    wanted = [number for number in numbers if not (work / f"streaked/{number:03}.pickle").exists()]
    for number, studio in _studios(work, wanted, numbers.start, share, streaked=True):
        drawn = [patch for index in range(_part(DICE_A_FILE, share)) for patch in _patches(studio, index)]
        examples.save(work / f"streaked/{number:03}.pickle", drawn)
        print(f"rendered {number + 1}/{STREAKED_FILES} of streaked dice", flush=True)


def _studios(
    work: Path, numbers: list[int], seed: int, share: float, *, streaked: bool = False
) -> Iterator[tuple[int, Studio]]:
    """One for each file, with a seed of its own."""
    if not numbers:
        return
    rng = np.random.default_rng(seed)
    families = font_families(rng)
    tables = photos.bare_tables(rng, examples.load(work.glob("real-spreads.pickle")), _part(4000, share))
    for number in numbers:
        own = np.random.default_rng(ALL_FILES + number if streaked else number)
        yield number, Studio(own, families, tables, streaked=streaked)


def _patches(studio: Studio, index: int) -> list[examples.Patch]:
    """A new die on two tables, and after every other die a patch with none."""
    drawn = patches.die_patches(studio, 2)
    return drawn if index % 2 else [*drawn, patches.empty_patch(studio)]


def _fit(work: Path, recipe: Recipe, share: float, *, first: bool) -> None:
    kind = _EXAMPLES[recipe.name]
    drawn = examples.load(work / kind / f"{number:03}.pickle" for number in range(FIRST_FILES if first else ALL_FILES))
    if first:
        fit(recipe, work / "first", _part(FIRST_STEPS, share), drawn, [])
    else:
        real = photos.by_group(examples.load([work / f"real-{kind}.pickle"]))
        fit(recipe, work / "second", _part(STEPS[recipe.name], share), drawn, real, work / "first")


def _fit_streaked(work: Path, share: float) -> None:
    drawn, streaked = (examples.load((work / kind).glob("*.pickle")) for kind in ("patches", "streaked"))
    real = photos.by_group(examples.load([work / "real-patches.pickle"]))
    steps = _part(LAST_STEPS, share)
    fit(READER, work / "third", steps, drawn + STREAKED_TIMES * streaked, real, work / "second", LAST_PACE)


def _quantise(work: Path, recipe: Recipe, into: Path) -> None:
    rng, name = np.random.default_rng(0), f"{recipe.name}.onnx"
    drawn = examples.load([work / _EXAMPLES[recipe.name] / "000.pickle"])
    quantise(work / _LAST_PASS[recipe.name] / name, into / name, recipe.batch(rng, drawn[:400])[0])


def _part(count: int, share: float) -> int:
    return max(3, round(count * share))


def _one_thread() -> None:
    cv2.setNumThreads(1)
    torch.set_num_threads(1)


def _on_two_cores(*jobs: Callable[[], None]) -> None:
    with ProcessPoolExecutor(2, multiprocessing.get_context("fork"), _one_thread) as pool:
        for job in [pool.submit(job) for job in jobs]:
            job.result()


def _locate(work: Path, folder: Path | None, leave_out: list[str], share: float) -> None:
    if not (work / "real-spreads.pickle").exists():
        real_patches, real_spreads = photos.locate(folder, work / "first", leave_out, _part(700, share))
        examples.save(work / "real-patches.pickle", real_patches)
        examples.save(work / "real-spreads.pickle", real_spreads)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m dicewise.models.training", description=__doc__)
    parser.add_argument("--photos", type=Path, help="a folder with labels.jsonl; without it, no real die is seen")
    parser.add_argument("--leave-out", nargs="+", default=[], metavar="SOURCE", help="subfolders not to train on")
    parser.add_argument("--go-on", action="store_true", help="start from the committed weights, with no first pass")
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="for examples and checkpoints")
    parser.add_argument("--into", type=Path, default=FOLDER, help="where the ONNX files go")
    parser.add_argument("--share", type=float, default=1, help="of the usual pictures and steps, for a short trial")
    arguments = parser.parse_args()
    work, share = arguments.work, arguments.share
    if arguments.photos and not (arguments.photos / "labels.jsonl").is_file():
        parser.error(f"{arguments.photos} has no labels.jsonl")
    if arguments.photos and arguments.photos.resolve().name == "check":
        parser.error("the check photos are for measuring, never for training")

    if arguments.go_on:
        _on_two_cores(*(partial(adopt, recipe, KEPT, work / "first") for recipe in (READER, FINDER)))
    else:
        _on_two_cores(*(partial(_render, work, range(start, FIRST_FILES, 2), share) for start in (0, 1)))
        first_passes = (partial(_fit, work, recipe, share, first=True) for recipe in (READER, FINDER))
        _on_two_cores(*first_passes, partial(_render, work, range(FIRST_FILES, PLAIN_FILES), share))
    _on_two_cores(partial(_locate, work, arguments.photos, arguments.leave_out, share))
    _on_two_cores(*(partial(_render, work, range(start, ALL_FILES, 2), share) for start in (0, 1)))
    _on_two_cores(*(partial(_fit, work, recipe, share, first=False) for recipe in (READER, FINDER)))
    _on_two_cores(*(partial(_render_streaked, work, range(start, STREAKED_FILES, 2), share) for start in (0, 1)))
    _on_two_cores(partial(_fit_streaked, work, share))
    arguments.into.mkdir(parents=True, exist_ok=True)
    for recipe in (READER, FINDER):
        _quantise(work, recipe, arguments.into)
        keep_weights(recipe, work / _LAST_PASS[recipe.name], KEPT if arguments.into == FOLDER else arguments.into)


if __name__ == "__main__":
    main()
