"""A script names only the dice just thrown. This lays them in the tray as players would, to give the whole scene."""

from dataclasses import replace

from dicewise.game.dice import Die, Scene
from dicewise.game.rules import Throw
from dicewise.game.throws import take


def whole_scene(thrown: tuple[Die, ...], throw: Throw | None) -> Scene:
    """Dice that the game has gathered stay if these make up their number. Otherwise they were picked up first."""
    if throw is None or (wanted := throw.wanted) is None:
        return Scene(thrown, in_order=True)
    new = wanted.gather(Scene(thrown))
    if wanted.beside and len(new) == 2 * len(wanted.kinds):
        return Scene(_both_throws(new, wanted.beside), in_order=True)

    def stays(held: Die) -> bool:
        room = wanted.kinds.count(held.kind) - sum(die.kind == held.kind for die in wanted.held + new)
        return room >= 0 if throw.colours else room == 0  # Coloured dice may come a few at a time.

    lying = (*filter(stays, wanted.held), *wanted.beside) if new or (thrown and throw.colours) else ()
    return Scene((*thrown, *(replace(die, thrown=False) for die in lying)), in_order=True)


def _both_throws(dice: tuple[Die, ...], first: tuple[Die, ...]) -> tuple[Die, ...]:
    """In a photo of the whole turn, the first throw is known by its values. If they are not there, it was knocked."""
    others = list(dice)
    if 2 * len(first) == len(dice) and all(take(others, [d for d in others if d.value == old.value]) for old in first):
        return (*others, *(replace(die, thrown=False) for die in first))
    return dice
