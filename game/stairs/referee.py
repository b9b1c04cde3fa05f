"""Fill the Stairs as the loop sees it. This sends each event to the part of the rules that deals with it."""

from dicewise.game.dice import Colour, Die, Kind, Scene
from dicewise.game.events import Buzz, Confirmed, Event, Left, Move
from dicewise.game.keys import Key
from dicewise.game.notices import Notice
from dicewise.game.records import Played
from dicewise.game.rules import Setup, Standing, Step, Throw
from dicewise.game.stairs import keypad, moves, turns
from dicewise.game.stairs.staircase import Options
from dicewise.game.stairs.state import State
from dicewise.game.throws import Wanted


class FillTheStairs:
    state_type = State
    record_type = Played
    options_type = Options
    most_seats = 40

    def seat_range(self, options: Options) -> range:
        return range(1, self.most_seats + 1)

    def seats_box(self, options: Options) -> bool:
        return True

    def start(self, options: Options, setup: Setup) -> State:
        return State(options, setup.seats, setup.seed, ((None,) * options.steps,) * len(setup.seats))

    def step(self, state: State, event: Event) -> Step[State]:
        match event:
            case Move():
                return moves.play(state, event)
            case Left():
                return turns.leave(state, event)
            case Key():
                return keypad.press(state, event)
            case Buzz(seat) if 1 <= seat <= len(state.seats) and not state.seats[seat - 1].box:
                return keypad.buzz(state, seat)
            case Scene():
                return turns.see(state, event)
            case Confirmed(dice):
                return turns.type_dice(state, dice)
        return Step(state)

    def read_move(self, state: State, seat: int, text: str) -> Move | Notice:
        return moves.read(seat, text)

    def due(self, state: State) -> float | None:
        return None

    def standing(self, state: State) -> Standing:
        winners = state.winners
        return Standing(bool(winners), state.scores, winners, state.played if winners else state.played + 1)

    def kinds(self, state: State) -> frozenset[Kind]:
        return frozenset({state.options.stairs_dice})

    def throw(self, state: State) -> Throw | None:
        kind, tens = state.options.stairs_dice, state.options.tens_colour
        if state.turn or state.winners:
            return None
        wanted = Wanted((kind, kind), state.tray.dice)
        ones: Colour = "red" if tens == "blue" else "blue"
        if len(wanted.held) == 1:
            return Throw((kind,), fresh=False, colours=(ones,), wanted=wanted)
        colours: tuple[Colour, ...] = (tens, ones) if tens else ("red",)
        return Throw((kind,) * len(colours), colours=colours, wanted=wanted)

    def dice(self, state: State) -> tuple[Die, ...]:
        if state.turn or state.winners:
            return state.turn.dice if state.turn else ()
        dice = state.tray.dice
        if not all(die.sure for die in dice):  # A doubt about the tens is settled before the ones are rolled.
            return dice
        return (*dice, *(Die(state.options.stairs_dice, None, sure=False),) * (2 - len(dice)))
