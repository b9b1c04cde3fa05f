"""On a box with only a numpad, no prompt names a key of the 4x4 keypad."""

import ast
import re
from pathlib import Path

import pytest

from dicewise.device import activities, games, table
from dicewise.device.display.numpad import line_for_numpad, sentence_for_numpad

# In the source, however a prompt is put together. A lone A that starts a sentence is a word.
KEYPAD_IN_A_SENTENCE = (
    r"#|\bOK\b|\bBack\.|\b[BCD]\b|(?<=[a-z,] )A\b|\bA (is|\()|\* \(|or pass\b(?!,)|\bChoice the|or choice"
)
KEYPAD_ON_THE_LEDS = (
    r"#(?!\d|$)|# *$|\bOK\b|\bBACK$(?<!TAKE BACK)(?<!TAKEN BACK)|\b[ABCD][:=↑↓✗+]|\b[BCD] [A-Z]|\*[ =](NO|TO|PLAY)"
)
NOT_PROMPTS = {"#", "#fff", "/#", "5 OK", "B", "C", "D", "Give a value and its column, as in 7 up, or pass."}


def texts():
    for path in (path for part in (activities, games, table) for path in Path(part.__file__).parent.rglob("*.py")):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        left_out = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        for node in ast.walk(tree):
            if isinstance(node, ast.JoinedStr):
                left_out |= set(map(id, node.values))
                yield "".join(part.value if isinstance(part, ast.Constant) else "5" for part in node.values)
            elif isinstance(node, ast.Constant) and isinstance(node.value, str) and id(node) not in left_out:
                yield node.value


def test_every_prompt_in_the_source_has_its_words_for_a_numpad():
    prompts = {
        text for text in texts() if text not in NOT_PROMPTS and not re.fullmatch(r"#[0-9a-f]{3,6}|http.*#5", text)
    }
    sentences = {text for text in prompts if re.search("[a-z]{2}", text)}
    assert sum(text != sentence_for_numpad(text) for text in sentences) > 50
    assert [new for text in sentences if re.search(KEYPAD_IN_A_SENTENCE, new := sentence_for_numpad(text))] == []
    assert [new for text in prompts - sentences if re.search(KEYPAD_ON_THE_LEDS, new := line_for_numpad(text))] == []


@pytest.mark.parametrize(
    ("keypad", "numpad"),
    [
        (
            "Ada, type a sum that makes 5, and press OK. A is plus, and B is minus.",
            "Ada, type a sum that makes 5, and press Enter.",
        ),
        ("Press # for yes, A for no or D to skip.", "Press Enter for yes, + for no or / to skip."),
        (
            "Press A for red, B for yellow, C for green or D for blue.",
            "Press + for red, − for yellow, * for green or / for blue.",
        ),
        (
            "Press the key * (on a numpad, Backspace), or wait to skip it.",
            "Press the key Backspace, or wait to skip it.",
        ),
        ("B starts. A point for D.", "B starts. A point for D."),
    ],
)
def test_sentences(keypad, numpad):
    assert sentence_for_numpad(keypad) == numpad


@pytest.mark.parametrize(
    ("keypad", "numpad"),
    [
        ("# OK   A↑ B↓", "ENTER   +↑ -↓"),
        ("# YES  * NO", "ENTER YES  ← NO"),
        ("C:HINT D:SHOW", "*:HINT /:SHOW"),
        ("KEY * STUCK", "KEY ← STUCK"),
        ("B YEL", "- YEL"),
        *((text, text) for text in ("#3", "P1:2 B:3", "5*2+3_", "C↑12", "C✗", "A 6!", "CAMERA OK", "P1 A2")),
    ],
)
def test_lines(keypad, numpad):
    assert line_for_numpad(keypad) == numpad
