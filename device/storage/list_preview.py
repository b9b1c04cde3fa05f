"""What bringing a list would do, line by line, for the teacher to see before anybody is added."""

from collections.abc import Sequence
from typing import TypedDict

from dicewise.device.storage.class_list import Reading
from dicewise.device.storage.list_matching import matched, namesakes_elsewhere
from dicewise.device.storage.names import name_key
from dicewise.device.storage.players import Pupil

_MOST_COLUMNS = 60  # That are shown, unless a later one is read.
_MOST_LETTERS = 80


class Newcomer(TypedDict):
    name: str
    class_name: str  # That they will be in.
    known: bool
    was_in: str | None  # The class that they are moving from, which is empty for none.
    namesake_in: str | None  # They count as new, but may be the player of that name in this class.


class ListLine(TypedDict):
    number: int
    cells: list[str]
    players: list[Newcomer]
    skipped: str
    problem: str


class ListPreview(TypedDict):
    columns: list[str]
    heading: int  # Its line, or 0.
    doubt: str
    check_letters: bool
    lines: list[ListLine]


def preview(reading: Reading, known: Sequence[Pupil]) -> ListPreview:
    layout, listed = reading.layout, reading.listed
    matches = matched(listed, known)
    # 4a joins 4A, under the spelling that came first.
    classes = [row.class_name for row in reversed(listed)] + [pupil.class_name for pupil in known]
    spelt = {name_key(name): name for name in classes}
    newcomers = (
        Newcomer(
            name=row.name,
            class_name=spelt[name_key(row.class_name or (pupil.class_name if pupil else ""))],
            known=pupil is not None,
            was_in=pupil.class_name if pupil and row.moves_from(pupil.class_name) else None,
            namesake_in=other.class_name if other else None,
        )
        for row, pupil, other in zip(listed, matches, namesakes_elsewhere(listed, known, matches), strict=True)
    )
    widest = min(max((len(row.cells) for row in layout.rows), default=0), _MOST_COLUMNS)
    width = max([widest, *(at + 1 for at, kind in enumerate(layout.columns) if kind)])
    return ListPreview(
        columns=[*layout.columns, *[""] * width][:width],
        heading=0 if layout.heading is None else layout.rows[layout.heading].number,
        doubt=layout.doubt,
        check_letters=reading.check_letters,
        lines=[
            ListLine(
                number=line.row.number,
                cells=[cell[:_MOST_LETTERS] for cell in line.row.cells[:width]],
                players=[next(newcomers) for _ in line.listed],
                skipped=line.skipped,
                problem=line.problem,
            )
            for line in reading.lines
        ],
    )
