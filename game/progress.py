"""What a player's answers, or a class's, say about what they have learnt."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median
from typing import TypedDict

from dicewise.game.maths.equation import OPERATIONS
from dicewise.game.needs import LEAST_ROUNDS, Misses
from dicewise.game.records import Answered, Missed

_SIGNS = OPERATIONS["all"]
_A_SUM = re.compile(r"\d\D+\d")
_MOST_POINTS = 20  # In a plot.
_LEAST_IN_A_POINT = 5  # Rounds.
_THEN_AND_NOW = 40  # Rounds in each, at most.


class Operation(TypedDict):
    sign: str
    used: int  # In right answers.
    needed: int  # Rounds where it was the hardest operation that the best answer needed.
    missed: int  # Those of them where the best answer was not found.
    unanswered: int  # Those misses where there was no answer at all.


class Stretch(TypedDict):
    """Some rounds in a row."""

    until: str  # The day of the last.
    rounds: int
    best: int
    seconds: float | None


class Progress(TypedDict):
    rounds: int  # That were answered.
    right: int
    best: int
    measured: int  # Those of the rounds that have a best answer on record. Older games of Rolie Polie have none.
    passes: int
    timed_out: int
    needed_help: int  # In starters.
    seconds: float | None  # The median.
    tries: int
    hints: int
    operations: list[Operation]
    drill: str | None
    needs: list[str]  # Every drill that would help. The first is `drill`.
    history: list[Stretch]


@dataclass(frozen=True)
class Spell:
    """Some rounds in a row, answered or not."""

    since: str
    until: str
    rounds: int
    best: int
    seconds: float | None


def closest(answers: Iterable[Answered]) -> Answered:
    """The one that stands for a round in which a player gave several."""
    return min(answers, key=lambda answer: (not answer.right, answer.distance or 0))


def hardest(needed: Sequence[str]) -> str:
    return needed[-1] if needed else ""


def is_best(turn: Answered | Missed) -> bool:
    return isinstance(turn, Answered) and turn.right and turn.distance == 0


class Log:
    """Rounds as they are added, oldest first. It keeps a few plain values of each, so years of them stay light."""

    def __init__(self) -> None:
        self.misses = Misses()  # Its maker fills this, since a class's round is many turns.
        self.proudest: Answered | None = None
        self._merit: tuple[bool, ...] = ()
        self._days: list[str] = []
        self._best: list[bool] = []
        self._seconds: list[float | None] = []
        self._answered: list[bool] = []
        self._used: Counter[str] = Counter()
        self._needed: Counter[str] = Counter()
        self._found: Counter[str] = Counter()
        self._unanswered: Counter[str] = Counter()
        self._why: Counter[str] = Counter()
        self._rounds = self._right = self._tries = self._hints = 0

    def __len__(self) -> int:
        return self._rounds + self._why.total()

    def add(self, day: str, turn: Answered | Missed) -> None:
        sign, best = hardest(turn.needed), is_best(turn)
        self._needed[sign] += 1
        self._found[sign] += best
        if isinstance(turn, Missed):
            self._unanswered[sign] += 1
            self._why[turn.why] += 1
        else:
            self._count(turn)
        # A starter's notes are only of misses, so they would pull down every share of best answers.
        if turn.why != "help" if isinstance(turn, Missed) else turn.has_best:
            self._days.append(day)
            self._best.append(best)
            self._answered.append(isinstance(turn, Answered))
            self._seconds.append(turn.seconds if isinstance(turn, Answered) else None)

    def add_on_paper(self, sign: str, turns: int, found: int) -> None:
        """Turns of a class that the box did not see, by the teacher's count."""
        self._needed[sign] += turns
        self._found[sign] += found

    def _count(self, answer: Answered) -> None:
        self._rounds += 1
        self._tries += answer.tries
        self._hints += answer.hints
        if answer.right:
            self._right += 1
            for sign in _SIGNS:
                self._used[sign] += sign in answer.equation
            # A game of sheets may keep only the sign, or the number alone.
            if _A_SUM.search(answer.equation) and (merit := _merit(answer)) >= self._merit:
                self.proudest, self._merit = answer, merit

    def progress(self, players: int = 1, level: str = "") -> Progress:
        """The rounds may be those of several `players`."""
        answered = [at for at, was in enumerate(self._answered) if was]
        size = max(_LEAST_IN_A_POINT * players, -(-len(answered) // _MOST_POINTS))
        spells = [self._spell(answered[start : start + size]) for start in range(0, len(answered), size)]
        drills = self.misses.drills(level)
        return Progress(
            rounds=self._rounds,
            right=self._right,
            best=sum(self._best),
            measured=len(answered),
            passes=self._why["pass"],
            timed_out=self._why["time"],
            needed_help=self._why["help"],
            seconds=_usual(self._seconds),
            tries=self._tries,
            hints=self._hints,
            operations=[self._operation(sign) for sign in _SIGNS],
            drill=drills[0] if drills else None,
            needs=drills,
            history=[Stretch(until=it.until, rounds=it.rounds, best=it.best, seconds=it.seconds) for it in spells],
        )

    def then_and_now(self) -> list[Spell]:
        """The first rounds and as many of the latest. With too few to compare, one spell has them all."""
        rounds = range(len(self._days))
        size = min(len(rounds) // 2, _THEN_AND_NOW)
        if size < LEAST_ROUNDS:
            return [self._spell(rounds)] if rounds else []
        return [self._spell(rounds[:size]), self._spell(rounds[-size:])]

    def _operation(self, sign: str) -> Operation:
        needed, unanswered = self._needed[sign], self._unanswered[sign]
        missed = needed - self._found[sign]
        return Operation(sign=sign, used=self._used[sign], needed=needed, missed=missed, unanswered=unanswered)

    def _spell(self, rounds: Sequence[int]) -> Spell:
        best, seconds = sum(self._best[at] for at in rounds), _usual(self._seconds[at] for at in rounds)
        return Spell(self._days[rounds[0]], self._days[rounds[-1]], len(rounds), best, seconds)


def _merit(answer: Answered) -> tuple[bool, ...]:
    """The best there was for a target, without help, on the nose, needing the hardest operation, and using it."""
    best, sign = is_best(answer) and answer.target is not None, hardest(answer.needed)
    exact = answer.claim == str(answer.target)
    needing, using = (sign == each for each in _SIGNS[::-1]), (each in answer.equation for each in _SIGNS[::-1])
    return best, not answer.hints, exact, *needing, *using


def _usual(seconds: Iterable[float | None]) -> float | None:
    times = [each for each in seconds if each is not None]
    return round(median(times), 1) if times else None
