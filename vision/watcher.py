"""Turns a stream of frames into scenes of dice at rest. The networks run only when something has changed."""

from collections.abc import Iterator
from itertools import count

from dicewise.game.dice import Die, Scene, Trouble
from dicewise.models.views import Picture
from dicewise.vision.changes import brightness
from dicewise.vision.checks import is_dark
from dicewise.vision.dice_reader import DiceReader
from dicewise.vision.reading import Reading
from dicewise.vision.rest import Rest, RestJudge
from dicewise.vision.stillness import Stillness
from dicewise.vision.tracking import Track, Tracker
from dicewise.vision.troubles import trouble_with

_STEP_MS = 45  # Frames that come faster are passed over.


class Watcher:
    _stillness: Stillness
    _judge: RestJudge

    def __init__(self, reader: DiceReader, ids: Iterator[int] | None = None) -> None:
        self.readings: dict[int, Reading] = {}  # Of the latest scene, by the id of each die.
        self._reader, self._ids = reader, ids or count(1)
        self._tracker = Tracker(self._ids)
        self._shape: tuple[int, ...] | None = None
        self._dark_at: float | None = None  # The brightness of the latest scene, if it was too dark.
        self._told: object = None

    def see(self, frame: Picture, at_ms: float) -> Scene | None:
        """A scene when the dice are at rest and something is new. Dice that lay there from the start are no roll.

        The frame is kept for a while, so its array must not be used again.
        """
        if frame.shape != self._shape or at_ms < self._stillness.at:
            self._begin(frame, at_ms)
        stillness = self._stillness
        if at_ms - stillness.at < _STEP_MS:
            return None
        stillness.see(frame, at_ms)
        if stillness.sway is not None:
            self._tracker.carry(stillness.sway)
        if stillness.moved_at == at_ms:
            self._tracker.glance(frame, lambda place: stillness.moved_near(place, at_ms))
        outcome = self._judge.see(frame)
        if outcome is None:
            return None
        scene = self._come_to_rest(frame, outcome) if isinstance(outcome, Rest) else self._complain(frame, outcome)
        news = ({(die.id, die.kind, die.value, die.sure) for die in scene.dice}, scene.trouble)
        if news == self._told:
            return None
        self._told = news
        return scene

    def see_still(self, picture: Picture, *, fresh: bool = True) -> Scene:
        """A single picture. If `fresh` all its dice count as thrown, otherwise only those new since the last one."""
        if fresh:
            self._tracker = Tracker(self._ids)
        readings = self._reader.read(picture)
        self._tracker.settle(readings, picture, lambda _: True)
        return self._scene(picture, trouble_with(picture, readings))

    def _begin(self, frame: Picture, at: float) -> None:
        """Whatever is in the first frame was not thrown, however the camera shakes afterwards."""
        readings = self._reader.read(frame)
        self._shape, self._stillness = frame.shape, Stillness(frame, at)
        self._judge = RestJudge(self._reader, self._stillness, frame, readings)
        self._tracker.settle(readings, frame, lambda _: False)
        self._note_the_light()

    def _come_to_rest(self, frame: Picture, rest: Rest) -> Scene:
        stillness = self._stillness
        lights_came_on = self._dark_at is not None and brightness(stillness.small) > 2 * self._dark_at + 10
        self._tracker.settle(rest.readings, frame, lambda die: stillness.was_stirred(die) and not lights_came_on)
        stillness.settle()
        self._note_the_light()
        return self._scene(frame, trouble_with(frame, rest.readings, rest.unread))

    def _note_the_light(self) -> None:
        small = self._stillness.small
        self._dark_at = brightness(small) if is_dark(small) else None

    def _complain(self, frame: Picture, trouble: Trouble) -> Scene:
        """The last scene again, with the reason why there is no newer one."""
        for track in self._tracker.in_view:
            track.thrown = False
        return self._scene(frame, trouble)

    def _scene(self, frame: Picture, trouble: Trouble | None) -> Scene:
        tracks = self._tracker.in_view
        self.readings = {track.id: track.reading for track in tracks}
        return Scene(tuple(_die(track, min(frame.shape[:2])) for track in tracks), trouble)


def _die(track: Track, short_side: int) -> Die:
    reading = track.reading
    x, y, size = (length / short_side for length in reading.die)
    face = (reading.kind, reading.value, reading.sure)
    return Die(*face, track.id, track.thrown, (x, y), size, reading.shade, reading.colour)
