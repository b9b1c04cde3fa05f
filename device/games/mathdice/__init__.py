"""MathDice on the box: its presets and its menu choices."""

from collections.abc import Mapping
from typing import Any

from dicewise.device.games.game import Daily, Game, Preset
from dicewise.device.games.mathdice import board, choices, classwork, panel, television, telling, wording
from dicewise.device.games.mathdice.rule_words import RULE_WORDS
from dicewise.game.mathdice.options import Options
from dicewise.game.mathdice.referee import MathDice
from dicewise.game.mathdice.state import TABLE
from dicewise.game.mathdice.todays_ten import BeginTen, learnt_from
from dicewise.game.maths.practice import TABLE_NAMES

_NO_CLOCKS = dict.fromkeys(("first_claim_seconds", "respond_seconds", "entry_seconds", "prove_seconds"), None)


def _implied(name: str, value: Any, beside: Mapping[str, Any]) -> dict[str, Any]:
    """A table is played in practice, unless a match is chosen. A new mode drops a lesson's choices."""
    if name == "table" and value:
        return {"mode": "match" if beside.get("mode") == "match" or beside.get("starter") else "practice"}
    if name == "mode":
        return {"starter": False, "minutes": None} | ({} if value == "practice" else {"table": None})
    if name == "starter" and value:
        return {"mode": "match"}
    return {}


GAME = Game(
    "mathdice",
    "MathDice",
    MathDice(),
    wording.word,
    panel.panel,
    board.board,
    summary="Get closest to the target with three dice",
    tell=telling.tell,
    on_screen=television.on_screen,
    how_to_play=television.how_to_play,
    dice_needed=choices.dice_needed,
    idle=choices.idle,
    presets=(
        Preset("booklet", "The published rules"),
        Preset(
            "first steps",
            "One d12, add and subtract, no clock",
            {"target": "single", "operations": "add", **_NO_CLOCKS},
        ),
        Preset(
            "club", "Summed d12, four operations, 30 s", {"target": "sum", "operations": "basic", "respond_seconds": 30}
        ),
    ),
    choices={
        "mode": ("shout", "race", "match", "together", "practice"),
        "table": (None, *TABLE_NAMES),
        "target": ("product", "sum", "single"),
        "operations": ("all", "basic", "add"),
        "answers": ("whole", "fractions"),
        "brackets": ("forgiving", "strict"),
        "claims": ("typed", "spoken"),
        "proof": ("typed", "spoken"),
        "points": (1, 2, 3, 4, 5, 7, 10),
        "deals": (3, 5, 10),
        "first_claim_seconds": (30, 60, 120, None),
        "respond_seconds": (10, 15, 30, 60, None),
        "entry_seconds": (8, 15, None),
        "prove_seconds": (30, 45, 90, None),
        "target_by": ("box", "players"),
        "reachable": (None, "add", "basic", "all", "fair"),
        "seat_operations": ("all", "basic", "add"),
        "head_start": (0, 1, 2, 3),
        "minutes": (None, 5, 10, 20),
        "starter": (False, True),
    },
    rule_words=RULE_WORDS,
    hidden_scores=board.hidden_scores,
    implied=_implied,
    classwork=classwork.CLASSWORK,
    daily=Daily(
        Options(mode="practice"),
        begin=lambda games: BeginTen(TABLE, learnt_from(games)),
        is_one=lambda state: state.ten is not None,
    ),
)
