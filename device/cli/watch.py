"""`dicewise watch`: a line for each roll in a film or under a camera."""

import argparse
import json
import sys
from contextlib import closing

from dicewise.device.camera.sources import CameraLost, adjust, open_source
from dicewise.device.cli.output import complain
from dicewise.device.cli.reader import add_reader_arguments, open_reader
from dicewise.game.errors import BadInput
from dicewise.vision import Watcher


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help="a video file, a webcam's number, or pi")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each roll")
    add_reader_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    try:
        with closing(open_source(arguments.source, realtime=False, warn=complain)) as source:
            watcher, began = Watcher(open_reader(arguments)), None
            while shot := source.read():
                frame, at = shot
                began = at if began is None else began
                scene, seconds = watcher.see(frame, at), round((at - began) / 1000, 3)
                adjust(source, list(watcher.readings.values()))
                if scene is None:
                    continue
                trouble = scene.trouble and scene.trouble.value
                if arguments.json and (scene.is_roll or trouble):
                    rolled = scene.dice if scene.is_roll else ()
                    dice = [watcher.readings[die.id].as_json() | {"thrown": die.thrown} for die in rolled]
                    print(json.dumps({"at": seconds, "dice": dice, "trouble": trouble}), flush=True)
                elif scene.is_roll:
                    print(f"{seconds:7.2f} s  {', '.join(map(str, watcher.readings.values()))}", flush=True)
                if trouble:
                    print(f"{seconds:7.2f} s  {trouble}", file=sys.stderr)
    except CameraLost as error:
        raise BadInput(f"{arguments.source}: {error}") from error
    return 0
