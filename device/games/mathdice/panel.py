"""MathDice on the front panel between rounds: the roll, the reveal, the result and the recap."""

from dicewise.device.board import button
from dicewise.device.display.panel import Panel
from dicewise.device.display.screen import Line, Screen, cells, in_turn
from dicewise.device.games.mathdice import results
from dicewise.device.games.mathdice.round_panel import round_panel, target_sum
from dicewise.device.games.mathdice.wording import DRILL_WORDS, tight, why_over
from dicewise.device.games.wording import word_shared
from dicewise.game.keys import Key
from dicewise.game.mathdice import reveal
from dicewise.game.mathdice.answers import best_ways, simplest
from dicewise.game.mathdice.options import MOST_IN_A_FAMILY
from dicewise.game.mathdice.referee import MathDice
from dicewise.game.mathdice.rounds import length
from dicewise.game.mathdice.state import Record, State, target_of
from dicewise.game.mathdice.todays_ten import next_drill


def panel(state: State) -> Panel:
    if state.round:
        return round_panel(state, state.round)
    if state.revealing:
        return _reveal(state, state.records[-1])
    if state.over:
        return _recap(state, state.records[state.page - 1]) if state.page else _result(state)
    return _waiting(state)


def _scores(state: State) -> tuple[Line, Line]:
    """For the large display and for the small. A class sees its leaders, and never its last."""
    if not state.options.competitive:
        score = state.scores[0]
        text = f"{score} FOUND" if state.options.mode == "together" else f"{score} OF {state.played}"
        return f"{text}  ★{state.stars[0]}", text
    if state.options.is_starter:
        return f"DEAL {state.played}", f"DEAL {state.played}"
    if state.is_class or len(state.seats) > MOST_IN_A_FAMILY:
        seats = reveal.leaders(state) if state.is_class else range(1, len(state.seats) + 1)
        each = [f"{state.label(seat)}:{state.scores[seat - 1]}" for seat in seats] or ["ALL LEVEL"]
        return in_turn(*("  ".join(each[at : at + 2]) for at in range(0, len(each), 2))), in_turn(*each)
    gap = "  " if len(state.seats) < 3 else " "
    labels = [seat.label if len(state.seats) < 4 else seat.label.replace("BOX", "B") for seat in state.seats]
    full = gap.join(f"{label}:{score}" for label, score in zip(labels, state.scores, strict=True))
    return full, "-".join(map(str, state.scores))


def _waiting(state: State) -> Panel:
    scores, brief = _scores(state)
    if state.options.drill or state.coming:
        screen = Screen("# NEXT DEAL", scores, "# NEXT")
        return Panel(screen, "Press OK for the next deal.", buttons=[button("Next deal", Key.OK)])
    throw = MathDice().throw(state)
    if throw and not throw.fresh:
        target = str(target_of(state.hand.dice, state.options))
        if state.options.players_multiply:
            target = target_sum(state, state.hand.dice)
        screen = Screen(cells(target, "ROLL D6"), scores, cells(target, "D6?"))
        guide = f"The target is {target}. Now roll the three six-sided dice."
    else:
        screen = Screen("ROLL THE DICE", scores, in_turn("ROLL", brief))
        d12 = "one twelve-sided die" if state.options.target == "single" else "two twelve-sided dice"
        guide = f"Roll {d12} and three six-sided dice."
    if notice := state.hand.amiss(state.options.kinds):
        trouble = word_shared(notice)
        return Panel(Screen(screen.top, trouble.text, trouble.text), f"{trouble.sentence} {guide}")
    return Panel(screen, guide)


def _reveal(state: State, record: Record) -> Panel:
    pages = reveal.pages(state, record)
    page = pages[state.page % len(pages)]
    if page.kind == "best":
        screen = _best(state, record)
    else:
        equation, title = tight(page.equation) or "-", _title(state, record, page)
        screen = Screen(equation, title, in_turn(title, equation) if page.proof else equation)
    if state.over:
        onward, label = "press OK for the result", "Result"
    elif state.options.drill or state.coming:
        onward, label = "press OK for the next deal", "Next deal"
    else:
        onward, label = "roll for the next round", "Next round"
    guide = f"Here is the best answer. Press B (down) to step through it and see the other ways, or {onward}."
    return Panel(screen, guide, record.winners, buttons=[button("Next step", Key.DOWN), button(label, Key.OK)])


