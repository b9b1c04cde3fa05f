"""The eight practice tables, made from a seed. The solver supplies every row, so every target can be hit exactly."""

import random
import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement, cycle, islice
from typing import Any

from dicewise.game.errors import BadInput
from dicewise.game.maths.deal import MAX_TARGET, Dice, check_choice, checked_dice
from dicewise.game.maths.equation import BINDING, OPERATIONS, Equation, Operator, numbers_in, operators_in, steps
from dicewise.game.maths.exact import is_whole
from dicewise.game.maths.solver import Answer, makeable

ROWS = 10
_TARGETS = {a * b for a in range(1, 13) for b in range(1, 13)} | set(range(1, 25))  # What two d12 can give.


@dataclass(frozen=True)
class Row:
    """`ways` has each distinct way that does what the table asks, simplest first."""

    target: int
    dice: Dice
    ways: tuple[Equation, ...]


@dataclass(frozen=True)
class PracticeTable:
    """An answer must use one of `needs`. If there are none, the task is to find every way."""

    name: str
    title: str
    instruction: str
    needs: tuple[Operator, ...]
    rows: tuple[Row, ...]
    operations: str = "all"

    def as_json(self) -> dict[str, Any]:
        rows = [{"target": row.target, "dice": list(row.dice), "ways": list(map(str, row.ways))} for row in self.rows]
        return {"table": self.name, "title": self.title, "rows": rows}


@dataclass(frozen=True)
class Drill:
    """What a table asks. An answer must use one of `needs`, or if there are none, there are so many `ways` to find."""

    title: str
    instruction: str
    needs: tuple[Operator, ...] = ()
    ways: int = 0

    @property
    def operations(self) -> str:
        """The fewest that its rows can be answered with."""
        return next(name for name in ("add", "basic", "all") if {*(self.needs or ["root"])} <= {*OPERATIONS[name]})


DRILLS = {
    "add": Drill("Adding and subtracting", "Hit each target by adding and subtracting.", ("+", "-")),
    "multiply": Drill("Multiplying", "Hit each target. You will need to multiply.", ("*",)),
    "divide": Drill("Dividing", "Hit each target. You will need to divide.", ("/",)),
    "powers": Drill("Powers", "Hit each target. You will need a power.", ("^",)),
    "roots": Drill("Roots", "Hit each target with a root. Its index comes from the dice too.", ("root",)),
    "ways1": Drill("Two ways", "Hit each target in two ways. Reordering is not a new way.", ways=2),
    "ways2": Drill("Three ways", "Hit each target in three ways. Reordering is not a new way.", ways=3),
    "ways3": Drill("Four ways", "Hit each target in four ways. Reordering is not a new way.", ways=4),
}
TABLE_NAMES = tuple(DRILLS)


def practice_table(name: str, seed: int, operations: str = "all", targets: range | None = None) -> PracticeTable:
    """Ten different rows, or as many as fit, smallest target first. The same arguments always give the same table."""
    check_choice("the table", name, TABLE_NAMES)
    check_choice("operations", operations, OPERATIONS)
    drill = DRILLS[name]
    rows = islice(_rows(drill, random.Random(f"{name} {seed}"), operations, targets or _TARGETS), ROWS)
    by_target = tuple(sorted(rows, key=lambda row: row.target))
    return PracticeTable(name, drill.title, drill.instruction, drill.needs, by_target, operations)


def practice_tables(names: Sequence[str], seed: int, operations: str, targets: range | None) -> list[PracticeTable]:
    """Without `names`, all that have any rows. Raises `BadInput` for one that was named and has none."""
    tables = [practice_table(name, seed, operations, targets) for name in dict.fromkeys(names or TABLE_NAMES)]
    empty = [table.name for table in tables if not table.rows]
    if empty and (names or len(empty) == len(tables)):
        raise BadInput(f"no deal fits {', '.join(empty)} with these operations and targets: allow more of either")
    return [table for table in tables if table.rows]


def target_range(text: str) -> range:
    """Such as `10-30` or `10 to 30`."""
    ends = re.fullmatch(r"\s*(\d{1,4})\s*(?:[-–:,]|\.\.|to|\s)\s*(\d{1,4})\s*", text.lower())
    if not ends or not 1 <= int(ends[1]) <= int(ends[2]):
        raise BadInput(f"targets are a range from 1 to {MAX_TARGET}, such as 10-30, not {text[:20]!r}")
    return range(int(ends[1]), int(ends[2]) + 1)


def rows_of(name: str, seed: int) -> Iterator[Row]:
    """Every row that fits the drill, in the order that `practice_table` draws them."""
    return _rows(DRILLS[name], random.Random(f"{name} {seed}"))


def spare_rows(name: str, seed: int, count: int) -> tuple[Row, ...]:
    """The rows that come after the ten of `practice_table`. Only when there are no others do those come again."""
    return tuple(islice(cycle(rows_of(name, seed)), ROWS, ROWS + count))


def _rows(
    drill: Drill, chance: random.Random, operations: str = "all", allowed: Container[int] = _TARGETS
) -> Iterator[Row]:
    """Every fitting row. Those that repeat a target or a set of dice come last."""
    sets = list(combinations_with_replacement(range(1, 7), 3))
    chance.shuffle(sets)
    targets, repeats = set(), []
    for dice in sets:
        rows = [
            Row(target, checked_dice(chance.sample(dice, 3)), ways)
            for answer in makeable(dice, operations=operations)
            if (target := int(float(answer.value))) in allowed and (ways := fitting_ways(drill, answer))
        ]
        chance.shuffle(rows)
        if fresh := next((row for row in rows if row.target not in targets), None):
            targets.add(fresh.target)
            rows.remove(fresh)
            yield fresh
        repeats += rows
    chance.shuffle(repeats)
    yield from repeats


def fitting_ways(drill: Drill, answer: Answer) -> tuple[Equation, ...]:
    """The answer's ways for this table, or none if it does not belong there."""
    if not drill.needs:
        # A 1 multiplies the ways without adding an idea.
        fair = 1 not in (answer.value, *numbers_in(answer.equation)) and all(map(_has_whole_steps, answer.ways))
        return answer.ways if fair and len(answer.ways) == drill.ways else ()

    using = [way for way in answer.ways if set(operators_in(way)) & set(drill.needs)]
    if drill.needs == ("root",):
        # Only 2 from 3 3 5 has no way but a root, and only ten deals are beyond + - x /. These are beyond + -.
        needed = not any(set(operators_in(way)) <= set(OPERATIONS["add"]) for way in answer.ways)
    else:
        needed = len(using) == len(answer.ways)
    # A table uses nothing that a later table teaches.
    taught = OPERATIONS["all"][: OPERATIONS["all"].index(drill.needs[-1]) + 1]
    ways = tuple(way for way in using if set(operators_in(way)) <= set(taught))
    return ways if needed and ways and _is_good_practice(ways[0]) else ()


def _has_whole_steps(way: Equation) -> bool:
    return all(is_whole(step.value) for step in steps(way))


def _is_good_practice(way: Equation) -> bool:
    """Whole steps, and none as empty as `5*1`, `4/4` or `3 root 1`."""
    return _has_whole_steps(way) and not any(
        BINDING[step.equation.operator] > 1 and {0, 1} & {*numbers_in(step.equation), step.value} for step in steps(way)
    )
