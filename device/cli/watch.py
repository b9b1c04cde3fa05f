"""`dicewise watch`: a line for each roll in a film or under a camera."""

import argparse
import json
import sys
from contextlib import ExitStack, closing
from pathlib import Path

from dicewise.device.camera.mirror import Mirror
from dicewise.device.camera.recorder import Recorder
from dicewise.device.camera.sources import CameraLost, adjust
from dicewise.device.cli.camera import open_camera
from dicewise.device.cli.output import complain
from dicewise.device.cli.reader import add_reader_arguments, open_reader
from dicewise.device.settings.folders import data_folder
from dicewise.game.errors import BadInput
from dicewise.vision import Watcher


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help="a video file, a webcam's number, or pi")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each roll")
    parser.add_argument("--record", type=Path, metavar="FILE", help="also keep all that it sees, as a film")
    add_reader_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    mirror = Mirror(data_folder(arguments.data), arguments.source)
    try:
        with ExitStack() as stack:
            source = stack.enter_context(closing(open_camera(arguments.source, realtime=False)))
            film = stack.enter_context(closing(Recorder(arguments.record, complain))) if arguments.record else None
            watcher, began = Watcher(open_reader(arguments)), None
            while shot := source.read():
                frame, at = mirror.mended(shot[0]), shot[1]
                if film:
                    film.add((frame, at))
                began = at if began is None else began
                scene, seconds = watcher.see(frame, at), round((at - began) / 1000, 3)
                adjust(source, mirror.as_taken(list(watcher.readings.values()), frame))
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
    return 2 if film and film.failed else 0
