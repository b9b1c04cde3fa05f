"""MathDice Jr as the loop sees it. This sends each event to the part of the rules that deals with it."""

from dataclasses import replace

from dicewise.game.dice import Die, Kind, Scene
from dicewise.game.events import Buzz, Confirmed, Elapsed, Event, Left, Move
from dicewise.game.junior import keypad, moves, opponent, rounds
from dicewise.game.junior.state import DICE, Options, Round, State
from dicewise.game.keys import Key
from dicewise.game.notices import Notice
from dicewise.game.records import Played
from dicewise.game.rules import Setup, Standing, Step, Throw
from dicewise.game.throws import Wanted


class MathDiceJr:
    state_type = State
    record_type = Played
    options_type = Options
    most_seats = 6

    def seat_range(self, options: Options) -> range:
        return range(2, self.most_seats + 1)

    def seats_box(self, options: Options) -> bool:
        return True

    def start(self, options: Options, setup: Setup) -> State:
        return State(options, setup.seats, setup.seed, (0,) * len(setup.seats))

    def step(self, state: State, event: Event) -> Step[State]:
        match event:
            case Move():
                return moves.play(state, event)
            case Left():
                return rounds.leave(state, event)
            case Key():
                return keypad.press(state, event)
            case Buzz(seat) if seat in state.players:
                return keypad.buzz(state, seat)
            case Scene():
                return rounds.see(state, event)
            case Confirmed(dice):
                return rounds.type_dice(state, dice)
            case Elapsed(ms) if state.round:
                return _wait(state, state.round, ms)
        return Step(state)

    def read_move(self, state: State, seat: int, text: str) -> Move | Notice:
        return moves.read(seat, text)

    def due(self, state: State) -> float | None:
        return opponent.due(state)

    def standing(self, state: State) -> Standing:
        winners = state.winners
        return Standing(bool(winners), state.scores, winners, state.played if winners else state.played + 1)

    def kinds(self, state: State) -> frozenset[Kind]:
        return frozenset(DICE)

    def throw(self, state: State) -> Throw | None:
        return None if state.round or state.winners else Throw(DICE, wanted=Wanted(DICE, state.hand.dice))

    def dice(self, state: State) -> tuple[Die, ...]:
        if state.round or state.winners:
            return state.round.dice if state.round else ()
        return state.hand.slots(DICE)


def _wait(state: State, round: Round, ms: float) -> Step[State]:
    due = opponent.due(state)
    round = replace(round, age_ms=round.age_ms + ms, quiet_ms=round.quiet_ms + (0 if due is None else ms))
    state = replace(state, round=round)
    return Step(state) if due is None or ms < due else moves.play(state, opponent.move(state, round))
