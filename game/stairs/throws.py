"""Tells the tens die from the ones die."""

from dataclasses import dataclass, replace

from dicewise.game.dice import Colour, Die, Kind, Scene
from dicewise.game.notices import Notice, TooManyDice, Unreadable
from dicewise.game.stairs.notices import OtherDice
from dicewise.game.throws import Wanted, read_again


@dataclass(frozen=True)
class Tray:
    dice: tuple[Die, ...] = ()  # Thrown since the last turn, the tens first.
    together: bool = False  # They landed at once and nothing tells them apart, so the players must say.

    @property
    def in_doubt(self) -> bool:
        """Whether all that is left to settle is which of two numbers they give."""
        return self.together and all(die.sure for die in self.dice) and self.dice[0].value != self.dice[1].value


def gather(tray: Tray, scene: Scene, kind: Kind) -> tuple[Tray, Notice | None]:
    """The tray once it has come to rest as `scene`, and what is amiss."""
    seen = tuple(die for die in scene.dice if die.kind == kind)
    if len(seen) < 2:  # Only then is a doubtful something taken for one of the two.
        seen += tuple(die for die in scene.dice if die.kind != kind)
    dice = Wanted((kind, kind), tray.dice).gather(Scene(seen))
    held, new = read_again(tray.dice, dice), tuple(die for die in dice if die.thrown)
    if not new:
        wrong_kind = OtherDice(kind) if scene.is_roll else None
        return replace(tray, dice=held), Unreadable(scene.trouble) if scene.trouble else wrong_kind
    if len(new) > 2:
        return Tray(), TooManyDice(kind, len(new) - 2)

    tens = held[0] if len(held) == 1 else None
    if len(new) == 1:
        # Taking the tens die out starts the roll again. One that was typed was never seen.
        return Tray((tens, *new) if tens and (len(dice) == 2 or not tens.id) else new), None
    if tens and not scene.in_order:
        others = [die for die in new if (die.value, die.colour_name) != (tens.value, tens.colour_name)]
        if len(others) == 1:  # The ones die knocked the tens die along.
            return Tray((tens, others[0])), None
    return Tray(new, together=not scene.in_order), None


def by_colour(tray: Tray, tens: Colour | None) -> Tray:
    """With the die of that colour as the tens, if just one of the two has it."""
    names = [die.colour_name for die in tray.dice]
    if tens is None or len(names) != 2 or names.count(tens) != 1:
        return tray
    return Tray(tray.dice if names[0] == tens else tray.dice[::-1])
