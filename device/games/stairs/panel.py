"""Fill the Stairs on the front panel."""

from dataclasses import replace

from dicewise.device.board import button
from dicewise.device.display.panel import Panel
from dicewise.device.display.screen import Line, Screen, cells, in_turn
from dicewise.device.games.standings import OVER, result_screen, score_line
from dicewise.device.ports import BUZZERS
from dicewise.game.keys import Key
from dicewise.game.stairs.staircase import Staircase
from dicewise.game.stairs.state import Entry, State, Turn


def panel(state: State) -> Panel:
    if state.peek:
        label, stairs = state.seats[state.peek - 1].label, state.settled[state.peek - 1]
        screen = Screen(f"{label} STAIRS", _steps(stairs, 3), in_turn(label, _steps(stairs, 1)))
        return Panel(screen, "Each step is shown with its number. Press OK to go on.", (state.peek,))
    if state.winners:
        screen = _with_advice(state, result_screen(state.seats, state.scores, state.winners))
        return Panel(screen, OVER, state.winners)
    if state.turn is None:
        return _which(state) if state.tray.in_doubt else _roll(state)
    return _entry(state, state.turn, state.entry) if state.entry else _placing(state, state.turn)


def _roll(state: State) -> Panel:
    dice, options = state.tray.dice, state.options
    if not all(die.sure for die in dice):
        return Panel(Screen("DICE?", "OK TO CHECK", "DICE? #"), "Press OK to check the dice, or roll again.")
    if dice and options.tens_colour:
        return Panel(Screen("ROLL 1 MORE", brief="1 MORE"), "Now roll the other die.")
    if dice:
        top = f"{dice[0].value}?"
        return Panel(Screen(top, "ROLL THE ONES", in_turn(top, "ONES")), "Now roll the other die, for the ones.")
    screen = Screen("ROLL THE TENS", score_line(state.seats, state.scores, 2), in_turn("ROLL", "TENS"))
    guide = "Roll one die for the tens, and then the other for the ones."
    if colour := (state.tens_colour or options.tens_colour):
        screen = replace(screen, top="ROLL", brief="ROLL")
        guide = f"Roll both dice. The {colour} one is the tens."
    return Panel(_with_advice(state, screen), guide)


def _with_advice(state: State, screen: Screen) -> Screen:
    advice = _advice(state, state.last_turn) if state.last_turn else []
    bottom = in_turn(*(cells(label, f"BEST {step}{tick}") for label, step, tick in advice), screen.bottom)
    brief = in_turn(screen.brief, *(cells(label, f"★{step}{tick}") for label, step, tick in advice))
    return replace(screen, bottom=bottom, brief=brief)


def _advice(state: State, turn: Turn) -> list[tuple[str, int, str]]:
    """For each player who had a step: the best one, and a tick if they took it. A class has its own pages."""
    if len(state.seats) > BUZZERS + 1:
        return []
    return [
        (seat.label, best, "✓" if best == turn.steps[number - 1] else "")
        for number, seat in enumerate(state.seats, start=1)
        if not seat.box and (best := turn.best(number))
    ]


def _which(state: State) -> Panel:
    one, other = (str(die.value) for die in state.tray.dice)
    question = f"Is it {int(one + other)} or {int(other + one)}?"
    screen = Screen(f"{one}{other} OR {other}{one}?", "TYPE THE TENS", in_turn(f"{one}{other}/{other}{one}?", "TENS?"))
    buttons = [button(str(int(one + other)), Key(one)), button(str(int(other + one)), Key(other))]
    guide = f"The dice landed together. {question} Type what the tens die shows."
    return Panel(screen, guide, buttons=buttons, question=question)


def _placing(state: State, turn: Turn) -> Panel:
    number, waiting = str(turn.number), state.awaited or state.yet_to_place
    buttons = [button("End the turn", Key.OK)]
    if not waiting:
        screen = Screen(number, "NO STEP: OK", cells(number, "OK?"))
        return Panel(screen, f"There is no step for {number}. Press OK, or correct the dice.", buttons=buttons)
    labels = [state.seats[seat - 1].label for seat in waiting]
    who = " ".join(labels) if len(labels) <= BUZZERS else f"{len(labels)} TO GO"
    screen = Screen(f"PLACE {number}", who, in_turn(*(cells(number, f"{label}?") for label in labels[:BUZZERS])))
    guide = f"Put {number} on a step: buzz, type the step and press OK. OK alone ends the turn for everyone."
    return Panel(screen, guide, waiting, buttons=buttons)


def _entry(state: State, turn: Turn, entry: Entry) -> Panel:
    seat, stairs = state.seats[entry.seat - 1], turn.before[entry.seat - 1]
    typed = f"{turn.number}→{entry.text}_"
    brief = typed if entry.text else in_turn(cells(seat.label, f"{turn.number}?"), _steps(stairs, 1))
    screen = Screen(cells(seat.label, typed), _steps(stairs, 3), brief)
    guide = f"{seat.name}, type the step for {turn.number}, counted from the bottom, and press OK."
    leave = [Key.BACK] * (len(entry.text) + 1)
    return Panel(screen, guide, (entry.seat,), buttons=[button("End the turn", *leave, Key.OK)])


def _steps(stairs: Staircase, at_once: int) -> Line:
    """The filled steps from the bottom, each as step:number."""
    texts = [f"{step}:{number}" for step, number in enumerate(stairs, start=1) if number is not None]
    pages = [cells(*texts[at : at + at_once]) for at in range(0, len(texts), at_once)]
    return in_turn(*pages) if pages else f"1 TO {len(stairs)}"
