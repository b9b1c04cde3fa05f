"""How long a school year's records take to open, and ten times as many: `python -m tests.benchmarks.records`."""

import random
import tempfile
import time
from pathlib import Path

from dicewise.device.storage.history import read_history
from dicewise.device.storage.spreadsheets import answers_csv
from dicewise.game.maths.solver import makeable
from tests.device.playing import Box

PUPILS, ROUNDS_A_LESSON = 40, 10


def school(folder, rounds):
    """One lesson goes through the rules, and its rows are then copied for the others."""
    chance, names = random.Random(1), ", ".join(f"Pupil {number}" for number in range(1, PUPILS + 1))
    box = Box("mode=match", f"players={PUPILS}", f"names={names}", "points=99", data=folder)
    for _ in range(ROUNDS_A_LESSON):
        dice = [chance.randint(1, 6) for _ in range(3)]
        box.play("roll d12 3 4 d6 {} {} {}".format(*dice))
        for seat in range(1, PUPILS + 1):
            answer = chance.choice(makeable(dice)[:8])
            box.play(f"send {seat} {answer.equation}={answer.value + (chance.random() < 0.1)}")
    game = "INSERT INTO games SELECT ?, started, game, summary, state, earlier FROM games WHERE id = 1"
    with box.store.database.writing() as db:
        for copy in range(2, rounds // ROUNDS_A_LESSON + 1):
            db.execute(game, (copy,))
            db.execute("INSERT INTO records SELECT ?, place, record FROM records WHERE game_id = 1", (copy,))
    box.switch_off()


def cpu_seconds(work):
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def measure(rounds):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        school(folder, rounds)
        assert read_history(folder).progress()[1]["rounds"] == PUPILS * rounds
        return cpu_seconds(lambda: read_history(folder).progress()), cpu_seconds(
            lambda: answers_csv(read_history(folder))
        )


if __name__ == "__main__":
    for what, year, decade in zip(("progress", "export --rounds"), measure(200), measure(2000), strict=True):
        print(f"{what}: {year:.2f} s of CPU for 8,000 answers; 80,000 take {decade / year:.1f} times as long")
