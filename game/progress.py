"""What a player's answers say about what they have learnt."""

from collections import Counter
from collections.abc import Iterable
from statistics import median
from typing import TypedDict

from dicewise.game.maths.equation import OPERATIONS
from dicewise.game.records import Answered

_SIGNS = OPERATIONS["all"]
_DRILLS = {"+": "add", "-": "add", "*": "multiply", "/": "divide", "^": "powers", "root": "roots"}
_MOST_POINTS = 20  # In a plot.
_LEAST_IN_A_POINT = 5  # Rounds.
_RECENT = 100  # The rounds that a drill is chosen by.


class Operation(TypedDict):
    sign: str
    used: int  # In right answers.
    needed: int  # Rounds where it was the hardest operation that the best answer needed.
    missed: int  # Those of them where the best answer was not found.


class Stretch(TypedDict):
    """Some rounds in a row."""

    until: str  # The day of the last.
    rounds: int
    best: int
    seconds: float | None


class Progress(TypedDict):
    rounds: int
    right: int
    best: int
    seconds: float | None  # The median.
    tries: int
    hints: int
    operations: list[Operation]
    drill: str | None
    history: list[Stretch]


def closest(answers: Iterable[Answered]) -> Answered:
    """The one that stands for a round in which a player gave several."""
    return min(answers, key=lambda answer: (not answer.right, answer.distance or 0))


class Log:
    """Rounds as they are added, oldest first. It keeps a few plain values of each, so years of them stay light."""

    def __init__(self) -> None:
        self._days: list[str] = []
        self._best: list[bool] = []
        self._seconds: list[float | None] = []
        self._needed: list[str] = []  # A child who misses 5^2+3 has missed the power, and not the adding.
        self._used: Counter[str] = Counter()
        self._right = self._tries = self._hints = 0

    def __len__(self) -> int:
        return len(self._days)

    def add(self, day: str, answer: Answered) -> None:
        self._days.append(day)
        self._best.append(answer.right and answer.distance == 0)
        self._seconds.append(answer.seconds)
        self._needed.append(answer.needed[-1] if answer.needed else "")
        self._tries += answer.tries
        self._hints += answer.hints
        if answer.right:
            self._right += 1
            for sign in _SIGNS:
                self._used[sign] += sign in answer.equation

    def progress(self, players: int = 1) -> Progress:
        """The rounds may be those of several `players`."""
        size = max(_LEAST_IN_A_POINT * players, -(-len(self) // _MOST_POINTS))
        needed, missed, lately = Counter(self._needed), self._missed(len(self)), self._missed(_RECENT * players)
        weakest = max(_SIGNS, key=lambda sign: lately[sign])  # Of equals, the easiest.
        return Progress(
            rounds=len(self),
            right=self._right,
            best=sum(self._best),
            seconds=_usual(self._seconds),
            tries=self._tries,
            hints=self._hints,
            operations=[
                Operation(sign=sign, used=self._used[sign], needed=needed[sign], missed=missed[sign]) for sign in _SIGNS
            ],
            drill=_DRILLS[weakest] if lately[weakest] else None,
            history=[self._stretch(slice(start, start + size)) for start in range(0, len(self), size)],
        )

    def _missed(self, last: int) -> Counter[str]:
        return Counter(sign for sign, best in zip(self._needed[-last:], self._best[-last:], strict=True) if not best)

    def _stretch(self, part: slice) -> Stretch:
        best = self._best[part]
        return Stretch(
            until=self._days[part][-1], rounds=len(best), best=sum(best), seconds=_usual(self._seconds[part])
        )


def _usual(seconds: Iterable[float | None]) -> float | None:
    times = [each for each in seconds if each is not None]
    return round(median(times), 1) if times else None
