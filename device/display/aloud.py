"""A sentence as a voice should get it. Left to themselves, voices read "5 - 3" as a range, and skip the ^."""

import re
import unicodedata
from functools import lru_cache

_UNITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_TEENS = ("ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_ROOTS = {"2": "the square root", "3": "the cube root", "4": "the fourth root", "5": "the fifth root"}
_ROOTS |= {"6": "the sixth root"}
_SIGNS = {
    "+": "plus",
    "−": "minus",
    "×": "times",
    "*": "times",
    "÷": "divided by",
    "/": "divided by",
    "^": "to the power of",
    "=": "equals",
    "≈": "is about",
    "~": "is about",
    "★": "star",
    **dict.fromkeys("✓✗↑↓", ""),
}
_SIGN = re.compile("|".join(map(re.escape, _SIGNS)))
_MINUS = re.compile(r"(?<![^\W\d])-(?= ?[\d(])")  # A hyphen in a word or a name stays.
_BRACKETS = re.compile(r"\(((?:[\d\s+−×*÷/^]|root|open bracket|, close bracket,)+)\)")
_RAISED = re.compile("[⁰¹²³⁴-⁹]+")


@lru_cache(maxsize=256)
def aloud(sentence: str) -> str:
    text = _RAISED.sub(lambda raised: "^" + unicodedata.normalize("NFKC", raised[0]), sentence)
    text, found = _MINUS.sub("−", text.replace("√", " root ")), 1
    while found:  # From the innermost pair outwards.
        text, found = _BRACKETS.subn(r" open bracket \1, close bracket, ", text)
    text = re.sub(r"\b([2-6]) +root\b", lambda root: f"{_ROOTS[root[1]]} of", text)
    text = _SIGN.sub(lambda sign: f" {_SIGNS[sign[0]]} ", text.replace("(no. ", "(number "))
    text = re.sub(r"\d+(?:[.,]\d+)*", lambda number: f" {_in_words(number[0])} ", text)
    text = re.sub(r" (?=[.,:!?)'’])|(?<=\() ", "", " ".join(text.split()))
    return re.sub(r",(?=[.,:!?]|$)", "", text)


def _in_words(digits: str) -> str:
    """Voices take a small number before a full stop for a date or a rank. They read the others well."""
    if not digits.isdecimal() or len(digits) > 2:
        return digits
    tens, units = divmod(int(digits), 10)
    if tens < 2:
        return (_TEENS if tens else _UNITS)[units]
    return _TENS[tens - 2] + (f"-{_UNITS[units]}" if units else "")
