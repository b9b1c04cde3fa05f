"""Who on a list that is brought is a player already. Two rows of one name are two players."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from dicewise.device.storage.class_list import Listed
from dicewise.device.storage.classes import same_class
from dicewise.device.storage.names import name_key

if TYPE_CHECKING:
    from dicewise.device.storage.players import Pupil


def matched(listed: Sequence[Listed], known: Sequence["Pupil"]) -> list["Pupil | None"]:
    """By the school's id first, then by name in their own class, and last by name in another."""
    by_id: dict[str, list[Pupil]] = defaultdict(list)
    for pupil in known:
        by_id[pupil.school_id].append(pupil)
    by_name = _by_name(known)
    matches: list[Pupil | None] = [None] * len(listed)
    taken: set[int] = set()

    def match(candidates: Callable[[Listed], list["Pupil"]]) -> None:
        for at, row in enumerate(listed):
            if matches[at] is None and (pupil := next((one for one in candidates(row) if one.id not in taken), None)):
                matches[at] = pupil
                taken.add(pupil.id)

    def with_that_id(row: Listed) -> list["Pupil"]:
        # Two classes may each be numbered from 1, so an id counts only beside the name, or in one class a part of it.
        return [
            pupil
            for pupil in (by_id[row.school_id] if row.school_id else ())
            if pupil in by_name[name_key(row.name)]
            or (not _is_elsewhere(pupil, row) and _words(row.name) & _words(f"{pupil.name} {pupil.listed_as}"))
        ]

    def of_that_name(row: Listed) -> list["Pupil"]:
        return [
            pupil for pupil in by_name[name_key(row.name)] if row.has_moved or not (row.school_id and pupil.school_id)
        ]

    match(with_that_id)
    match(lambda row: [pupil for pupil in of_that_name(row) if same_class(pupil.class_name, row.class_name)])
    match(lambda row: [pupil for pupil in of_that_name(row) if not _is_elsewhere(pupil, row)])
    # One Sam in each of two classes is two children. It is a move if most of a class comes from others, as in
    # a new year, or if the list has the old class too, without them.
    sizes = Counter(name_key(row.class_name) for row in listed)
    left = [row for row, pupil in zip(listed, matches, strict=True) if pupil is None]
    coming = Counter(name_key(row.class_name) for row in left if any(one.id not in taken for one in of_that_name(row)))

    def moving(row: Listed) -> list["Pupil"]:
        with_most = coming[name_key(row.class_name)] * 2 > sizes[name_key(row.class_name)]
        return [one for one in of_that_name(row) if row.has_moved or with_most or name_key(one.class_name) in sizes]

    match(moving)
    return matches


def namesakes_elsewhere(
    listed: Sequence[Listed], known: Sequence["Pupil"], matches: Sequence["Pupil | None"]
) -> list["Pupil | None"]:
    """For each who counts as new, any player of that name in another class whom the list does not have."""
    taken = {pupil.id for pupil in matches if pupil}
    by_name = _by_name([pupil for pupil in known if pupil.id not in taken])
    return [
        None if match else next((pupil for pupil in by_name[name_key(row.name)] if _is_elsewhere(pupil, row)), None)
        for row, match in zip(listed, matches, strict=True)
    ]


def _by_name(pupils: Sequence["Pupil"]) -> dict[str, list["Pupil"]]:
    by_name = defaultdict(list)
    for pupil in pupils:
        for key in {name_key(pupil.listed_as), name_key(pupil.name)}:
            by_name[key].append(pupil)
    return by_name


def _is_elsewhere(pupil: "Pupil", row: Listed) -> bool:
    return bool(pupil.class_name and row.class_name) and not same_class(pupil.class_name, row.class_name)


def _words(name: str) -> set[str]:
    return set(map(name_key, name.split()))
