"""What makes a target, three dice and a choice of rules valid."""

from collections.abc import Collection, Sequence
from numbers import Integral

from dicewise.game.errors import BadInput

MAX_TARGET = 9999
Dice = tuple[int, int, int]


def checked_dice(dice: Sequence[int]) -> Dice:
    if len(dice) != 3:
        raise BadInput(f"there must be three scoring dice, not {len(dice)}")
    for die in dice:
        if not _within(die, 6):
            raise BadInput(f"a scoring die shows 1 to 6, not {die!r}")
    return int(dice[0]), int(dice[1]), int(dice[2])


def checked_target(target: int) -> int:
    if not _within(target, MAX_TARGET):
        raise BadInput(f"a target is a whole number from 1 to {MAX_TARGET}, not {target!r}")
    return int(target)


def check_choice(name: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise BadInput(f"{name} must be one of {', '.join(choices)}, not {value!r}")


def _within(number: object, largest: int) -> bool:
    return isinstance(number, Integral) and not isinstance(number, bool) and 1 <= int(number) <= largest
