"""The tray as the pages see it: rendered rolls and dropped photos going in, the latest picture coming out.

Everything here may block, so the server calls it on a worker thread, one call at a time.
"""

import base64
import json
import random
from collections.abc import Callable, Sequence
from itertools import zip_longest

import cv2

from dicewise.device.board import Face
from dicewise.device.ports import Eyes
from dicewise.game.dice import VALUES, Scene
from dicewise.game.errors import BadInput
from dicewise.models.render.tray import render_tray
from dicewise.models.views import Picture
from dicewise.vision import load_picture

MAX_DICE = 8
_SHOWN_SIDE = 960


class TrayPictures:
    def __init__(self, eyes: Eyes, chance: random.Random) -> None:
        self._eyes = eyes
        self._chance = chance
        self._dice: list[tuple[str, int]] = []
        self._seed = 0

    def roll(self, kinds: Sequence[str], colours: Sequence[str] = (), *, fresh: bool) -> None:
        """Throw dice into an empty tray, or beside those lying there. The game learns only what the models read."""
        thrown = [
            (f"{colour} {kind}" if colour else kind, self._chance.choice(VALUES[kind]))
            for kind, colour in zip_longest(kinds, colours)
        ]
        if fresh or not self._dice or len(self._dice) + len(thrown) > MAX_DICE:
            fresh, self._dice, self._seed = True, [], self._chance.getrandbits(31)
        self._dice += thrown
        self._show(fresh=fresh)

    def _show(self, *, fresh: bool) -> None:
        drawn = [(name.split()[-1], value) for name, value in self._dice]
        self._eyes.show_picture(render_tray(self._dice, self._seed), fresh=fresh, drawn=drawn)

    @property
    def is_drawn(self) -> bool:
        return bool(self._dice)

    def lay(self, dice: Sequence[Face]) -> None:
        """Put dice that the game already knows into an empty tray."""
        self._dice = [(f"{die['colour'] or ''} {die['kind']}".strip(), die["value"] or 0) for die in dice]
        self._seed = self._chance.getrandbits(31)
        self._show(fresh=True)

    def show_photo(self, data: bytes, vet: Callable[[Scene], None], *, fresh: bool, keep: bool) -> None:
        try:
            picture = load_picture(data)
        except BadInput as error:
            cause = str(error).partition(": ")[2].partition(" (")[0]  # A library's own words follow in brackets.
            cause = "it is not a photo" if cause.startswith("not a") else cause
            raise BadInput(f"That file cannot be used, because {cause}. Try another photo.") from None
        self._dice = []
        self._eyes.show_photo(picture, vet, fresh=fresh, keep=keep)

    def look(self, *, checks: bool) -> str:
        """The latest picture and what was read in it, as JSON. It is never written to disk."""
        latest = self._eyes.latest()
        if latest is None:
            return json.dumps({"picture": None, "dice": [], "checks": [], "trouble": self._eyes.trouble})
        picture, readings = latest
        height, width = picture.shape[:2]
        found = self._eyes.checks() if checks else []
        return json.dumps(
            {
                "picture": _data_url(picture),
                "width": width,
                "height": height,
                "dice": [reading.as_json() for reading in readings],
                "checks": [{"name": check.name, "ok": bool(check.ok), "advice": check.advice} for check in found],
                "trouble": self._eyes.trouble,
            }
        )


def _data_url(picture: Picture) -> str:
    height, width = picture.shape[:2]
    scale = min(1.0, _SHOWN_SIDE / max(height, width))
    size = max(1, round(width * scale)), max(1, round(height * scale))
    small = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    _, jpeg = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 85])
    return "data:image/jpeg;base64," + base64.b64encode(jpeg.tobytes()).decode()
