"""Rolie Polie as the loop sees it. This sends each event to the part of the rules that deals with it."""

from dataclasses import replace

from dicewise.game.actions import turns
from dicewise.game.actions.keypad import buzz
from dicewise.game.actions.state import Phase
from dicewise.game.dice import Die, Kind, Scene
from dicewise.game.events import Buzz, Confirmed, Event, Left, Move, Restarted
from dicewise.game.keys import Key
from dicewise.game.notices import Notice
from dicewise.game.records import Played
from dicewise.game.rolie import keypad, moves, rolls
from dicewise.game.rolie.sheets import Options, Sheet
from dicewise.game.rolie.state import State
from dicewise.game.rules import Setup, Standing, Step, Throw

_UNROLLED = Die("d6", None, sure=False)


class RoliePolie:
    state_type = State
    record_type = Played
    options_type = Options
    most_seats = 8

    def seat_range(self, options: Options) -> range:
        return range(2, self.most_seats + 1)

    def seats_box(self, options: Options) -> bool:
        return True

    def start(self, options: Options, setup: Setup) -> State:
        sheets = (Sheet(options.rows),) * len(setup.seats)
        phase: Phase = "roll" if setup.first_seat else "roll-off"
        return State(options, setup.seats, setup.seed, phase, sheets, setup.first_seat or 1)

    def step(self, state: State, event: Event) -> Step[State]:
        match event:
            case Move():
                return moves.play(state, event)
            case Left():
                return turns.leave(state, event)
            case Key():
                return keypad.press(state, event)
            case Buzz(seat):
                return buzz(state, seat)
            case Scene():
                return rolls.see(state, event)
            case Confirmed(dice):
                return rolls.type_dice(state, dice)
            case Restarted() if state.tray.dice and any(die.place for die in state.tray.lying):
                return Step(replace(state, restarted=True))
        return Step(state)

    def read_move(self, state: State, seat: int, text: str) -> Move | Notice:
        return moves.read(seat, text)

    def due(self, state: State) -> float | None:
        return None

    def standing(self, state: State) -> Standing:
        return state.standing

    def kinds(self, state: State) -> frozenset[Kind]:
        return frozenset({"d6"})

    def throw(self, state: State) -> Throw | None:
        if state.phase != "roll":
            return Throw(("d6",)) if state.phase == "roll-off" else None
        tray = state.tray
        if len(tray.loose) == 1:
            return Throw(("d6",), fresh=False, wanted=tray.wanted)
        return Throw(("d6", "d6"), fresh=len(tray.dice) != 2 or bool(tray.loose), wanted=tray.wanted)

    def dice(self, state: State) -> tuple[Die, ...]:
        if state.phase != "roll":
            return state.dice if state.action else ()
        dice = state.tray.dice
        # A doubt about the first two is settled before the others are rolled.
        return dice if not all(die.sure for die in dice) else (*dice, *(_UNROLLED,) * (4 - len(dice)))
