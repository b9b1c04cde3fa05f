"""Memory of the whole game, camera to store, over 1,000 rolls: python -m tests.benchmarks.memory [ROLLS]"""

import queue
import resource
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

import cv2
import numpy as np

from dicewise.device import app
from dicewise.device.ports import Buzzed, Pressed
from dicewise.device.settings.file import load_settings
from dicewise.game.keys import Key
from dicewise.models.render.tray import render_tray
from tests.benchmarks.soak import resident_mb


class Camera:
    """Hands over one frame at a time, on a simulated clock."""

    def __init__(self):
        self.now, self._frames, self._wants = 0.0, queue.SimpleQueue(), queue.SimpleQueue()

    def read(self):
        self._wants.put(True)
        return self._frames.get()

    def show(self, jpeg, frames):
        for _ in range(frames):
            self._wants.get()
            self.now += 100
            self._frames.put(jpeg and (cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR), self.now))

    def close(self):
        pass


def main(rolls="1000"):
    rng, camera = np.random.default_rng(0), Camera()
    faces = [("d12", 12)] * 2 + [("d6", 6)] * 3
    deals = [[], *([(kind, int(rng.integers(1, most + 1))) for kind, most in faces] for _ in range(20))]
    empty, *trays = (cv2.imencode(".jpg", render_tray(deal, seed))[1].tobytes() for seed, deal in enumerate(deals))
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.object(app, "open_source", lambda *_, **__: camera),
        app.wire(
            load_settings(None, ["port=0", "camera=0"]), Path(folder), hardware=False, clock=lambda: camera.now
        ) as wired,
    ):
        for roll in range(1, int(rolls) + 1):
            camera.show(empty, 3)
            camera.show(trays[roll % len(trays)], 5)
            for seat in (1, 2):
                wired.loop.inbox.post(Buzzed(seat, camera.now + seat * 20))
                wired.loop.inbox.post(Pressed(Key.PASS, camera.now + seat * 20 + 10))
            wired.loop.turn(camera.now + 90)
            if roll % (int(rolls) // 5) == 0:
                print(
                    f"{roll} rolls, round {wired.loop.table.session.standing.round}: {resident_mb():.1f} MB", flush=True
                )
        camera.show(None, 1)
    print(f"peak: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6:.0f} MB (at most 250)")


if __name__ == "__main__":
    main(*sys.argv[1:])
