"""Sorts a throw by colour: the two white dice, and then one die for each row that is still open.

A doubt about a colour is put as a question about a value, "does the red die show 4?", which needs no new keys. The
answer shows which die is which, and is remembered.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from dicewise.game.dice import Colour, Die, Scene
from dicewise.game.notices import MissingDice, Notice
from dicewise.game.qwixx.notices import MissingColours
from dicewise.game.qwixx.rows import NAMES
from dicewise.game.qwixx.shades import Shade, likely_orders
from dicewise.game.throws import Handful, Wanted, take

_SAME_DIE = 60  # In steps of 0 to 255. Photos of one real die differed by up to this.
_MOST_REMEMBERED = 24


@dataclass(frozen=True)
class Told:
    """The players said that a die which looked like this is of that colour."""

    name: Colour | None
    shade: Shade | None
    colour: Colour


@dataclass(frozen=True)
class Tray:
    thrown: tuple[Die, ...] = ()  # Since the last turn, as the camera saw them.
    answers: tuple[Told, ...] = ()

    def colour_of(self, die: Die) -> Colour | None:
        alike = [each for each in self.answers if each.name == die.colour_name and _gap(each.shade, die) <= _SAME_DIE]
        return min(alike, key=lambda each: _gap(each.shade, die)).colour if alike else die.colour_name

    def wanted(self, colours: Sequence[Colour]) -> Wanted:
        locked = {*NAMES} - {*colours}
        return Wanted(tuple("d6" for _ in colours), self.thrown, out_of_play=lambda die: self.colour_of(die) in locked)


@dataclass(frozen=True)
class _Slot:
    colour: Colour
    die: Die | None = None
    guessed: bool = False


def gather(tray: Tray, scene: Scene, wanted: Sequence[Colour]) -> tuple[Tray, Notice | None]:
    """The tray once it has come to rest as `scene`, and what is amiss."""
    dice = sorted(tray.wanted(wanted).gather(scene), key=lambda die: die.thrown)
    named = [die for die in dice if tray.colour_of(die) in wanted]
    if Counter(map(tray.colour_of, named)) == Counter(wanted):  # Anything else only lies among them.
        dice = named
    tray = replace(tray, thrown=tuple(replace(die, thrown=True) for die in dice))
    notice = Handful(tray.thrown, scene.trouble).amiss(["d6"] * len(wanted))
    if not isinstance(notice, MissingDice):
        return tray, notice
    if not scene.is_roll or len(dice) < 3:  # Fewer are a nudge, or the first handful.
        return tray, None
    lacking = tuple(slot.colour for slot in _slots(tray, wanted) if slot.die is None)
    return tray, MissingColours(lacking) if len(lacking) == notice.count else notice


def in_order(tray: Tray, wanted: Sequence[Colour]) -> tuple[Die, ...]:
    """A die for each of `wanted`. One whose colour is a guess is unsure, and one that is missing has no value."""

    def shown(slot: _Slot) -> Die:
        if slot.die is None or slot.guessed:
            # The answer may be another die's value, so without an id it teaches the reader nothing.
            return Die("d6", slot.die.value if slot.die else None, sure=False, colour_name=slot.colour)
        return Die("d6", slot.die.value, slot.die.sure, slot.die.id, colour_name=slot.colour)

    return tuple(map(shown, _slots(tray, wanted)))


def learn(tray: Tray, told: Sequence[Die]) -> Tray:
    """Remember which die is of which colour, wherever the values that the players gave leave no doubt."""
    wanted = [die.colour_name or "white" for die in told]
    pairs = zip(_slots(tray, wanted), told, strict=True)
    doubts = [(slot.die, die) for slot, die in pairs if slot.die and (slot.guessed or slot.die.value != die.value)]
    answers = []
    for seen, _ in doubts:
        colours = {die.colour_name for _, die in doubts if die.value == seen.value or len(doubts) == 1}
        if len(colours) == 1 and (colour := colours.pop()) and (seen.colour or seen.colour_name):
            answers.append(Told(seen.colour_name, seen.colour, colour))
    return replace(tray, answers=(*answers, *tray.answers)[:_MOST_REMEMBERED])


def _slots(tray: Tray, wanted: Sequence[Colour]) -> list[_Slot]:
    seen = Counter(map(tray.colour_of, tray.thrown))
    spare, slots = list(tray.thrown), []
    for colour in wanted:
        plain = seen[colour] <= wanted.count(colour)
        slots.append(_Slot(colour, take(spare, [die for die in spare if plain and tray.colour_of(die) == colour])))
    if not spare or len(tray.thrown) != len(wanted):
        return slots
    shades = tuple(die.colour for die in tray.thrown if die.colour)
    if len(shades) < len(wanted):
        return [slot if slot.die else _Slot(slot.colour, spare.pop(0), guessed=True) for slot in slots]
    orders, odd = likely_orders(shades, tuple(map(tray.colour_of, tray.thrown)), tuple(wanted))
    # A doubt between dice that show the same number is not worth a question.
    return [
        _Slot(colour, tray.thrown[ats[0]], ats[0] in odd or len({tray.thrown[at].value for at in ats}) > 1)
        for colour, *ats in zip(wanted, *orders, strict=True)
    ]


def _gap(shade: Shade | None, die: Die) -> float:
    return math.dist(shade, die.colour) if shade and die.colour else 0
