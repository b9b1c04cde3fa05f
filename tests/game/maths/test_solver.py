import doctest
from fractions import Fraction
from itertools import combinations_with_replacement

import pytest

import dicewise.game
from dicewise.game import BadInput, check, solve
from dicewise.game.maths import judge, solver
from dicewise.game.maths.equation import value_of
from dicewise.game.maths.parser import parse
from dicewise.game.maths.solver import makeable, way_key
from tests.game.maths import oracle

SETS = list(combinations_with_replacement(range(1, 7), 3))
PRODUCTS = {a * b for a in range(1, 13) for b in range(1, 13)}


def ways(target, *dice):
    return [str(way) for answer in solve(target, dice).best for way in answer.ways]


@pytest.mark.parametrize(
    ("operations", "answers"),
    [("all", "whole"), ("basic", "whole"), ("add", "whole"), ("all", "fractions"), ("all", "any")],
)
def test_every_deal_agrees_with_an_independent_method(operations, answers):
    for dice in SETS:
        candidates = oracle.values(dice, operations, answers)
        for target in range(1, 145):
            found = [float(answer.value) for answer in solve(target, dice, operations=operations, answers=answers).best]
            assert found == oracle.best(candidates, target), (target, dice)


def test_every_equation_has_the_value_that_an_independent_method_gives():
    for dice in SETS:
        for text, expected in oracle.equations(dice).items():
            value = check(text, dice, 0).value
            assert (value is None) == (expected is None), text
            if value is not None:
                assert float(value) == pytest.approx(float(expected), rel=1e-14, abs=0), text


def test_every_printed_way_reads_back_as_itself():
    for dice in SETS:
        for answer in makeable(dice, answers="any"):
            for way in answer.ways:
                assert parse(str(way)).term == way
                assert value_of(way) == answer.value


@pytest.mark.parametrize(("operations", "hits"), [("all", 819), ("basic", 582)])
def test_the_count_of_deals_that_can_be_hit(operations, hits):
    assert sum(answer.value in PRODUCTS for dice in SETS for answer in makeable(dice, operations=operations)) == hits


def test_a_tie_has_two_best_answers():
    assert [answer.value for answer in solve(144, [6, 6, 6]).best] == [72, 216]


@pytest.mark.parametrize(
    ("deal", "expected"),
    [
        ((2, 3, 3, 5), ["3 root (5+3)"]),
        ((12, 2, 3, 6), ["2*3+6", "(6-2)*3", "6^2/3"]),
        ((8, 2, 4, 6), ["6+4-2", "2*6-4", "4/2+6", "(2 root 4)+6"]),
        ((15, 4, 5, 6), ["6+5+4"]),
        ((32, 2, 4, 5), ["(4-2)^5", "(4/2)^5", "(2 root 4)^5", "4^(5/2)", "(2/5) root 4"]),
    ],
)
def test_distinct_ways_come_simplest_first(deal, expected):
    assert ways(*deal) == expected


def test_a_way_is_worded_without_needless_brackets():
    assert ways(3, 1, 1, 5)[0] == "5-1-1"


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("5+3+2", "2+(3+5)", True),
        ("6-(3-2)", "6+2-3", True),
        ("6/(3/2)", "2*6/3", True),
        ("6/2/3", "6/(3*2)", True),
        ("(2+3)*5", "5*(3+2)", True),
        ("(5^2)^3", "(5^3)^2", True),
        ("(3 root 5)^6", "3 root (5^6)", True),
        ("2^4+3", "4^2+3", False),
        ("2+2+3", "2*2+3", False),
        ("5^(2*3)", "(5^2)^3", False),
    ],
)
def test_reordering_is_not_a_new_way(one, other, same):
    assert (way_key(parse(one).term) == way_key(parse(other).term)) == same


def test_the_next_closest_keep_a_tie_together():
    assert [answer.value for answer in solve(28, [5, 2, 3]).next_closest] == [27, 29, 30]
    assert [answer.value for answer in solve(12, [2, 3, 6]).next_closest] == [11, 14, 9, 15]
    assert [answer.value for answer in solve(1, [1, 1, 1], operations="add").next_closest] == [3]


def test_fractions_count_only_when_allowed():
    assert solve(60, [5, 3, 2]).best[0].value == 64
    assert solve(60, [5, 3, 2], answers="fractions").best[0].value == Fraction(125, 2)


@pytest.mark.parametrize(
    ("target", "dice", "cause"),
    [(28, [7, 2, 3], "not 7"), (28, [5, 2], "three"), (0, [1, 2, 3], "target"), (2.5, [1, 2, 3], "2.5")],
)
def test_a_bad_deal_is_refused(target, dice, cause):
    with pytest.raises(BadInput, match=cause):
        solve(target, dice)


@pytest.mark.parametrize("module", [dicewise.game, judge, solver])
def test_the_examples_in_docstrings(module):
    failed, tried = doctest.testmod(module)
    assert tried and not failed
