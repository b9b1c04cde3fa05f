"""Gathers the dice of a throw from the scenes in which they come to rest, so that old dice count for nothing.

A game says what it waits for with `Wanted`. What the dice then mean, such as which is the tens, is up to it.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from dicewise.game.dice import VALUES, Die, Kind, Scene, Trouble
from dicewise.game.notices import MissingDice, Notice, TooManyDice, Unreadable

_MOST_OF_ONE_KIND = 12


@dataclass(frozen=True)
class Wanted:
    kinds: tuple[Kind, ...]  # One for each die of the whole throw.
    held: tuple[Die, ...] = ()  # Gathered so far.
    beside: tuple[Die, ...] = ()  # An earlier throw of this turn, which should stay in the tray.
    out_of_play: Callable[[Die], bool] = lambda die: False

    def among(self, dice: Sequence[Die]) -> tuple[Die, ...]:
        """Those that may be the game's. In a game of one kind, a doubtful something is taken for that kind."""
        only = self.kinds[0] if len(set(self.kinds)) == 1 else None
        ours = [die for die in dice if not die.sure or die.kind in self.kinds]
        return tuple(_as(only or die.kind, die) for die in ours[: _MOST_OF_ONE_KIND if only else None])

    def gather(self, scene: Scene) -> tuple[Die, ...]:
        """The dice that were just thrown, and those gathered before that still lie there."""
        held = {die.id for die in self.held}
        dice = self.among([die for die in scene.dice if die.thrown or die.id in held])
        # In a throw of just the right number, a die that looks out of play is more likely misjudged.
        whole = sum(die.thrown for die in dice) == len(self.kinds)
        return tuple(die for die in dice if whole or not die.thrown or not self.out_of_play(die))


@dataclass(frozen=True)
class Handful:
    """The dice of a deal, as far as they have been thrown. The target's dice and the others may come apart."""

    dice: tuple[Die, ...] = ()
    trouble: Trouble | None = None
    strays: int = 0  # Dice of the latest throw that the game has no use for.

    def after(self, scene: Scene, kinds: tuple[Kind, ...]) -> "Handful":
        dice = [Die(die.kind, die.value, die.sure, die.id) for die in Wanted(kinds, self.dice).gather(scene)]
        for kind, count in Counter(kinds).items():
            earlier = [die for die in self.dice if die.kind == kind]
            # The first throw stands once it has been shown, though children pick it up. Other dice that are
            # scooped up are about to be thrown again.
            stands = scene.is_roll or (kind == kinds[0] and len(earlier) == len(self.dice))
            if stands and len(earlier) == count and not any(die.kind == kind for die in dice):
                dice += earlier
        strays = sum(die.thrown and die.sure and die.kind not in kinds for die in scene.dice)
        return Handful(tuple(dice), scene.trouble, strays)

    def whole(self, kinds: Sequence[Kind]) -> tuple[Die, ...] | None:
        """The dice in the order of `kinds`, some perhaps unsure, or None if there are too few or too many."""
        plain = Counter(die.kind for die in self.dice if die.kind != "other") == Counter(kinds)
        # If the count is right, an unsure die must be of the kind that is missing.
        fits = len(self.dice) == len(kinds) and Counter(die.kind for die in self.dice if die.sure) <= Counter(kinds)
        return self.slots(kinds) if plain or fits else None

    def slots(self, kinds: Sequence[Kind]) -> tuple[Die, ...]:
        """A die for each of `kinds`. Where there is none of that kind, it is unsure and has no value."""
        spare = sorted(self.dice, key=lambda die: not die.sure)
        found = [take(spare, [die for die in spare if die.kind == kind]) for kind in kinds]
        ids = (die.id for die in spare if not die.sure)
        return tuple(die or Die(kind, None, False, next(ids, 0)) for die, kind in zip(found, kinds, strict=True))

    def amiss(self, kinds: Sequence[Kind]) -> Notice | None:
        """Why these are not the whole throw, unless it is only that a kind is yet to be thrown."""
        if self.whole(kinds):
            return None
        if self.trouble:
            return Unreadable(self.trouble)
        seen = Counter(die.kind for die in self.dice)
        extra = [TooManyDice(kind, seen[kind] - count) for kind, count in Counter(kinds).items() if seen[kind] > count]
        short = (
            MissingDice(kind, count, self.strays)
            for kind, count in (Counter(kinds) - seen).items()
            if seen[kind] or (self.strays and kind == kinds[0])
        )
        return extra[0] if extra else next(short, None)


def read_again(dice: Sequence[Die], scene: Sequence[Die]) -> tuple[Die, ...]:
    """A second look at a die that still lies there may settle a doubt. A sure value stands."""
    lying = {die.id: die for die in scene if die.id and not die.thrown}
    return tuple(die if die.sure else lying.get(die.id, die) for die in dice)


def take(spare: list[Die], fitting: Sequence[Die]) -> Die | None:
    """Take the first of `fitting`, if there is one, out of `spare`."""
    return spare.pop(spare.index(fitting[0])) if fitting else None


def _as(kind: Kind, die: Die) -> Die:
    is_read = die.kind == kind and die.value in VALUES.get(kind, ())
    return die if is_read else replace(die, kind=kind, value=None, sure=False)
