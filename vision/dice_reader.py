"""Finds the dice in a picture and reads them, looking again where there is doubt."""

import json
import math
from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np

from dicewise.game.dice import VALUES, Colour, Kind
from dicewise.game.errors import BadInput
from dicewise.models.finder import Candidate, Finder
from dicewise.models.reader import Reader
from dicewise.models.runtime import FOLDER
from dicewise.models.views import Picture
from dicewise.vision import close_ups
from dicewise.vision.colours import Shade, colours_of
from dicewise.vision.evidence import Evidence
from dicewise.vision.glare import middle_may_be_glare
from dicewise.vision.reading import Reading
from dicewise.vision.slant import find_tops
from dicewise.vision.taught import TaughtDice
from dicewise.vision.up import Up

USUAL_KINDS: tuple[Kind, ...] = ("d6", "d12")
_MOST_DICE = 100
_OVERLAP = 0.45  # Two dice cannot lie closer than this many widths.
_SPECK = 12  # Pixels. A fleck on a large die is no larger.
_AFAR = 1.4  # Times the usual view, which takes in the keys next to a key.
_SECOND_ANGLES, _THIRD_ANGLES = (2.2,), (4.3, 1.2, 5.5)


def _distinct(ranked: Sequence[Evidence]) -> list[Evidence]:
    """The first of each set that are the same die."""
    kept: list[Evidence] = []
    for item in ranked:
        if not any(
            item.die.widths_from(other.die) < _OVERLAP and 0.55 < item.die.across / other.die.across < 1.8
            for other in kept
        ):
            kept.append(item)
    return kept


def _standing_alone(items: Sequence[Evidence]) -> list[Evidence]:
    """Without pips and flecks taken for dice, and heaps of dice taken for one."""

    def rank(item: Evidence) -> tuple[bool, float]:
        return item.die.across < _SPECK, -item.found * (item.guess.presence + item.guess.confidence)

    kept: list[Evidence] = []
    for item in sorted(items, key=rank):
        if all(item.die.widths_from(other.die) > _OVERLAP for other in kept):
            kept.append(item)
    return kept


