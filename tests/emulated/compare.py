"""Runs `dicewise read` and `dicewise play --script` here and on another Python, and compares. See aarch64.sh."""

import json
import math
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


def middle(die):
    return [sum(die["box"][axis::2]) / 2 for axis in (0, 1)]


def twin(die, photo):
    """The die of `photo` that lies where `die` does, if any."""
    reach = (die["box"][2] - die["box"][0]) / 4
    return next((other for other in photo["dice"] if math.dist(middle(die), middle(other)) <= reach), {})


def agree(ours, theirs, *, only_sure):
    """Processors round pixels differently. That may tip a doubt or a guess, but must never change a sure reading."""
    fields = ("kind", "value") if only_sure else ("kind", "value", "sure")
    return (only_sure or ours["best"] == theirs["best"]) and all(
        twin(die, other).get(field) == die[field]
        for photo, other in ((ours, theirs), (theirs, ours))
        for die in photo["dice"]
        if die["sure"] or not only_sure
        for field in fields
    )


def compare_photos(other, folder):
    photos = sorted(path for path in folder.rglob("*") if path.suffix.lower() in (".jpg", ".jpeg", ".png", ".webp"))
    photos = photos[:: int(os.environ.get("EVERY", "1"))]
    ours, theirs = (
        [json.loads(line) for line in output(python, "read", "--json", "--untaught", *photos).splitlines()]
        for python in ([sys.executable], other)
    )
    differing = [pair for pair in zip(ours, theirs, strict=True) if not agree(*pair, only_sure=False)]
    for here, there in differing:
        print(f"here:  {here}\nthere: {there}")
    dice = sum(len(photo["dice"]) for photo in ours)
    print(f"{len(photos) - len(differing)} of {len(photos)} photos ({dice} dice) read the same")
    conflicts = sum(not agree(*pair, only_sure=True) for pair in differing)
    print(f"{conflicts} differ in a sure reading")
    return not conflicts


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
