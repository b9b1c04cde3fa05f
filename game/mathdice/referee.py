"""MathDice as the loop sees it. This sends each event to the part of the rules that is in force."""

from dataclasses import replace

from dicewise.game.dice import Die, Kind, Scene
from dicewise.game.events import Buzz, Confirmed, Elapsed, Event, Left, Move, Rewound, Seated
from dicewise.game.keys import Key
from dicewise.game.mathdice import (
    calling,
    claiming,
    keypad,
    leaving,
    lessons,
    matching,
    moves,
    opponent,
    proving,
    shouting,
)
from dicewise.game.mathdice.notices import Deed, Did, News, Target
from dicewise.game.mathdice.options import MOST_IN_A_RACE, MOST_SEATS, Options
from dicewise.game.mathdice.rounds import between_rounds, next_row, open_round, rewound, with_seat
from dicewise.game.mathdice.state import Countdown, Deal, Record, Round, State, target_of
from dicewise.game.notices import Cue, Notice, Remark
from dicewise.game.rules import Decision, Setup, Standing, Step, Throw
from dicewise.game.throws import Handful, Wanted

_INSTANT = 1e-6  # Milliseconds. Sums of floats may stop this short of a deadline.
_HURRY_MS = (3000, 2000, 1000)


class MathDice:
    state_type = State
    record_type = Record
    options_type = Options
    most_seats = MOST_SEATS

    def seat_range(self, options: Options) -> range:
        if options.mode == "practice":
            return range(1, 2)
        most = MOST_IN_A_RACE if options.mode in ("race", "shout") else MOST_SEATS
        return range(2 if options.competitive and not options.is_starter else 1, most + 1)

    def seats_box(self, options: Options) -> bool:
        hears = not options.spoken_claims
        return options.mode in ("race", "match") and hears and not options.is_starter

    def start(self, options: Options, setup: Setup) -> State:
        scores = tuple(options.first_score(seat) for seat in range(1, len(setup.seats) + 1))
        state = State(options, setup.seats, setup.seed, scores, stars=(0,) * len(scores), was_class=setup.lesson)
        return open_round(state, row).state if (row := next_row(state)) else state

    def step(self, state: State, event: Event) -> Step[State]:
        round = state.round
        match event:
            case Move():
                return moves.play(state, event)
            case Key():
                return keypad.press(state, event)
            case Elapsed(ms):
                later = lessons.run_on(state, ms)
                return _elapse(later.state, round, ms) if round else later
            case Buzz(seat) if round and seat in round.seats and not state.seats[seat - 1].box:
                if round.phase == "shout":
                    return shouting.win(state, round, seat)
                if state.options.spoken_claims and claiming.may_buzz(state, round, seat):
                    return calling.call(state, round, seat)
                return claiming.buzz(state, round, seat)
            case Seated(latecomer) if self._has_room(state):
                return Step(with_seat(state, latecomer), Did(len(state.seats) + 1, Deed.JOINED))
            case Left():
                return leaving.leave(state, event)
            case Rewound(State() as left):
                return Step(rewound(state, left))
            case Scene() if self.throw(state):
                return _see_in_round(state, round, event) if round else _see(state, event)
            case Confirmed(dice) if [die.kind for die in dice] == [die.kind for die in self.dice(state)] != []:
                return _correct(state, round, dice) if round else _open(state, dice)
        return Step(state)

    def _has_room(self, state: State) -> bool:
        is_open = state.options.mode in ("match", "together") and not state.over
        return is_open and len(state.seats) + 1 in self.seat_range(state.options)

    def read_move(self, state: State, seat: int, text: str) -> Move | Notice:
        return moves.read(state, seat, text)

    def due(self, state: State) -> float | None:
        round = state.round
        if round is None:
            return lessons.time_left(state)
        if round.queue and not round.entry:
            return 0
        waits = [player.barred_ms for player in round.players if player.barred_ms > 0]
        if round.running_clock:
            waits.append(round.running_clock.left)
        if move := opponent.next_move(state, round):
            waits.append(move[0])
        return min(waits, default=None)

    def standing(self, state: State) -> Standing:
        return Standing(state.over, state.scores, state.winners, state.played if state.over else state.played + 1)

    def kinds(self, state: State) -> frozenset[Kind]:
        return frozenset(state.options.kinds)

    def throw(self, state: State) -> Throw | None:
        if (state.round and state.round.phase != "shout") or state.over or state.options.drill:
            return None
        wanted = Wanted(state.options.kinds, state.hand.dice)
        if state.round:
            return Throw(wanted.kinds, wanted=wanted, optional=True)
        if target_of(state.hand.dice, state.options) and all(die.kind == "d12" for die in state.hand.dice):
            return Throw(("d6", "d6", "d6"), fresh=False, wanted=wanted)
        return Throw(wanted.kinds, wanted=wanted)

    def dice(self, state: State) -> tuple[Die, ...]:
        if state.round:
            return state.round.deal.dice
        return state.hand.slots(state.options.kinds) if self.throw(state) else ()


