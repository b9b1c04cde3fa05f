"""MathDice on the front panel during a round. The deal and the leader keep their place on the top line."""

from dataclasses import replace

from dicewise.device.board import button
from dicewise.device.display.draw import scroll_ms
from dicewise.device.display.fonts import SMALL
from dicewise.device.display.keypad import EQUATION_KEYS, MENU_KEYS, NUMBER_KEYS, Meanings
from dicewise.device.display.panel import Panel
from dicewise.device.display.screen import Line, Screen, cells, in_turn
from dicewise.device.display.typeset import typeset
from dicewise.device.games.mathdice.wording import hint_cost, listed, word_hint
from dicewise.game.dice import Die
from dicewise.game.keys import Key
from dicewise.game.mathdice import claiming, searching, shouting
from dicewise.game.mathdice.answers import best_ways, task
from dicewise.game.mathdice.proving import claim_on_trial
from dicewise.game.mathdice.state import Claim, Entry, Round, State

_LARGE, _SMALL = (16, 64), (8, 32)
_GAP = 4
_LONGEST_BESIDE_DICE = 4  # Of a claim on the small display.


def round_panel(state: State, round: Round) -> Panel:
    if round.phase == "shout":
        return _shouting(state, round)
    if round.entry is None:
        return _open(state, round)
    if round.phase == "target":
        return _working_out(state, round, round.entry)
    if round.phase == "name":
        return _naming(state, round, round.entry)
    if round.phase == "claim":
        return _claiming(state, round, round.entry)
    if round.phase == "prove":
        return _proving(state, round, round.entry)
    return _searching(state, round, round.entry)


def shown_text(state: State, entry: Entry) -> str:
    """In a match, nobody may read what another types."""
    return "•" * len(entry.text) if state.options.mode == "match" and not _is_target(state) else entry.text


def _is_target(state: State) -> bool:
    return state.round is not None and state.round.phase == "target"


def target_sum(state: State, dice: tuple[Die, ...]) -> str:
    """Such as 7*4, for the players to work out."""
    return ("+" if state.options.target == "sum" else "*").join(str(die.value) for die in dice if die.kind == "d12")


def _screen(state: State, round: Round, claim: Claim | None, bottom: Line, brief: Line = "", note: str = "") -> Screen:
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
    """After a digit the signs are typed, so that 5×2 is sent back and not taken for 52."""
    signs = {label: EQUATION_KEYS[label] for label in "ABCD"}
    return {**NUMBER_KEYS, **(signs if entry.text else {"D": Key.PASS})}


def _working_out(state: State, round: Round, entry: Entry) -> Panel:
    question = target_sum(state, round.deal.dice)
    typed = f"{question}={entry.text}_"
    guide = f"What is {question.replace('*', ' × ').replace('+', ' + ')}? Type the target and press OK. Pass shows it."
    return Panel(Screen("THE TARGET?", typed, typed), guide, (), _number_keys(entry), [button("Show it", Key.PASS)])


def _naming(state: State, round: Round, entry: Entry) -> Panel:
    label = state.label(entry.seat)
    typed = f"{label}:{entry.text}_"
    screen = _screen(state, round, None, typed if entry.text else f"{label} NUMBER?", typed, label)
    guide = f"{state.name(entry.seat)}, type the number that you called and press OK, or pass to give up."
    return Panel(screen, guide, (entry.seat,), _number_keys(entry), [button("Give up", Key.PASS)])


def _shouting(state: State, round: Round) -> Panel:
    dice = "{}, {} and {}".format(*round.deal.scoring)
    guide = f"Shout how close you can get to {round.deal.target} with {dice}. The winner buzzes. D is for nobody, "
    guide += f"and C starts {shouting.timer_seconds(state):g} seconds."
    bottom: Line = "CLOSER?" if round.clock else in_turn("WINNER BUZZES", "C:TIME D:NOBODY")
    brief: Line = cells(str(round.deal.target), _packed(round))
    if (last := state.overtaken) and not round.clock:
        best = best_ways(state, last.deal)[0]
        bottom, brief = in_turn(f"LAST {best}", "WINNER BUZZES"), in_turn(brief, brief, str(best))
        guide = f"The best for {last.deal.target} was {best}. {guide}"
    buttons = [button("Nobody", Key.PASS), button("Timer", Key.CHOICE)]
    return Panel(_screen(state, round, None, bottom, brief), guide, (), MENU_KEYS, buttons)


def _calling(state: State, round: Round) -> Panel:
    seat, target = claiming.leading_seat(state, round), round.deal.target
    if seat is None:
        guide = f"How close can you get to {target}? Buzz, and say your number. OK gives the round up."
        return Panel(_screen(state, round, None, "BUZZ AND SAY"), guide, (), NUMBER_KEYS)
    label = state.label(seat)
    guide = f"{state.name(seat)} leads. Buzz and say a closer number, or press OK if nobody can."
    screen = _screen(state, round, None, "CLOSER? # NO", note=label)
    return Panel(replace(screen, seat=seat), guide, (seat,), NUMBER_KEYS, [button("Nobody is closer", Key.OK)])


