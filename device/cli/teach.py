"""`dicewise teach`: the guided pass in a terminal, lessons from photos, and the list of what was taught."""

import argparse
import sys
import threading
from collections import Counter
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import cast

from dicewise.device.activities.teaching import Teaching
from dicewise.device.camera.eyes import BoxEyes
from dicewise.device.camera.framing import Framing
from dicewise.device.cli.camera import open_camera
from dicewise.device.cli.guided import go_through
from dicewise.device.cli.output import complain
from dicewise.device.ports import Pressed, monotonic_ms
from dicewise.device.settings.folders import data_folder
from dicewise.device.table.activity import MenuEntry
from dicewise.device.table.inbox import Inbox
from dicewise.device.table.table import Table
from dicewise.game.dice import VALUES, Kind
from dicewise.game.errors import BadInput
from dicewise.game.keys import Key
from dicewise.vision import DiceReader, Reading, load_picture
from dicewise.vision.dice_reader import USUAL_KINDS
from dicewise.vision.likeness import portrait
from dicewise.vision.taught import TaughtDice

_KEYS = {"": Key.OK, "y": Key.OK, "s": Key.PASS, "k": Key.DOWN, "b": Key.BACK, "u": Key.UNDO, "q": Key.MENU}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    task = parser.add_mutually_exclusive_group()
    task.add_argument("--camera", default="auto", metavar="SOURCE", help="go through each face under this camera")
    task.add_argument("--face", nargs=2, metavar=("KIND", "VALUE"), help="the face in the photos, such as: d12 7")
    task.add_argument("--list", action="store_true", help="count the lessons for each face")
    task.add_argument("--undo", action="store_true", help="take back the last lesson")
    task.add_argument("--reset", action="store_true", help="forget every taught die")
    parser.add_argument("photos", nargs="*", metavar="PHOTO", help="with --face: photos in which every die shows it")
    parser.add_argument("--yes", action="store_true", help="with --face: learn it even if it is read as another")
    parser.add_argument("--data", metavar="DIR", help="the folder that holds the taught dice")


def run(arguments: argparse.Namespace) -> int:
    if bool(arguments.face) != bool(arguments.photos):
        raise BadInput("--face and photos go together, as in: dicewise teach --face d12 7 seven.jpg")
    folder = data_folder(arguments.data)
    taught = TaughtDice(folder)
    if arguments.reset:
        kept = taught.reset()
        print(f"Forgotten. The old lessons are in {kept}, which you may delete." if kept else "No dice were taught.")
        return 0
    taught.load()
    if taught.damage:
        complain(taught.damage)
    if arguments.list:
        counts = Counter((lesson.kind, lesson.value) for lesson in taught.lessons)
        print("\n".join(f"{kind} {value}: {n}" for (kind, value), n in sorted(counts.items())) or "No dice are taught.")
    elif arguments.undo:
        last = taught.take_back()
        print(f"Took back {_told(last[0].kind, last[0].value, len(last))}." if last else "No dice are taught.")
    elif arguments.face:
        _from_photos(taught, arguments.face[0].lower(), arguments.face[1], arguments.photos, ask=not arguments.yes)
    else:
        _guided(folder, arguments.camera)
    return 0


def _from_photos(taught: TaughtDice, kind: str, value: str, photos: Iterable[str], *, ask: bool) -> None:
    if value not in map(str, VALUES.get(kind, ())):
        raise BadInput(f"--face takes d6 and 1 to 6, d10 and 0 to 9, or d12 and 1 to 12, not {kind} {value}")
    face = cast(Kind, kind), int(value)
    reader, pictures = DiceReader(kinds={*USUAL_KINDS, face[0]}), []
    for name in photos:
        frame = load_picture(name)
        readings = reader.read(frame)
        if not readings:
            raise BadInput(f"{name}: no die was found, so nothing was taught")
        if len({(reading.kind, reading.value) for reading in readings if reading.sure}) > 1:
            raise BadInput(f"{name}: its dice show different faces, so nothing was taught")
        others = [reading for reading in readings if reading.sure and (reading.kind, reading.value) != face]
        if ask and others:
            _confirm(name, others[0], f"{kind} {value}")
        pictures += [portrait(frame, reading) for reading in readings]
    taught.learn(pictures, *face, guided=True)
    print(f"Learnt {_told(*face, len(pictures))}.")


def _confirm(photo: str, reading: Reading, face: str) -> None:
    doubt = f"{photo}: this looks like {'another kind of die' if reading.value is None else reading}, not {face}"
    if not sys.stdin.isatty():
        raise BadInput(f"{doubt}, so nothing was taught; if it really is {face}, add --yes")
    print(f"{doubt}. Is it really {face}? [y/N] ", end="", flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise BadInput("nothing was taught")


def _told(kind: Kind, value: int, dice: int) -> str:
    return f"{kind} {value} from {dice} {'die' if dice == 1 else 'dice'}"


def _guided(folder: Path, camera: str) -> None:
    inbox = Inbox(monotonic_ms)
    source = open_camera(camera)

    def listen() -> None:
        for line in sys.stdin:
            inbox.post(Pressed(_KEYS.get(line.strip().lower()[:1], Key.OTHER), monotonic_ms()))

    print("Enter is OK. Before Enter, s skips a face, k skips this kind of die, b goes back and q stops.")
    print("u takes back the last lesson, as `dicewise teach --undo` does afterwards.")
    with BoxEyes(inbox.post, monotonic_ms, folder) as eyes:
        eyes.follow(lambda: source, Framing(folder, camera))
        threading.Thread(target=listen, daemon=True).start()
        teaching = Teaching(eyes, eyes.tutor)

        def stopping(table: Table) -> bool:
            if eyes.film_ended:
                return teaching.is_complete or inbox.empty
            for fault in table.faults.by_part.values():
                raise BadInput(f"{fault.lower()}; the faces before this one are kept")
            return teaching.is_complete

        go_through(
            MenuEntry("TEACH", "", lambda _: teaching), inbox, tell=partial(print, flush=True), stopping=stopping
        )
    print(f"Faces learnt: {teaching.faces_saved}.")
