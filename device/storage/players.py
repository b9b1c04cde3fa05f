"""The list of players, who last from game to game. A seat with no entry here is a guest's."""

import sqlite3
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import permutations

from dicewise.device.files import quoted
from dicewise.device.games.plans import Plan
from dicewise.device.storage.class_list import LEVELS, MAX_EXTRA_SECONDS, MAX_PLAYERS, Listed
from dicewise.device.storage.classes import SchoolClass, class_ids, classes_in, keep_plan, rename_class
from dicewise.device.storage.database import Database, StoreTrouble
from dicewise.device.storage.forgetting import Forgetting, forget
from dicewise.device.storage.list_matching import matched
from dicewise.device.storage.names import name_key, with_id
from dicewise.device.storage.snapshots import Damaged
from dicewise.game.errors import BadInput


@dataclass(frozen=True)
class Pupil:
    id: int
    name: str
    level: str = ""  # Empty for the table's.
    extra_seconds: int = 0
    school_id: str = ""
    listed_as: str = ""  # In the list that brought them, so that it still finds them under a new name.
    partner: int | None = None  # Whom they share a seat with in a class's match.
    class_id: int = 0
    class_name: str = ""  # Empty, with an id of 0, if they are in none.


def labels_of(pupils: Collection[Pupil]) -> dict[int, str]:
    """What each is shown as, by id. Namesakes carry theirs, until one is given an initial."""
    count = Counter(name_key(pupil.name) for pupil in pupils)
    return {one.id: one.name if count[name_key(one.name)] == 1 else with_id(one.name, one.id) for one in pupils}


def class_names(pupils: Iterable[Pupil]) -> list[str]:
    return sorted({pupil.class_name for pupil in pupils} - {""}, key=name_key)


def no_such_class(typed: str, pupils: Iterable[Pupil]) -> BadInput:
    names = ", ".join(class_names(pupils))
    return BadInput(f"no class is called {quoted(typed)}: " + (f"there are {names}" if names else "there are none yet"))


def pupils_in(db: sqlite3.Connection) -> list[Pupil]:
    partners = dict(db.execute("SELECT player, partner FROM pairs JOIN players ON id = partner"))
    classes = {each.id: each.name for each in classes_in(db) if each.name}
    pupils = []
    # These rows have no checksum, so after damage a column may hold anything.
    query = "SELECT id, extra_seconds, class_id, name, level, school_id, listed_as FROM players ORDER BY id"
    for number, extra, class_id, *texts in db.execute(query):
        name, level, school_id, listed_as = (each if isinstance(each, str) else "" for each in texts)
        pupil = Pupil(
            number,
            name or f"Unnamed {number}",
            level if level in LEVELS else "",
            extra if isinstance(extra, int) and 0 <= extra <= MAX_EXTRA_SECONDS else 0,
            school_id,
            listed_as,
            partners.get(number),
            class_id if class_id in classes else 0,
            classes.get(class_id, ""),
        )
        pupils.append(pupil)
    return pupils


class Players:
    """Methods raise `BadInput` if the store cannot be used just now."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Pupil]:
        with self._using(writing=False) as db:
            return pupils_in(db)

    def bring(self, listed: Sequence[Listed], *, as_new: bool = False) -> int:
        """Returns how many were added. Those who are known already take on what the list says of them."""
        with self._using(writing=True) as db:
            known = pupils_in(db)
            matches = [None] * len(listed) if as_new else matched(listed, known)
            added = matches.count(None)
            if len(known) + added > MAX_PLAYERS:
                raise BadInput(f"the list of players may hold {MAX_PLAYERS:,} at most")
            ids, classes = [], class_ids(db, [row.class_name for row in listed if row.class_name])
            for row, match in zip(listed, matches, strict=True):
                pupil = _updated(match or Pupil(0, row.name), row)
                ids.append(_keep(db, replace(pupil, class_id=classes.get(row.class_name, pupil.class_id))))
                if row.paired:
                    _pair(db, ids[-2:])
            _part_those_apart(db)
        return added

    def change(self, pupil: Pupil) -> None:
        with self._using(writing=True) as db:
            _keep(db, pupil)

    def pair(self, ids: Sequence[int]) -> None:
        """Two become partners, or one has none. Any partner that they had is alone again."""
        with self._using(writing=True) as db:
            _pair(db, ids)

    def move(self, ids: Sequence[int], class_name: str) -> None:
        """To that class, which may be new, or with no name, out of any."""
        with self._using(writing=True) as db:
            class_id = class_ids(db, [class_name])[class_name] if class_name else 0
            db.executemany("UPDATE players SET class_id = ? WHERE id = ?", [(class_id, each) for each in ids])
            _part_those_apart(db)

    def classes(self) -> list[SchoolClass]:
        with self._using(writing=False) as db:
            return classes_in(db)

    def rename_class(self, class_id: int, name: str) -> None:
        with self._using(writing=True) as db:
            rename_class(db, class_id, name)

    def keep_plan(self, class_name: str, plan: Plan, pairs: Sequence[Sequence[int]]) -> None:
        """For that class's next lesson, with the pairs that were made for this one."""
        with self._using(writing=True) as db:
            keep_plan(db, class_name, plan)
            for ids in pairs:
                _pair(db, ids)

    def remove(self, who: Forgetting) -> None:
        """Nothing shows them or their answers from now on. A `Sweeper` then takes those out of the file."""
        with self._using(writing=True) as db:
            forget(db, who)
        self._database.unswept = True

    @contextmanager
    def _using(self, *, writing: bool) -> Iterator[sqlite3.Connection]:
        try:
            with self._database.writing() if writing else self._database.reading() as db:
                yield db
        except (StoreTrouble, Damaged) as error:
            raise BadInput(str(error)) from None


def _updated(pupil: Pupil, row: Listed) -> Pupil:
    renamed_here = name_key(row.name) == name_key(pupil.listed_as)
    return replace(
        pupil,
        name=pupil.name if renamed_here else row.name,
        level=pupil.level if row.level is None else row.level,
        extra_seconds=pupil.extra_seconds if row.extra_seconds is None else row.extra_seconds,
        school_id=row.school_id or pupil.school_id,
        listed_as=row.name,
    )


def _keep(db: sqlite3.Connection, pupil: Pupil) -> int:
    row = pupil.id or None, pupil.name, pupil.level, pupil.extra_seconds, pupil.school_id, pupil.listed_as
    return db.execute("REPLACE INTO players VALUES (?, ?, ?, ?, ?, ?, ?)", (*row, pupil.class_id)).lastrowid or pupil.id


def _pair(db: sqlite3.Connection, ids: Sequence[int]) -> None:
    db.executemany("DELETE FROM pairs WHERE ? IN (player, partner)", [(each,) for each in ids])
    db.executemany("INSERT INTO pairs VALUES (?, ?)", permutations(ids, 2))


def _part_those_apart(db: sqlite3.Connection) -> None:
    """Partners who are now in different classes."""
    class_of = "(SELECT class_id FROM players WHERE id = {})".format
    db.execute(f"DELETE FROM pairs WHERE {class_of('player')} != {class_of('partner')}")
