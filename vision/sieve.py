"""Tells which of the finder's marks are dice, and not pips, flecks, keys or print, or the same die again."""

import math
from collections.abc import Mapping, Sequence

from dicewise.models.finder import Candidate
from dicewise.models.views import Picture
from dicewise.vision import close_ups
from dicewise.vision.evidence import Evidence

AFAR = 1.4  # Times the usual view, which takes in the keys next to a key.
_OVERLAP = 0.45  # Two dice cannot lie closer than this many widths.
_SPECK = 12  # Pixels. A fleck on a large die is no larger.


def distinct(ranked: Sequence[Evidence]) -> list[Evidence]:
    """The first of each set that are the same die."""
    kept: list[Evidence] = []
    for item in ranked:
        if not any(
            item.die.widths_from(other.die) < _OVERLAP and 0.55 < item.die.across / other.die.across < 1.8
            for other in kept
        ):
            kept.append(item)
    return kept


def standing_alone(items: Sequence[Evidence]) -> list[Evidence]:
    """Without pips and flecks taken for dice, and heaps of dice taken for one."""

    def rank(item: Evidence) -> tuple[bool, float]:
        return item.die.across < _SPECK, -item.found * (item.guess.presence + item.guess.confidence)

    kept: list[Evidence] = []
    for item in sorted(items, key=rank):
        if all(item.die.widths_from(other.die) > _OVERLAP for other in kept):
            kept.append(item)
    return kept


class Sieve:
    """The fainter the finder's mark, the more the reader must see there."""

    def __init__(self, limits: Mapping[str, float]) -> None:
        self._limits = limits

    def with_a_close_up(self, frame: Picture, candidates: list[Candidate]) -> list[Candidate]:
        """A die that fills the picture is too large for the finder. So where it has seen little, the reader looks."""
        if len(self._plain_widths(candidates)) > 1:
            return candidates
        return [*candidates, Candidate(self._limits["found"], close_ups.whole(frame))]

    def worth_a_look(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """A faint mark must be large enough to read, and not far larger than the dice that are plain to see."""
        plain = self._plain_widths(candidates)
        smallest, largest = 0.8 * self._limits["d6 pixels"], 1.7 * max(plain) if len(plain) > 2 else math.inf
        return [c for c in candidates if c.score > self._limits["found well"] or smallest < c.die.across < largest]

    def is_possible(self, item: Evidence) -> bool:
        return item.guess.presence > (0.1 if self._is_found_well(item) else 0.5)

    def is_likely(self, item: Evidence) -> bool:
        return item.guess.presence > (0.5 if self._is_found_well(item) else self._limits["present"])

    def is_a_die(self, item: Evidence) -> bool:
        guess = item.guess
        return guess.presence > self._limits["present"] and (self._is_found_well(item) or guess.confidence > 0.6)

    def may_be_a_key(self, frame: Picture, item: Evidence, dice: Sequence[Evidence]) -> bool:
        """A keypad's key looks like a numeral d6, until those next to it are seen too. So does a die in a heap."""
        if item.guess.kind != "d6" or item.guess.has_pips or close_ups.fills(frame, item.die):
            return False
        return not any(self._is_found_surely(other) and item.die.widths_from(other.die) < AFAR for other in dice)

    def may_be_printed(self, frame: Picture, item: Evidence) -> bool:
        """A numbered square is much like a d6 from above, and a card with counters on it like a close-up of pips."""
        is_faint = item.found < self._limits["found faintly"] and item.guess.kind == "d6"
        if close_ups.fills(frame, item.die):
            return is_faint or (item.guess.has_pips and not self._is_found_surely(item))
        is_plain = item.guess.confidence > self._limits["settled"]
        return is_faint and not (is_plain and item.guess.presence > self._limits["present beyond doubt"])

    def _plain_widths(self, candidates: Sequence[Candidate]) -> list[float]:
        return [die.across for score, die in candidates if score > self._limits["found well"] and die.across > _SPECK]

    def _is_found_well(self, item: Evidence) -> bool:
        return item.found > self._limits["found well"]

    def _is_found_surely(self, item: Evidence) -> bool:
        return item.found > self._limits["found surely"]
