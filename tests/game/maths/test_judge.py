from fractions import Fraction

import pytest

from dicewise.game import BadInput, Flaw, check, steps
from dicewise.game.maths.equation import value_of
from dicewise.game.maths.parser import parse


def judged(text, claim, **rules):
    return check(text, [int(digit) for digit in text if digit in "123456"], claim, **rules)


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("(3 root 5)^6", 25),
        ("5/(1/3)", 15),
        ("2^3^2", 512),
        ("3 root (1-2)", -1),
        ("2 root 2^6", 8),
        ("6-3-2", 1),
        ("1^(6^6)", 1),
        ("(6^6) root 1", 1),
        ("(1-2) root 5", Fraction(1, 5)),
        ("5^3/2", "125/2"),
        ("5^3/2", "62.5"),
        ("(6^6)^6", 6**36),
        ("3-(2-6)", 7),  # Right, though the solver words this way otherwise.
    ],
)
def test_a_right_proof(text, claim):
    assert judged(text, claim).right


@pytest.mark.parametrize("text", ["2 root (1-5)", "5/(2-2)", "(2-2) root 5", "(2-2) root 1"])
def test_an_invalid_proof(text):
    assert judged(text, 1).flaw is Flaw.INVALID


def test_a_huge_power_is_too_big():
    assert judged("6^(6^6)", 1).flaw is Flaw.TOO_BIG


@pytest.mark.parametrize(("text", "claim"), [("(6^6) root 2", 1), ("(6^6)^6", 6**36 + 1), ("5^3/2", 62)])
def test_nearly_is_not_right(text, claim):
    assert judged(text, claim).flaw is Flaw.WRONG_VALUE


@pytest.mark.parametrize("text", ["5^2", "5^2+2", "52+3", "5+2+3+1", "28", "9^9^9^9^9", "9" * 150 + "+2+3"])
def test_wrong_dice(text):
    assert check(text, [5, 2, 3], 28).flaw is Flaw.WRONG_DICE


def test_a_wrong_proof_says_what_it_does_make():
    assert judged("5+2+3", 28).reason == "5+2+3 makes 10, not 28"
    assert judged("2 root (5+3)", 3).reason == "2 root (5+3) makes 2.828..., not 3"


def test_a_closing_result_is_a_claim_too():
    assert check("5^2+3 = 28", [5, 2, 3]).right
    assert not check("5^2+3 = 27", [5, 2, 3], 28)
    assert not check("5^2+3 = 28", [5, 2, 3], 27)
    with pytest.raises(BadInput, match="no claim"):
        check("5^2+3", [5, 2, 3])


def test_an_operation_that_is_not_in_play():
    assert judged("5^2+3", 28, operations="basic").flaw is Flaw.WRONG_OPERATION


@pytest.mark.parametrize(
    ("text", "claim", "shown"),
    [("2+3x5", 25, "(2+3)*5"), ("2+3x5", 17, "2+3*5"), ("2^3^2", 64, "(2^3)^2"), ("6^6^6", 6**36, "(6^6)^6")],
)
def test_forgiving_brackets_show_the_grouping_that_is_right(text, claim, shown):
    verdict = judged(text, claim, brackets="forgiving")
    assert (verdict.right, str(verdict.equation)) == (True, shown)


def test_typed_brackets_bind_and_strict_is_the_default():
    assert not judged("2+(3x5)", 25, brackets="forgiving")
    assert not judged("2+3x5", 25)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("5^2+3", ["5^2 = 25", "25 + 3 = 28"]),
        ("5/(1/3)", ["1 / 3 = 1/3", "5 / (1/3) = 15"]),
        ("3 root (1-2)", ["1 - 2 = -1", "3 root (-1) = -1"]),
        ("(3 root 5)^6", ["3 root 5 = 1.709...", "(3 root 5)^6 = 25"]),
    ],
)
def test_steps(text, expected):
    assert [str(step) for step in steps(parse(text).term)] == expected


def test_equal_irrationals_have_one_form():
    assert value_of(parse("2 root (2*4)").term) == value_of(parse("2^(3/2)").term)
    assert value_of(parse("4^(2 root 2)").term) == value_of(parse("2^(2 root 8)").term)
