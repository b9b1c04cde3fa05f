"""Runs systemd/television.sh on a virtual X screen, since that compositor's own headless screen has only one size."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import numpy as np
from PIL import ImageGrab

from dicewise.device.web.piper import Piper
from tests.device.numpad_games import GAMES
from tests.device.web.at_the_television import box_with_a_television

SCRIPT = Path(__file__).parents[2] / "systemd/television.sh"
PAPER = (255, 250, 240)
MOST_MEGABYTES = 900


def check(what, holds):
    print("ok:" if holds else "FAILED:", what, flush=True)
    if not holds:
        sys.exit(1)


def soon(holds):
    return any(holds() or time.sleep(0.2) for _ in range(600))


@contextmanager
def television(folder, port, size):
    """Gives a function that takes a picture of it, and the id of its processes' group."""
    width, height = size
    screen = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-ac", "-screen", "0", f"{width}x{height}x24"], stdout=subprocess.PIPE, text=True
    )
    display = f":{screen.stdout.readline().strip()}"
    (folder / "television").write_text(f"{port}\n")
    (home := folder / f"home-{height}").mkdir(0o700)
    # Popen's own `user` would fork, which hangs OpenBLAS in the camera's thread.
    nobody = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"] if os.geteuid() == 0 else []
    if nobody:
        folder.chmod(0o755)
        os.chown(home, 65534, 65534)
    environment = {"PATH": "/usr/bin", "DISPLAY": display, "HOME": home, "XDG_RUNTIME_DIR": home}
    environment |= {"WLR_BACKENDS": "x11", "WLR_RENDERER": "pixman", "DICEWISE_TV_FILE": folder / "television"}

    def xdotool(*words):
        return subprocess.run(["xdotool", *map(str, words)], env=environment, capture_output=True).stdout.split()

    with (folder / "television.log").open("w") as log:
        kiosk = subprocess.Popen([*nobody, "bash", SCRIPT], env=environment, stderr=log, process_group=0)
    try:
        windows = partial(xdotool, "search", "--onlyvisible", "--maxdepth", 1, "--name", "")  # The root, and Cage's.
        check("the compositor starts", soon(lambda: len(windows()) > 1))
        window = max(map(int, windows()))
        xdotool("windowmove", window, 0, 0, "windowsize", window, width, height, "mousemove", width, height)
        yield lambda: ImageGrab.grab(xdisplay=display), kiosk.pid
    finally:
        os.killpg(kiosk.pid, signal.SIGKILL)
        screen.terminate()
        kiosk.wait()


def megabytes(group):
    """Of the game, the browser with its compositor, and the voice. Memory that they share is counted once."""
    used = dict.fromkeys(("game", "browser", "voice"), 0)
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, IndexError):
            parent, its_group = map(int, (process / "stat").read_text().rpartition(")")[2].split()[1:3])
            is_voice = parent == os.getpid() and b"piper" in (process / "cmdline").read_bytes()
            if (
                part := "game" * (int(process.name) == os.getpid())
                or "voice" * is_voice
                or "browser" * (its_group == group)
            ):
                used[part] += int((process / "smaps_rollup").read_text().split("Pss:")[1].split()[0]) / 1024
    return used


def shows_a_card(picture):
    return (np.asarray(picture.reduce(8))[..., :3] == PAPER).all(axis=2).mean() > 0.15


def note_speech():
    said, say = [], Piper.say

    async def noting(self, words):
        sound = await say(self, words)
        said.extend([words] * bool(sound))
        return sound

    Piper.say = noting
    return said


def play(name, size, pictures):
    settings, lines, scores = GAMES[name]
    peak, said = {}, note_speech()
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        box_with_a_television(Path(folder), *settings) as box,
        television(Path(folder), box.port, size) as (grab, group),
    ):
        check(f"{name}, {size[1]}p: the page comes", soon(lambda: shows_a_card(grab())))
        said.clear()
        for number, line in enumerate(["type <", "type E", *lines]):
            box.do(line)
            time.sleep(0.5)
            grab().save(pictures / f"{name}-{size[1]}-{number:02}.png", compress_level=1)
            peak = max(peak, megabytes(group), key=lambda used: sum(used.values()))
        standing = box.ask(lambda table: table.session.standing)
        check("it is played to its end", (standing.over, list(standing.scores)) == (True, scores))
        check("the page is still there, and has spoken", soon(lambda: said and shows_a_card(grab())))
        time.sleep(2)  # The picture may lag on a busy machine.
        grab().save(pictures / f"{name}-{size[1]}-end.png", compress_level=1)
        return max(peak, megabytes(group), key=lambda used: sum(used.values()))


def main(pictures):
    # Each game has a process of its own, as on a box that has just been switched on.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        sizes = [(1920, 1080), (1280, 720)]
        peaks = [pool.submit(play, name, size, Path(pictures)).result() for size in sizes for name in GAMES]
    peak = max(peaks, key=lambda used: sum(used.values()))
    parts = ", ".join(f"{part} {used:.0f}" for part, used in peak.items())
    check(f"at most {sum(peak.values()):.0f} MB are used: {parts}", sum(peak.values()) < MOST_MEGABYTES)
    print("Now look at the pictures in", pictures)


if __name__ == "__main__":
    main(*sys.argv[1:])
