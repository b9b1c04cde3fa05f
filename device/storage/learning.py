"""Goes through past games once, and gives each turn to whoever took it and to their class."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple, TypedDict

from dicewise.device.storage.class_list import LEVELS
from dicewise.device.storage.history import History, PastGame, PastRound
from dicewise.device.storage.players import Pupil
from dicewise.game.progress import Log, Progress, closest, hardest, is_best
from dicewise.game.records import Answered, Missed


class PastLesson(TypedDict):
    started: str
    kind: str  # `starter`, the game's mode, or else its name.
    drill: str | None
    seats: int
    deals: int
    had_it: int  # Turns in which the best answer was found, by the teacher's count where there is one.
    turns: int
    needed_help: list[int]  # Ids.


class SharedNeed(TypedDict):
    drill: str
    ids: list[int]


class _Tally(NamedTuple):
    """Of the turns in one round that needed this operation."""

    sign: str
    had_it: int
    turns: int


@dataclass
class Learning:
    pupils: dict[int, Pupil]
    own: dict[int, Log]
    together: Log = field(default_factory=Log)
    lessons: list[PastLesson] = field(default_factory=list)  # Oldest first.

    def of_each(self) -> dict[int, Progress]:
        return {each: log.progress(level=self.pupils[each].level) for each, log in self.own.items()}

    def of_all(self) -> Progress:
        """Its drill is one that at least half of them have the level for."""
        levels = sorted((pupil.level or LEVELS[-1] for pupil in self.pupils.values()), key=LEVELS.index)
        playing = max(sum(map(bool, self.own.values())), 1)
        return self.together.progress(playing, levels[len(levels) // 2] if levels else "")

    def shared_needs(self) -> list[SharedNeed]:
        """The commonest first."""
        needing = defaultdict(list)
        for each, log in self.own.items():
            for drill in log.misses.drills(self.pupils[each].level):
                needing[drill].append(each)
        return [SharedNeed(drill=drill, ids=ids) for drill, ids in sorted(needing.items(), key=lambda it: -len(it[1]))]


def learning_of(history: History) -> Learning:
    learning = Learning(history.members, {each: Log() for each in history.members})
    for game, rounds in groupby(history.past_rounds(), lambda round: round.game):
        _add_game(learning, game, list(rounds))
    return learning


def _add_game(learning: Learning, game: PastGame, rounds: list[PastRound]) -> None:
    seats, lesson, day = game.summary.seats, game.summary.lesson, game.started[:10]
    own = {at: [each for each in seat.ids if each in learning.own] for at, seat in enumerate(seats, start=1)}
    arrivals = {seat: before for seat, before in _arrivals(game, rounds).items() if own.get(seat)}
    tallies = []
    for before, round in enumerate(rounds):
        turns = [turn for turn in _turns(round) if arrivals.get(turn.seat, len(rounds)) <= before]
        for turn in turns:
            learning.together.add(day, turn)  # A pair's answer is one of the class's, and one of each child's.
            for log in (learning.own[each] for each in own[turn.seat]):
                log.add(day, turn)
                log.misses.add(hardest(turn.needed), not is_best(turn))
        tallies += _add_to_class(learning.together, round, turns)
    if lesson and not lesson.private and rounds and any(own.values()):
        helped = (each for round in rounds for miss in round.missed if miss.why == "help" for each in own[miss.seat])
        learning.lessons.append(
            PastLesson(
                started=game.started,
                kind="starter" if game.is_starter else game.mode or game.game,
                drill=game.drill,
                seats=len(seats),
                deals=len({round.number for round in rounds}),
                had_it=sum(tally.had_it for tally in tallies),
                turns=sum(tally.turns for tally in tallies),
                needed_help=list(dict.fromkeys(helped)),
            )
        )


def _arrivals(game: PastGame, rounds: list[PastRound]) -> dict[int, int]:
    """How many rounds each seat was not there for. A lesson seats the whole class in two clicks, absent or not.

    One whose device was never awake, and who took no part in any round, is left out.
    """
    seats, lesson = game.summary.seats, game.summary.lesson
    if lesson is None:
        return dict.fromkeys(range(1, len(seats) + 1), 0)
    took_part: dict[int, int] = {}
    for before, round in enumerate(rounds):
        for turn in _turns(round):
            if isinstance(turn, Answered) or turn.why != "time":
                took_part.setdefault(turn.seat, before)
    awake = dict(lesson.arrivals)
    arrivals = dict.fromkeys(took_part, 0)
    for at, seat in enumerate(seats, start=1):
        if seen := [awake[each] for each in seat.ids if each in awake]:
            arrivals[at] = min(*seen, took_part.get(at, len(rounds)))
    return arrivals


def _add_to_class(log: Log, round: PastRound, turns: list[Answered | Missed]) -> list[_Tally]:
    """One hard deal is one piece of evidence, however many missed it. The teacher's count covers everybody."""
    if hands := round.hands_up:
        sign, seats = hardest(hands.needed), len(round.game.summary.seats)
        had_it, on_paper = min(hands.had_it, seats), seats - len(turns)
        log.add_on_paper(sign, on_paper, min(max(had_it - sum(map(is_best, turns)), 0), on_paper))
        tallies = [_Tally(sign, had_it, seats)]
    else:
        found = defaultdict(list)
        for turn in turns:
            if turn.has_best if isinstance(turn, Answered) else turn.why != "help":  # A few, picked for missing it.
                found[hardest(turn.needed)].append(is_best(turn))
        tallies = [_Tally(sign, sum(each), len(each)) for sign, each in found.items()]
    for tally in tallies:
        log.misses.add(tally.sign, 1 - tally.had_it / tally.turns)
    return tallies


def _turns(round: PastRound) -> Iterator[Answered | Missed]:
    """One for each seat that had a part in it."""
    answers = defaultdict(list)
    for answer in round.answers:
        answers[answer.seat].append(answer)
    yield from map(closest, answers.values())
    yield from {miss.seat: miss for miss in round.missed if miss.seat not in answers}.values()
