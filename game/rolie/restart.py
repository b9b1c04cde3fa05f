"""Finds the first two dice again after a restart, when the camera takes every die for a new one."""

import math
from dataclasses import replace

from dicewise.game.dice import Die, Scene
from dicewise.game.rolie.throws import Tray

_SAME_SPOT = 0.5  # In die widths.


def found_again(tray: Tray, scene: Scene) -> tuple[Tray, Scene]:
    """The first two count as lying there, not thrown. If they have gone, they stand, and any others are the second."""
    others, lying = list(scene.dice), []
    for old in tray.lying:
        alike = sorted((die for die in others if die.value == old.value), key=lambda die: _gap(old, die))
        # Among all four, the first two must be there somewhere.
        if alike and (len(scene.dice) >= 4 or _gap(old, alike[0]) <= _SAME_SPOT):
            others.remove(alike[0])
            lying.append(replace(alike[0], thrown=False))
    return replace(tray, lying=tuple(lying), loose=()), replace(scene, dice=(*lying, *others))


def _gap(old: Die, now: Die) -> float:
    return math.dist(old.place, now.place) / old.size if old.place and now.place and old.size else math.inf
