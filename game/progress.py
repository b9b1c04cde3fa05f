"""What a player's answers say about what they have learnt."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import median
from typing import TypedDict

from dicewise.game.maths.equation import OPERATIONS
from dicewise.game.records import Answered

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


def progress_of(rounds: Sequence[tuple[str, Answered]], players: int = 1) -> Progress:
    """Each round is its day and its answer, oldest first. They may be those of several `players`."""
    answers = [answer for _, answer in rounds]
    size = max(_LEAST_IN_A_POINT * players, -(-len(rounds) // _MOST_POINTS))
    return Progress(
        rounds=len(answers),
        right=sum(answer.right for answer in answers),
        best=sum(map(_is_best, answers)),
        seconds=_usual_seconds(answers),
        tries=sum(answer.tries for answer in answers),
        hints=sum(answer.hints for answer in answers),
        operations=_operations(answers),
        drill=_drill(answers[-_RECENT * players :]),
        history=[_stretch(rounds[start : start + size]) for start in range(0, len(rounds), size)],
    )


def _is_best(answer: Answered) -> bool:
    return answer.right and answer.distance == 0


def _usual_seconds(answers: Sequence[Answered]) -> float | None:
    times = [answer.seconds for answer in answers if answer.seconds is not None]
    return round(median(times), 1) if times else None


def _operations(answers: Sequence[Answered]) -> list[Operation]:
    # A child who misses 5^2+3 has missed the power, and not the adding.
    needed = Counter(answer.needed[-1] for answer in answers if answer.needed)
    missed = Counter(answer.needed[-1] for answer in answers if answer.needed and not _is_best(answer))
    right = [answer.equation for answer in answers if answer.right]
    return [
        Operation(sign=sign, used=sum(sign in equation for equation in right), needed=needed[sign], missed=missed[sign])
        for sign in OPERATIONS["all"]
    ]


def _drill(answers: Sequence[Answered]) -> str | None:
    """For the operation that was missed most often, and of equals the easiest."""
    weakest = max(_operations(answers), key=lambda operation: operation["missed"])
    return _DRILLS[weakest["sign"]] if weakest["missed"] else None


def _stretch(rounds: Sequence[tuple[str, Answered]]) -> Stretch:
    answers = [answer for _, answer in rounds]
    return Stretch(
        until=rounds[-1][0], rounds=len(rounds), best=sum(map(_is_best, answers)), seconds=_usual_seconds(answers)
    )
