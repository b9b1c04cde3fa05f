"""Which die is which, where the camera has not named them all. The two white dice show the colour of the lamp.

A misfit of 1 is about the most that a die of the right colour shows.
"""

import colorsys
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, permutations

from dicewise.game.dice import Colour

Shade = tuple[int, int, int]  # Blue, green and red.
Order = tuple[int, ...]  # For each colour that is wanted, the place of its die among those thrown.

_HUES: dict[Colour, tuple[int, int]] = {"red": (-18, 8), "yellow": (44, 66), "green": (85, 172), "blue": (194, 240)}
_DEGREES = 10  # Outside those, for a misfit of 1.
_NAMED_OTHERWISE = 2
_NEARLY_AS_GOOD = 2


@lru_cache(maxsize=4)
def likely_orders(
    shades: tuple[Shade, ...], names: tuple[Colour | None, ...], wanted: tuple[Colour, ...]
) -> tuple[tuple[Order, ...], frozenset[int]]:
    """The best order and any that fit nearly as well, and the dice that look wrong even in the best."""
    misfits: dict[Order, list[float]] = {}
    for one, other in combinations(range(len(shades)), 2):
        lamp = [a + b + 1 for a, b in zip(shades[one], shades[other], strict=True)]
        fits = {(at, colour): _off_hue(shade, lamp, colour) for at, shade in enumerate(shades) for colour in wanted[2:]}
        fits[one, "white"] = _off_white(shades[one], shades[other])
        fits[other, "white"] = _off_white(shades[other], shades[one])
        for (at, colour), misfit in fits.items():
            fits[at, colour] = min(misfit, 1) if names[at] == colour else misfit + _NAMED_OTHERWISE * bool(names[at])
        for rest in permutations(at for at in range(len(shades)) if at not in (one, other)):
            misfits[one, other, *rest] = [fits[pair] for pair in zip((one, other, *rest), wanted, strict=True)]
    best, *others = sorted(misfits, key=lambda order: sum(misfits[order]))
    close = (order for order in others if sum(misfits[order]) < sum(misfits[best]) + _NEARLY_AS_GOOD)
    return (best, *close), frozenset(at for at, misfit in zip(best, misfits[best], strict=True) if misfit > 1)


def _off_hue(shade: Shade, lamp: Sequence[int], colour: Colour) -> float:
    hue, saturation = _under(lamp, shade)
    low, high = _HUES[colour]
    away = abs((hue - (low + high) / 2 + 180) % 360 - 180) - (high - low) / 2
    return min(max(away, 0) / _DEGREES, 5) + max(0.4 - saturation, 0) / 0.12


def _off_white(shade: Shade, other: Shade) -> float:
    """The white dice are alike but for a shadow, and no lamp makes them deeply coloured."""
    unlike, deep = _under(other, shade)[1], _under((1, 1, 1), shade)[1]
    darker = 1 - max(shade) / max(*other, 1)
    return unlike / 0.25 + max(deep - 0.55, 0) / 0.15 + max(darker - 0.3, 0) / 0.15


def _under(lamp: Sequence[int], shade: Shade) -> tuple[float, float]:
    """The hue and saturation that it would have if that lamp were white."""
    blue, green, red = (channel / max(light, 1) for channel, light in zip(shade, lamp, strict=True))
    hue, saturation, _ = colorsys.rgb_to_hsv(red, green, blue)
    return 360 * hue, saturation
