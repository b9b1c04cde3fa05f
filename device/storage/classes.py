"""The classes, each with the plan of its last lesson. A row is never deleted, since past lessons refer to its id."""

import sqlite3
import unicodedata
from contextlib import suppress
from dataclasses import dataclass

from dicewise.device.files import quoted
from dicewise.device.games.plans import Plan
from dicewise.device.storage.names import name_key
from dicewise.device.storage.snapshots import Damaged, freeze, thaw
from dicewise.game.errors import BadInput

MAX_CLASS_NAME = 60


@dataclass(frozen=True)
class SchoolClass:
    id: int
    name: str  # Empty for the row that keeps the plan of those who are in no class.
    plan: Plan | None


def checked_class(typed: str) -> str:
    """Empty for no class."""
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if len(name) > MAX_CLASS_NAME or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise BadInput(f"a class's name is at most {MAX_CLASS_NAME} printable letters, not {quoted(name)}")
    return name if name_key(name) else ""


def same_class(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)


def classes_in(db: sqlite3.Connection) -> list[SchoolClass]:
    """The name has no checksum, so after damage it may hold anything."""
    return [
        SchoolClass(number, name if isinstance(name, str) else _stand_in(number), _plan(stored))
        for number, name, stored in db.execute("SELECT id, name, plan FROM classes ORDER BY id")
    ]


def class_ids(db: sqlite3.Connection, names: list[str]) -> dict[str, int]:
    """A name that is new makes a class."""
    known = {name_key(each.name): each.id for each in classes_in(db)}
    for name in names:
        if name_key(name) not in known:
            known[name_key(name)] = db.execute("INSERT INTO classes (name) VALUES (?)", (name,)).lastrowid or 0
    return {name: known[name_key(name)] for name in names}


def keep_plan(db: sqlite3.Connection, name: str, plan: Plan) -> None:
    db.execute("UPDATE classes SET plan = ? WHERE id = ?", (freeze(plan), class_ids(db, [name])[name]))


def rename_class(db: sqlite3.Connection, number: int, name: str) -> None:
    """A class that nobody is in any more gives its name up."""
    for other in classes_in(db):
        if other.id != number and same_class(other.name, name):
            if db.execute("SELECT 1 FROM players WHERE class_id = ?", (other.id,)).fetchone():
                raise BadInput(f"There is a class called {other.name} already.")
            db.execute("UPDATE classes SET name = NULL WHERE id = ?", (other.id,))
    db.execute("UPDATE classes SET name = ? WHERE id = ?", (name, number))


def mend_classes(db: sqlite3.Connection) -> None:
    """After damage, pupils whose class was lost stay together, and no new class gets its id."""
    lost = "SELECT DISTINCT class_id FROM players WHERE typeof(class_id) = 'integer' AND class_id > 0"
    db.execute(f"INSERT OR IGNORE INTO classes (id) {lost}")


def _stand_in(number: int) -> str:
    return f"Unnamed class {number}"


def _plan(stored: object) -> Plan | None:
    with suppress(Damaged, BadInput):
        return thaw(stored, Plan)
    return None
