"""What a class can do with MathDice: a match, a drill, and a deal of the teacher's choosing."""

from collections.abc import Sequence
from typing import cast

from dicewise.device.games.game import Classwork
from dicewise.game.mathdice.moves import SetDeal
from dicewise.game.mathdice.options import Options, TableName
from dicewise.game.mathdice.state import TABLE, Deal
from dicewise.game.maths.deal import check_choice, checked_dice, checked_target
from dicewise.game.maths.practice import TABLE_NAMES


def _drill(name: str) -> Options:
    check_choice("the drill", name, TABLE_NAMES)
    return Options(mode="practice", table=cast(TableName, name))


def _deal(target: int, dice: Sequence[int]) -> SetDeal:
    return SetDeal(TABLE, Deal(checked_target(target), checked_dice(dice)))


CLASSWORK = Classwork(
    match={"mode": "match", "seat_operations": "off", "head_start": "off"},
    is_match=lambda options: options.mode == "match",
    drill=_drill,
    deal=_deal,
)
