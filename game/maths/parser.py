"""Reads equations and numbers as people type them."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from dicewise.game.digits import with_plain_digits
from dicewise.game.errors import BadInput
from dicewise.game.maths.equation import BINDING, OPERATIONS, Equation, Operator, Term

MAX_LENGTH = 200

_SIGNS = str.maketrans(
    dict.fromkeys("xX\N{MULTIPLICATION SIGN}\N{MIDDLE DOT}\N{DOT OPERATOR}\N{ASTERISK OPERATOR}\u2715\u2716", "*")
    | dict.fromkeys(":\N{DIVISION SIGN}\N{DIVISION SLASH}\N{FRACTION SLASH}\N{HEAVY DIVISION SIGN}", "/")
    | dict.fromkeys("\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}\N{HYPHEN}\N{NON-BREAKING HYPHEN}\N{FIGURE DASH}", "-")
    | dict.fromkeys("[{", "(")
    | dict.fromkeys("]}", ")")
    | dict.fromkeys("\ufeff\u200b\ufe0f", " ")
    | {"\N{MODIFIER LETTER CIRCUMFLEX ACCENT}": "^", "√": " root ", "∛": " 3 root ", "∜": " 4 root "}
)
_RAISED = re.compile("([⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ˣ]+)")
_TOKEN = re.compile(r"[0-9]+|\*\*|root|[a-z]+|\S")
_NUMBER = re.compile(r"[-+]?[0-9]+(/[0-9]+|\.[0-9]+)?")
_OPERATORS: dict[str, Operator] = {operator: operator for operator in OPERATIONS["all"]} | {"**": "^"}
_UP, _DOWN = "<raised>", "</raised>"  # Tokens around a run of superscripts.


@dataclass(frozen=True)
class Typed:
    """An equation as it was typed."""

    term: Term
    bracketed: bool  # Whether it has any brackets or superscripts.
    equals: Fraction | None  # The number of a closing `= 28`.


def parse(text: str) -> Typed:
    """Raises `BadInput` with the cause if `text` is not an equation."""
    if len(text) > MAX_LENGTH:
        raise BadInput(f"the equation is longer than {MAX_LENGTH} characters")
    sides = text.replace("\N{FULLWIDTH EQUALS SIGN}", "=").split("=")
    if len(sides) > 2:
        raise BadInput("the equation has more than one '='")
    working, result = sides[0], "".join(sides[1:])
    if result.strip() and _looks_like_a_number(working) and not _looks_like_a_number(result):
        working, result = result, working
    tokens = _tokens(working)
    if not tokens:
        raise BadInput("the equation is empty")
    bracketed = "(" in tokens or _UP in tokens
    term = _Reader(tokens).whole()
    return Typed(term, bracketed, parse_number(result) if result.strip() else None)


def parse_number(text: str) -> Fraction:
    """A claim such as `28`, `-1`, `125/2` or `62.5`. Raises `BadInput` for anything else."""
    if len(text) > MAX_LENGTH:
        raise BadInput(f"the number is longer than {MAX_LENGTH} characters")
    if not _looks_like_a_number(text):
        raise BadInput(f"{text.strip()!r} is not a number such as 28 or 125/2")
    try:
        return Fraction(_plain_number(text))
    except ZeroDivisionError:
        raise BadInput(f"{text.strip()!r} divides by zero") from None


def _plain(text: str) -> str:
    return with_plain_digits(unicodedata.normalize("NFKC", text)).translate(_SIGNS).lower()


def _plain_number(text: str) -> str:
    return re.sub(r"\s*([-/])\s*", r"\1", _plain(text)).strip()


def _looks_like_a_number(text: str) -> bool:
    # Folding would join a superscript, or a sign such as ½, to the digits before it.
    return not any(_is_numeral_sign(character) for character in text) and bool(_NUMBER.fullmatch(_plain_number(text)))


def _is_numeral_sign(character: str) -> bool:
    return unicodedata.category(character) in ("No", "Nl")


def _tokens(text: str) -> list[str]:
    tokens: list[str] = []
    for place, run in enumerate(_RAISED.split(text)):
        if place % 2:
            tokens += [_UP, *_TOKEN.findall(_plain(run)), _DOWN]
        elif odd := next(filter(_is_numeral_sign, run), None):
            raise BadInput(f"{odd!r} does not belong in an equation")
        else:
            tokens += _TOKEN.findall(_plain(run))
    return _with_times(tokens)


def _with_times(tokens: list[str]) -> list[str]:
    """A bracket beside a number or another bracket multiplies, as in `5(2+3)`."""
    joined = tokens[:1]
    for before, token in pairwise(tokens):
        opens_after_value = token == "(" and (before.isdecimal() or before in (")", _DOWN))
        if opens_after_value or (before == ")" and token.isdecimal()):
            joined.append("*")
        joined.append(token)
    return joined


class _Reader:
    """Precedence climbing over a list of tokens."""

    def __init__(self, tokens: list[str]) -> None:
        self._ahead = tokens[::-1]

    def whole(self) -> Term:
        return self._until("")

    def _peek(self) -> str:
        return self._ahead[-1] if self._ahead else ""

    def _take(self) -> str:
        return self._ahead.pop() if self._ahead else ""

    def _until(self, closer: str) -> Term:
        term = self._term(1)
        if (token := self._take()) == closer:
            return term
        if token == ")":
            raise BadInput("a bracket is closed that was never opened")
        if token in ("", _DOWN):
            raise BadInput("a bracket is never closed")
        if token.isdecimal():
            raise BadInput(f"an operation is missing before {token!r}")
        raise _stranger(token)

    def _term(self, least_binding: int) -> Term:
        term = self._operand()
        while (operator := _OPERATORS.get(self._peek())) and BINDING[operator] >= least_binding:
            self._take()
            # Powers and roots group from the right, and the rest from the left.
            term = Equation(term, operator, self._term(min(BINDING[operator] + 1, BINDING["^"])))
        return term

    def _operand(self) -> Term:
        token = self._take()
        term: Term
        if token == _UP:
            term = self._until(_DOWN)
            if self._peek() != "root":
                raise BadInput("a power needs a number before it")
            return term
        if token == "(":
            term = self._until(")")
        elif token.isascii() and token.isdecimal():
            term = int(token)
        else:
            raise _not_a_number(token)
        if self._peek() == _UP:
            self._take()
            return Equation(term, "^", self._until(_DOWN))
        return term


def _not_a_number(token: str) -> BadInput:
    if token in ("", _DOWN):
        return BadInput("the equation is unfinished: a number is missing at its end")
    if token == "root":
        return BadInput("a root needs a die for its index, as in 2 root 4: there is no free square root")
    if token == "-":
        return BadInput("a minus sign needs a number before it")
    if token in _OPERATORS or token == ")":
        return BadInput(f"a number is missing before {token!r}")
    return _stranger(token)


def _stranger(token: str) -> BadInput:
    if token == _UP:
        return BadInput("a power has a gap in it")
    return BadInput(f"{token!r} does not belong in an equation: use the dice, brackets and + - * / ^ root")
