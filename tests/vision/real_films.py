"""Scores the watcher on labelled films of real throws."""

import json
from collections import Counter
from contextlib import closing

from dicewise.device.camera.film import Film
from dicewise.vision import Watcher

SLACK = 0.15  # Seconds. The labels' times are good to a few frames.


def labelled_films(folder):
    labels = [json.loads(line) for path in sorted(folder.glob("*.jsonl")) for line in path.read_text().splitlines()]
    return [label | {"path": folder / label["file"]} for label in labels]


def shots(film):
    with closing(Film(film["path"], realtime=False, warn=print)) as source:
        yield from iter(source.read, None)


def score(reader, film, shots):
    """Counts of `throws`, `found`, `sure` and `invented`, and the seconds from each rest to its report."""
    watcher, tally, delays, left = Watcher(reader), Counter(throws=len(film["rolls"])), [], list(film["rolls"])
    for frame, at in shots:
        scene, seconds = watcher.see(frame, at), at / 1000
        if not (scene and scene.is_roll):
            continue
        faces = sorted((die.kind, die.value) for die in scene.dice if die.kind != "other")
        for roll in left:
            in_time = roll["still_from"] - SLACK <= seconds <= roll["still_until"] + SLACK
            if in_time and faces == sorted((die["kind"], die["value"]) for die in roll["dice"]):
                left.remove(roll)
                tally.update(found=1, sure=all(die.sure for die in scene.dice))
                delays.append(seconds - roll["still_from"])
                break
        else:
            tally.update(invented=1)
    return tally, delays
