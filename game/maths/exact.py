"""Exact values of equations of up to three numbers.

A value is a `Fraction` or an `Irrational`. Each has one form only, so `==` is exact: distinct products of prime roots
are linearly independent (Besicovitch), and a rational base to an irrational root is transcendental (Gelfond-Schneider).
Only `<` needs digits, and it takes more of them until the two values are provably apart.
"""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import dataclass, replace
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from functools import lru_cache, total_ordering

MAX_DIGITS = 300
_GUARD_DIGITS = 20  # Far more than the few correctly rounded steps of an estimate can lose.


class Invalid(ArithmeticError):
    """A step that has no real value. The message says why."""


class TooBig(Invalid):
    def __init__(self) -> None:
        super().__init__("too big")


@dataclass(frozen=True)
class Radical:
    """A product of primes, each to a power strictly between 0 and 1."""

    powers: tuple[tuple[int, Fraction], ...]


@dataclass(frozen=True)
class Tower:
    """A whole number that is no perfect power, to an irrational exponent."""

    base: int
    exponent: Irrational


@total_ordering
@dataclass(frozen=True)
class Irrational:
    """`shift + scale * core`, where `scale` is not zero."""

    core: Radical | Tower
    scale: Fraction = Fraction(1)
    shift: Fraction = Fraction(0)

    def __lt__(self, other: Number | int) -> bool:
        if self == other:
            return False
        for digits in (20, 80, 320, 1280):
            low, high = _bounds(self, digits)
            other_low, other_high = _bounds(other, digits)
            if high < other_low or other_high < low:
                return high < other_low
        raise Invalid("too close to tell apart")

    def __gt__(self, other: Number | int) -> bool:
        return self != other and not self < other

    def __float__(self) -> float:
        return float(_bounds(self, 20)[0])


Number = Fraction | Irrational


def add(left: Number, right: Number) -> Number:
    if isinstance(right, Fraction):
        return left + right if isinstance(left, Fraction) else replace(left, shift=left.shift + right)
    return add(right, _rational(left))


def subtract(left: Number, right: Number) -> Number:
    if isinstance(left, Fraction) and isinstance(right, Fraction):
        return left - right
    return add(left, multiply(right, Fraction(-1)))


def multiply(left: Number, right: Number) -> Number:
    if isinstance(right, Irrational):
        return multiply(right, _rational(left))
    if isinstance(left, Fraction):
        return left * right
    return Irrational(left.core, left.scale * right, left.shift * right) if right else right


def divide(left: Number, right: Number) -> Number:
    return multiply(left, power(right, Fraction(-1)))


def root(index: Number, radicand: Number) -> Number:
    if index == 0:
        raise Invalid("there is no zeroth root")
    return power(radicand, power(index, Fraction(-1)))


def power(base: Number, exponent: Number) -> Number:
    if base == 0:
        if exponent > 0:
            return base
        raise Invalid("division by zero" if exponent != 0 else "0^0 has no value")
    if isinstance(base, Fraction) and isinstance(exponent, Fraction) and exponent.denominator == 1:
        _check_size(math.log10(max(abs(base.numerator), base.denominator)), exponent)
        return base**exponent.numerator
    negative = base < 0
    if negative and (isinstance(exponent, Irrational) or exponent.denominator % 2 == 0):
        raise Invalid("an even root of a negative number is not real")
    primes = _prime_powers(base)
    _check_size(sum(abs(float(times)) * math.log10(prime) for prime, times in primes.items()), exponent)
    if isinstance(exponent, Irrational):
        return _tower(_rational(base), exponent)
    scale = Fraction(-1 if negative and exponent.numerator % 2 else 1)
    roots = []
    for prime, times in sorted(primes.items()):
        whole, part = divmod(times * exponent, 1)
        scale *= Fraction(prime) ** whole
        if part:
            roots.append((prime, part))
    return Irrational(Radical(tuple(roots)), scale) if roots else scale


def distance(number: Number, target: int) -> Number:
    gap = subtract(number, Fraction(target))
    return multiply(gap, Fraction(-1)) if gap < 0 else gap


def is_whole(number: Number) -> bool:
    """Whether it is one of 0, 1, 2 and so on."""
    return isinstance(number, Fraction) and number.denominator == 1 and number >= 0


def number_text(number: Number | int) -> str:
    """`28`, `-1` or `125/2`; an irrational has its first decimals, as in `1.709...`, and a huge number `1.03e28`."""
    if isinstance(number, Irrational):
        return f"{math.trunc(float(number) * 1000) / 1000:.3f}..." if abs(float(number)) < 1e12 else _rough(number)
    return str(number) if len(str(number)) <= 16 else _rough(number)


def number_json(number: Number | int) -> int | float:
    """The number itself if it is an integer, and otherwise the nearest float."""
    return int(number) if not isinstance(number, Irrational) and number.denominator == 1 else float(number)


def _rough(number: Number | int) -> str:
    return f"{float(number):.2e}".replace("e+", "e")


def _check_size(digits: float, exponent: Number) -> None:
    # This float guards memory and time only: values below the limit are worked out exactly.
    if digits * abs(float(exponent)) > MAX_DIGITS:
        raise TooBig


def _rational(number: Number) -> Fraction:
    if isinstance(number, Irrational):
        raise Invalid("only equations of up to three numbers can be worked out")
    return number


def _factors(whole: int) -> Counter[int]:
    found: Counter[int] = Counter()
    prime = 2
    while prime * prime <= whole:
        if whole % prime:
            prime += 1
        else:
            found[prime] += 1
            whole //= prime
    if whole > 1:
        found[whole] += 1
    return found


def _prime_powers(number: Number) -> dict[int, Fraction]:
    """The power of each prime in the number's size."""
    if isinstance(number, Fraction):
        counts = _factors(abs(number.numerator))
        counts.subtract(_factors(number.denominator))
        return {prime: Fraction(times) for prime, times in counts.items()}
    if number.shift or isinstance(number.core, Tower):
        raise Invalid("only equations of up to three numbers can be worked out")
    powers = _prime_powers(number.scale)
    for prime, part in number.core.powers:
        powers[prime] = powers.get(prime, 0) + part
    return powers


def _tower(base: Fraction, exponent: Irrational) -> Number:
    if base == 1:
        return base
    if base.denominator != 1 or exponent.shift or isinstance(exponent.core, Tower):
        raise Invalid("only equations of up to three numbers can be worked out")
    factors = _factors(base.numerator)
    shared = math.gcd(*factors.values())
    least = math.prod(prime ** (times // shared) for prime, times in factors.items())
    return Irrational(Tower(least, replace(exponent, scale=exponent.scale * shared)))


def _bounds(number: Number | int, digits: int) -> tuple[Fraction, Fraction]:
    """Two fractions that the number lies between."""
    if not isinstance(number, Irrational):
        return Fraction(number), Fraction(number)
    term = number.scale * _estimate(number.core, digits + _GUARD_DIGITS)
    slack = abs(term) / 10**digits
    return number.shift + term - slack, number.shift + term + slack


@lru_cache(maxsize=1024)
def _estimate(core: Radical | Tower, digits: int) -> Fraction:
    powers = core.powers if isinstance(core, Radical) else ((core.base, _bounds(core.exponent, digits)[0]),)
    with localcontext(Context(prec=digits)):
        logs = (Decimal(base).ln() * times.numerator / times.denominator for base, times in powers)
        return Fraction(sum(logs, Decimal(0)).exp())
