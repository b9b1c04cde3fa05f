"""Follows each die from one still scene to the next, to tell the thrown from the nudged, hidden or left alone."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from dicewise.models.views import Picture
from dicewise.vision.checks import is_dark
from dicewise.vision.reading import Reading
from dicewise.vision.spots import Spot
from dicewise.vision.stillness import changed

# How far a die may have gone, in its own widths, and still be the same roll.
_UNMOVED, _JOSTLED, _NUDGED, _SHOVED = 0.12, 0.25, 1.1, 2.5
_BARE_FRAMES = 2  # In which a die's place must be seen bare before it counts as picked up.


@dataclass(eq=False)
class Track:
    id: int
    reading: Reading
    spot: Spot
    thrown: bool
    bare_frames: int = 0

    @property
    def lifted(self) -> bool:
        return self.bare_frames >= _BARE_FRAMES


def _moved(track: Track, reading: Reading) -> float:
    return track.reading.die.widths_from(reading.die)


def _same_face(track: Track, reading: Reading) -> bool:
    return (track.reading.kind, track.reading.value) == (reading.kind, reading.value)


def _may_be_same_face(track: Track, reading: Reading) -> bool:
    return _same_face(track, reading) or not (track.reading.sure and reading.sure)


def _is_convincing(reading: Reading) -> bool:
    return reading.sure or (reading.kind != "other" and (reading.legible or reading.small))


def _pair(
    pairs: dict[Reading, Track],
    tracks: Sequence[Track],
    readings: Sequence[Reading],
    reach: float,
    alike: Callable[[Track, Reading], bool],
) -> dict[Reading, Track]:
    """`pairs` and more, nearest first."""
    pairs = dict(pairs)
    for track, reading in sorted(((t, r) for t in tracks for r in readings), key=lambda pair: _moved(*pair)):
        free = reading not in pairs and track not in pairs.values()
        if free and _moved(track, reading) <= reach and alike(track, reading):
            pairs[reading] = track
    return pairs


class Tracker:
    def __init__(self, ids: Iterator[int]) -> None:
        self._ids = ids
        self._in_view: list[Track] = []
        self._hidden: list[Track] = []
        self._rest: Picture | None = None

    def glance(self, small: Picture) -> None:
        """Watch a moving frame for dice being picked up."""
        changes: dict[int, Picture] = {}
        for track in self._in_view + self._hidden:
            if not track.lifted and track.spot.small.shape == small.shape:
                if id(track.spot.small) not in changes:
                    changes[id(track.spot.small)] = changed(small, track.spot.small)
                track.bare_frames += track.spot.is_bare(small, changes[id(track.spot.small)])

    def settle(self, readings: Sequence[Reading], small: Picture, scale: float, *, may_be_thrown: bool) -> list[Track]:
        """The dice of a still scene. `scale` is cells of `small` for each pixel."""
        if self._rest is not None and self._rest.shape != small.shape:
            self._in_view, self._hidden, self._rest = [], [], None
        for _ in range(_BARE_FRAMES):  # A still scene stands for several frames.
            self.glance(small)
        known = self._in_view + self._hidden
        pairs = self._match([track for track in known if not track.lifted], readings)
        circles = [reading.die.scaled(scale) for reading in readings]
        # A doubtful something at the frame's edge comes and goes with every shiver of the camera.
        may_be_thrown &= any(_is_convincing(reading) for reading in readings if reading not in pairs)
        tracks = []
        for reading, circle in zip(readings, circles, strict=True):
            spot = Spot(small, circle, [other for other in circles if other is not circle])
            if old := pairs.get(reading):
                tracks.append(Track(old.id, _better(old, reading), spot, thrown=False))
            else:
                # Something that was there all along, and only now recognised, was not thrown.
                replaces = any(_moved(track, reading) < 0.5 for track in known)
                was_there = not replaces and self._rest is not None and spot.looks_alike(self._rest)
                tracks.append(Track(next(self._ids), reading, spot, thrown=may_be_thrown and not was_there))
        missing = [track for track in known if not track.lifted and track not in pairs.values()]
        # Dice that went missing may be under a hand, but after a roll they are not coming back.
        gone = any(track.thrown for track in tracks) or (not tracks and self._hides_nothing(small))
        self._in_view, self._hidden, self._rest = tracks, [] if gone else missing, small
        return tracks

    def _hides_nothing(self, small: Picture) -> bool:
        """Whether this is a plain empty tray, or another table altogether."""
        if self._rest is None or is_dark(small):
            return False
        return bool(small.std(axis=(0, 1)).max() < 5 or changed(small, self._rest).mean() > 0.5)

    def _match(self, tracks: Sequence[Track], readings: Sequence[Reading]) -> dict[Reading, Track]:
        certain = _pair({}, tracks, readings, _UNMOVED, _may_be_same_face)
        certain = _pair(certain, tracks, readings, _JOSTLED, _same_face)
        nudged = _pair(certain, tracks, readings, _NUDGED, _same_face)
        nudged = _pair(nudged, tracks, readings, _NUDGED / 2, _may_be_same_face)
        if len(readings) < len(self._in_view):
            shoved = _pair(nudged, self._in_view, readings, _SHOVED, _same_face)
            if len(shoved) == len(readings):  # A grab took some dice and pushed the rest aside.
                return shoved
        arrived = len(nudged) < len(readings)
        left = any(track not in nudged.values() for track in self._in_view + self._hidden)
        # Among dice that were picked up and thrown, one near an old place with the old value is a coincidence.
        return certain if arrived and left else nudged


def _better(track: Track, new: Reading) -> Reading:
    """A shadow or a finger must not make a die that was read surely a doubtful one."""
    if track.reading.sure and not new.sure and (_same_face(track, new) or _moved(track, new) <= _UNMOVED):
        return replace(track.reading, box=new.box, die=new.die, face=new.face)
    return new
