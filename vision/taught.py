"""The owner's own dice, and how what they taught changes a reading."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from dicewise.game.dice import VALUES, Kind
from dicewise.game.errors import BadInput
from dicewise.models.views import Picture
from dicewise.vision.lessons import Lesson, LessonStore
from dicewise.vision.likeness import PORTRAIT, Likeness, portrait
from dicewise.vision.reading import Reading

Face = tuple[Kind, int | None]
LESSONS_A_FACE = 12  # Of each sort, guided and corrected. Beyond that the oldest is forgotten.
# On real photos, 1 pair in 100 of different faces of one die is as alike as 0.79, and none passed 0.89.
_ALIKE, _THE_SAME, _LEAD = 0.76, 0.9, 0.04
_MARKED: tuple[Kind, ...] = ("d10", "d12")
_TWINS: dict[Face, Face] = {(kind, value): (kind, 15 - value) for kind in _MARKED for value in (6, 9)}


class TaughtDice:
    def __init__(self, folder: Path) -> None:
        self._store = LessonStore(folder)
        # Replaced whole, never changed, so that the camera's thread may read it while another teaches.
        self._known: list[tuple[Lesson, Likeness]] = []
        self.damage: str | None = None  # Names the lessons that could not be used.

    @property
    def lessons(self) -> list[Lesson]:
        return [lesson for lesson, _ in self._known]

    @property
    def last_shown(self) -> list[Lesson]:
        """Those of the latest showing: one face, on one die or several."""
        lessons = self.lessons
        return [lesson for lesson in lessons if lesson.showing == lessons[-1].showing]

    def load(self) -> None:
        ready = {lesson.png: likeness for lesson, likeness in self._known}
        known, damaged = [], []
        for lesson in self._store.load():
            if (picture := _picture(lesson)) is None:
                damaged.append(f"lesson {lesson.id}")
            else:
                known.append((lesson, ready.get(lesson.png) or Likeness.at_every_angle(picture)))
        self._known = known
        self.damage = f"{self._store.path}: damaged and left out: {', '.join(damaged)}" if damaged else None

    def learn(self, pictures: Sequence[Picture], kind: Kind, value: int, *, guided: bool) -> int:
        """Keep these portraits of one face. Returns the number of this showing."""
        if value not in VALUES.get(kind, ()):
            raise BadInput(f"a {kind} has no face {value}")
        new = [Lesson(kind, value, guided, cv2.imencode(".png", picture)[1].tobytes()) for picture in pictures]
        self.load()
        # Teaching the very same picture again is a change of mind, not a second opinion.
        outdated = [old for old in self.lessons if any(old.png == lesson.png for lesson in new)]
        kept = [old for old in self.lessons if (old.kind, old.value, old.guided) == (kind, value, guided)]
        kept = [old for old in kept if old not in outdated]
        crowded_out = kept[: max(0, len(kept) + len(new) - LESSONS_A_FACE)]
        showing = self._store.add(new[-LESSONS_A_FACE:], outdated + crowded_out)
        self.load()
        return showing

    def take_back(self) -> list[Lesson]:
        """Forget the latest showing, which it returns, and bring back the lessons that this had replaced."""
        self.load()
        if last := self.last_shown:
            self._store.take_back(last[0].showing)
            self.load()
        return last

    def reset(self) -> Path | None:
        """Forget every lesson. Returns where the old store was put."""
        self._known = []
        return self._store.set_aside("reset") if self._store.path.exists() else None

    def review(self, frame: Picture, reading: Reading, kinds: Collection[str] = tuple(VALUES)) -> Reading:
        """The reading, as the lessons would have it. A die like none that was taught is left as it was read."""
        known = [(lesson, likeness) for lesson, likeness in self._known if lesson.kind in kinds]
        # In a mirror, a 2 is more like a taught 5 than a taught 2.
        if not known or reading.glare or reading.cocked or reading.mirrored or not reading.legible:
            return reading
        seen = Likeness.a_little_off(portrait(frame, reading))
        matches: dict[Face, list[tuple[float, Lesson]]] = defaultdict(list)
        for lesson, likeness in known:
            matches[lesson.kind, lesson.value].append((seen.to(likeness), lesson))
        return _weighed(reading, matches)


def _picture(lesson: Lesson) -> Picture | None:
    """None for a row that is damaged: SQLite lets any column hold any type."""
    if lesson.value not in VALUES.get(lesson.kind, ()) or not isinstance(lesson.png, bytes) or not lesson.png:
        return None
    picture = cv2.imdecode(np.frombuffer(lesson.png, np.uint8), cv2.IMREAD_COLOR)
    return picture if picture is not None and picture.shape[:2] == (PORTRAIT, PORTRAIT) else None


def _weighed(reading: Reading, matches: dict[Face, list[tuple[float, Lesson]]]) -> Reading:
    best: dict[Face, float] = {face: max(score for score, _ in found) for face, found in matches.items()}
    read_as = (reading.kind, reading.value)
    # A d6 and a d12 of one set share their numerals, so between those two the outline decides.
    if best.get(read_as, 0) >= _ALIKE:
        best = {face: score for face, score in best.items() if face == read_as or face[1] != reading.value}
    face = max(best, key=best.__getitem__)
    leads = all(best[face] - score > _LEAD for other, score in best.items() if other != face)
    if best[face] < _ALIKE or not leads:
        return reading
    # One correction may be a slip of the finger. It suggests a value where there is doubt, and settles nothing.
    backed = sum(2 if lesson.guided else 1 for score, lesson in matches[face] if score >= _ALIKE) >= 2
    # A 9 looks just like a taught 6 until it has been taught too.
    settled = backed and (face not in _TWINS or best.get(_TWINS[face], 0) >= _ALIKE - _LEAD * 3)
    if face == read_as:
        return replace(reading, sure=reading.sure or settled)
    if reading.sure:
        # The network is seldom sure and wrong, so even well-backed lessons only make the box ask.
        overruled = settled and best[face] >= _THE_SAME and face[0] == reading.kind
        return replace(reading, kind=face[0], value=face[1], sure=False) if overruled else reading
    if best[face] < _THE_SAME and reading.confidence > 0.5:
        return reading
    of_its_kind = face[0] == reading.kind or reading.confidence < 0.5
    return replace(reading, kind=face[0], value=face[1], sure=settled and best[face] >= _THE_SAME and of_its_kind)