def _open(state: State, round: Round) -> Panel:
    lead, target, waiting = claiming.leader(state, round), round.deal.target, claiming.rivals(state, round)
    if state.options.spoken_claims:
        return _calling(state, round)
    if state.options.is_starter:
        bottom = "# SHOWS IT" if round.clock or not state.options.first_claim_seconds else "TIME UP  # SHOW"
        guide = f"Get as close to {target} as you can. OK shows the answer."
        return Panel(_screen(state, round, None, bottom), guide, (), NUMBER_KEYS, [button("Reveal", Key.OK)])
    if not (waiting or lead):  # Undo has come back to where only those who are away could claim.
        waiting = [seat for seat in round.seats if claiming.is_in(state, round, seat)]
    only_the_box = waiting and all(state.seats[seat - 1].box for seat in waiting)
    if only_the_box and not (lead and claiming.may_buzz(state, round, lead.seat)):
        screen = _screen(state, round, lead, "CLOSER?" if round.clock and lead else "BOX THINKS")
        return Panel(screen, f"{listed(waiting, state.seats)} is thinking.", (lead.seat,) if lead else (), NUMBER_KEYS)
    if state.options.mode == "match":
        who = " ".join(map(state.label, waiting)) + "?"
        guide = f"{listed(waiting, state.seats)}: buzz and type your number closest to {target}, in secret."
        if state.is_class:
            who, guide = f"{len(waiting)} TO ANSWER", f"Send your closest to {target}. OK closes the round."
        return Panel(_screen(state, round, None, who), guide, tuple(waiting), NUMBER_KEYS)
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
    secret = state.options.mode == "match" and not state.options.spoken_proofs
    number = str(claim.value) if len(str(claim.value)) <= _LONGEST_BESIDE_DICE else ""
    keys, buttons, question = EQUATION_KEYS, [], None
    bottom: Line
    brief: Line = ""
    if state.seats[entry.seat - 1].box:
        bottom, guide = "BOX PROVES", f"{name} is working out how it got {claim.value}."
    elif state.options.spoken_proofs:
        bottom, keys = "SAY IT: #✓ D✗", {**NUMBER_KEYS, "D": Key.PASS}
        brief = in_turn(f"{label} SAY", cells(number, _packed(round)), "#✓ D✗")
        guide = f"{name}, tell the table how to make {claim.value}. Press OK if it is right, or pass if it is not."
        buttons = [button("Right", Key.OK), button("Wrong", Key.PASS)]
    elif entry.giving_up:
        bottom, brief, guide = "GIVE UP? # YES", "GIVE UP?", "Press OK again to give up, or go on typing."
        question = "Give up?"
    else:
        bottom = f"{shown_text(state, entry)}_" if entry.text else f"{label} PROVE IT"
        deal = cells("" if secret else number, _packed(round))
        brief = bottom if entry.text else in_turn(f"{label} HOW?", deal)
        guide = f"{name}, type the equation that makes {'your number' if secret else claim.value} and press OK."
        if not entry.text:
            # D is pass everywhere else, and no equation starts with a sign.
            guide, keys = f"{guide} D gives up.", {**keys, "D": Key.OK}
            bottom, buttons = in_turn(bottom, "D:GIVE UP"), [button("Give up", Key.OK)]
    screen = _screen(state, round, None if secret else claim, bottom, brief, label)
    return Panel(screen, guide, (entry.seat,), keys, buttons, question)


def _packed(round: Round) -> str:
    return "".join(map(str, round.deal.scoring))


def _searching(state: State, round: Round, entry: Entry) -> Panel:
    goal, hints, table = searching.goal(state, round.deal), searching.hints(state, round), task(state, round.deal)
    note = f"{len(round.found)}/{goal}" if goal > 1 else f"#{state.played + 1}"
    spoken = state.options.spoken_proofs
    what = "number" if spoken else "equation"
    if table:
        guide = f"{table.instruction} Type your {what} and press OK."
    elif goal > 1:
        guide = f"Find {goal} different ways to get near {round.deal.target}. Type each {what} and press OK."
    else:
        guide = f"Get as close to {round.deal.target} as you can. Type your {what} and press OK."
    keys = _number_keys(entry) if spoken else EQUATION_KEYS
    if not entry.text:
        keys = {**keys, "C": Key.CHOICE, "D": Key.PASS}  # No equation starts with a sign.
    deal = cells(str(round.deal.target), " ".join(map(str, round.deal.scoring)))
    bottom: Line
    brief: Line
    if entry.giving_up:
        bottom, brief, guide = "SHOW IT? # YES", "SHOW IT?", "Press OK to see the answers, or go on typing."
    elif entry.text:
        bottom = brief = f"{entry.text}_"
    elif hints:
        hint = word_hint(hints[-1])
        bottom, brief, guide = hint.text, in_turn(hint.text, deal), hint.sentence
        if searching.next_hint(state, round) == searching.ALL_HINTS:
            guide += f" {hint_cost(state, round)}"
            if table:
                bottom, brief = in_turn(hint.text, "C:ALL, NO POINT"), in_turn(hint.text, deal, "C:NO PT")
    else:
        bottom, brief = "C:HINT D:SHOW", deal
    show_me = [Key.OK] if entry.giving_up else [Key.PASS, Key.OK]
    buttons = [button("Hint", Key.CHOICE), button("Show me", *show_me)]
    question = "Give up?" if entry.giving_up else None
    return Panel(_screen(state, round, None, bottom, brief, note), guide, (), keys, buttons, question)