class DiceReader:
    """Reads dice of these `kinds` in BGR pictures, with the help of the owner's `taught` dice if given."""

    def __init__(
        self, taught: TaughtDice | None = None, *, models: Path = FOLDER, kinds: Collection[Kind] = USUAL_KINDS
    ) -> None:
        if not kinds or not set(kinds) <= set(VALUES):
            raise BadInput(f"kinds are one or more of {', '.join(VALUES)}, not {kinds!r}")
        self.taught, self.kinds, models = taught, tuple(kinds), Path(models)
        self._finder, self._reader = Finder(models), Reader(models)
        # The thresholds are measured for these very weights, so they ship beside them.
        self._limits = _thresholds(FOLDER) | _thresholds(models)

    def find(self, frame: Picture) -> list[Candidate]:
        """Where dice may be, likeliest first."""
        if frame.ndim != 3 or frame.shape[2] != 3 or frame.dtype != np.uint8 or not frame.size:
            raise BadInput(f"a frame must be rows x columns x 3 bytes, not {frame.shape} of {frame.dtype}")
        return self._finder.find(frame, self._limits["found"])[: 2 * _MOST_DICE]

    def read(
        self,
        frame: Picture,
        others: Sequence[Picture] = (),
        *,
        found: Sequence[Candidate] | None = None,
        up: Up | None = None,
    ) -> list[Reading]:
        """The dice from left to right. `others` are more frames of the same still scene, used only in doubt.

        Pass the same `up` with each frame of a camera, for as long as it stays where it is.
        """
        candidates = self._with_a_close_up(frame, self.find(frame)) if found is None else found
        items = _distinct([Evidence(score, die, self.kinds) for score, die in self._worth_a_look(candidates)])[
            :_MOST_DICE
        ]
        items = self._first_look(frame, items)
        items = _distinct([item for item in items if item.guess.presence > (0.1 if self._is_found_well(item) else 0.5)])
        self._look(frame, [item for item in items if item.guess.confidence < self._limits["obvious"]], True, (0.8,))
        items = _standing_alone(items)
        find_tops(self._reader, frame, [item for item in items if self._is_likely(item)], up or Up())
        # Numerals are read best the right way round, and the two ways together tell whether there is a mirror.
        mirrored = [
            item for item in items if item.guess.mirrored * item.guess.presence > self._limits["may be mirrored"]
        ]
        for is_close in (False, True):
            self._look(frame, mirrored, is_close, (3.3,), flipped=True)
        for angles in (_SECOND_ANGLES, _THIRD_ANGLES):
            doubtful = [item for item in items if self._is_doubtful(item)]
            if doubtful and others:
                frame, others = _averaged([frame, *others]), ()
            flipped = any(item.guess.mirrored > 0.8 for item in items)
            self._look(frame, doubtful, False, angles, flipped=flipped)
            self._look(frame, doubtful, True, [angle + 1.3 for angle in angles], flipped=flipped)
        items = [item for item in _standing_alone(items) if self._is_a_die(item)]
        items = [item for item in items if not self._is_a_key(frame, item, items)]
        colours = colours_of(frame, [item.die for item in items], [item.top for item in items])
        readings = [self._reading(frame, item, *colour) for item, colour in zip(items, colours, strict=True)]
        if self.taught:
            readings = [self.taught.review(frame, reading, self.kinds) for reading in readings]
        return sorted(readings, key=lambda reading: reading.die.x)

    def _first_look(self, frame: Picture, items: list[Evidence], tries: int = 5) -> list[Evidence]:
        """What was seen of only a part of a die is forgotten."""
        marks = [item.die for item in items]
        self._look(frame, items, False, (0,))
        for index, (item, mark) in enumerate(zip(items, marks, strict=True)):
            if tries > 1 and item.guess.presence > 0.5 and close_ups.is_misjudged(frame, mark, item.die):
                (items[index],) = self._first_look(frame, [Evidence(item.found, item.die, self.kinds)], tries - 1)
        return items

    def _look(
        self,
        frame: Picture,
        items: Sequence[Evidence],
        is_close: bool,
        angles: Sequence[float],
        *,
        flipped: bool = False,
    ) -> None:
        windows = [
            close_ups.fitted(frame, item.die, item.window(is_close, angle)) for item in items for angle in angles
        ]
        looks = iter(self._reader.look(frame, windows, flipped=flipped))
        for item in items:
            item.add([next(looks) for _ in angles], is_close)

    def _with_a_close_up(self, frame: Picture, candidates: list[Candidate]) -> list[Candidate]:
        """A die that fills the picture is too large for the finder. So where it has seen little, the reader looks."""
        if len(self._plain_widths(candidates)) > 1:
            return candidates
        return [*candidates, Candidate(self._limits["found"], close_ups.whole(frame))]

    def _worth_a_look(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """A faint mark must be large enough to read, and not far larger than the dice that are plain to see."""
        plain = self._plain_widths(candidates)
        smallest, largest = 0.8 * self._limits["d6 pixels"], 1.7 * max(plain) if len(plain) > 2 else math.inf
        return [c for c in candidates if c.score > self._limits["found well"] or smallest < c.die.across < largest]

    def _plain_widths(self, candidates: Sequence[Candidate]) -> list[float]:
        return [die.across for score, die in candidates if score > self._limits["found well"] and die.across > _SPECK]

    def _is_found_well(self, item: Evidence) -> bool:
        return item.found > self._limits["found well"]

    def _is_likely(self, item: Evidence) -> bool:
        return item.guess.presence > (0.5 if self._is_found_well(item) else self._limits["present"])

    def _is_doubtful(self, item: Evidence) -> bool:
        return self._is_likely(item) and (item.guess.confidence < self._limits["settled"] or item.rests_on_one_look)

    def _is_a_die(self, item: Evidence) -> bool:
        guess = item.guess
        return guess.presence > self._limits["present"] and (self._is_found_well(item) or guess.confidence > 0.6)

    def _is_found_surely(self, item: Evidence) -> bool:
        return item.found > self._limits["found surely"]

    def _is_a_key(self, frame: Picture, item: Evidence, dice: Sequence[Evidence]) -> bool:
        """A keypad's key looks like a numeral d6, until those next to it are seen too. So does a die in a heap."""
        if item.guess.kind != "d6" or item.guess.has_pips or close_ups.fills(frame, item.die):
            return False
        if any(self._is_found_surely(other) and item.die.widths_from(other.die) < _AFAR for other in dice):
            return False
        afar = Evidence(item.found, item.die._replace(across=item.die.across * _AFAR), self.kinds)
        self._look(frame, [afar], False, (0, 0.8))
        return afar.guess.presence < self._limits["present from afar"]

    def _may_be_printed(self, frame: Picture, item: Evidence) -> bool:
        """A numbered square is much like a d6 from above, and a card with counters on it like a close-up of pips."""
        is_faint = item.found < self._limits["found faintly"] and item.guess.kind == "d6"
        if close_ups.fills(frame, item.die):
            return is_faint or (item.guess.has_pips and not self._is_found_surely(item))
        return is_faint and item.guess.presence < self._limits["present beyond doubt"]

    def _reading(self, frame: Picture, item: Evidence, shade: Shade, colour: Colour | None) -> Reading:
        guess, die, face = item.guess, item.die, item.face or item.die
        height, width = frame.shape[:2]
        small = die.across < self._limits["d12 pixels" if guess.kind in ("d10", "d12") else "d6 pixels"]
        in_view = min(face.x, face.y, width - face.x, height - face.y) > face.across * 0.42
        legible = in_view and not small
        middle_pip = guess.has_pips and guess.value in (3, 5)
        glare = middle_pip and middle_may_be_glare(frame, face, guess.value or 0)
        is_plain = guess.confidence >= self._limits["sure of a middle pip" if middle_pip else "sure"]
        sure = legible and is_plain and not glare and not self._may_be_printed(frame, item)
        reach = die.across * (0.45 if guess.kind == "d6" else 0.49)
        left, right = (round(min(max(x, 0), width)) for x in (die.x - reach, die.x + reach))
        top, bottom = (round(min(max(y, 0), height)) for y in (die.y - reach, die.y + reach))
        box = (left, top, right, bottom)
        return Reading(
            guess.kind,
            guess.value,
            sure,
            guess.confidence,
            box,
            die,
            face,
            small=small,
            legible=legible,
            glare=glare,
            mirrored=sure and guess.mirrored > self._limits["mirrored"],
            colour=colour,
            shade=shade,
            pips=guess.has_pips,
            cocked=guess.on_top < self._limits["sure"],
        )


def _thresholds(folder: Path) -> dict[str, float]:
    path = folder / "thresholds.json"
    try:
        return {name: float(limit) for name, limit in json.loads(path.read_bytes()).items()} if path.exists() else {}
    except (OSError, ValueError, TypeError, AttributeError) as error:
        raise BadInput(f"{path}: not a table of thresholds ({error})") from error


def _averaged(frames: Sequence[Picture]) -> Picture:
    """With less of the sensor's noise."""
    total = frames[0].astype(np.uint16)
    for frame in frames[1:]:
        total += frame
    total //= len(frames)
    return total.astype(np.uint8)