def _best(state: State, record: Record) -> Screen:
    star = " ★" if record.stars else ""
    best = [str(way) for way in simplest(best_ways(state, record.deal))]
    scores, brief_scores = _scores(state)
    top, brief = (
        in_turn(*(way + star for way in best)),
        in_turn(*best, brief_scores + star if isinstance(brief_scores, str) else brief_scores),
    )
    bottom = in_turn(f"BEST FOR {record.deal.target}", scores)
    if state.over:
        return Screen(top, in_turn(bottom, _winners(state)), in_turn(brief, _winners(state)))
    return Screen(top, in_turn(bottom, "B:MORE #:NEXT"), brief)


def _title(state: State, record: Record, page: reveal.Page) -> str:
    if proof := page.proof:
        return f"{state.label(proof.seat)} {proof.claim} {'✓' if proof.right else '✗'}"
    if page.kind == "step":
        return f"STEP {page.number}"
    if page.kind == "way":
        return f"WAY {page.number}/{len(best_ways(state, record.deal))}"
    if page.kind in ("found", "slip"):
        return f"{page.number} FOUND IT" if page.kind == "found" else f"{page.number} SLIPPED"
    if page.kind == "level":
        return f"{state.label(page.number)} BEST"
    return "MISSED" if page.kind == "missed" else "NEXT BEST"


def _winners(state: State) -> str:
    if not state.options.competitive:
        if state.options.mode == "practice" and 0 < state.scores[0] < state.played / 2:
            return "GOOD TRY"
        return "WELL DONE" if state.winners else "THE END"
    if not state.winners:
        return "THE END"
    if len(state.winners) > MOST_IN_A_FAMILY:
        return f"{len(state.winners)} WINNERS"
    return " ".join(map(state.label, state.winners)) + (" WINS" if len(state.winners) == 1 else " WIN")


def _after_game(screen: Screen, state: State) -> Panel:
    ten = results.of_ten(state)
    why = (
        f"{ten['today']} out of {ten['out_of']}. {results.of_game(state).reason} {ten['next']}"
        if ten
        else why_over(state)
    )
    guide = f"{why} Press OK to go through the rounds, or hold OK for the menu and a new game."
    buttons = [button("Recap", Key.DOWN), button("New game", Key.MENU, Key.OK)]
    return Panel(screen, guide, state.winners, buttons=buttons)


def _result(state: State) -> Panel:
    scores, brief = _scores(state)
    if state.options.mode == "practice":
        brief = f"{state.scores[0]} OF {length(state)}"
    if ten := results.of_ten(state):
        best, following = f"BEST {ten['best']}", DRILL_WORDS[next_drill(state)].label
        bottom = in_turn(best, f"NEXT: {following}", "HOLD #: MENU")
        return _after_game(Screen(f"TODAY {brief}", bottom, in_turn(brief, best, "NEXT:", following)), state)
    winners = _winners(state)
    return _after_game(Screen(winners, in_turn(scores, "B RECAP", "HOLD #: MENU"), in_turn(winners, brief)), state)


def _recap(state: State, record: Record) -> Panel:
    parts = []
    for seat, value in {claim.seat: claim.value for claim in record.claims}.items():
        mark = " ★" if seat in record.stars else " ✓" if seat in record.winners else ""
        if mark or not state.is_class:
            parts.append(f"{state.label(seat)}:{value}{mark}")
    if not state.options.competitive:
        parts.append(f"{len(record.found)} FOUND" + (" ★" if record.stars else ""))
    parts += map(str, simplest(best_ways(state, record.deal)))
    target, dice = record.deal.target, [str(die) for die in record.deal.scoring]
    top = cells(f"{target} | {' '.join(dice)}", f"#{record.number}")
    brief = in_turn(f"ROUND {record.number}", f"{target} | {''.join(dice)}", *parts)
    return _after_game(Screen(top, in_turn(*parts), brief), state)
