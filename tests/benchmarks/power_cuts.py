"""Kills the real program with SIGKILL at 300 random moments: `python -m tests.benchmarks.power_cuts`.

A script is played once to the end, noting for each printed screen how many steps the store had taken. After each
kill the store must open, and hold a step of that same run which is no earlier than the last screen printed.
"""

import argparse
import contextlib
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from unittest.mock import patch

from dicewise.device.cli import play
from dicewise.device.storage.history import read_history
from dicewise.device.storage.store import Store
from tests.device.mashing import next_line
from tests.device.playing import Box

PROGRAM = [sys.executable, "-c", "import sys; from dicewise.device.cli.main import main; sys.exit(main())", "play"]


def write_script(path, game, lines):
    box, chance, written = Box(f"game={game}"), random.Random(game), []
    while len(written) < lines and not box.board["over"]:
        written.append(next_line(chance, box.board))
        box.play(written[-1])
    path.write_text("\n".join(written))


def write_match(path, rounds=6, seats=6):
    chance, answers = random.Random(1), ("5^2+3=28", "5x2x3=30", "5+2+3=28", "pass")
    lines = []
    for _ in range(rounds):
        lines.append("roll d12 7 4 d6 5 2 3")
        lines += [f"send {seat} {chance.choice(answers)}" for seat in (1, 2, *range(1, seats + 1))]
    path.write_text("\n".join(lines))
    return ["--players", str(seats), "--set=mode=match", "--set=points=99", "--set=names=Ada,Bo"]


def essence(session):
    return session and (session.state, {number: decision.back_to for number, decision in session.past.items()})


def rehearse(flags, folder):
    """Every save of an undisturbed run, and for each printed line, the last save with the decisions that it showed."""
    saves, needs, live, save = [None], [], [], Store.save

    def noting(store, session, started):
        save(store, session, started)
        live[:] = [session]
        saves.append(essence(session))

    class Printer:
        encoding = "utf-8"

        def write(self, text):
            if text.strip():
                assert saves[-1][1] == essence(live[0])[1], "a decision was shown before it was saved"
                needs.append(len(saves) - 1)

        def flush(self):
            pass

    parser = argparse.ArgumentParser()
    play.add_arguments(parser)
    with patch.object(Store, "save", noting), contextlib.redirect_stdout(Printer()):
        play.run(parser.parse_args([*flags, "--data", str(folder)]))
    return saves, needs


def cut_power(game, kills, folder, lines=150):
    """Returns how many kills came at each kind of moment."""
    flags = ["--script", str(folder / "script.txt")]
    if game == "class":
        flags += write_match(folder / "script.txt")
    else:
        write_script(folder / "script.txt", game, lines)
        flags += ["--game", game]
    saves, needs = rehearse(flags, folder / "rehearsal")
    chance, moments = random.Random(0), Counter()
    for kill in range(kills):
        data = folder / f"kill-{kill}"
        with subprocess.Popen([*PROGRAM, *flags, "--data", data], stdout=subprocess.PIPE) as process:
            # One kill in ten aims at the making of the store.
            shown = 0 if kill % 10 == 9 else chance.randrange(1, len(needs) - 5)
            for _ in range(shown):
                process.stdout.readline()
            while not data.exists() and process.poll() is None:
                time.sleep(0.0005)
            time.sleep(chance.uniform(0, 0.008))
            process.kill()
            shown += len(process.stdout.readlines())
        moments["inside a write" if (data / "games.sqlite-journal").exists() else "between writes"] += 1
        with contextlib.closing(Store(data)) as store:
            found = essence(store.latest())
            assert not (store.database.set_aside or store.damaged_rows), f"kill {kill} damaged the store"
        assert found in saves[needs[shown - 1] if shown else 0 :], f"kill {kill} lost what was shown"
        kept = [tuple(answers) for _, _, answers in read_history(data).rounds()]
        assert kept == [record.answers for record in (found[0].records if found else ())], f"kill {kill} lost an answer"
    return moments


if __name__ == "__main__":
    for game in ("mathdice", "rolie-polie", "class"):
        with tempfile.TemporaryDirectory() as folder:
            print(f"{game}: nothing lost in", dict(cut_power(game, 100, Path(folder))))
