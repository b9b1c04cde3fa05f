"""Lets readings over time decide whether each die is at rest, and what it shows."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean, median

from dicewise.models.views import Circle, Picture
from dicewise.vision.reading import Reading
from dicewise.vision.spots import ALIKE, UNMOVED, Spot, carried, surroundings

_SAME_PLACE = 0.35  # In widths.
_READINGS_KEPT = 4


def _is_fairly_clear(reading: Reading) -> bool:
    return reading.value is not None and reading.legible and reading.confidence > 0.6


@dataclass(eq=False)
class Sighting:
    """One die, for as long as it has lain in one place."""

    readings: list[Reading]
    place: Circle
    spot: Spot
    since: float
    missed: int = 0  # Readings that passed it over, though it looked the same.

    def verdict(self) -> Reading:
        """The face that most was said for. It is sure only if no reading argues with it."""
        votes: Counter[tuple[str, int | None]] = Counter()
        for reading in self.readings:
            votes[reading.kind, reading.value] += round(100 * reading.confidence) + 100 * reading.sure + 1
        face = max(votes, key=votes.__getitem__)
        backers = [reading for reading in self.readings if (reading.kind, reading.value) == face]
        is_disputed = any(reading.confidence > 0.4 for reading in self.readings if reading not in backers)
        best, latest = max(backers, key=lambda reading: (reading.sure, reading.confidence)), self.readings[-1]
        is_steady = all(r.sure for r in backers) or fmean(r.confidence for r in backers) > 0.75
        sure = best.sure and is_steady and not is_disputed and len(backers) > self.missed
        return replace(best, sure=sure, box=latest.box, die=latest.die, face=latest.face)


class Settling:
    def __init__(self) -> None:
        self.sightings: list[Sighting] = []
        self.agreed = False  # Whether the latest reading found every die where the one before it had.

    def carry(self, sway: Picture) -> None:
        for sighting in self.sightings:
            sighting.place = carried(sighting.place, sway)

    def add(
        self, frame: Picture, readings: Sequence[Reading], at: float, has_stirred: Callable[[Circle], bool]
    ) -> None:
        unmoved = self._unmoved(frame)
        self.agreed = all(old in unmoved for old in self.sightings if old.readings[-1].is_convincing)
        self.sightings = []
        for reading in readings:
            old = next((old for old in unmoved if old.place.widths_from(reading.die) < _SAME_PLACE), None)
            sighting = Sighting([reading], reading.die, Spot(frame, reading.die), at)
            if old:
                unmoved.remove(old)
            # Where something has stirred, another face is another lie of the die, and no second opinion.
            if old and (old.readings[-1].value == reading.value or not has_stirred(reading.die)):
                sighting.readings, sighting.since = [*old.readings, reading][-_READINGS_KEPT:], old.since
            elif reading.is_convincing:
                self.agreed = False
            self.sightings.append(sighting)
        # A die at the limit of what can be found comes and goes. It stands while it is found as often as not, or
        # if its number was once fairly clear: a question costs less than a throw with a die missing.
        for old in unmoved:
            old.missed += 1
            if old.missed <= len(old.readings) or any(map(_is_fairly_clear, old.readings)):
                self.sightings.append(old)

    def _unmoved(self, frame: Picture) -> list[Sighting]:
        """Those that look the same and lie where they did, on the tray or among the other dice."""
        found = {}
        for sighting in self.sightings:
            likeness, place = sighting.spot.find(surroundings(frame, sighting.place), sighting.place)
            if likeness > ALIKE:
                found[sighting] = place
        shifts = [complex(place.x - old.place.x, place.y - old.place.y) for old, place in found.items()]
        shared = complex(median(s.real for s in shifts), median(s.imag for s in shifts)) if len(shifts) > 1 else 0
        unmoved = []
        for (old, place), shift in zip(found.items(), shifts, strict=True):
            if min(abs(shift), abs(shift - shared)) < UNMOVED * place.across:
                old.place = place
                unmoved.append(old)
        return unmoved
