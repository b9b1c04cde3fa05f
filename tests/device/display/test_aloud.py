import pytest

from dicewise.device.display.aloud import aloud


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("Make 7.", "Make seven."),
        ("Ada is right: 5^2+3 = 28.", "Ada is right: five to the power of two plus three equals twenty-eight."),
        ("6-1 makes 5, and 6 − 1 too", "six minus one makes five, and six minus one too"),
        ("That makes -3, not 40.", "That makes minus three, not forty."),
        ("3*(5+2)", "three times open bracket five plus two, close bracket"),
        ("(6/2)-1.", "open bracket six divided by two, close bracket, minus one."),
        ("3 root 8 and 5²", "the cube root of eight and five to the power of two"),
        ("144 is about 2.5 or 1,000.", "144 is about 2.5 or 1,000."),
        ("Mary-Jane (no. 12) takes a ten-sided die.", "Mary-Jane (number twelve) takes a ten-sided die."),
        ("Player 2’s turn ✓", "Player two’s turn"),
    ],
)
def test_numbers_and_signs_become_words(written, said):
    assert aloud(written) == said
