"""MathDice on the front panel during a round. The deal and the leader keep their place on the top line."""

from dicewise.device.board import button
from dicewise.device.display.draw import scroll_ms
from dicewise.device.display.fonts import SMALL
from dicewise.device.display.keypad import EQUATION_KEYS, NUMBER_KEYS, Meanings
from dicewise.device.display.panel import Panel
from dicewise.device.display.screen import Line, Screen, cells, in_turn
from dicewise.device.display.typeset import typeset
from dicewise.device.games.mathdice.wording import word_hint
from dicewise.game.keys import Key
from dicewise.game.mathdice import claiming, searching
from dicewise.game.mathdice.answers import drill
from dicewise.game.mathdice.proving import claim_on_trial
from dicewise.game.mathdice.state import Claim, Entry, Round, State

_LARGE, _SMALL = (16, 64), (8, 32)
_GAP = 4


def round_panel(state: State, round: Round) -> Panel:
    if round.entry is None:
        return _open(state, round)
    if round.phase == "claim":
        return _claiming(state, round, round.entry)
    if round.phase == "prove":
        return _proving(state, round, round.entry)
    return _searching(state, round, round.entry)


def shown_text(state: State, entry: Entry) -> str:
    """In a match, nobody may read what another types."""
    return "•" * len(entry.text) if state.options.mode == "match" else entry.text


def _screen(state: State, round: Round, claim: Claim | None, bottom: str, brief: Line = "", note: str = "") -> Screen:
    target = str(round.deal.target)
    bar = clock.left / clock.total if (clock := round.running_clock) else None
    deal = f"{target} | {' '.join(map(str, round.deal.scoring))}"
    endings, seat = [""], 0
    if claim:
        # The lamp says who leads too, so where there is no room for both, the number comes before the name.
        label, seat = state.label(claim.seat), state.seats[claim.seat - 1].buzzer or claim.seat
        room = _LARGE[1] - typeset(deal).shape[1] - _GAP
        notes = (f"{label}:{claim.value}", str(claim.value), label)
        note = next(text for text in notes if text == label or typeset(text, SMALL).shape[1] <= room)
        endings = [str(claim.value), label.replace("BOX", "B")]
    briefs = [cells(target, _packed(round), ending) for ending in endings]
    brief = brief or next((text for text in briefs if not scroll_ms(Screen("", "", text, bar), _SMALL)), briefs[-1])
    return Screen(cells(deal, note), bottom, brief, bar, large_bottom=round.phase == "prove", seat=seat)


def _number_keys(entry: Entry) -> Meanings:
    return {**NUMBER_KEYS, "D": Key.DIVIDE if entry.text else Key.PASS}


def _open(state: State, round: Round) -> Panel:
    lead = claiming.leader(state, round)
    target = round.deal.target
    if state.options.mode == "match":
        waiting = [seat for seat in round.seats if claiming.is_in(state, round, seat)]
        guide = f"{' and '.join(map(state.name, waiting))}: buzz and type your number closest to {target}, in secret."
        screen = _screen(state, round, None, " ".join(map(state.label, waiting)) + "?")
        return Panel(screen, guide, tuple(waiting), NUMBER_KEYS)
    if lead:
        guide = f"{state.name(lead.seat)} leads with {lead.value}. Buzz if you can get closer to {target}, or to pass."
        return Panel(_screen(state, round, lead, "CLOSER?"), guide, (lead.seat,), NUMBER_KEYS)
    dice = "{}, {} and {}".format(*round.deal.scoring)
    guide = f"How close can you get to {target} with {dice}? Buzz when you have a number."
    return Panel(_screen(state, round, None, "BUZZ!"), guide, (), NUMBER_KEYS)


def _claiming(state: State, round: Round, entry: Entry) -> Panel:
    typed = f"{state.label(entry.seat)}:{shown_text(state, entry)}_"
    screen = _screen(state, round, claiming.leader(state, round), typed, typed)
    guide = f"{state.name(entry.seat)}, type your number and press OK, or pass."
    return Panel(screen, guide, (entry.seat,), _number_keys(entry), [button("Pass", Key.PASS)])


def _proving(state: State, round: Round, entry: Entry) -> Panel:
    label, name, claim = state.label(entry.seat), state.name(entry.seat), claim_on_trial(round)
    secret = state.options.mode == "match" and state.options.proof == "typed"
    keys, buttons, question = EQUATION_KEYS, [], None
    brief: Line = ""
    if state.seats[entry.seat - 1].box:
        bottom, guide = "BOX PROVES", f"{name} is working out how it got {claim.value}."
    elif state.options.proof == "spoken":
        bottom, keys = "SAY IT: #✓ D✗", {**NUMBER_KEYS, "D": Key.PASS}
        brief = in_turn(f"{label} SAY", cells(str(claim.value), _packed(round)), "#✓ D✗")
        guide = f"{name}, tell the table how to make {claim.value}. Press OK if it is right, or pass if it is not."
        buttons = [button("Right", Key.OK), button("Wrong", Key.PASS)]
    elif entry.giving_up:
        bottom, brief, guide = "GIVE UP? # YES", "GIVE UP?", "Press OK again to give up, or go on typing."
        question = "Give up?"
    else:
        bottom = f"{shown_text(state, entry)}_" if entry.text else f"{label} PROVE IT"
        deal = cells("" if secret else str(claim.value), _packed(round))
        brief = bottom if entry.text else in_turn(f"{label} HOW?", deal)
        guide = f"{name}, type the equation that makes {'your number' if secret else claim.value} and press OK."
    screen = _screen(state, round, None if secret else claim, bottom, brief, label)
    return Panel(screen, guide, (entry.seat,), keys, buttons, question)


def _packed(round: Round) -> str:
    return "".join(map(str, round.deal.scoring))


def _searching(state: State, round: Round, entry: Entry) -> Panel:
    goal, hints, table = searching.goal(state, round.deal), searching.hints(state, round), drill(state)
    note = f"{len(round.found)}/{goal}" if goal > 1 else f"#{state.played + 1}"
    spoken = state.options.proof == "spoken"
    what = "number" if spoken else "equation"
    if table:
        guide = f"{table.instruction} Type your {what} and press OK."
    elif goal > 1:
        guide = f"Find all {goal} ways to get near {round.deal.target}. Type each {what} and press OK."
    else:
        guide = f"Get as close to {round.deal.target} as you can. Type your {what} and press OK."
    keys = _number_keys(entry) if spoken else EQUATION_KEYS
    if not entry.text:
        keys = {**keys, "C": Key.CHOICE, "D": Key.PASS}  # No equation starts with a sign.
    deal = cells(str(round.deal.target), " ".join(map(str, round.deal.scoring)))
    brief: Line
    if entry.giving_up:
        bottom, brief, guide = "SHOW IT? # YES", "SHOW IT?", "Press OK to see the answers, or go on typing."
    elif entry.text:
        bottom = brief = f"{entry.text}_"
    elif hints:
        hint = word_hint(hints[-1])
        bottom, brief, guide = hint.text, in_turn(hint.text, deal), hint.sentence
    else:
        bottom, brief = "C:HINT D:SHOW", deal
    show_me = [Key.OK] if entry.giving_up else [Key.PASS, Key.OK]
    buttons = [button("Hint", Key.CHOICE), button("Show me", *show_me)]
    question = "Give up?" if entry.giving_up else None
    return Panel(_screen(state, round, None, bottom, brief, note), guide, (), keys, buttons, question)
