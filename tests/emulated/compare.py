"""Runs `dicewise read` and `dicewise play --script` here and on another Python, and compares. See aarch64.sh."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import cv2

from dicewise.models.render.tray import render_tray

CHECK_PHOTOS = Path(__file__).resolve().parents[3] / "shared/photos/check"
MAIN = ["-c", "import sys; from dicewise.device.cli.main import main; sys.exit(main())"]
BOX_PIXELS = 2  # Rounding may move a box, and nothing else.
GAME = """
photo tray0.png
buzz 1
keys 25 ok
buzz 2
keys 28 ok
keys 5^2+3 ok
keys ok
roll d12 2 1 d6 3 3 5
buzz 1
keys 2 ok
keys 3 root (3+5) ok
"""


def output(python, *arguments):
    return subprocess.run([*python, *MAIN, *map(str, arguments)], stdout=subprocess.PIPE, text=True, check=True).stdout


def same_reading(ours, theirs):
    def alike(die, other):
        near = all(abs(a - b) <= BOX_PIXELS for a, b in zip(die["box"], other["box"], strict=True))
        return near and all(die[field] == other[field] for field in ("kind", "value", "sure"))

    return (
        (len(ours["dice"]), ours["target"], ours["best"]) == (len(theirs["dice"]), theirs["target"], theirs["best"])
    ) and all(any(alike(die, other) for other in theirs["dice"]) for die in ours["dice"])


def compare_photos(other, folder):
    photos = sorted(path for path in folder.rglob("*") if path.suffix.lower() in (".jpg", ".jpeg", ".png", ".webp"))
    photos = photos[:: int(os.environ.get("EVERY", "1"))]
    ours, theirs = (
        [json.loads(line) for line in output(python, "read", "--json", "--untaught", *photos).splitlines()]
        for python in ([sys.executable], other)
    )
    differing = [pair for pair in zip(ours, theirs, strict=True) if not same_reading(*pair)]
    for here, there in differing:
        print(f"here:  {here}\nthere: {there}")
    dice = sum(len(photo["dice"]) for photo in ours)
    print(f"{len(photos) - len(differing)} of {len(photos)} photos ({dice} dice) read the same")
    return not differing


def compare_script(other, script):
    flags = [line.split(":", 1)[1] for line in script.read_text().splitlines() if line.startswith("# args:")]
    arguments = ["play", "--script", script, *shlex.split(" ".join(flags))]
    same = output([sys.executable], *arguments) == output(other, *arguments)
    print(f"{script.name}: {'every screen is the same' if same else 'THE SCREENS DIFFER'}", flush=True)
    return same


def main(words):
    split = words.index("--")
    given, other = [Path(word) for word in words[:split]], words[split + 1 :]
    subprocess.run([*other, "-c", "import platform; print('Comparing with', platform.machine())"], check=True)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for seed in range(8):
            tray = render_tray([("d12", 7), ("d12", 4), ("d6", 5), ("d6", 2), ("d6", 3)], seed)
            cv2.imwrite(str(folder / f"tray{seed}.png"), tray)
        (folder / "game.txt").write_text(GAME)
        same = [compare_script(other, script) for script in given[1:] or [folder / "game.txt"]]
        same.append(compare_photos(other, given[0] if given else CHECK_PHOTOS if CHECK_PHOTOS.is_dir() else folder))
    return 0 if all(same) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
