"""MathDice as the loop sees it. This sends each move to the part of the rules that is in force."""

from dataclasses import replace

from dicewise.game.dice import Die, Scene
from dicewise.game.events import Buzz, Key, Seen
from dicewise.game.hand import amiss, gather, slots, whole_deal
from dicewise.game.mathdice import claiming, opponent, proving, reveal, searching
from dicewise.game.mathdice.entries import CLICK
from dicewise.game.mathdice.options import Options
from dicewise.game.mathdice.rounds import between_rounds, next_row, open_round
from dicewise.game.mathdice.state import Countdown, Deal, Round, State, target_of
from dicewise.game.rules import MAX_SEATS, Confirmed, Decision, Elapsed, Message, Move, Setup, Standing, Step, Throw

_INSTANT = 1e-6  # Milliseconds. Sums of floats may stop this short of a deadline.
_HURRY_MS = (3000, 2000, 1000)


class MathDice:
    state_type = State
    options_type = Options

    def seat_range(self, options: Options) -> range:
        return range(1, 2) if options.mode == "practice" else range(1 + options.competitive, MAX_SEATS + 1)

    def seats_box(self, options: Options) -> bool:
        return options.competitive

    def start(self, options: Options, setup: Setup) -> State:
        nothing = (0,) * len(setup.seats)
        state = State(options, setup.seats, setup.seed, scores=nothing, stars=nothing)
        return open_round(state, row).state if (row := next_row(state)) else state

    def step(self, state: State, move: Move) -> Step[State]:
        round = state.round
        match move:
            case Elapsed(ms) if round and round.phase != "search":
                return _elapse(state, round, ms)
            case Buzz(seat) if round and seat in round.seats and not state.seats[seat - 1].box:
                return claiming.buzz(state, round, seat)
            case Key(name) if round and round.entry:
                phase = {"claim": claiming.press, "prove": proving.press, "search": searching.press}[round.phase]
                return phase(state, round, round.entry, name)
            case Key(name) if not round:
                return _browse(state, name)
            case Seen(scene) if self.throw(state):
                return _see(state, scene)
            case Confirmed(dice) if [die.kind for die in dice] == [die.kind for die in self.dice(state)] != []:
                return _correct(state, round, dice) if round else open_round(state, Deal.of(dice, state.options))
        return Step(state)

    def due(self, state: State) -> float | None:
        if (round := state.round) is None:
            return None
        waits = [player.barred_ms for player in round.players if player.barred_ms > 0]
        waits += [round.running_clock.left] if round.running_clock else []
        waits += [move[0]] if (move := opponent.next_move(state, round)) else []
        return min(waits, default=None)

    def standing(self, state: State) -> Standing:
        return Standing(state.over, state.scores, state.winners, state.played + (not state.over))

    def throw(self, state: State) -> Throw | None:
        if state.round or state.over or state.options.drill:
            return None
        if target_of(state.hand.dice, state.options) and all(die.kind == "d12" for die in state.hand.dice):
            return Throw(("d6", "d6", "d6"), fresh=False)
        return Throw(state.options.kinds)

    def dice(self, state: State) -> tuple[Die, ...]:
        if state.round:
            return state.round.deal.dice
        return slots(state.hand, state.options.kinds) if self.throw(state) else ()


def _see(state: State, scene: Scene) -> Step[State]:
    kinds = state.options.kinds
    hand = gather(state.hand, scene, kinds)
    dice = whole_deal(hand, kinds)
    if dice and all(die.sure for die in dice):
        return open_round(state, Deal.of(dice, state.options))
    if hand == state.hand:
        return Step(state)
    if dice:
        return Step(replace(between_rounds(state), hand=hand), Message(tune="ask"), ask=True)
    # Dice that are being scooped up are not missing.
    news = amiss(hand, kinds) if scene.is_roll or hand.trouble != state.hand.trouble else None
    if not news and scene.is_roll and (target := target_of(hand.dice, state.options)):
        news = Message(f"TARGET {target}", f"The target is {target}.", "claim")
    return Step(replace(state, hand=hand), news)


def _correct(state: State, round: Round, dice: tuple[Die, ...]) -> Step[State]:
    if [die.value for die in dice] == [die.value for die in round.deal.dice]:
        return Step(state)
    if round.claims or round.wiped or round.found:
        void = Message("VOID", "The dice were corrected after a claim, so the round is void. Roll again.", "undo")
        return Step(between_rounds(state), void, Decision("DICE", state))
    step = open_round(state, Deal.of(dice, state.options))
    assert step.state.round
    corrected = replace(step.state, round=replace(step.state.round, corrected=True))
    return Step(corrected, step.message, Decision("DICE", state))


def _browse(state: State, key: str) -> Step[State]:
    """Between rounds the keys turn the pages of the reveal, and after the game those of the recap."""
    if key == "ok" and not state.over and (row := next_row(state)):
        return open_round(state, row)
    if key == "ok" and state.revealing:
        return Step(replace(state, revealing=False, page=0), CLICK)
    if not (state.revealing or state.over) or key not in ("up", "down", "ok"):
        return Step(state)
    count = len(reveal.pages(state, state.records[-1])) if state.revealing else 1 + len(state.records)
    return Step(replace(state, page=(state.page + (-1 if key == "up" else 1)) % count), CLICK)


def _elapse(state: State, round: Round, ms: float) -> Step[State]:
    players = tuple(
        replace(player, barred_ms=_less(player.barred_ms, ms)) if player.barred_ms else player
        for player in round.players
    )
    before = round.running_clock
    clock = before and Countdown(_less(before.left, ms), before.total)
    round = replace(round, players=players, age_ms=round.age_ms + ms, quiet_ms=round.quiet_ms + ms)
    if round.entry and round.phase == "claim":
        round = replace(round, entry=replace(round.entry, clock=clock))
    else:
        round = replace(round, clock=clock)
    state = replace(state, round=round)
    if clock and not clock.left:
        return (claiming.time_up if round.phase == "claim" else proving.time_up)(state, round)
    if (move := opponent.next_move(state, round)) and move[0] <= _INSTANT:
        return opponent.move(state, round, move[1])
    hurry = before and clock and any(clock.left <= mark < before.left for mark in _HURRY_MS)
    return Step(state, Message(tune="hurry") if hurry else None)


def _less(left: float, ms: float) -> float:
    return left - ms if left - ms > _INSTANT else 0
