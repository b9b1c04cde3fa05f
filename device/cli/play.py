"""`dicewise play`: on the browser table, on the Pi's parts, or from a script."""

import argparse
import json
import logging
import os
import signal
import sys
import threading
import webbrowser
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from dicewise.device.camera.photos import Photos
from dicewise.device.cli.output import complain
from dicewise.device.cli.settings_flags import add_settings_arguments
from dicewise.device.files import MAX_BYTES, decode, read_text
from dicewise.device.games.registry import DEFAULT_GAME, GAMES
from dicewise.device.scripts.replay import Replay
from dicewise.device.scripts.script import parse_script
from dicewise.device.scripts.transcript import Transcript
from dicewise.device.settings.choice import Choice
from dicewise.device.settings.file import load_settings
from dicewise.device.settings.folders import data_folder
from dicewise.device.settings.schema import Settings
from dicewise.device.storage.journal import Journal
from dicewise.device.storage.lock import only_game_in
from dicewise.device.storage.store import Store
from dicewise.device.table.loop import WorkerDied
from dicewise.game.errors import BadInput

_FLAG_SETTINGS = ("game", "players", "camera", "port")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--hardware", action="store_true", help="use the Pi's camera, buzzers, keypad and display")
    where.add_argument("--script", metavar="FILE", help="play a script on a simulated clock (- for standard input)")
    parser.add_argument("--game", metavar="|".join(GAMES), help=f"default: {DEFAULT_GAME}")
    parser.add_argument("--players", metavar="N", help="the number of seats (default: 2)")
    add_settings_arguments(parser)
    parser.add_argument("--camera", metavar="SOURCE", help="a webcam's number, a video file, or pi")
    parser.add_argument("--data", metavar="DIR", help=f"where games are kept (default: {data_folder()})")
    parser.add_argument("--port", metavar="N", help="of the pages (default: 8000 or any free one; 0 is any)")
    parser.add_argument("--no-browser", action="store_true", help="only print the table's address")
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    parser.add_argument("--dots", action="store_true", help="with --script, draw each screen as the display would")


def run(arguments: argparse.Namespace) -> int:
    logging.basicConfig(format="dicewise: %(message)s")
    flags = [f"{name}={value}" for name in _FLAG_SETTINGS if (value := getattr(arguments, name)) is not None]
    settings = load_settings(arguments.settings, [*arguments.set, *flags])
    if arguments.data and os.path.exists(arguments.data) and not os.path.isdir(arguments.data):
        raise BadInput(f"--data needs a folder, and {arguments.data} is a file")
    _say_what_is_idle(settings)
    return _play_live(arguments, settings) if arguments.script is None else _play_script(arguments, settings)


def _say_what_is_idle(settings: Settings) -> None:
    """Only of flags, since a file may hold settings for many ways to play."""
    choice = Choice(settings)
    unasked = vars(choice.game.rules.options_type()) | {"opponent": None}
    for preset in choice.game.presets:
        unasked |= preset.settings if preset.name == settings.general.preset else {}
    for name, why in choice.game.idle(choice.options).items():
        if settings.from_flags.get(name, unasked.get(name)) != unasked.get(name):
            complain(f"{name} does nothing here. {why}")


def _play_live(arguments: argparse.Namespace, settings: Settings) -> int:
    from dicewise.device.app import Wired, play  # Scripts need none of the libraries behind this.

    stops: list[int] = []  # A signal handler must take no lock.
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda number, _: stops.append(number))
    told: list[str] = []

    def started(wired: Wired) -> None:
        if told[-1:] == [wired.url]:
            return
        line = json.dumps({"url": wired.url}) if arguments.json else f"The table is at {wired.url} (Ctrl+C stops it)"
        print(line, flush=True)
        if not (told or arguments.hardware or arguments.no_browser) and _has_desktop():
            threading.Thread(target=_open_browser, args=(wired.url,), daemon=True).start()
        told.append(wired.url)

    data = data_folder(arguments.data)
    try:
        play(
            settings,
            data,
            hardware=arguments.hardware,
            stopping=lambda: bool(stops),
            started=started,
            settings_path=arguments.settings,
        )
    except WorkerDied as error:
        complain(f"{error}; the game is saved, so start again")
        return 1
    return 0


def _has_desktop() -> bool:
    """Without one, `webbrowser` would take over the terminal with a text browser."""
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))


def _open_browser(url: str) -> None:
    with suppress(webbrowser.Error):
        webbrowser.open(url)


def _play_script(arguments: argparse.Namespace, settings: Settings) -> int:
    lines = parse_script(_script_text(arguments.script), arguments.script)
    data = Path(arguments.data) if arguments.data else None
    with ExitStack() as stack:
        store = None
        if data:
            say_where = stack.enter_context(only_game_in(data))
            say_where(f"from the script {arguments.script!a}")
            store = stack.enter_context(closing(Store(data)))
        replay = Replay(settings, Journal(store), Photos(data).scene)
        replay.outputs.append(Transcript(lambda: replay.now, as_json=arguments.json, dots=arguments.dots))
        with closing(replay.loop):
            standing = replay.play(lines, arguments.script, settings.from_flags.get("game"))
    print(json.dumps({"over": standing.over, "scores": standing.scores, "winners": standing.winners}))
    return 0


def _script_text(name: str) -> str:
    if name != "-":
        return read_text(name)
    if sys.stdin is None:
        raise BadInput("standard input is closed")
    data = sys.stdin.buffer.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise BadInput(f"the script is too long, the limit is {MAX_BYTES:,} bytes")
    return decode(data, "the script")
