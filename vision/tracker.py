"""Keeps a track for each die, to tell the thrown from the nudged, slid, knocked, hidden or left alone."""

import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import permutations
from operator import attrgetter
from statistics import fmean
from typing import NamedTuple

import lap
import numpy as np

from dicewise.game.dice import Die
from dicewise.models.views import Circle, Picture
from dicewise.vision import limits
from dicewise.vision.reading import Reading
from dicewise.vision.spots import Spot

_MOST_DICE = 12  # That are searched for a pattern, or remembered once they have gone.
_face = attrgetter("kind", "value")


class State(Enum):
    MOVING = auto()  # Its place has stirred, and it can be seen. Then: SETTLING, HIDDEN or GONE.
    SETTLING = auto()  # It has been read where it lies, as every new track has. Then: any other state.
    AT_REST = auto()  # A scene has told of it there, by its id. Then: any other state.
    HIDDEN = auto()  # It cannot be seen, and its place is not bare. Then: MOVING, SETTLING or GONE.
    GONE = auto()  # Its place was bare. Only a move of the whole tray brings its id back.


class Track:
    def __init__(self, frame: Picture, reading: Reading, at: float) -> None:
        self.id, self.state, self.since, self.rolls_hidden = 0, State.SETTLING, at, 0
        self.reading, self.spot = reading, Spot(frame, reading.die)
        self.home = self.place = reading.die  # Where the last scene had it, and where it has been followed to.
        self._readings, self._missed = [reading], 0

    @property
    def lies(self) -> bool:
        return self.state in (State.SETTLING, State.AT_REST)

    def follow(self, frame: Picture, is_bare: Callable[[Circle], bool]) -> None:
        """Its place has stirred. What is followed once the die was hidden may be another that looks like it."""
        if place := self.spot.find(frame, self.place):
            is_itself = self.state is not State.HIDDEN or place.widths_from(self.home) < limits.UNMOVED
            self.place, self.state = place, State.MOVING if is_itself else State.HIDDEN
        else:
            self.state = State.GONE if is_bare(self.place) else State.HIDDEN

    def read(self, frame: Picture, reading: Reading) -> None:
        # Where something has stirred, another face is another lie of the die, and no second opinion.
        is_second_opinion = self.lies or reading.value == self.reading.value
        self._readings = [*self._readings * is_second_opinion, reading][-limits.READINGS :]
        verdict = self._verdict()
        # A shadow or a finger must not make a die that was told surely a doubtful one.
        best = self.reading if self.id and self.reading.sure and not verdict.sure else verdict
        self.reading = replace(best, box=reading.box, die=reading.die, face=reading.face)
        self.state, self.place, self.spot = State.SETTLING, reading.die, Spot(frame, reading.die)

    def miss(self, frame: Picture, *, is_replaced: bool) -> None:
        """A barely found die stands if it was once fairly clear: a question costs less than a die that is missing."""
        self._missed += 1
        clearest = max(r.confidence * (r.legible and r.value is not None) for r in self._readings)
        stands = not is_replaced and (clearest > limits.FAIRLY_CLEAR or self._missed <= len(self._readings))
        if self.state is not State.HIDDEN and stands and self.spot.lies_at(frame, self.place):
            self.state, self.reading = State.SETTLING, self.reading if self.id else self._verdict()
        else:
            self.state = State.HIDDEN

    def cost(self, reading: Reading, expected: Circle | None = None) -> float:
        """How much speaks against a `reading` being of this die, in widths. It may be `expected` somewhere else."""
        old, is_hidden = self.reading, self.state is State.HIDDEN
        cost = (expected or self.place).widths_from(reading.die)
        if self.lies and not expected:  # Nothing has stirred there, so whatever is read is a second opinion.
            return cost
        if is_hidden and not expected:
            cost = min(cost + limits.JOSTLED, self.home.widths_from(reading.die))
        if _face(old) != _face(reading):
            is_clear = is_hidden and min(old.confidence, reading.confidence) > limits.FAIRLY_CLEAR
            cost += limits.ROLLED_OVER if is_clear or (old.sure and reading.sure) else limits.UNMOVED + cost
        return cost + limits.BODY * (self.colour_gap(reading) > limits.OTHER_COLOUR)

    def colour_gap(self, reading: Reading) -> float:
        """What is left once the darker is brightened, by up to twice, as if out of a shadow."""
        dark, light = sorted((self.reading.shade or (0, 0, 0), reading.shade or (0, 0, 0)), key=sum)
        return math.dist([min(sum(light) / max(sum(dark), 1), 2) * channel for channel in dark], light)

    def _verdict(self) -> Reading:
        """The face that most was said for. It is sure only if no reading argues with it."""
        sides = [[r for r in self._readings if _face(r) == _face(one)] for one in self._readings]
        backers = max(sides, key=lambda side: sum(reading.confidence + reading.sure for reading in side))
        is_disputed = any(reading.confidence > limits.ARGUES for reading in self._readings if reading not in backers)
        best = max(backers, key=lambda reading: (reading.sure, reading.confidence))
        is_steady = all(r.sure for r in backers) or fmean(r.confidence for r in backers) > limits.STEADY
        return replace(best, sure=best.sure and is_steady and not is_disputed and len(backers) > self._missed)


