"""Decides when to read, and from the readings whether the dice have come to rest."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dicewise.game.dice import Trouble
from dicewise.models.views import Circle, Picture
from dicewise.vision.checks import is_dark
from dicewise.vision.dice_reader import DiceReader
from dicewise.vision.reading import Reading
from dicewise.vision.settling import Settling, Sighting
from dicewise.vision.spots import Spot, carried
from dicewise.vision.stillness import Stillness

# Between readings: of dice that may be at rest, of a tray where something moves, and of one where nothing can be read.
_CONFIRM_MS, _GLANCE_MS, _SELDOM_MS = 125, 300, 600
# How long dice at rest wait before they are reported, if:
_DOUBT_MS = 250  # one of them is doubtful, or cannot be read at all;
_REACHING_MS = 250  # a hand moves, and may be hiding one of the throw;
_TOUCHING_MS = 800  # a hand is at one of them, and may be scooping them up;
_ROLLING_MS = 1000  # something of a die's size moves;
_SPINNING_MS = 6000  # something that looks like a die moves.
_COMPLAINT_MS = 2500
_LIKELY = 0.55  # The finder's score for something that looks like a die.
_TOUCHING, _HOLDING = 0.12, 0.4  # Shares of the table round a die that a hand covers.


@dataclass(frozen=True)
class Rest:
    readings: list[Reading]
    unread: list[Circle]  # New things that look like dice from afar, but that the reader turned down.


class RestJudge:
    def __init__(self, reader: DiceReader, stillness: Stillness, frame: Picture, readings: Sequence[Reading]) -> None:
        self._reader, self._stillness, self._settling = reader, stillness, Settling()
        self._settling.add(frame, readings, stillness.at, lambda _: False)
        self._before, self._read_at = frame, stillness.at
        self._is_expectant = True  # Whether dice may be about to be found at rest.
        self._unsettled_since: float | None = None
        self._furniture: list[Circle] = []  # What looked like dice at the last rest, and was not.

    def see(self, frame: Picture) -> Rest | Trouble | None:
        """For each frame that the `Stillness` has seen. Trouble is why dice in view have long had no reading."""
        stillness, before, self._before = self._stillness, self._before, frame
        if stillness.sway is not None:
            self._settling.carry(stillness.sway)
        self._is_expectant |= stillness.tumbled_at == stillness.at
        if not (stillness.is_stirred and self._is_time_to_read()):
            return None
        self._is_expectant = False
        outcome, self._read_at = self._read(frame, before), stillness.at
        if isinstance(outcome, Rest):
            self._unsettled_since = None
            return outcome
        return outcome if self._has_waited_long() else None

    def _is_time_to_read(self) -> bool:
        stillness, at = self._stillness, self._stillness.at
        if stillness.tumbled_at < at:
            if stillness.moved_at < at or (self._is_expectant and not self._has_waited_long()):
                return at - self._read_at >= _CONFIRM_MS
            if stillness.has_islands or self._is_expectant:
                return at - self._read_at >= _GLANCE_MS
        return at - max(self._read_at, stillness.stirred_at) >= _SELDOM_MS

    def _has_waited_long(self) -> bool:
        return self._unsettled_since is not None and self._stillness.at - self._unsettled_since >= _COMPLAINT_MS

    def _read(self, frame: Picture, before: Picture) -> Rest | Trouble:
        stillness, settling, at = self._stillness, self._settling, self._stillness.at
        candidates = self._reader.find(frame)
        likely = [die for score, die in candidates if score > _LIKELY]
        if not likely and not settling.sightings:
            self._unsettled_since = None
        elif self._unsettled_since is None:
            self._unsettled_since = at
        if any(self._is_rolling(die, frame, before) for die in _apart(likely, self._furniture)):
            return Trouble.NOT_STILL

        is_steady = max(stillness.moved_at, stillness.swayed_at) < at
        readings = self._reader.read(frame, [before] if is_steady else [], found=candidates)
        settling.add(frame, readings, at, lambda die: stillness.moved_near(die, self._read_at + 1, 0.3))
        dice = [sighting.place for sighting in settling.sightings]
        unread = [thing for thing in _apart(likely, dice + self._furniture) if stillness.was_stirred(thing)]
        if new := [sighting for sighting in settling.sightings if stillness.was_stirred(sighting.place)]:
            if trouble := self._unrest(new, unread):
                self._is_expectant = True
                return trouble
        elif stillness.tumbled_at >= self._read_at or not (settling.agreed or is_dark(stillness.small)):
            return Trouble.NOT_STILL
        # Faint marks too, since a display looks more like a die with some digits than with others.
        self._furniture = _apart([die for _, die in candidates], dice)
        verdicts = sorted((sighting.verdict() for sighting in settling.sightings), key=lambda reading: reading.die.x)
        return Rest(verdicts, [thing for thing in unread if not stillness.moved_near(thing, self._read_at)])

    def _is_rolling(self, die: Circle, frame: Picture, before: Picture) -> bool:
        """A shadow that crosses a die changes its cells, but not its pattern."""
        stillness = self._stillness
        if not stillness.moved_near(die, stillness.at, 0.3) or stillness.is_fidget(die):
            return False
        earlier = die if stillness.sway is None else carried(die, np.linalg.inv(stillness.sway))
        return not Spot(frame, die).lies_at(earlier, before)

    def _unrest(self, new: Sequence[Sighting], unread: Sequence[Circle]) -> Trouble | None:
        """Why dice that may have just been thrown are not to be reported yet."""
        stillness, at = self._stillness, self._stillness.at
        rested = at - max(sighting.since for sighting in new)
        doubtful = [sighting.place for sighting in new if not sighting.verdict().sure]
        # A die that spins on a corner is the same blur in every frame.
        restless = [die for die in (*doubtful, *unread) if stillness.moved_near(die, at - _DOUBT_MS, 0.3)]
        if (
            not self._settling.agreed
            or (rested < _DOUBT_MS and (doubtful or unread))
            or (rested < _ROLLING_MS and (stillness.rolled_at >= self._read_at or stillness.tumbled_at == at))
            or (rested < _SPINNING_MS and not all(map(stillness.is_fidget, restless)))
        ):
            return Trouble.NOT_STILL
        hand = stillness.hand_at([sighting.place for sighting in new])
        nearness = hand.nearness()
        if (
            nearness > _HOLDING
            or (rested < _TOUCHING_MS and nearness > _TOUCHING)
            or (rested < _REACHING_MS and hand.is_in_view and stillness.moved_at >= self._read_at)
        ):
            return Trouble.HELD
        return None


def _apart(places: Sequence[Circle], others: Sequence[Circle]) -> list[Circle]:
    return [place for place in places if all(place.widths_from(other) > 0.5 for other in others)]
