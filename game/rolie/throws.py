"""Tells the first two dice from the other two, though all share one tray and knock each other about.

A knocked die keeps its id while the camera can follow it. Otherwise it gets a new one, just as if it had been thrown.
So when there are more new dice than were thrown, what the camera has ruled out decides which are the missing ones, or
else the players do. Its best guess decides nothing: a die that strikes another may stop on its spot, with its number.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations, permutations

from dicewise.game.dice import Die, Scene
from dicewise.game.notices import Notice, Unreadable
from dicewise.game.rolie.notices import News, TakeOut
from dicewise.game.throws import Wanted, read_again

Match = tuple[tuple[Die, Die], ...]  # Dice that went missing, each with the new die that it may be.


@dataclass(frozen=True)
class Tray:
    first: tuple[Die, ...] = ()  # As they were when they came to rest.
    second: tuple[Die, ...] = ()
    lying: tuple[Die, ...] = ()  # The first two as they lie now; before that, the last turn's dice.
    loose: tuple[Die, ...] = ()  # Thrown, but not yet a pair.
    gone: bool = False  # The first two have been taken out, so the next two replace them unless they come back.

    @property
    def dice(self) -> tuple[Die, ...]:
        """The dice that stand for now, the first two first."""
        return self.first + self.second if self.second or not self.gone else ()

    @property
    def wanted(self) -> Wanted:
        return Wanted(("d6", "d6"), self.loose, self.lying if self.first else ())

    @property
    def just_thrown(self) -> tuple[Die, ...]:
        """For the roll-off."""
        return tuple(die for die in self.lying if die.thrown)[:2]


def watch(tray: Tray, scene: Scene) -> Tray:
    """Only note where the dice lie: they belong to a turn that has its four."""
    return replace(tray, lying=tray.wanted.among(scene.dice))


def gather(tray: Tray, scene: Scene) -> tuple[Tray, Notice | None]:
    """The tray once it has come to rest as `scene`, and what is amiss."""
    seen = tray.wanted.among(scene.dice)
    kept = {die.id: die for die in seen if not die.thrown}
    tray = replace(tray, first=read_again(tray.first, seen), second=read_again(tray.second, seen))
    if tray.second and not scene.is_roll:
        return tray, None

    new = sorted(tray.wanted.gather(Scene(seen)), key=lambda die: die.thrown)
    lost = [die for die in tray.lying if die.id not in kept]
    tray = replace(tray, second=(), loose=tuple(new), lying=tuple(kept.get(die.id, die) for die in tray.lying))

    if not tray.first or len(lost) == len(new) == 2:
        knocked = [] if tray.first or scene.in_order else lost
        tray, notice = _first_throw(tray, knocked, [die for die in seen if die not in new])
    else:
        tray, notice = _second_throw(tray, lost)
    if scene.trouble and (notice or not new):
        return tray, Unreadable(scene.trouble)
    return tray, notice if scene.is_roll else None


def _first_throw(tray: Tray, lost: list[Die], idle: list[Die]) -> tuple[Tray, Notice | None]:
    new, extra = tray.loose, len(tray.loose) - 2
    if 0 <= extra <= min(len(lost), 2):
        pair, lying, sure = _tell_apart(lost, new)
        # Four new dice are far more often thrown together than two thrown and two knocked.
        if sure or extra == 1:
            return Tray(pair, (), lying), None if sure else News.KNOCKED
    waiting = Tray(lying=tuple(idle), loose=new)
    if extra > 0:
        return waiting, News.TWO_FIRST
    return waiting, News.ONE_MORE if new else None


def _second_throw(tray: Tray, lost: list[Die]) -> tuple[Tray, Notice | None]:
    new, extra = tray.loose, len(tray.loose) - len(lost) - 2
    tray = replace(tray, gone=len(lost) == 2 and len(new) < 2)
    if extra == 0:
        pair, _, sure = _tell_apart(lost, new)
        return replace(tray, second=pair), None if sure else News.KNOCKED
    if len(lost) == len(new) == 1:
        # One of the first two was bumped, or put back. It keeps its value.
        return replace(tray, lying=(*(die for die in tray.lying if die not in lost), *new), loose=()), None
    if extra > 0:
        return tray, TakeOut(extra)
    return tray, News.ONE_MORE if new else None


def _tell_apart(lost: Sequence[Die], new: Sequence[Die]) -> tuple[tuple[Die, ...], tuple[Die, ...], bool]:
    """The two of `new` that were thrown: as the game is to take them, as they lie, and whether that is certain."""
    knocked = len(new) - 2
    if knocked == 0:
        return tuple(new), tuple(new), True
    matches = [
        tuple(zip(olds, nows, strict=True))
        for olds in combinations(lost, knocked)
        for nows in permutations(new, knocked)
    ]
    matches = [match for match in matches if not any(old.id in now.is_not for old, now in match)] or matches

    def others(match: Match) -> tuple[Die, ...]:
        return tuple(die for die in new if not any(die is now for _, now in match))

    likeliest = others(max(matches, key=_likelihood))
    certain = Counter(die.value for die in likeliest)
    for match in matches:
        certain &= Counter(die.value for die in others(match))
    pair = []
    for die in likeliest:
        # The answer to this question may be another die's value, so without an id it teaches the reader nothing.
        pair.append(die if certain[die.value] > 0 else Die("d6", die.value, sure=False))
        certain[die.value] -= 1
    return tuple(pair), likeliest, tuple(pair) == likeliest


def _likelihood(match: Match) -> tuple[int, int]:
    """A script makes no guesses, and has only the numbers to go by."""
    return sum(now.perhaps == old.id for old, now in match), sum(old.value == now.value for old, now in match)