Pairs = dict[Reading, Track]


class Account(NamedTuple):
    """What has happened to the dice since the last scene."""

    known: Pairs  # For a die in view, the track that has its id.
    thrown: list[Track]
    all_moved: bool  # The camera has, or the tray.


def assign(tracks: Sequence[Track], readings: Sequence[Reading], most: float, places: Sequence[Circle] = ()) -> Pairs:
    """As many pairs as cost no more than `most`, for the least in all. The dice may be expected at other `places`."""
    if not (tracks and readings):
        return {}
    costs = np.array([[t.cost(r, places[n] if places else None) for n, t in enumerate(tracks)] for r in readings])
    _, columns, _ = lap.lapjv(np.where(costs > most, 1, costs - most * len(readings)), extend_cost=True, cost_limit=0.5)
    return {reading: tracks[column] for reading, column in zip(readings, columns, strict=True) if column >= 0}


class Tracker:
    def __init__(self, ids: Iterator[int]) -> None:
        self.tracks: list[Track] = []
        self._ids, self._departed = ids, deque[Track](maxlen=_MOST_DICE)

    @property
    def lying(self) -> list[Track]:
        return sorted((track for track in self.tracks if track.lies), key=lambda track: track.reading.die.x)

    @property
    def hidden(self) -> list[Circle]:
        return [track.home for track in self.tracks if track.state is State.HIDDEN]

    def read(self, frame: Picture, readings: Sequence[Reading], since: float) -> None:
        """Take the readings of dice that have lain still `since` that time."""
        present = [track for track in self.tracks if track.state is not State.GONE]
        # What has been hidden through a roll is known again only by its looks.
        candidates = [track for track in present if not track.rolls_hidden or track.spot.lies_at(frame, track.home)]
        pairs = assign(candidates, readings, limits.JOSTLED)
        for reading, track in pairs.items():
            track.read(frame, reading)
        for track in set(present) - set(pairs.values()):
            track.miss(frame, is_replaced=any(track.place.widths_from(r.die) < limits.BODY for r in readings))
        self.tracks = [track for track in self.tracks if track.id or track.lies]
        self.tracks += [Track(frame, reading, since) for reading in readings if reading not in pairs]

    def account(self, frame: Picture, is_new: Callable[[Circle], bool], *, is_untouched: bool = False) -> Account:
        """The first explanation that needs no throw at all. With none, each die that is new to its place was thrown."""
        lying = self.lying
        # Among dice that were thrown, one near an old place with the old value may be a coincidence.
        certain = {track.reading: track for track in lying if track.id}
        wanted = {track.reading for track in lying if track.reading.is_convincing}
        whole = (told for told in self._explanations(frame, certain, is_untouched) if wanted <= set(told[0]))
        known, all_moved = next(whole, (certain, False))
        thrown = [track for track in lying if track.reading not in known and is_new(track.place)]
        # A doubtful something at the frame's edge comes and goes with every shiver of the camera.
        return Account(known, thrown * any(track.reading in wanted for track in thrown), all_moved)

    def settle(self, account: Account, is_bare: Callable[[Circle], bool], short_side: int) -> tuple[Die, ...]:
        """Give each die in view its id, forget those that are not coming back, and tell of the dice."""
        lying, ids = self.lying, {reading: track.id for reading, track in account.known.items()}
        missing = [track for track in self.tracks if not track.lies and track not in account.known.values()]
        self._departed.extend(missing)
        guesses = assign(missing, [track.reading for track in account.thrown], 3 * limits.ROLLED_OVER)
        # A knocked die may show any face anywhere, but it has its colour still.
        gaps = {old.id: {new: old.colour_gap(new.reading) for new in lying} for old in self._departed}
        dice = []
        for track in lying:
            r, track.id = track.reading, ids.get(track.reading) or next(self._ids)
            track.state, track.home, track.rolls_hidden = State.AT_REST, track.place, 0
            x, y, size = (length / short_side for length in r.die)
            is_thrown, perhaps = track in account.thrown, guesses[r].id if r in guesses else 0
            is_not = (id for id, to in gaps.items() if is_thrown and to[track] > min(to.values()) + limits.OTHER_COLOUR)
            face = r.kind, r.value, r.sure
            dice.append(Die(*face, track.id, is_thrown, (x, y), size, r.shade, r.colour, tuple(is_not), perhaps))
        for track in missing:
            track.place, track.rolls_hidden = track.home, track.rolls_hidden + bool(account.thrown)
            is_replaced = account.all_moved or any(track.home.widths_from(t.home) < limits.BODY for t in lying)
            if is_replaced or track.rolls_hidden >= limits.ROLLS_HIDDEN or is_bare(track.home):
                track.state = State.GONE
        self.tracks = lying + [track for track in missing if track.state is State.HIDDEN]
        return tuple(dice)

    def _explanations(self, frame: Picture, certain: Pairs, is_untouched: bool) -> Iterator[tuple[Pairs, bool]]:
        """Ways in which the dice in view may be the old ones, each with whether all have moved together."""
        readings = [track.reading for track in self.lying]
        named = [track for track in self.tracks if track.id and not track.rolls_hidden]
        hidden, strangers = [t for t in named if t.state is State.HIDDEN], [r for r in readings if r not in certain]
        yield certain | assign(hidden, strangers, limits.SHOVED if len(readings) < len(named) else limits.NUDGED), False
        for places, turn in _patterns(named, readings) if 2 <= len(readings) <= _MOST_DICE else ():
            pairs = assign(named, readings, 2 * limits.JOSTLED, places)
            # Dice thrown afresh may happen to lie as before, if they are few. But then each has turned by itself.
            alike = sum(track.spot.lies_at(frame, reading.die) for reading, track in pairs.items())
            if (abs(turn - 1) > limits.SLANT and len(pairs) > 2) or 2 * alike > len(pairs):
                yield pairs, any(track.home.widths_from(r.die) > limits.JOSTLED for r, track in pairs.items())
        if is_untouched and len(readings) == len(named):  # Nothing has come near that could throw them.
            yield assign(named, readings, 2 * limits.SHOVED, [track.home for track in named]), True


def _patterns(tracks: Sequence[Track], readings: Sequence[Reading]) -> Iterator[tuple[list[Circle], complex]]:
    """Where the dice would be after each move of the camera that accounts for two of them, and its turn and zoom."""
    first = max(readings, key=lambda reading: reading.sure)
    last = max(readings, key=lambda reading: reading.die.widths_from(first.die))
    homes, start = {track: complex(*track.home[:2]) for track in tracks}, complex(*first.die[:2])
    for one, other in permutations(tracks, 2):
        turn = (complex(*last.die[:2]) - start) / (homes[other] - homes[one] or 1)
        zoom = (first.die.across + last.die.across) / (one.home.across + other.home.across)
        if abs(abs(turn) / zoom - 1) < limits.SLANT and one.cost(first, first.die) < limits.NUDGED:
            places = [(home - homes[one]) * turn + start for home in homes.values()]
            yield [Circle(place.real, place.imag, first.die.across) for place in places], turn
