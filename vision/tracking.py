"""Follows each die from one rest to the next, to tell the thrown from the nudged, slid, hidden or left alone."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from dicewise.models.views import Circle, Picture
from dicewise.vision.reading import Reading
from dicewise.vision.spots import Spot, carried, surroundings

# How far a die may have gone unseen, in its own widths, and still be the same roll.
_UNMOVED, _JOSTLED, _NUDGED, _SHOVED = 0.15, 0.25, 1.1, 2.5
_ALIKE, _THE_SAME = 0.72, 0.85
_BARE_FRAMES = 2  # In which a die's place must be seen bare before it counts as picked up.
_ROLLS_HIDDEN = 2  # After this many rolls, a die that went missing is not coming back.


@dataclass(eq=False)
class Track:
    id: int
    reading: Reading
    spot: Spot
    thrown: bool
    home: Circle  # Where it came to rest.
    place: Circle  # Where it has been followed to since.
    was_lost: bool = False  # If so, what is followed now may be another die that looks like it.
    bare_frames: int = 0
    rolls_hidden: int = 0

    @property
    def lifted(self) -> bool:
        return self.bare_frames >= _BARE_FRAMES

    def follow(self, frame: Picture) -> None:
        view = surroundings(frame, self.place)
        likeness, place = self.spot.find(view, self.place)
        if likeness > _ALIKE:
            self.place = place
        else:
            self.was_lost = True
            self.bare_frames += _is_in(frame, self.place) and self.spot.is_bare(view)


Pairs = dict[Reading, Track]


def _is_in(frame: Picture, place: Circle) -> bool:
    """A hand-held camera may turn away from a die, and back."""
    return bool(0 <= place.x < frame.shape[1] and 0 <= place.y < frame.shape[0])


def _moved(track: Track, reading: Reading) -> float:
    return min(track.home.widths_from(reading.die), track.place.widths_from(reading.die))


def _same_face(track: Track, reading: Reading) -> bool:
    return (track.reading.kind, track.reading.value) == (reading.kind, reading.value)


def _may_be_same_face(track: Track, reading: Reading) -> bool:
    return _same_face(track, reading) or not (track.reading.sure and reading.sure)


def _is_beyond_doubt(track: Track, reading: Reading) -> bool:
    """Whether the die was followed all the way, or never left its place."""
    if track.was_lost and (track.bare_frames or track.home.widths_from(reading.die) > _JOSTLED):
        return False
    return _same_face(track, reading) or (_may_be_same_face(track, reading) and _moved(track, reading) <= _UNMOVED)


def _pair(
    pairs: Pairs,
    tracks: Sequence[Track],
    readings: Sequence[Reading],
    reach: float,
    alike: Callable[[Track, Reading], bool],
) -> Pairs:
    """`pairs` and more, nearest first."""
    pairs = dict(pairs)
    for track, reading in sorted(((t, r) for t in tracks for r in readings), key=lambda pair: _moved(*pair)):
        free = reading not in pairs and track not in pairs.values()
        if free and _moved(track, reading) <= reach and alike(track, reading):
            pairs[reading] = track
    return pairs


def _likeness(spot: Spot, frame: Picture, place: Circle) -> float:
    return spot.find(surroundings(frame, place), place)[0]


class Tracker:
    def __init__(self, ids: Iterator[int]) -> None:
        self._ids = ids
        self.in_view: list[Track] = []
        self._hidden: list[Track] = []
        self._rest: Picture | None = None  # The frame of the last rest.
        self._back = np.eye(3)  # From the latest frame to that one.

    def carry(self, sway: Picture) -> None:
        self._back = self._back @ np.linalg.inv(sway)
        for track in self.in_view + self._hidden:
            track.home, track.place = carried(track.home, sway), carried(track.place, sway)

    def glance(self, frame: Picture, is_disturbed: Callable[[Circle], bool]) -> None:
        """Watch a moving frame for dice that slide or are picked up."""
        for track in self.in_view + self._hidden:
            if not track.lifted and (track.bare_frames or is_disturbed(track.place)):
                track.follow(frame)

    def settle(self, readings: Sequence[Reading], frame: Picture, may_be_thrown: Callable[[Circle], bool]) -> None:
        """Take the dice of a tray at rest."""
        if self._rest is not None and self._rest.shape != frame.shape:
            self.in_view, self._hidden, self._rest = [], [], None
        known, pairs = self.in_view + self._hidden, self._match(readings, frame)
        tracks = []
        for reading in readings:
            spot = Spot(frame, reading.die)
            if old := pairs.get(reading):
                tracks.append(Track(old.id, _better(old, reading), spot, False, reading.die, reading.die))
            else:
                replaces = any(_moved(track, reading) < 1.3 for track in known)
                thrown = may_be_thrown(reading.die) and (replaces or not self._was_there(spot, reading.die))
                tracks.append(Track(next(self._ids), reading, spot, thrown, reading.die, reading.die))
        # A doubtful something at the frame's edge comes and goes with every shiver of the camera.
        is_roll = any(track.thrown and track.reading.is_convincing for track in tracks)
        for track in tracks:
            track.thrown &= is_roll
        missing = [track for track in known if track not in pairs.values()]
        self._hidden = [track for track in missing if _may_come_back(track, frame, readings, is_roll=is_roll)]
        self.in_view, self._rest, self._back = tracks, frame, np.eye(3)

    def _was_there(self, spot: Spot, die: Circle) -> bool:
        """Something that lay there all along, and is only now recognised, was not thrown."""
        return self._rest is not None and _likeness(spot, self._rest, carried(die, self._back)) > _ALIKE

    def _match(self, readings: Sequence[Reading], frame: Picture) -> Pairs:
        def looks_the_same(track: Track, reading: Reading) -> bool:
            is_home = track.home.widths_from(reading.die) <= _JOSTLED and _may_be_same_face(track, reading)
            return is_home and _likeness(track.spot, frame, reading.die) > _THE_SAME

        known = [track for track in self.in_view + self._hidden if not track.lifted]
        recent = [track for track in known if not track.rolls_hidden]
        certain = _pair({}, recent, readings, _JOSTLED, _is_beyond_doubt)
        certain = _pair(certain, known, readings, _JOSTLED, looks_the_same)
        nudged = _pair(certain, recent, readings, _NUDGED, _same_face)
        nudged = _pair(nudged, recent, readings, _NUDGED / 2, _may_be_same_face)
        # Each of these explains all the dice without a throw, or is not believed.
        explanations = [nudged, _pair(nudged, self.in_view, readings, _UNMOVED, looks_the_same)]
        if len(readings) < len(self.in_view):  # A grab took some dice and pushed the rest aside.
            explanations.append(_pair(nudged, self.in_view, readings, _SHOVED, _same_face))
        slid = _slid_together(self.in_view, readings)
        # A tray that is jerked aside leaves the old places bare, as a scoop does, but it does not turn the dice.
        lifted = [(track.spot, reading.die) for reading, track in slid.items() if track.lifted]
        if 2 * sum(_likeness(spot, frame, die) > _ALIKE for spot, die in lifted) >= len(lifted):
            explanations.append(slid)
        whole = (pairs for pairs in explanations if not any(r.is_convincing for r in readings if r not in pairs))
        # Among dice that were thrown, one near an old place with the old value may be a coincidence.
        return next(whole, certain)


def _slid_together(tracks: Sequence[Track], readings: Sequence[Reading]) -> Pairs:
    """The most dice that one movement of the tray, or of the camera, takes from their old places to their new."""
    best: Pairs = {}
    if 2 <= len(readings) <= 12:
        first = min(readings, key=lambda reading: not reading.sure)
        last = max(readings, key=lambda reading: reading.die.widths_from(first.die))
        for one in (track for track in tracks if _same_face(track, first)):
            for other in (track for track in tracks if track is not one and _may_be_same_face(track, last)):
                turn = (_point(last.die) - _point(first.die)) / (_point(other.home) - _point(one.home) or 1)
                # Two dice thrown afresh may well lie as far apart as before, but hardly in the same direction.
                if abs(abs(turn) - 1) < 0.12 and abs(turn - 1) < (0.15 if len(readings) == 2 else 0.8):
                    pairs = {
                        reading: track
                        for track in tracks
                        for reading in readings
                        if abs((_point(track.home) - _point(one.home)) * turn + _point(first.die) - _point(reading.die))
                        < _JOSTLED * reading.die.across
                        and _may_be_same_face(track, reading)
                    }
                    best = max(best, pairs, key=len)
    return best


def _point(circle: Circle) -> complex:
    return complex(circle.x, circle.y)


def _may_come_back(track: Track, frame: Picture, readings: Sequence[Reading], *, is_roll: bool) -> bool:
    """Whether a die that went missing may only be under a hand."""
    track.rolls_hidden += is_roll
    if track.lifted or track.rolls_hidden >= _ROLLS_HIDDEN or any(_moved(track, r) < 0.5 for r in readings):
        return False
    return not (_is_in(frame, track.place) and track.spot.is_bare(surroundings(frame, track.place)))


def _better(track: Track, new: Reading) -> Reading:
    """A shadow or a finger must not make a die that was read surely a doubtful one."""
    if track.reading.sure and not new.sure and (_same_face(track, new) or _moved(track, new) <= _UNMOVED):
        return replace(track.reading, box=new.box, die=new.die, face=new.face)
    return new
