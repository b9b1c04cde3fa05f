"""Turns a stream of frames into still scenes. The networks run only when the tray has come to rest."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import count

from dicewise.game.dice import Die, Scene, Trouble
from dicewise.models.views import Picture
from dicewise.vision.checks import is_dark
from dicewise.vision.dice_reader import DiceReader
from dicewise.vision.reading import Reading
from dicewise.vision.stillness import ROWS, Stillness, brightness, thumbnail
from dicewise.vision.tracking import Track, Tracker

_FRAMES_COMBINED = 4


class Watcher:
    def __init__(self, reader: DiceReader, ids: Iterator[int] | None = None) -> None:
        self.readings: dict[int, Reading] = {}  # Of the latest scene, by the id of each die.
        self._reader, self._ids = reader, ids or count(1)
        self._stillness, self._tracker = Stillness(), Tracker(self._ids)
        self._still_frames: deque[Picture] = deque(maxlen=_FRAMES_COMBINED)
        self._told: object = None
        self._dark_at: float | None = None  # The brightness of the latest scene, if it was too dark.

    def see(self, frame: Picture, at_ms: float) -> Scene | None:
        """A scene when the tray has come to rest and something is new. Dice that lay there from the start are no roll.

        The frame is kept for a moment, so its array must not be used again.
        """
        small = thumbnail(frame)
        self._stillness.see(small, at_ms)
        if self._stillness.moving:
            self._still_frames.clear()
            self._tracker.glance(small)
        self._still_frames.append(frame)
        if self._stillness.came_to_rest(at_ms):
            readings = self._reader.read(frame, list(self._still_frames)[:-1])
        elif (restless := self._stillness.fidget(at_ms)) is not None:
            readings, scale = self._reader.read(frame), ROWS / len(frame)
            boxes = ([int(edge * scale) for edge in reading.box] for reading in readings)
            if any(restless[top:bottom, left:right].mean() > 0.5 for left, top, right, bottom in boxes):
                return None
        else:
            return None
        lights_came_on = self._dark_at is not None and brightness(small) > 2 * self._dark_at + 10
        scene = self._scene(frame, small, readings, may_be_thrown=self._stillness.has_moved and not lights_came_on)
        self._dark_at = brightness(small) if scene.trouble is Trouble.TOO_DARK else None
        news = ({(die.id, die.kind, die.value, die.sure) for die in scene.dice}, scene.trouble)
        if news == self._told:
            return None
        self._told = news
        return scene

    def see_still(self, picture: Picture, *, fresh: bool = True) -> Scene:
        """A single picture. If `fresh` all its dice count as thrown, otherwise only those new since the last one."""
        if fresh:
            self._tracker = Tracker(self._ids)
        return self._scene(picture, thumbnail(picture), self._reader.read(picture), may_be_thrown=True)

    def _scene(self, frame: Picture, small: Picture, readings: Sequence[Reading], *, may_be_thrown: bool) -> Scene:
        tracks = self._tracker.settle(readings, small, ROWS / len(frame), may_be_thrown=may_be_thrown)
        self.readings = {track.id: track.reading for track in tracks}
        trouble = None
        if is_dark(small):
            trouble = Trouble.TOO_DARK
        elif any(reading.small for reading in readings):
            trouble = Trouble.TOO_SMALL
        return Scene(tuple(_die(track, min(frame.shape[:2])) for track in tracks), trouble)


def _die(track: Track, short_side: int) -> Die:
    reading, (blue, green, red) = track.reading, map(int, track.spot.colour)
    x, y, size = (length / short_side for length in reading.die)
    return Die(reading.kind, reading.value, reading.sure, track.id, track.thrown, (x, y), size, (blue, green, red))
