"""An independent solver for the tests: 120-digit arithmetic, sharing no code or method with the real one."""

from fractions import Fraction
from functools import cache
from itertools import permutations, product

import mpmath

mp = mpmath.mp.clone()
mp.dps = 120
TINY = mp.mpf(10) ** -100
SIGNS = {"all": ["+", "-", "*", "/", "^", "root"], "basic": ["+", "-", "*", "/"], "add": ["+", "-"]}


def same(a, b):
    return abs(a - b) <= TINY * max(abs(a), abs(b))


def fraction(x):
    """The fraction of at most 40 digits that x is, or None."""
    near = Fraction(int(mp.nint(x * 10**110)), 10**110).limit_denominator(10**40)
    return near if same(x, mp.mpf(near.numerator) / near.denominator) else None


def _power(base, exponent):
    if base == 0:
        return base if exponent > 0 else None
    if abs(exponent * mp.log10(abs(base))) > 300:
        return None
    if base > 0:
        return base**exponent
    ratio = fraction(exponent)
    if ratio is None or ratio.denominator % 2 == 0:
        return None
    return (-base) ** exponent * (-1) ** (ratio.numerator % 2)


def apply(a, sign, b):
    if a is None or b is None:
        return None
    a, b = mp.mpf(a), mp.mpf(b)
    if sign == "/":
        return a / b if b else None
    if sign == "root":
        return _power(b, 1 / a) if a else None
    if sign == "^":
        return _power(a, b)
    value = {"+": a + b, "-": a - b, "*": a * b}[sign]
    return mp.mpf(0) if abs(value) < TINY else value


@cache
def equations(dice, operations="all"):
    """Every fully bracketed equation, with its value or None."""
    found = {}
    for (a, b, c), (s, t) in product(set(permutations(dice)), product(SIGNS[operations], repeat=2)):
        found[f"({a} {s} {b}) {t} {c}"] = apply(apply(a, s, b), t, c)
        found[f"{a} {s} ({b} {t} {c})"] = apply(a, s, apply(b, t, c))
    return found


def values(dice, operations, answers):
    """Each value once, in rising order. Negative ones are kept, to show that none is ever the best."""
    kept = []
    for value in sorted(v for v in equations(dice, operations).values() if v is not None and abs(v) < 10**6):
        if kept and same(value, kept[-1]):
            continue
        if answers == "any" or same(value, mp.nint(value)) or (answers == "fractions" and fraction(value) is not None):
            kept.append(value)
    return kept


def best(candidates, target):
    below = [value for value in candidates if value <= target][-1:]
    above = [value for value in candidates if value > target][:1]
    gap = min(abs(value - target) for value in below + above)
    return [float(value) for value in below + above if abs(value - target) - gap < TINY]
