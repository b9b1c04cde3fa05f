"""Today's ten: ten rows for one player, chosen from what they have done before.

A row is *sure* if it was right at the first try, with no hint. Enough sure rows move a player up to the next drill,
and nothing moves them down: one who struggles is quietly given smaller targets and a few warm-ups.
"""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import cast

from dicewise.game.events import Move
from dicewise.game.mathdice.options import TableName, widest
from dicewise.game.mathdice.state import Deal, Record, State, Ten
from dicewise.game.maths.practice import DRILLS, ROWS, rows_of

FAULTLESS_RUN = 10  # So many sure rows in a row move a player up,
SURE_ENOUGH, JUDGED_BY = 14, 16  # and so do this many of their latest.
MOST_FROM_EARLIER = 3
MOST_AGAIN = 2  # Missed rows of the drill that they have reached.
GAMES_REMEMBERED = 30
_FRESH_FOR = 3  # Games, before a row may be dealt as a new one again.


@dataclass(frozen=True)
class Tried:
    deal: Deal
    sure: bool
    games_ago: int  # 0 for the latest.


@dataclass(frozen=True)
class Learnt:
    """A player's record, as far as it bears on their next ten."""

    tried: tuple[Tried, ...] = ()  # Oldest first.
    reached: TableName = "add"
    best: int | None = None  # Their best ten at that drill.

    def verdicts(self, drill: TableName) -> list[bool]:
        return [each.sure for each in self.tried if each.deal.drill == drill][-JUDGED_BY:]


@dataclass(frozen=True)
class BeginTen(Move):
    """From the table, to a game of practice that has not begun."""

    learnt: Learnt


def learnt_from(games: Iterable[State]) -> Learnt:
    """Given those that a player has played alone, the latest first. Each ten carries on what came before it."""
    drills: list[State] = []
    last_ten = None
    for game in games:
        if game.options.mode == "practice" and game.options.drill and game.records:
            drills.append(game)
            last_ten = last_ten or (game if game.ten else None)
        if last_ten and len(drills) >= GAMES_REMEMBERED:
            break
    tried = tuple(
        Tried(replace(record.deal, drill=record.deal.drill or game.options.drill), is_sure(record), games_ago)
        for games_ago, game in reversed(list(enumerate(drills[:GAMES_REMEMBERED])))
        for record in game.records
    )
    if last_ten is None or last_ten.ten is None:
        return Learnt(tried)
    if (following := next_drill(last_ten)) != last_ten.options.drill:
        return Learnt(tried, following)
    today = last_ten.scores[0] if last_ten.over else None
    return Learnt(
        tried, following, max((each for each in (last_ten.ten.best, today) if each is not None), default=None)
    )


def is_sure(record: Record) -> bool:
    return bool(record.stars) and all(answer.tries == 1 for answer in record.answers)


def has_mastered(verdicts: Sequence[bool]) -> bool:
    return sum(verdicts[-FAULTLESS_RUN:]) == FAULTLESS_RUN or sum(verdicts[-JUDGED_BY:]) >= SURE_ENOUGH


def has_moved_up(state: State) -> bool:
    """Whether this ten, so far, completes its drill."""
    assert state.ten, "only Today's ten leads anywhere"
    today = [is_sure(record) for record in state.records if record.deal.drill == state.options.drill]
    return has_mastered([*state.ten.earlier, *today])


def next_drill(state: State) -> TableName:
    """That of the ten after this one."""
    assert state.ten and state.options.drill, "only Today's ten leads anywhere"
    return state.ten.following if state.ten.following and has_moved_up(state) else state.options.drill


def ladder(level: str) -> list[TableName]:
    """The drills that a player of this level may be given, easiest first."""
    fitting = [name for name, drill in DRILLS.items() if not level or widest(level, drill.operations) == level]
    return cast(list[TableName], fitting)


def choose(learnt: Learnt, level: str, seed: int) -> tuple[TableName, Ten]:
    """The drill that they have reached, and their ten."""
    drills = ladder(level)
    ahead = drills[drills.index(learnt.reached) :] if learnt.reached in drills else drills[-1:]
    drill, *later = [name for name in ahead if not has_mastered(learnt.verdicts(name))] or ahead[-1:]
    verdicts = learnt.verdicts(drill)
    struggling = 2 * sum(verdicts) < len(verdicts)
    # A fixed seed must not give the same rows every day.
    chance = random.Random(f"{seed} {[each.deal for each in learnt.tried[-ROWS:]]}")

    owed = _owed(learnt)
    chance.shuffle(owed)
    earlier = drills[: drills.index(drill)]
    rows = [deal for deal in owed if deal.drill in earlier][:MOST_FROM_EARLIER]
    if earlier and (struggling or has_mastered(verdicts)):  # Warm-ups, or a change for one who is at the top.
        other = earlier[-1] if struggling else chance.choice(earlier)
        rows += _fresh(other, MOST_FROM_EARLIER - len(rows), learnt, rows, chance, easy=False)
    rows += [deal for deal in owed if deal.drill == drill][:MOST_AGAIN]
    rows += _fresh(drill, ROWS - len(rows), learnt, rows, chance, easy=struggling)
    rows.sort(key=lambda deal: (deal.drill == drill, deal.target))
    best = learnt.best if drill == learnt.reached else None
    return drill, Ten(tuple(rows), tuple(verdicts), best, later[0] if later else None)


def _owed(learnt: Learnt) -> list[Deal]:
    """Rows that were not sure when last tried. One that has just been missed twice running gets a rest."""
    latest = {_key(each.deal): each for each in learnt.tried}
    before_last = {_key(each.deal) for each in learnt.tried if each.games_ago == 1}
    return [each.deal for key, each in latest.items() if not each.sure and (each.games_ago or key not in before_last)]


def _fresh(
    drill: TableName, count: int, learnt: Learnt, dealt: Sequence[Deal], chance: random.Random, *, easy: bool
) -> list[Deal]:
    """Rows that were not seen lately, or else those seen longest ago. `easy` keeps the smaller of twice as many."""
    seed, taken = chance.randrange(10**9), set(map(_key, dealt))
    lately = {_key(each.deal): each.games_ago for each in learnt.tried if each.games_ago < _FRESH_FOR}

    def rows(*, seen: bool) -> Iterable[Deal]:
        deals = (Deal(row.target, row.dice, drill=drill) for row in rows_of(drill, seed))
        return (deal for deal in deals if _key(deal) not in taken and (_key(deal) in lately) == seen)

    unseen = sorted(islice(rows(seen=False), 2 * count if easy else count), key=lambda deal: deal.target)
    if len(unseen) >= count:
        return unseen[:count]
    return [*unseen, *sorted(rows(seen=True), key=lambda deal: -lately[_key(deal)])][:count]


def _key(deal: Deal) -> tuple[int, ...]:
    return deal.target, *sorted(deal.scoring)
