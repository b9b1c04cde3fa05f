import pytest

from dicewise.game.maths.layout import Brackets, Raised, Root, bare, lay_out


def sketch(row):
    """{} is raised, and [index|radicand] is a root."""
    return "".join(map(sketch_piece, row))


def sketch_piece(piece):
    match piece:
        case Brackets(inner, closed):
            return "(" + sketch(inner) + (")" if closed else "")
        case Raised(exponent):
            return "{" + sketch(bare(exponent)) + "}"
        case Root(index, radicand):
            return f"[{sketch(bare(index))}|{sketch(bare(radicand))}]"
    return piece


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("(4-2)^5", "(4-2){5}"),
        ("5^(4-2)", "5{4-2}"),
        ("2^3^2+1", "2{3{2}}+1"),
        ("(1+2) root 5^3", "[1+2|5{3}]"),
        ("(3√5)^6", "([3|5]){6}"),
        ("5^(2+_", "5{(2+_}"),
        ("5^", "5^"),
        ("3√", "[3|]"),
        (")(", ")("),
        ("USE root", "USE√"),
    ],
)
def test_powers_and_roots_find_their_places_even_when_half_typed(text, drawn):
    assert sketch(lay_out(text)) == drawn
