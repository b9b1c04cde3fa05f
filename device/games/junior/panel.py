"""MathDice Jr on the front panel."""

from dataclasses import replace

from dicewise.device.board import button
from dicewise.device.display.keypad import NUMBER_KEYS
from dicewise.device.display.panel import Panel
from dicewise.device.display.screen import Screen, cells, in_turn
from dicewise.device.games.standings import OVER, result_screen, score_line
from dicewise.game.junior.state import DICE, Entry, Round, State
from dicewise.game.junior.sums import written
from dicewise.game.keys import Key

_SUM_KEYS = {**NUMBER_KEYS, "A": Key.PLUS, "B": Key.MINUS, "C": Key.CHOICE, "D": Key.PASS}
_IN_A_SUM = {**_SUM_KEYS, "C": Key.TIMES, "D": Key.DIVIDE}  # Or trying 2×3 would hand the keypad to somebody else.


def panel(state: State) -> Panel:
    if state.winners:
        screen = _with_best(state, result_screen(state.seats, state.scores, state.winners))
        return Panel(screen, OVER, state.winners)
    if state.round is None:
        return _roll(state)
    if state.giving_up:
        question = "Does everyone pass?"
        guide = f"{question} Press OK for yes, or any other key for no."
        buttons = [button("Yes", Key.OK), button("No", Key.BACK)]
        return Panel(Screen("ALL PASS?", "# YES  * NO", "PASS? #"), guide, buttons=buttons, question=question)
    return _entry(state, state.round, state.entry) if state.entry else _finding(state, state.round)


def _roll(state: State) -> Panel:
    kinds = [die.kind for die in state.hand.dice]
    if state.hand.whole(DICE):
        return Panel(Screen("DICE?", "OK TO CHECK", "DICE? #"), "Press OK to check the dice, or roll again.")
    if kinds == ["d12"]:
        die = state.hand.dice[0]
        target = f"MAKE {die.value if die.sure else '?'}"
        return Panel(Screen(target, "ROLL 5 d6", in_turn(target, "ROLL d6")), "Now roll the five small dice.")
    if kinds == ["d6"] * 5:
        return Panel(Screen("ROLL THE d12", brief="ROLL d12"), "Now roll the big die.")
    seats, scores = state.seats, state.scores
    screen = Screen("ROLL", score_line(seats, scores, 2), in_turn("ROLL", score_line(seats, scores, 1)))
    return Panel(_with_best(state, screen), "Roll the big die and the five small ones.")


def _with_best(state: State, screen: Screen) -> Screen:
    last = state.on_show
    if last is None or not last.best:
        return screen
    best = f"★{written(last.best)}={last.target}"
    return replace(screen, bottom=in_turn(best, screen.bottom), brief=in_turn(best, screen.brief))


def _finding(state: State, round: Round) -> Panel:
    target, free = f"MAKE {round.target}", _free(round)
    screen = Screen(target, free, in_turn(target, free.replace("  ", " ")))
    guide = f"Make {round.target} by adding and taking away. Buzz, then type your sum. Pass if nobody can see one."
    lamps = tuple(seat for seat in state.players if seat in state.awaited)
    return Panel(screen, guide, lamps, _SUM_KEYS, [button("Everyone passes", Key.PASS, Key.OK)])


def _entry(state: State, round: Round, entry: Entry) -> Panel:
    seat, typed = state.seats[entry.seat - 1], f"{entry.text}_"
    deal = cells(f"{round.target}:", _free(round))
    brief = typed if entry.text else in_turn(cells(seat.label, f"{round.target}?"), _free(round).replace("  ", " "))
    guide = f"{seat.name}, type a sum that makes {round.target}, and press OK. A is plus, and B is minus."
    keys = _IN_A_SUM if entry.text else _SUM_KEYS
    return Panel(Screen(deal, cells(seat.label, typed), brief), guide, (entry.seat,), keys)


def _free(round: Round) -> str:
    # One space is so narrow that 3 4 would read as 34.
    return "  ".join(map(str, round.free))
