"""Turns a stream of frames into scenes of dice at rest. The networks run only when something has changed."""

import math
from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np

from dicewise.game.dice import Die, Scene, Trouble
from dicewise.models.views import Circle, Picture
from dicewise.vision.changes import brightness
from dicewise.vision.checks import is_dark
from dicewise.vision.dice_reader import DiceReader
from dicewise.vision.reading import Reading
from dicewise.vision.settling import Settling, Sighting
from dicewise.vision.spots import Spot, carried
from dicewise.vision.stillness import Stillness
from dicewise.vision.tracking import Track, Tracker
from dicewise.vision.troubles import trouble_with

_STEP_MS = 45  # Frames that come faster are passed over.
_FIRST_LOOK_MS = 45  # After the last sign of a tumbling die.
_CONFIRM_MS, _GLANCE_MS, _TUMBLING_GLANCE_MS = 125, 300, 600  # Between readings.
_UNDER_A_HAND_MS = 250  # A hand that is still in view may be hiding one of the throw.
_DOUBT_MS = 250
# How long dice at rest wait for something else that moves, if it looks like no die and if it looks like one.
_PATIENCE_MS, _SPINNING_MS = 1000, 6000
_COMPLAINT_MS = 2500
_LIKELY = 0.55  # The finder's score for something that looks like a die.
_HAND = 0.03  # Of the picture.


