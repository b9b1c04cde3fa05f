"""Qwixx as the loop sees it. This sends each event to the part of the rules that deals with it."""

from dicewise.game.actions import turns
from dicewise.game.actions.keypad import buzz
from dicewise.game.actions.state import Phase
from dicewise.game.dice import Die, Kind, Scene
from dicewise.game.events import Buzz, Confirmed, Event, Left, Move, Pass
from dicewise.game.keys import Key
from dicewise.game.notices import Notice
from dicewise.game.qwixx import keypad, moves, rolls
from dicewise.game.qwixx.moves import Crosses
from dicewise.game.qwixx.sheets import Options, Sheet
from dicewise.game.qwixx.state import State
from dicewise.game.records import Played
from dicewise.game.rules import Setup, Standing, Step, Throw


class Qwixx:
    state_type = State
    record_type = Played
    options_type = Options
    most_seats = 5

    def seat_range(self, options: Options) -> range:
        return range(2, self.most_seats + 1)

    def seats_box(self, options: Options) -> bool:
        return True

    def start(self, options: Options, setup: Setup) -> State:
        phase: Phase = "roll" if setup.first_seat else "roll-off"
        return State(options, setup.seats, setup.seed, phase, (Sheet(),) * len(setup.seats), setup.first_seat or 1)

    def step(self, state: State, event: Event) -> Step[State]:
        match event:
            case Crosses(seat, cross):
                return turns.play(state, seat, cross)
            case Pass(seat):
                return turns.play(state, seat, None)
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
        if state.phase == "roll":
            wanted = state.tray.wanted(state.wanted)
            return Throw(wanted.kinds, colours=state.wanted, wanted=wanted)
        return Throw(("d6",)) if state.phase == "roll-off" else None

    def dice(self, state: State) -> tuple[Die, ...]:
        if state.phase == "roll":
            return state.rolling
        return state.dice if state.action else ()
