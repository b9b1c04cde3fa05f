"""10,000 rounds of button mashing through the whole loop and a real store: `python -m tests.benchmarks.soak`."""

import gc
import os
import random
import sys
import tempfile
from pathlib import Path

from dicewise.device.ports import Buzzed, Fault
from dicewise.device.storage.history import read_history
from tests.device.mashing import next_line
from tests.device.playing import Box


def resident_mb():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def soak(box, chance, rounds):
    """Play until that many more rounds, or turns, have ended. Returns the number of inputs."""
    lines = 0
    while rounds > 0:
        session, before, luck = box.table.session, box.table.session.standing, chance.random()
        if box.table.menu:
            # Wander about the menu, changing games and rules, and find the way out.
            box.pad("".join(chance.choices("AB#*", [2, 5, 4, 1], k=8)))
            box.post(*(Buzzed(seat, box.now) for seat in chance.sample(range(1, 5), chance.randint(0, 4))))
            if box.table.menu:
                box.pad("#**")
            if box.table.menu and box.table.session.standing.over:
                box.pad("#")
        elif before.over or luck < 0.002:
            box.pad("#", held=True)
        elif luck < 0.1:
            box.pad(chance.choice("0123456789ABCD*#"), held=chance.random() < 0.02)
        elif luck < 0.102:
            box.post(Fault("camera", chance.choice(["CAMERA LOST", None]), box.now))
        else:
            box.play(next_line(chance, box.board))
        after = session.standing
        rounds -= after.round > before.round or after.over > before.over
        lines += 1
        box.sounds.clear()
    return lines


if __name__ == "__main__":
    total = int(sys.argv[1]) if sys.argv[1:] else 10_000
    with tempfile.TemporaryDirectory() as folder:
        box, chance, inputs = Box("players=3", data=Path(folder)), random.Random(0), 0
        for tenth in range(1, 11):
            inputs += soak(box, chance, total // 10)
            gc.collect()
            games = len(read_history(box.store.database.path.parent).games)
            memory = f"{resident_mb():.1f} MB, {sys.getallocatedblocks()} blocks in use"
            print(f"{tenth * total // 10} rounds, {games} games, {inputs} inputs: {memory}", flush=True)
