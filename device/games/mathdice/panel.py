"""MathDice on the box: its presets, its menu choices, and what shows between rounds."""

import re
from dataclasses import replace
from typing import Any

from dicewise.device.display.panel import Panel, Screen, button
from dicewise.device.games.game import Game, Preset
from dicewise.device.games.mathdice.board import board
from dicewise.device.games.mathdice.round_panel import round_look
from dicewise.game.hand import amiss
from dicewise.game.mathdice import reveal
from dicewise.game.mathdice.answers import best_ways
from dicewise.game.mathdice.referee import MathDice
from dicewise.game.mathdice.rounds import length
from dicewise.game.mathdice.state import Record, State, target_of
from dicewise.game.maths.practice import TABLE_NAMES

RULES = MathDice()


def look(state: State) -> Panel:
    if state.round:
        shown = round_look(state, state.round)
    elif state.revealing:
        shown = _reveal(state, state.records[-1])
    elif state.over:
        shown = _recap(state, state.records[state.page - 1]) if state.page else _result(state)
    else:
        shown = _waiting(state)
    return replace(shown, board=board(state) | dict(shown.board))


def _scores(state: State) -> tuple[str, str]:
    """For the large display and for the small."""
    if not state.options.competitive:
        text = (
            f"{state.scores[0]} FOUND" if state.options.mode == "together" else f"{state.scores[0]} OF {state.played}"
        )
        return f"{text}  ★{state.stars[0]}", text
    gap = "  " if len(state.seats) < 3 else " "
    labels = [seat.label if len(state.seats) < 4 else seat.label.replace("BOX", "B") for seat in state.seats]
    full = gap.join(f"{label}:{score}" for label, score in zip(labels, state.scores, strict=True))
    return full, "-".join(map(str, state.scores))


def _waiting(state: State) -> Panel:
    scores, brief = _scores(state)
    if state.options.drill:
        buttons = [button("Next deal", "ok")]
        return Panel(Screen("# NEXT DEAL", scores, "# NEXT"), "Press OK for the next deal.", board={"buttons": buttons})
    throw = RULES.throw(state)
    if throw and not throw.fresh:
        target = target_of(state.hand.dice, state.options)
        screen = Screen(f"{target}\tROLL D6", scores, f"{target}\tD6?")
        guide = f"The target is {target}. Now roll the three six-sided dice."
    else:
        screen = Screen("ROLL THE DICE", scores, f"ROLL\n{brief}")
        d12 = "one twelve-sided die" if state.options.target == "single" else "two twelve-sided dice"
        guide = f"Roll {d12} and three six-sided dice."
    if trouble := amiss(state.hand, state.options.kinds):
        screen, guide = Screen(screen.top, trouble.text, trouble.text), f"{trouble.sentence} {guide}"
    return Panel(screen, guide)


def _reveal(state: State, record: Record) -> Panel:
    pages = reveal.pages(state, record)
    page = pages[state.page % len(pages)]
    if page.kind == "best":
        star = " ★" if record.stars else ""
        best = [str(way) for way in reveal.simplest(best_ways(state, record.deal))]
        scores, brief = _scores(state)
        third = _winners(state) if state.over else "B:MORE #:NEXT"
        bottom = f"BEST FOR {record.deal.target}\n{scores}\n{third}"
        turns = [*best, brief + star, *[third] * state.over]
        screen = Screen("\n".join(way + star for way in best), bottom, "\n".join(turns))
    else:
        equation = re.sub(r" (\W) ", r"\1", page.equation) or "-"
        screen = Screen(equation, page.title, f"{page.title}\n{equation}" if page.kind == "proof" else equation)
    if state.over:
        onward, label = "press OK for the result", "Result"
    elif state.options.drill:
        onward, label = "press OK for the next deal", "Next deal"
    else:
        onward, label = "roll for the next round", "Next round"
    guide = f"Here is the best answer. Press B (down) to step through it and see the other ways, or {onward}."
    buttons = [button("Next step", "down"), button(label, "ok")]
    return Panel(screen, guide, record.winners, board={"buttons": buttons})


def _winners(state: State) -> str:
    if not state.options.competitive:
        return "WELL DONE" if state.winners else "THE END"
    return " ".join(map(state.label, state.winners)) + (" WINS" if len(state.winners) == 1 else " WIN")


def _after_game(screen: Screen, state: State) -> Panel:
    guide = "The game is over. Press OK to go through its rounds, or hold OK for the menu and a new game."
    buttons = [button("Recap", "down"), button("New game", "menu", "ok")]
    return Panel(screen, guide, state.winners, board={"buttons": buttons})


def _result(state: State) -> Panel:
    scores, brief = _scores(state)
    if state.options.mode == "practice":
        brief = f"{state.scores[0]} OF {length(state)}"
    return _after_game(
        Screen(_winners(state), f"{scores}\nB RECAP\nHOLD #: MENU", f"{_winners(state)}\n{brief}"), state
    )


def _recap(state: State, record: Record) -> Panel:
    deal = f"{record.deal.target} | {' '.join(map(str, record.deal.scoring))}"
    latest = {claim.seat: claim.value for claim in record.claims}
    parts = [
        f"{state.label(seat)}:{value}" + (" ★" if seat in record.stars else " ✓" if seat in record.winners else "")
        for seat, value in latest.items()
    ]
    if not state.options.competitive:
        parts.append(f"{len(record.found)} FOUND" + " ★" * bool(record.stars))
    parts += map(str, reveal.simplest(best_ways(state, record.deal)))
    turns = "\n".join(parts)
    brief = f"ROUND {record.number}\n{deal.replace(' ', '').replace('|', ' | ')}\n{turns}"
    return _after_game(Screen(f"{deal}\t#{record.number}", turns, brief), state)


def _implied(name: str, value: Any) -> dict[str, Any]:
    """A table is played in practice, and only there."""
    if name == "table" and value:
        return {"mode": "practice"}
    return {"table": None} if name == "mode" and value != "practice" else {}


_NO_CLOCK = dict.fromkeys(("first_claim_seconds", "respond_seconds", "entry_seconds", "prove_seconds"), "off")

GAME = Game(
    "MathDice",
    RULES,
    look,
    presets=(
        Preset("booklet", "The published rules"),
        Preset(
            "first steps", "One d12, add and subtract, no clock", {"target": "single", "operations": "add"} | _NO_CLOCK
        ),
        Preset(
            "club",
            "Summed d12, four operations, 30 s",
            {"target": "sum", "operations": "basic", "respond_seconds": "30"},
        ),
    ),
    choices={
        "mode": ("race", "match", "together", "practice"),
        "table": ("off", *TABLE_NAMES),
        "target": ("product", "sum", "single"),
        "operations": ("all", "basic", "add"),
        "answers": ("whole", "fractions"),
        "brackets": ("forgiving", "strict"),
        "proof": ("typed", "spoken"),
        "points": ("1", "2", "3", "4", "5", "7", "10"),
        "deals": ("3", "5", "10"),
        "first_claim_seconds": ("30", "60", "120", "off"),
        "respond_seconds": ("10", "15", "30", "60", "off"),
        "entry_seconds": ("8", "15", "off"),
        "prove_seconds": ("30", "45", "90", "off"),
        "seat_operations": ("all", "basic", "add"),
    },
    implied=_implied,
)
