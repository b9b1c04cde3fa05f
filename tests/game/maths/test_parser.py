import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicewise.game import BadInput, check
from dicewise.game.maths.equation import OPERATIONS, Equation
from dicewise.game.maths.parser import MAX_LENGTH, parse, parse_number


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" 5 ** 2 + 3 ", "5^2+3"),
        ("5² + 3", "5^2+3"),
        ("2⁵⁻³", "2^(5-3)"),
        ("(2+3)⁵", "(2+3)^5"),
        ("2^3²", "2^(3^2)"),
        ("5x2X3", "5*2*3"),
        ("6 ÷ 2 × 3", "6/2*3"),
        ("6:2·3", "6/2*3"),
        ("6 − 2 – 3", "6-2-3"),
        ("3√8", "3 root 8"),
        ("³√(5+3)", "3 root (5+3)"),
        ("∛(5+3)", "3 root (5+3)"),
        ("3ROOT[5+3]", "3 root (5+3)"),
        ("2x3root5", "2*(3 root 5)"),
        ("\ufeff5\N{NO-BREAK SPACE}+\t2+3\r\n", "5+2+3"),
        ("\uff15\uff0b\uff12", "5+2"),
        ("5^2+3 = 28", "5^2+3"),
        ("28 = 5^2+3", "5^2+3"),
        ("5^2+3=", "5^2+3"),
    ],
)
def test_what_people_type(typed, meant):
    assert str(parse(typed).term) == meant


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "empty"),
        ("5^2+", "unfinished"),
        ("(5+2", "never closed"),
        ("5+2)", "never opened"),
        ("5 2 3", "operation is missing before '2'"),
        ("5++2", "number is missing"),
        ("-5+2+3", "minus"),
        ("√4+5+3", "no free square root"),
        ("3!+2+5", "'!'"),
        ("2.5+3", r"'\.'"),
        ("5½+3", "'½'"),
        ("5₂+3", "'₂'"),
        ("²+3", "power needs a number"),
        ("__import__('os')", "'_'"),
        ("5+2+3=ten", "not a number"),
        ("5+2=7+3=10", "more than one"),
        ("1+" * MAX_LENGTH + "1", "longer than 200"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        parse(text)


@pytest.mark.parametrize("text", ["", "2 8", "1/0", "5²", "1e3", "nan", "1_0", "9" * 5000])
def test_what_is_not_a_claim(text):
    with pytest.raises(BadInput):
        parse_number(text)


@pytest.mark.parametrize("piece", ["(", "2^", "∛", "²√", "2+", "⑴", "⁽"])
def test_the_longest_text_does_not_exhaust_the_stack(piece):
    with suppress(BadInput):
        assert not check((piece * MAX_LENGTH)[: MAX_LENGTH - 2] + "2", [2, 2, 2], 1).as_json()["right"]


def judged_or_refused_in_a_line(text):
    try:
        verdict = check(text, [5, 2, 3], 28, brackets="forgiving")
    except BadInput as error:
        assert len(str(error).splitlines()) == 1
        return False
    assert verdict.right or verdict.reason
    return True


def test_fuzz_with_likely_pieces():
    chance = random.Random(1)
    pieces = [*"523523523523+-*/^()x√²³⁺⁽⁾∛= 0.", "root", "**", "28"]
    texts = ["".join(chance.choices(pieces, k=chance.randint(1, 9))) for _ in range(20_000)]
    assert sum(map(judged_or_refused_in_a_line, texts)) > 1000


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.lists(st.integers(0, 0x33FF).map(chr), max_size=12).map("".join))
def test_fuzz_with_any_text(text):
    judged_or_refused_in_a_line(text)
    judged_or_refused_in_a_line(f"5^2+{text}")


TERMS = st.recursive(
    st.integers(0, 99), lambda term: st.builds(Equation, term, st.sampled_from(OPERATIONS["all"]), term), max_leaves=8
)


@settings(derandomize=True, database=None, deadline=None)
@given(TERMS)
def test_any_equation_reads_back_as_it_is_printed(term):
    assert parse(str(term)).term == term


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("5(2+3)", "5*(2+3)"),
        ("(2+3) 5", "(2+3)*5"),
        ("(5)(2+3)", "5*(2+3)"),
        ("5[2+3] = 25", "5*(2+3)"),
        ("5^2(3)", "5^2*3"),
        ("5²(3)", "5^2*3"),
        ("5(2)^3", "5*2^3"),
        ("6/2(3)", "6/2*3"),
    ],
)
def test_a_bracket_beside_a_number_multiplies(typed, meant):
    assert parse(typed).term == parse(meant).term
