"""`dicewise watch`: a line for each roll in a film or under a camera."""

import argparse
import json
import sys
from contextlib import ExitStack, closing
from pathlib import Path

from dicewise.device.camera.framing import Framing
from dicewise.device.camera.recorder import Recorder
from dicewise.device.camera.source import CameraLost
from dicewise.device.camera.tray_watcher import TrayWatcher
from dicewise.device.cli.camera import open_camera
from dicewise.device.cli.output import complain
from dicewise.device.cli.reader import add_reader_arguments, open_reader
from dicewise.device.settings.folders import data_folder
from dicewise.game.errors import BadInput


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help="a video file, a webcam's number, or pi")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each roll")
    parser.add_argument("--record", type=Path, metavar="FILE", help="also keep all that it sees, as a film")
    add_reader_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    framing = Framing(data_folder(arguments.data), arguments.source)
    try:
        with ExitStack() as stack:
            source = stack.enter_context(closing(open_camera(arguments.source, realtime=False)))
            film = stack.enter_context(closing(Recorder(arguments.record, complain))) if arguments.record else None
            watcher, began = TrayWatcher(open_reader(arguments), framing), None
            while shot := source.read():
                (read, scene), at = watcher.see(source, shot), shot[1]
                if film:
                    film.add((read.frame, at))
                began = at if began is None else began
                if scene is None:
                    continue
                readings, seconds = read.in_frame, round((at - began) / 1000, 3)
                trouble = scene.trouble and scene.trouble.value
                if arguments.json and (scene.is_roll or trouble):
                    rolled = scene.dice if scene.is_roll else ()
                    dice = [readings[die.id].as_json() | {"thrown": die.thrown} for die in rolled]
                    print(json.dumps({"at": seconds, "dice": dice, "trouble": trouble}), flush=True)
                elif scene.is_roll:
                    print(f"{seconds:7.2f} s  {', '.join(map(str, readings.values()))}", flush=True)
                if trouble:
                    print(f"{seconds:7.2f} s  {trouble}", file=sys.stderr)
    except CameraLost as error:
        raise BadInput(f"{arguments.source}: {error}") from error
    return 2 if film and film.failed else 0
