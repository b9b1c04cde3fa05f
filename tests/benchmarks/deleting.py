"""How long play waits while a pupil is edited or deleted: `python -m tests.benchmarks.deleting`.

The whole program runs on a year's answers, and on ten times as many. The baseline is the same deletion in one go.
"""

import io
import json
import random
import shutil
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from pathlib import Path
from statistics import median
from urllib.request import Request, urlopen

from dicewise.device.app import play
from dicewise.device.cli.main import main
from dicewise.device.settings.file import load_settings
from dicewise.device.storage.database import FILE_NAME
from dicewise.game.maths.solver import makeable
from tests.device.playing import Box

PUPILS, ROUNDS_A_LESSON = 40, 10
YEAR = 680  # Rounds, each with an answer from every pupil.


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


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def teacher(url, store):
    """Edits a pupil, as the page does. Then deletes another, and edits on until the file has been written afresh."""

    def call(path, form=None):
        with urlopen(Request(url.rstrip("/") + path, form and json.dumps(form).encode())) as reply:
            return reply.read()

    def edit():
        call("/class/change", {"id": 2, "name": "Bo", "level": "", "extra_seconds": str(int(time.time()) % 60)})
        call("/class/players?progress=no")

    edits, old_file, start = [timed(edit) for _ in range(9)], store.stat().st_ino, time.perf_counter()
    call("/class/delete", {"id": PUPILS})
    with ThreadPoolExecutor() as page:
        reloaded = page.submit(call, "/class/players")
        while store.stat().st_ino == old_file:
            edit()
            time.sleep(0.25)
    assert len(json.loads(reloaded.result())["players"]) == PUPILS - 1
    return median(edits), time.perf_counter() - start


def measure(folder, rounds):
    school(folder / "live", rounds)
    shutil.copytree(folder / "live", folder / "still")
    with redirect_stdout(io.StringIO()):
        at_once = timed(lambda: main(["players", "--delete", str(PUPILS), "--data", str(folder / "still")]))
    turns, lessons = [], []

    def started(wired):
        turn = wired.loop.turn

        def timed_turn(until):
            cpu = time.thread_time()
            turns.append((timed(lambda: turn(until)), time.thread_time() - cpu))

        wired.loop.turn = timed_turn
        lessons.append(desk.submit(teacher, wired.url, folder / "live" / FILE_NAME))

    with ThreadPoolExecutor() as desk:
        settings = load_settings(None, ["port=0"])
        play(settings, folder / "live", hardware=False, stopping=lambda: lessons[0].done(), started=started)
    (edit, swept), (longest, cpu) = lessons[0].result(), map(max, zip(*turns, strict=True))
    assert f"Pupil {PUPILS}".encode() not in (folder / "live" / FILE_NAME).read_bytes()
    return (
        f"{rounds * PUPILS:,} answers: an edit takes {edit * 1000:.0f} ms. A deletion is finished in {swept:.1f} s, and"
        f" play waits {longest * 1000:.0f} ms at most ({cpu * 1000:.0f} ms of CPU):"
        f" {longest / at_once:.3f} of the {at_once:.1f} s that it takes in one go."
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        results = [measure(Path(name, str(rounds)), rounds) for rounds in (YEAR, 10 * YEAR)]
    print(*results, sep="\n")
