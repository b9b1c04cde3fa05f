"""The course of a round: the roll, the dice that are kept, the passes, and corrected dice."""

from dataclasses import replace

from dicewise.game.dice import VALUES, Die, Scene
from dicewise.game.events import Left
from dicewise.game.junior.notices import GivenBack, Kept, Missed, News, NoWay, Passed
from dicewise.game.junior.state import DICE, Round, State, Try
from dicewise.game.junior.sums import Sum, ways, written
from dicewise.game.leaving import without_seat
from dicewise.game.notices import Cue, Notice, Remark, together
from dicewise.game.records import Answered, Played
from dicewise.game.rules import Decision, Step
from dicewise.game.throws import Handful

_A_THROW = 4  # Fewer new dice than this were knocked by a hand that took others away.


def see(state: State, scene: Scene) -> Step[State]:
    if state.round or state.winners:
        early = state.round is not None and sum(die.thrown for die in scene.dice) >= _A_THROW
        return Step(state, News.ROLLED_TOO_SOON if early else None)
    held = state.hand.after(scene, DICE)
    if held == state.hand:
        return Step(state)
    state, dice = replace(state, hand=held), held.whole(DICE)
    if dice is None:
        return Step(state, held.amiss(DICE) or (Cue.ROLLED if scene.is_roll else None))
    return _open(state, dice) if all(die.sure for die in dice) else Step(state, ask=True)


def type_dice(state: State, dice: tuple[Die, ...]) -> Step[State]:
    """The players have confirmed, typed or corrected the dice."""
    if state.winners or tuple(die.kind for die in dice if die.value in VALUES[die.kind]) != DICE:
        return Step(state)
    dice = tuple(replace(die, sure=True) for die in dice)
    if state.round is None:
        return _open(state, dice)
    if [die.value for die in dice] == [die.value for die in state.round.dice]:
        return Step(state)
    round = Round(dice, age_ms=state.round.age_ms)
    news: list[Notice] = []
    for kept in state.round.kept:
        if round.refusal(kept.terms) or sum(kept.terms) != round.target:
            news.append(GivenBack(kept.seat))
        else:
            round = replace(round, kept=(*round.kept, kept))
    decision = Decision(Remark.DICE_CORRECTED, _at_rest(state))
    step = _go_on(_at_rest(state), round, Cue.ROLLED) if round.best else _open(state, dice)
    return Step(step.state, together(*news, step.notice or Cue.ROLLED), decision)


def answer(state: State, round: Round, seat: int, terms: Sum) -> Step[State]:
    """A sum of free dice, right or wrong."""
    entry = None if state.entry and state.entry.seat == seat else state.entry
    after = replace(state, entry=entry, giving_up=False)
    tried = Try(seat, terms, 1 + sum(each.number for each in round.wrong if each.seat == seat), round.age_ms)
    wrong = tuple(each for each in round.wrong if each.seat != seat)
    if sum(terms) != round.target:
        return Step(
            replace(after, round=replace(round, miss=tried, wrong=(*wrong, tried))), Missed(terms, round.target)
        )
    decision = Decision(Kept(seat, terms), _at_rest(state))
    round = Round(round.dice, (*round.kept, tried), wrong=wrong, age_ms=round.age_ms)
    return replace(_go_on(after, round, decision.what), decision=decision)


def give_up(state: State, round: Round, seats: tuple[int, ...]) -> Step[State]:
    decision = Decision(Passed(seats[0]) if len(seats) == 1 else News.ALL_PASSED, _at_rest(state))
    entry = None if state.entry and state.entry.seat in seats else state.entry
    round = replace(round, miss=None, passed=tuple(sorted({*round.passed, *seats})))
    if set(state.players) & set(state.awaited) <= set(seats):
        round = replace(round, quiet_ms=0)
    return replace(_go_on(replace(state, entry=entry, giving_up=False), round, decision.what), decision=decision)


def leave(state: State, left: Left) -> Step[State]:
    """The dice that they kept in this round are free again, if they go for good."""
    if left.for_good:
        state = without_seat(state, left.seat)
    if state.round is None or state.awaited:
        return Step(state)
    return replace(_go_on(state, state.round, News.ALL_PASSED), decision=Decision(News.ALL_PASSED, _at_rest(state)))


def _at_rest(state: State) -> State:
    """With nothing typed or asked, and the box's thinking begun again."""
    round = replace(state.round, miss=None, quiet_ms=0) if state.round else None
    return replace(state, round=round, entry=None, giving_up=False)


def _open(state: State, dice: tuple[Die, ...]) -> Step[State]:
    round, state = Round(dice), replace(_at_rest(state), hand=Handful(), round=None)
    if round.best:
        return Step(replace(state, round=round), Cue.ROLLED)
    return Step(replace(state, ended=round), NoWay(round.target))


def _go_on(state: State, round: Round, notice: Notice) -> Step[State]:
    """The round ends here if the free dice cannot make the target, or everyone has passed."""
    state = replace(state, round=round)
    if ways(round.target, round.free) and state.awaited:
        return Step(state, notice)
    state = replace(_at_rest(state), banked=state.scores, played=state.played + 1, round=None, ended=round)
    answers = tuple(_answered(round, tried) for tried in (*round.kept, *round.wrong))
    state = replace(state, records=(*state.records, Played(state.played, answers)))
    return Step(state, together(notice, Cue.WON) if state.winners else notice)


def _answered(round: Round, tried: Try) -> Answered:
    off = abs(sum(tried.terms) - round.target)
    return Answered(
        tried.seat,
        round.values,
        claim=str(round.target),
        equation=written(tried.terms),
        right=off == 0,
        target=round.target,
        distance=off,
        seconds=int(tried.at_ms / 100) / 10,
        tries=tried.number,
    )
