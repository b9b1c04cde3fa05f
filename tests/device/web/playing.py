"""The real game, wired as `dicewise play` wires it, for a browser to play."""

import random
import threading
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import partial
from itertools import count
from unittest.mock import patch

from dicewise.device import app
from dicewise.device.ports import Seen
from dicewise.device.settings.file import load_settings
from dicewise.game.dice import Die, Scene

# No test races a clock, however slow the machine.
LONG_CLOCKS = [f"{name}_seconds=600" for name in ("first_claim", "respond", "entry", "prove")]


class Game:
    def __init__(self, wired):
        self.url, self.table = wired.url, wired.loop.table
        self._inbox, self._ids, self._lying = wired.loop.inbox, count(1000), ()

    def post(self, event):
        self._inbox.post(event)

    def throw(self, *, d12=(), d6=(), beside=False, unsure=None):
        """Chosen dice come to rest, as if a camera had read them. It may be `unsure` of the one at some place."""
        kept = tuple(Die(die.kind, die.value, id=die.id, thrown=False) for die in self._lying if beside)
        faces = [("d12", value) for value in d12] + [("d6", value) for value in d6]
        self._lying = kept + tuple(Die(*face, at != unsure, next(self._ids)) for at, face in enumerate(faces))
        self._inbox.post(Seen(Scene(self._lying), app.monotonic_ms()))


@contextmanager
def playing(data, *settings, seed=1):
    stop, ready = threading.Event(), Future()

    def play():
        with app.wire(load_settings(None, ["port=0", *settings]), data, hardware=False) as wired:
            ready.set_result(Game(wired))
            wired.loop.run(app.monotonic_ms, stop.is_set, wired.workers)

    seeded = partial(app.serve_pages, chance=random.Random(seed))
    with patch.object(app, "serve_pages", seeded), ThreadPoolExecutor(1) as thread:
        loop = thread.submit(play)
        try:
            wait([ready, loop], return_when=FIRST_COMPLETED)
            yield ready.result(timeout=0)
        finally:
            stop.set()
            loop.result()
