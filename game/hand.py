"""Builds a deal from the dice thrown since the last round, so new d12 beside old d6 open nothing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from dicewise.game.dice import VALUES, Die, Kind, Scene, Trouble
from dicewise.game.notices import MissingDice, Notice, TooManyDice, Unreadable


@dataclass(frozen=True)
class Hand:
    """The dice thrown so far."""

    dice: tuple[Die, ...] = ()
    trouble: Trouble | None = None


def gather(hand: Hand, scene: Scene, wanted: Sequence[Kind]) -> Hand:
    """The hand once the tray has come to rest as `scene`. `wanted` is the whole deal, in the order it is thrown."""
    held = {die.id for die in hand.dice}
    fresh = [_tidied(die) for die in scene.dice if (die.thrown or die.id in held) and _may_be_ours(die)]
    for kind, count in Counter(wanted).items():
        earlier = [die for die in hand.dice if die.kind == kind]
        new = [die for die in fresh if die.kind == kind]
        if new:
            # A script lists only the dice just thrown, such as the one that had rolled away.
            stands = all(die.thrown and not die.place for die in scene.dice)
        else:
            # The first throw stands once it has been shown, though children pick it up. Other dice that are
            # scooped up are about to be thrown again.
            stands = scene.is_roll or (kind == wanted[0] and len(earlier) == len(hand.dice))
        if stands and len(earlier) + len(new) == count:
            fresh += [die for die in earlier if die.id not in {other.id for other in fresh} - {0}]
    return Hand(tuple(fresh), scene.trouble)


def whole_deal(hand: Hand, wanted: Sequence[Kind]) -> tuple[Die, ...] | None:
    """The dice in the order of `wanted`, some perhaps unsure, or None if there are too few or too many."""
    needed = Counter(wanted)
    if Counter(die.kind for die in hand.dice if die.kind != "other") == needed:
        return slots(hand, wanted)
    # The count is right, so an unsure die must be of the kind that is missing.
    if len(hand.dice) == len(wanted) and Counter(die.kind for die in hand.dice if die.sure) <= needed:
        return slots(hand, wanted)
    return None


def slots(hand: Hand, wanted: Sequence[Kind]) -> tuple[Die, ...]:
    """A die for each of `wanted`. Where the hand has none of that kind, it is unsure and has no value."""
    spare = sorted(hand.dice, key=lambda die: not die.sure)
    found: list[Die | None] = []
    for kind in wanted:
        found.append(die := next((die for die in spare if die.kind == kind), None))
        if die:
            spare.remove(die)
    ids = (die.id for die in spare if not die.sure)
    return tuple(die or Die(kind, None, sure=False, id=next(ids, 0)) for die, kind in zip(found, wanted, strict=True))


def amiss(hand: Hand, wanted: Sequence[Kind]) -> Notice | None:
    """Why `hand` is not a whole deal, unless it is only that a kind is yet to be thrown."""
    if whole_deal(hand, wanted):
        return None
    if hand.trouble:
        return Unreadable(hand.trouble)
    extra = {kind: sum(die.kind == kind for die in hand.dice) - count for kind, count in Counter(wanted).items()}
    for kind, count in extra.items():
        if count > 0:
            return TooManyDice(kind, count)
    for kind, count in extra.items():
        if -wanted.count(kind) < count < 0:
            return MissingDice(kind, -count)
    return None


def _may_be_ours(die: Die) -> bool:
    return die.kind != "other" or not die.sure


def _tidied(die: Die) -> Die:
    plain = Die(die.kind, die.value, die.sure, die.id)
    return plain if die.value in VALUES.get(die.kind, ()) else replace(plain, value=None, sure=False)
