"""Finds the dice in a picture and reads them, looking again where there is doubt."""

import json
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
from dicewise.vision.sieve import AFAR, Sieve, distinct, standing_alone
from dicewise.vision.slant import find_tops
from dicewise.vision.taught import TaughtDice
from dicewise.vision.up import Up

USUAL_KINDS: tuple[Kind, ...] = ("d6", "d12")
_MOST_DICE = 100
_HOPELESS = 0.4  # The chance of being a die below which more looks are wasted.
_SECOND_ANGLES, _THIRD_ANGLES = (2.2,), (4.3, 1.2, 5.5)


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
        self._sieve = Sieve(self._limits)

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
        sieve = self._sieve
        candidates = sieve.with_a_close_up(frame, self.find(frame)) if found is None else found
        items = distinct([Evidence(score, die, self.kinds) for score, die in sieve.worth_a_look(candidates)])
        items = distinct([item for item in self._first_look(frame, items[:_MOST_DICE]) if sieve.is_possible(item)])
        self._look(frame, [item for item in items if not self._is_obvious(item)], True, (0.8,))
        items = standing_alone(items)
        find_tops(self._reader, frame, [item for item in items if sieve.is_likely(item)], up or Up())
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
        items = [item for item in standing_alone(items) if sieve.is_a_die(item)]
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

    def _is_obvious(self, item: Evidence) -> bool:
        """Numerals never are from afar, where a streak beside a 1 can make a sure 2."""
        guess = item.guess
        return (guess.has_pips or guess.kind == "other") and guess.confidence >= self._limits["obvious"]

    def _is_doubtful(self, item: Evidence) -> bool:
        is_open = item.guess.confidence < self._limits["settled"] or item.rests_on_one_look
        return is_open and item.guess.presence > _HOPELESS

    def _is_a_key(self, frame: Picture, item: Evidence, dice: Sequence[Evidence]) -> bool:
        if not self._sieve.may_be_a_key(frame, item, dice):
            return False
        afar = Evidence(item.found, item.die._replace(across=item.die.across * AFAR), self.kinds)
        self._look(frame, [afar], False, (0, 0.8))
        return afar.guess.presence < self._limits["present from afar"]

    def _reading(self, frame: Picture, item: Evidence, shade: Shade, colour: Colour | None) -> Reading:
        guess, die, face = item.guess, item.die, item.face or item.die
        height, width = frame.shape[:2]
        small = die.across < self._limits["d12 pixels" if guess.kind in ("d10", "d12") else "d6 pixels"]
        in_view = min(face.x, face.y, width - face.x, height - face.y) > face.across * 0.42
        legible = in_view and not small
        middle_pip = guess.has_pips and guess.value in (3, 5)
        glare = middle_pip and middle_may_be_glare(frame, face, guess.value or 0)
        is_plain = guess.confidence >= self._limits["sure of a middle pip" if middle_pip else "sure"]
        sure = legible and is_plain and not glare and not self._sieve.may_be_printed(frame, item)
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
