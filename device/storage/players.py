"""The list of players, who last from game to game. A seat with no entry here is a guest's."""

import re
import sqlite3
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import astuple, dataclass, replace
from itertools import chain

from dicewise.device.storage.class_list import LEVELS, MAX_EXTRA_SECONDS, MAX_PLAYERS, Listed
from dicewise.device.storage.database import Database, StoreTrouble
from dicewise.device.storage.forgetting import Forgetting, forget
from dicewise.device.storage.snapshots import Damaged
from dicewise.game.errors import BadInput
from dicewise.game.rules import Seat


@dataclass(frozen=True)
class Pupil:
    id: int
    name: str
    level: str = ""  # Empty for the table's.
    extra_seconds: int = 0
    school_id: str = ""
    listed_as: str = ""  # In the list that brought them, so that it still finds them under a new name.


def name_key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def pupils_in(db: sqlite3.Connection) -> list[Pupil]:
    return [_sound(*row) for row in db.execute("SELECT * FROM players ORDER BY id")]


def _sound(number: int, name: object, level: object, extra: object, *more: object) -> Pupil:
    """These rows have no checksum, so after damage a column may hold anything."""
    called, plays, *texts = (each if isinstance(each, str) else "" for each in (name, level, *more))
    seconds = extra if isinstance(extra, int) and 0 <= extra <= MAX_EXTRA_SECONDS else 0
    return Pupil(number, called or f"Unnamed {number}", plays if plays in LEVELS else "", seconds, *texts)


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
            matches = [None] * len(listed) if as_new else _matched(listed, known)
            added = matches.count(None)
            if len(known) + added > MAX_PLAYERS:
                raise BadInput(f"the list of players may hold {MAX_PLAYERS:,} at most")
            for row, pupil in zip(listed, matches, strict=True):
                _keep(db, _updated(pupil or Pupil(0, row.name), row))
        return added

    def change(self, pupil: Pupil) -> None:
        with self._using(writing=True) as db:
            _keep(db, pupil)

    def remove(self, who: Forgetting) -> None:
        """Nothing shows them or their answers from now on. A `Sweeper` then takes those out of the file."""
        with self._using(writing=True) as db:
            forget(db, who)
        self._database.unswept = True

    def identify(
        self,
        seats: Sequence[Seat],
        chosen: Mapping[int, Sequence[int]],
        enrol: Collection[str],
        besides: Sequence[Seat] = (),
    ) -> tuple[Seat, ...]:
        """The seats with who sits there: those `chosen` for its number, or else whoever has its name.

        A name in `enrol` that nobody has is added to the list. Those who sit `besides` are not seated twice.
        """
        free = {pupil.id: pupil for pupil in self.all()}
        for seat in besides:
            for taken in (seat.player, seat.partner):
                free.pop(taken or 0, None)
        picked = {number: [free.pop(each) for each in ids if each in free] for number, ids in chosen.items()}
        found = []
        for seat in seats:
            pupils = picked.get(seat.buzzer or 0) or _named(seat.given_name, free)
            if not pupils and seat.given_name and seat.given_name in enrol:
                self.bring([Listed(seat.given_name)], as_new=True)
                pupils = self.all()[-1:]
            found.append(_seated(seat, pupils))
        return tuple(found)

    @contextmanager
    def _using(self, *, writing: bool) -> Iterator[sqlite3.Connection]:
        try:
            with self._database.writing() if writing else self._database.reading() as db:
                yield db
        except (StoreTrouble, Damaged) as error:
            raise BadInput(str(error)) from None


def _named(name: str, free: dict[int, Pupil]) -> list[Pupil]:
    """Takes them out of `free`. Two who share a seat are written `Ada & Bo`."""

    def called(key: str) -> Pupil | None:
        now = (pupil for pupil in free.values() if name_key(pupil.name) == key)
        once = (pupil for pupil in free.values() if name_key(pupil.listed_as) == key)
        return next(chain(now, once), None)

    for names in ([name], re.split(r"[&+]| and ", name, maxsplit=1)):
        pupils = [called(name_key(each)) for each in names]
        ids = {pupil.id for pupil in pupils if pupil}
        if name and len(ids) == len(names):
            return [free.pop(pupil.id) for pupil in pupils if pupil]
    return []


def _seated(seat: Seat, pupils: Sequence[Pupil]) -> Seat:
    """A pair plays at the lower of their levels, with the longer of their times."""
    if not pupils:
        return seat
    return replace(
        seat,
        player=pupils[0].id,
        partner=pupils[1].id if len(pupils) > 1 else None,
        level=next((level for level in LEVELS if any(pupil.level == level for pupil in pupils)), ""),
        extra_seconds=max(pupil.extra_seconds for pupil in pupils),
    )


def _matched(listed: Sequence[Listed], known: Sequence[Pupil]) -> list[Pupil | None]:
    """By the school's id first, and then by name. Two rows of one name are two players."""
    by_id: dict[str, list[Pupil]] = {}
    by_name: dict[str, list[Pupil]] = {}
    for pupil in known:
        by_id.setdefault(pupil.school_id, []).append(pupil)
        for key in {name_key(pupil.listed_as), name_key(pupil.name)}:
            by_name.setdefault(key, []).append(pupil)
    taken: set[int] = set()

    def take(pupils: Iterator[Pupil]) -> Pupil | None:
        pupil = next((pupil for pupil in pupils if pupil.id not in taken), None)
        taken.add(pupil.id if pupil else 0)
        return pupil

    # Two classes may each be numbered from 1, so an id counts only beside some part of the name.
    matches = [
        take(
            pupil
            for pupil in by_id.get(row.school_id, ())
            if _words(row.name) & _words(f"{pupil.name} {pupil.listed_as}")
        )
        if row.school_id
        else None
        for row in listed
    ]
    return [
        match or take(pupil for pupil in by_name.get(name_key(row.name), ()) if not (row.school_id and pupil.school_id))
        for row, match in zip(listed, matches, strict=True)
    ]


def _words(name: str) -> set[str]:
    return set(name_key(name).split())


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


def _keep(db: sqlite3.Connection, pupil: Pupil) -> None:
    db.execute("REPLACE INTO players VALUES (?, ?, ?, ?, ?, ?)", (pupil.id or None, *astuple(pupil)[1:]))
