"""The Rolie Polie adviser's strength and speed: python -m tests.benchmarks.adviser [GAMES]"""

import itertools
import random
import sys
import time
from statistics import fmean, median, quantiles

import cv2

from dicewise.game.rolie.adviser import advise, box_move
from dicewise.game.rolie.outlook import outlook
from dicewise.models.render.tray import render_tray
from dicewise.vision import DiceReader
from tests.game.rolie.players import careful, match, play, smallest_step


def seconds(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return time.process_time() - began


def level(name):
    chance = random.Random(0)
    return lambda action, seat: box_move(action, seat, name, chance)


def strength(games):
    for name, rival, count in (
        ("hard", smallest_step, games),
        ("hard", careful, games // 4),
        ("medium", smallest_step, games // 4),
        ("easy", smallest_step, games // 4),
    ):
        wins, own, other = match(level(name), rival, range(count))
        print(f"{name} against {rival.__name__}: wins {wins:.1%} of {count}, mean score {own:.0f} to {other:.0f}")


def speed():
    cv2.setNumThreads(1)
    reader = DiceReader()
    trays = itertools.cycle([render_tray([("d6", value) for value in (3, 4, 2, 6)], seed) for seed in range(5)])
    advice, frames = [], []

    def timed(action, seat):
        advice.append(seconds(advise, action, seat))
        return advise(action, seat)[0].write

    outlook.cache_clear()
    solving = seconds(outlook, 11, 2)
    for seed in range(30):
        play([timed, timed], seed)
        frames += [seconds(reader.read, next(trays)) for _ in range(3)]
    frame = median(frames)
    print(f"reading a frame of four dice: {frame * 1000:.1f} ms. In such frames:")
    print(
        f"  advice: mean {fmean(advice) / frame:.2f}, 99th percentile {quantiles(advice, n=100)[-1] / frame:.2f},",
        end="",
    )
    print(f" slowest of {len(advice)} {max(advice) / frame:.2f} (at most 1)")
    print(f"  solving the columns, once, at the first roll: {solving / frame:.1f}")


if __name__ == "__main__":
    speed()
    strength(int(sys.argv[1]) if sys.argv[1:] else 2000)
