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


def school(folder, rounds, pupils=PUPILS, played=1):
    """`played` lessons go through the rules, and their rows are then copied for the other lessons."""
    chance, names = random.Random(1), ", ".join(f"Pupil {number}" for number in range(1, pupils + 1))
    box = Box("mode=match", f"players={pupils}", f"names={names}", "points=99", data=folder)
    for lesson in range(played):
        if lesson:
            box.table.new_game()
        for _ in range(ROUNDS_A_LESSON):
            dice, d12 = [chance.randint(1, 6) for _ in range(3)], [chance.randint(1, 7) for _ in range(2)]
            box.play("roll d12 {} {} d6 {} {} {}".format(*d12, *dice))
            near = sorted(makeable(dice), key=lambda answer: abs(answer.value - d12[0] * d12[1]))
            for seat in range(1, pupils + 1):
                answer = near[0] if chance.random() < 0.3 + 0.5 * lesson / played else chance.choice(near[:4])
                box.table.session.elapse(chance.uniform(0, (50_000 - 25_000 * lesson / played) / pupils))
                box.table.session.send(seat, f"{answer.equation}={answer.value + (chance.random() < 0.1)}")
    box.play("wait 1")
    with box.store.database.writing() as db:
        for copy in range(played + 1, rounds // ROUNDS_A_LESSON + 1):
            db.execute(
                "INSERT INTO games SELECT ?, started, game, summary, state, earlier FROM games WHERE id = 1", (copy,)
            )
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
