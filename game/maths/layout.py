"""Lays an equation's text out as a school book does. Words and half-typed equations are welcome."""

from __future__ import annotations

import re
from dataclasses import dataclass

_TOKEN = re.compile(r"[0-9]+|.", re.DOTALL)


@dataclass(frozen=True)
class Brackets:
    inner: Row
    closed: bool = True


@dataclass(frozen=True)
class Raised:
    """The exponent of whatever comes before it."""

    exponent: Row


@dataclass(frozen=True)
class Root:
    index: Row
    radicand: Row


Piece = str | Brackets | Raised | Root  # Text is a number, or one other character.
Row = tuple[Piece, ...]


def lay_out(text: str) -> Row:
    """
    >>> lay_out("5^2+3")
    ('5', Raised(exponent=('2',)), '+', '3')
    """
    text = re.sub(r" ?\broot\b ?|(?<=[\d)])root", "√", text)
    return _row(_TOKEN.findall(text)[::-1], in_brackets=False)


def bare(row: Row) -> Row:
    """Without brackets round all of it. Being raised, or under a root's bar, groups it well enough."""
    match row:
        case (Brackets(inner, closed=True),):
            return inner
    return row


def _row(ahead: list[str], *, in_brackets: bool) -> Row:
    """`ahead` has the tokens to come, the next one last."""
    row: list[Piece] = []
    while ahead and not (in_brackets and ahead[-1] == ")"):
        row += _power(ahead) if ahead[-1] == "^" else _chain(ahead) or [ahead.pop()]
    return tuple(row)


def _chain(ahead: list[str]) -> Row:
    """An operand with its power or root, which group from the right. Empty if no operand is next."""
    left = _operand(ahead)
    if left and ahead[-1:] == ["^"]:
        return (*left, *_power(ahead))
    if left and ahead[-1:] == ["√"]:
        ahead.pop()
        return (Root(left, _chain(ahead)),)
    return left


def _power(ahead: list[str]) -> Row:
    sign = ahead.pop()
    exponent = _chain(ahead)
    return (Raised(exponent) if exponent else sign,)


def _operand(ahead: list[str]) -> Row:
    if ahead and ahead[-1].isdecimal():
        return (ahead.pop(),)
    if not ahead or ahead[-1] != "(":
        return ()
    ahead.pop()
    inner = _row(ahead, in_brackets=True)
    closed = bool(ahead)
    if closed:
        ahead.pop()
    return (Brackets(inner, closed),)