def _open(state: State, dice: tuple[Die, ...]) -> Step[State]:
    return open_round(state, state.coming or Deal.of(dice, state.options))


def _see(state: State, scene: Scene) -> Step[State]:
    kinds = state.options.kinds
    hand = state.hand.after(scene, kinds)
    dice = hand.whole(kinds)
    if hand == state.hand and not (dice and all(die.sure for die in dice)):
        return Step(state)
    if dice:
        return _deal(state, hand, dice)
    # Dice that are being scooped up are not missing.
    news = hand.amiss(kinds) if scene.is_roll or hand.trouble != state.hand.trouble else None
    if (
        not news
        and scene.is_roll
        and not state.options.players_multiply
        and (target := target_of(hand.dice, state.options))
    ):
        news = Target(target)
    return Step(replace(state, hand=hand), news)


def _see_in_round(state: State, round: Round, scene: Scene) -> Step[State]:
    """Only a whole new deal counts. Of less, nothing is said, since players handle the dice as they think."""
    hand = shouting.new_dice(state, round, scene)
    dice = hand.whole(state.options.kinds)
    if dice is None:
        return Step(replace(state, hand=hand))
    ended = shouting.overtake(state, round)
    return replace(_deal(ended.state, hand, dice), decision=ended.decision)


def _deal(state: State, hand: Handful, dice: tuple[Die, ...]) -> Step[State]:
    if all(die.sure for die in dice):
        return _open(state, dice)
    return Step(replace(between_rounds(state), hand=hand), Cue.QUESTION, ask=True)


def _correct(state: State, round: Round, dice: tuple[Die, ...]) -> Step[State]:
    if [die.value for die in dice] == [die.value for die in round.deal.dice]:
        return Step(state)
    if round.claims or round.wiped or round.found or round.calls:
        return Step(between_rounds(state), News.VOID, Decision(Remark.DICE_CORRECTED, state))
    step = open_round(state, Deal.of(dice, state.options))
    assert step.state.round
    corrected = replace(step.state, round=replace(step.state.round, corrected=True))
    return Step(corrected, step.notice, Decision(Remark.DICE_CORRECTED, state))


def _elapse(state: State, round: Round, ms: float) -> Step[State]:
    if round.queue and not round.entry:
        return claiming.play_queued(state, round)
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
        if round.phase == "shout":
            return shouting.time_up(state, round)
        if round.phase != "claim":
            return proving.time_up(state, round)
        return matching.time_up(state, round) if state.options.mode == "match" else claiming.time_up(state, round)
    if (move := opponent.next_move(state, round)) and move[0] <= _INSTANT:
        return moves.play(state, opponent.move(state, round, move[1]))
    hurry = before and clock and any(clock.left <= mark < before.left for mark in _HURRY_MS)
    return Step(state, Cue.HURRY if hurry else None)


def _less(left: float, ms: float) -> float:
    return left - ms if left - ms > _INSTANT else 0
