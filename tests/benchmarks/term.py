"""Whether a term of lessons finds a planted weakness, and names no other: `python -m tests.benchmarks.term`.

Simulated pupils play by the real rules into a real store, and the advice is read back from it. Each has a rate of
misses of their own, which is a little higher for harder operations. Half have one operation that they mostly miss.
"""

import random
import tempfile
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count, cycle
from pathlib import Path

from dicewise.device.games.registry import CLASS_GAME
from dicewise.device.storage.class_list import Listed
from dicewise.device.storage.history import read_history
from dicewise.device.storage.learning import learning_of
from dicewise.device.storage.players import Players
from dicewise.device.storage.store import Store
from dicewise.device.table.lineup import Register
from dicewise.game.dice import Die, Scene
from dicewise.game.keys import Key
from dicewise.game.mathdice.answers import left_out, needed, solution, ways_to
from dicewise.game.mathdice.options import Options
from dicewise.game.rules import Lesson, Seat, Setup
from dicewise.game.session import Session

WEEKS, DEALS, PUPILS = 12, 8, 28
DRILLS = {"+": "add", "-": "add", "*": "multiply", "/": "divide", "^": "powers", "root": "roots"}
HARDER = {"add": 0, "multiply": 0.03, "divide": 0.06, "powers": 0.09, "roots": 0.12}  # Added to the rate of misses.
AT_LEVEL = {"add": ["add"], "basic": ["add", "multiply", "divide"], "all": list(HARDER)}
USUAL_MISSES, WEAK_MISSES, ABSENT = (0.05, 0.4), 0.8, 0.05


@dataclass(frozen=True)
class Child:
    seat: Seat
    misses: float
    weakness: str | None

    def move(self, state, seat, chance):
        """None lets the time run out."""
        deal = state.round.deal
        drill, solved = DRILLS[needed(state, deal, seat)[-1]], solution(state, deal, seat)
        if chance.random() >= (WEAK_MISSES if drill == self.weakness else self.misses + HARDER[drill]):
            return str(next(way for way in ways_to(solved.best) if not left_out(state, deal, way.equation)))
        second = solved.next_closest[0]
        return chance.choice([f"{second.equation}={second.value}"] * 3 + ["pass", None])


def enrol(store, class_name, chance, pupils=PUPILS):
    players = Players(store.database)
    levels = chance.choices(list(AT_LEVEL), (1, 2, 4), k=pupils)
    players.bring(
        [Listed(f"Pupil {class_name}{at}", level=each, class_name=class_name) for at, each in enumerate(levels)]
    )
    register = Register(players.all())
    return [
        Child(
            register.seat(Seat(number), [pupil.id]),
            chance.uniform(*USUAL_MISSES),
            chance.choice(AT_LEVEL[pupil.level]) if number % 2 else None,
        )
        for number, pupil in enumerate((one for one in register.pupils.values() if one.class_name == class_name), 1)
    ]


def teach(store, children, drill, day, chance):
    """A match of the whole class. The teacher unticks nobody, so those who are away send nothing."""
    seats, rules, ids = tuple(child.seat for child in children), CLASS_GAME.rules, count(1)
    options = Options(mode="match", points=99, table=drill, reachable=None if drill else "fair")
    state = rules.start(options, Setup(seats, chance.randrange(10**6), lesson=True))
    session = Session(CLASS_GAME.name, rules, seats, state, lesson=Lesson())
    here = [(seat, child) for seat, child in enumerate(children, start=1) if chance.random() >= ABSENT]
    for _ in range(DEALS):
        if not drill:
            dice = (Die(kind, chance.randint(1, int(kind[1:])), id=next(ids)) for kind in options.kinds)
            session.handle(Scene(tuple(dice)))
        elif not session.state.round:
            session.handle(Key.OK)
        for seat, child in here:
            if move := child.move(session.state, seat, chance):
                session.send(seat, move)
                assert session.outbox.replies[seat] is None, (move, session.outbox.replies[seat])
        session.elapse(options.first_claim_seconds * 1000)
        session.forget_past()
    store.save(session, day.isoformat(" ", "minutes"))


def term(folder, classes, *, seed=1, weeks=WEEKS, drills=True):
    """Each week has a match on rolled dice, and one on the next of the five drills or on rolled dice again."""
    chance = random.Random(seed)
    with closing(Store(folder)) as store:
        everybody = {name: enrol(store, name, chance) for name in classes}
        for week, drill in zip(range(weeks), cycle(HARDER)):
            for children in everybody.values():
                for days, topic in ((0, None), (3, drill if drills else None)):
                    teach(store, children, topic, datetime(2026, 9, 7, 9) + timedelta(weeks=week, days=days), chance)
    return [child for children in everybody.values() for child in children]


def measure(folder, classes, **how):
    """For how many the planted weakness is the drill, of how many; and for how many others any drill is named."""
    children = term(folder, classes, **how)
    progress = learning_of(read_history(folder)).of_each()
    found = [progress[child.seat.player]["drill"] == child.weakness for child in children if child.weakness]
    named = [progress[child.seat.player]["drill"] is not None for child in children if not child.weakness]
    return (sum(found), len(found)), (sum(named), len(named))


if __name__ == "__main__":
    for drills in (True, False):
        with tempfile.TemporaryDirectory() as name:
            found, named = measure(Path(name), "ABCDEF", seed=2, drills=drills)
        print("With a drill each week:" if drills else "With rolled dice alone:", end=" ")
        print("found in {} of {} who have a weakness, and one named for {} of {} who have none.".format(*found, *named))
