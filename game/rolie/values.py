"""The values that two dice can make, each with the operation that the sheet records."""

from collections.abc import Mapping
from functools import cache, lru_cache


@cache
def made_by(one: int, other: int) -> Mapping[int, str]:
    """Whole and not negative, by + - x / in either order. The easiest operation is the one recorded."""
    high, low = max(one, other), min(one, other)
    made = {high // low: f"{high}/{low}"} if high % low == 0 else {}
    return made | {high * low: f"{high}*{low}", high - low: f"{high}-{low}", high + low: f"{high}+{low}"}


@lru_cache(maxsize=8)
def offered(dice: tuple[int, ...], action: int) -> Mapping[int, str]:
    """Action 1 joins the first two dice. Action 2 joins one of them to one of the other two."""
    if action == 1:
        return made_by(dice[0], dice[1])
    return {value: how for one in dice[:2] for other in dice[2:] for value, how in made_by(one, other).items()}


def operations_for(value: int, dice: tuple[int, ...], action: int) -> list[str]:
    """Every way to `value` in this action, with the dice in either order."""
    pairs = [dice[:2]] if action == 1 else [(one, other) for one in dice[:2] for other in dice[2:]]
    return [
        f"{a}{sign}{b}"
        for pair in pairs
        for a, b in (sorted(pair, reverse=True), sorted(pair))
        for sign, made in (("+", a + b), ("-", a - b), ("*", a * b), ("/", a / b))
        if made == value
    ]


VALUES = tuple(sorted({value for one in range(1, 7) for other in range(1, 7) for value in made_by(one, other)}))
