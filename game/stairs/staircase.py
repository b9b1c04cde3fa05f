"""One player's stairs, and where a number may go on them. Steps count from 1, at the bottom."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

from dicewise.game.dice import VALUES, Colour
from dicewise.game.errors import BadInput
from dicewise.game.notices import Notice
from dicewise.game.stairs.notices import NoRoom, NoSuchStep, OutOfOrder, StepTaken

STEPS = range(4, 13)

Staircase = tuple[int | None, ...]


@dataclass(frozen=True)
class Options:
    steps: int = 10
    discards: Literal["unusable", "any"] = "unusable"
    stairs_dice: Literal["d10", "d6"] = "d10"
    tens_die: Literal["first", Colour] = "first"
    stairs_rules: Literal["house", "published"] = "house"

    def __post_init__(self) -> None:
        if self.steps not in STEPS:
            raise BadInput(f"steps must be from {STEPS[0]} to {STEPS[-1]}, not {self.steps}")

    @property
    def keep_room(self) -> bool:
        """Whether a placing must leave enough numbers for the empty steps. As published, only the order matters."""
        return self.stairs_rules == "house"

    @property
    def tens_colour(self) -> Colour | None:
        """None if the tens die is the one thrown first. As published, both are thrown at once."""
        if self.tens_die != "first":
            return self.tens_die
        return "red" if self.stairs_rules == "published" else None


@dataclass(frozen=True)
class Gap:
    """Empty steps that follow one another, and the numbers that could still go on them."""

    steps: range
    numbers: tuple[int, ...]


@cache
def numbers(kind: str) -> tuple[int, ...]:
    """All that two dice of this kind can give, rising."""
    return tuple(10 * tens + ones for tens in VALUES[kind] for ones in VALUES[kind])


def filled(stairs: Staircase) -> int:
    return len(stairs) - stairs.count(None)


def with_number(stairs: Staircase, step: int, number: int) -> Staircase:
    return (*stairs[: step - 1], number, *stairs[step:])


def gap_for(stairs: Staircase, number: int, kind: str) -> Gap:
    """Where `number` belongs. It has no steps if the number is on the stairs, or its neighbours touch."""
    if number in stairs:
        return Gap(range(0), ())
    taken = [(step, held) for step, held in enumerate(stairs, start=1) if held is not None]
    below, low = max((each for each in taken if each[1] < number), default=(0, -1))
    above, high = min((each for each in taken if each[1] > number), default=(len(stairs) + 1, 100))
    return Gap(range(below + 1, above), tuple(each for each in numbers(kind) if low < each < high))


@lru_cache(maxsize=64)
def is_stuck(stairs: Staircase, kind: str) -> bool:
    """Whether no number at all has a step."""
    return not any(gap_for(stairs, number, kind).steps for number in numbers(kind))


def legal_steps(stairs: Staircase, number: int, kind: str, *, keep_room: bool = True) -> range:
    """Those in order and, with `keep_room`, that leave enough numbers for the empty steps on both sides."""
    gap = gap_for(stairs, number, kind)
    if not (gap.steps and keep_room):
        return gap.steps
    smaller = gap.numbers.index(number)
    greater = len(gap.numbers) - smaller - 1
    return range(max(gap.steps[0], gap.steps[-1] - greater), min(gap.steps[-1], gap.steps[0] + smaller) + 1)


def refusal(stairs: Staircase, step: int, number: int, kind: str, *, keep_room: bool = True) -> Notice | None:
    if not 1 <= step <= len(stairs):
        return NoSuchStep(len(stairs))
    if stairs[step - 1] is not None:
        return StepTaken(step)
    for held in reversed(stairs[: step - 1]):
        if held is not None and held >= number:
            return OutOfOrder(number, held)
    for held in stairs[step:]:
        if held is not None and held <= number:
            return OutOfOrder(number, held)
    legal = legal_steps(stairs, number, kind, keep_room=keep_room)
    return None if step in legal else NoRoom(number, above=step < legal.start)
