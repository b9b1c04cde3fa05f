"""The owner's own dice, and how what they taught changes a reading."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from dicewise.game.dice import FACES, Kind
from dicewise.game.errors import BadInput
from dicewise.models.views import Picture
from dicewise.vision.lessons import Lesson, LessonStore
from dicewise.vision.likeness import PORTRAIT, Likeness, portrait
from dicewise.vision.reading import Reading

Face = tuple[Kind, int]
LESSONS_A_FACE = 12  # Of each sort, guided and corrected. Beyond that the oldest is forgotten.
_ALIKE, _THE_SAME, _LEAD = 0.8, 0.88, 0.04
_BEYOND_DOUBT = 0.97


class TaughtDice:
    def __init__(self, folder: Path) -> None:
        self._store = LessonStore(folder)
        # Replaced whole, never changed, so that the camera's thread may read it while another teaches.
        self._known: list[tuple[Lesson, Likeness]] = []

    @property
    def lessons(self) -> list[Lesson]:
        return [lesson for lesson, _ in self._known]

    def load(self) -> None:
        ready = {lesson.png: likeness for lesson, likeness in self._known}
        known = []
        for lesson in self._store.load():
            picture = cv2.imdecode(np.frombuffer(lesson.png or b"?", np.uint8), cv2.IMREAD_COLOR)
            if picture is not None and picture.shape[:2] == (PORTRAIT, PORTRAIT):
                known.append((lesson, ready.get(lesson.png) or Likeness.at_every_angle(picture)))
        self._known = known

    def learn(self, pictures: Sequence[Picture], kind: Kind, value: int, *, guided: bool) -> None:
        """Keep these portraits of one face."""
        if not 1 <= value <= FACES.get(kind, 0):
            raise BadInput(f"a {kind} has no face {value}")
        new = [Lesson(kind, value, guided, cv2.imencode(".png", picture)[1].tobytes()) for picture in pictures]
        self.load()
        # Teaching the very same picture again is a change of mind, not a second opinion.
        outdated = [old for old in self.lessons if any(old.png == lesson.png for lesson in new)]
        kept = [old for old in self.lessons if (old.kind, old.value, old.guided) == (kind, value, guided)]
        kept = [old for old in kept if old not in outdated]
        self._store.change(new[-LESSONS_A_FACE:], outdated + kept[: max(0, len(kept) + len(new) - LESSONS_A_FACE)])
        self.load()

    def reset(self) -> Path | None:
        """Forget every lesson. Returns where the old store was put."""
        self._known = []
        return self._store.set_aside("reset") if self._store.path.exists() else None

    def review(self, frame: Picture, reading: Reading) -> Reading:
        """The reading, as the lessons would have it. A die like none that was taught is left as it was read."""
        if not self._known or not reading.legible:
            return reading
        seen = Likeness.a_little_off(portrait(frame, reading))
        matches: dict[Face, list[tuple[float, Lesson]]] = defaultdict(list)
        for lesson, likeness in self._known:
            matches[lesson.kind, lesson.value].append((seen.to(likeness), lesson))
        best = {face: max(score for score, _ in found) for face, found in matches.items()}
        face = max(best, key=best.__getitem__)
        if best[face] < _ALIKE:
            return reading
        leads = all(best[face] - score > _LEAD for other, score in best.items() if other != face)
        backing = sum(2 if lesson.guided else 1 for score, lesson in matches[face] if score >= _ALIKE)
        if face == (reading.kind, reading.value):
            return replace(reading, sure=reading.sure or (leads and backing >= 2))
        if not leads:
            return reading
        # One correction may be a slip of the finger. It suggests a value where there was doubt, and settles nothing.
        if reading.sure and (backing < 2 or best[face] < _THE_SAME):
            return reading
        settled = backing >= 2 and best[face] >= _THE_SAME and reading.confidence < _BEYOND_DOUBT
        return replace(reading, kind=face[0], value=face[1], sure=settled)
