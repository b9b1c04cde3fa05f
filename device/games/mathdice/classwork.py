"""What a class can do with MathDice: a starter, a match, a drill, and a deal of the teacher's choosing."""

from collections.abc import Sequence
from typing import cast

from dicewise.device.games.game import Classwork
from dicewise.device.games.plans import Plan
from dicewise.game.mathdice.lessons import CountHands, NeedsHelp
from dicewise.game.mathdice.moves import SetDeal
from dicewise.game.mathdice.options import Options, TableName
from dicewise.game.mathdice.state import TABLE, Deal
from dicewise.game.maths.deal import check_choice, checked_dice, checked_target
from dicewise.game.maths.practice import TABLE_NAMES

_MATCH = {"mode": "match"} | dict.fromkeys(("seat_operations", "head_start", "starter", "table", "minutes"), "off")


def _drill(name: str) -> Options:
    check_choice("the drill", name, TABLE_NAMES)
    return Options(mode="practice", table=cast(TableName, name))


def _deal(target: int, dice: Sequence[int]) -> SetDeal:
    return SetDeal(TABLE, Deal(checked_target(target), checked_dice(dice)))


def _lesson(plan: Plan) -> dict[str, str]:
    return _MATCH | {
        "starter": "on" if plan.kind == "starter" else "off",
        "table": plan.drill or "off",
        "minutes": str(plan.minutes or "off"),
        "reachable": "off" if plan.drill else plan.targets,
    }


CLASSWORK = Classwork(
    match=_MATCH,
    is_match=lambda options: options.mode == "match",
    drill=_drill,
    deal=_deal,
    lesson=_lesson,
    hands_up=lambda count: CountHands(TABLE, count),
    needs_help=NeedsHelp,
)