class Watcher:
    def __init__(self, reader: DiceReader, ids: Iterator[int] | None = None) -> None:
        self.readings: dict[int, Reading] = {}  # Of the latest scene, by the id of each die.
        self._reader, self._ids = reader, ids or count(1)
        self._tracker, self._settling = Tracker(self._ids), Settling()
        self._stillness: Stillness
        self._frame: Picture | None = None
        self._at = self._read_at = -math.inf
        self._wait_ms = 0
        self._unsettled_since: float | None = None  # When dice were first seen that have yet to be reported.
        self._dark_at: float | None = None  # The brightness of the latest scene, if it was too dark.
        self._furniture: list[Circle] = []  # What looked like dice at the last rest, and was not.
        self._told: object = None

    def see(self, frame: Picture, at_ms: float) -> Scene | None:
        """A scene when the dice are at rest and something is new. Dice that lay there from the start are no roll.

        The frame is kept for a while, so its array must not be used again.
        """
        if 0 <= at_ms - self._at < _STEP_MS:
            return None
        before, is_later = self._frame, at_ms >= self._at
        self._frame, self._at = frame, at_ms
        if before is None or before.shape != frame.shape or not is_later:
            self._begin(frame)
            return None
        stillness = self._stillness
        stillness.see(frame, at_ms)
        if stillness.sway is not None:
            self._tracker.carry(stillness.sway)
            self._settling.carry(stillness.sway)
        if stillness.moved_at == at_ms:
            self._tracker.glance(frame, lambda place: stillness.moved_near(place, at_ms))
        if not (stillness.is_stirred and self._is_time_to_read()):
            return None
        scene = self._read(frame, before)
        news = scene and ({(die.id, die.kind, die.value, die.sure) for die in scene.dice}, scene.trouble)
        if scene is None or news == self._told:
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

    def _begin(self, frame: Picture) -> None:
        """Whatever is in the first frame was not thrown, however the camera shakes afterwards."""
        readings = self._reader.read(frame)
        self._stillness, self._read_at, self._wait_ms = Stillness(frame, self._at), self._at, _CONFIRM_MS
        self._tracker.settle(readings, frame, lambda _: False)
        self._settling = Settling()
        self._settling.add(frame, readings, self._at, lambda _: False)
        self._note_the_light()

    def _is_time_to_read(self) -> bool:
        stillness, waited = self._stillness, self._at - self._read_at
        if self._at - stillness.tumbled_at < _FIRST_LOOK_MS:
            self._wait_ms = _CONFIRM_MS
            return self._at - max(self._read_at, stillness.stirred_at) >= _TUMBLING_GLANCE_MS
        is_calm = self._at - stillness.moved_at >= _FIRST_LOOK_MS
        if not (is_calm or stillness.has_islands or self._wait_ms == _CONFIRM_MS):
            return self._at - max(self._read_at, stillness.stirred_at) >= _TUMBLING_GLANCE_MS
        return waited >= (_CONFIRM_MS if is_calm else self._wait_ms)

    def _read(self, frame: Picture, before: Picture) -> Scene | None:
        stillness, settling, at, last_read = self._stillness, self._settling, self._at, self._read_at
        self._read_at, self._wait_ms = at, _GLANCE_MS
        candidates = self._reader.find(frame)
        likely = [die for score, die in candidates if score > _LIKELY]
        if not likely and not settling.sightings:
            self._unsettled_since = None
        elif self._unsettled_since is None:
            self._unsettled_since = at
        if any(
            self._is_rolling(die, frame, before) and not stillness.is_fidget(die)
            for die in _apart(likely, self._furniture)
        ):
            return self._complaint(frame, Trouble.NOT_STILL)
        is_steady = max(stillness.moved_at, stillness.swayed_at) < at
        readings = self._reader.read(frame, [before] if is_steady else [], found=candidates)
        settling.add(frame, readings, at, lambda die: stillness.moved_near(die, last_read + 1, 0.3))
        things = _apart(likely, [sighting.place for sighting in settling.sightings])
        unread = [thing for thing in _apart(things, self._furniture) if stillness.was_stirred(thing)]
        if new := [sighting for sighting in settling.sightings if stillness.was_stirred(sighting.place)]:
            if trouble := self._unrest(new, unread, last_read):
                if not self._has_waited_long():
                    self._wait_ms = _CONFIRM_MS
                return self._complaint(frame, trouble)
        elif stillness.tumbled_at >= last_read or not (settling.agreed or is_dark(stillness.small)):
            return self._complaint(frame, Trouble.NOT_STILL)
        self._furniture = things
        return self._come_to_rest(frame, [die for die in unread if not stillness.moved_near(die, last_read)])

    def _is_rolling(self, die: Circle, frame: Picture, before: Picture) -> bool:
        """A shadow that crosses a die changes its cells, but not its pattern."""
        sway = self._stillness.sway
        if not self._stillness.moved_near(die, self._at, 0.3):
            return False
        return not Spot(frame, die).lies_at(die if sway is None else carried(die, np.linalg.inv(sway)), before)

    def _unrest(self, new: Sequence[Sighting], unread: Sequence[Circle], last_read: float) -> Trouble | None:
        """Why dice that may have just been thrown are not to be reported yet."""
        stillness, rested = self._stillness, self._at - max(sighting.since for sighting in new)
        is_rolling = stillness.rolled_at >= last_read or stillness.tumbled_at == self._at
        if not self._settling.agreed or (is_rolling and rested < _PATIENCE_MS):
            return Trouble.NOT_STILL
        doubtful = [sighting.place for sighting in new if not sighting.verdict().sure]
        # A die that spins on a corner is the same blur in every frame.
        restless = [die for die in (*doubtful, *unread) if stillness.moved_near(die, self._at - _DOUBT_MS, 0.3)]
        is_spinning = not all(map(stillness.is_fidget, restless))
        if rested < (_SPINNING_MS if is_spinning else _DOUBT_MS if doubtful else 0):
            return Trouble.NOT_STILL
        skin = stillness.skin()
        if any(stillness.is_held(sighting.place, skin) for sighting in new):
            return Trouble.HELD
        is_reaching = skin.mean() > _HAND and stillness.moved_at >= last_read
        return Trouble.HELD if is_reaching and rested < _UNDER_A_HAND_MS else None

    def _come_to_rest(self, frame: Picture, unread: Sequence[Circle]) -> Scene:
        stillness = self._stillness
        readings = sorted((sighting.verdict() for sighting in self._settling.sightings), key=lambda r: r.die.x)
        lights_came_on = self._dark_at is not None and brightness(stillness.small) > 2 * self._dark_at + 10
        self._tracker.settle(readings, frame, lambda die: stillness.was_stirred(die) and not lights_came_on)
        stillness.settle()
        self._unsettled_since = None
        self._note_the_light()
        return self._scene(frame, trouble_with(frame, readings, unread))

    def _note_the_light(self) -> None:
        small = self._stillness.small
        self._dark_at = brightness(small) if is_dark(small) else None

    def _has_waited_long(self) -> bool:
        return self._unsettled_since is not None and self._at - self._unsettled_since >= _COMPLAINT_MS

    def _complaint(self, frame: Picture, trouble: Trouble) -> Scene | None:
        """The last scene again, with the reason why there is no newer one."""
        if not self._has_waited_long():
            return None
        for track in self._tracker.in_view:
            track.thrown = False
        return self._scene(frame, trouble)

    def _scene(self, frame: Picture, trouble: Trouble | None) -> Scene:
        tracks = self._tracker.in_view
        self.readings = {track.id: track.reading for track in tracks}
        return Scene(tuple(_die(track, min(frame.shape[:2])) for track in tracks), trouble)


def _apart(places: Sequence[Circle], others: Sequence[Circle]) -> list[Circle]:
    return [place for place in places if all(place.widths_from(other) > 0.5 for other in others)]


def _die(track: Track, short_side: int) -> Die:
    reading = track.reading
    x, y, size = (length / short_side for length in reading.die)
    face = (reading.kind, reading.value, reading.sure)
    return Die(*face, track.id, track.thrown, (x, y), size, reading.shade, reading.colour)
