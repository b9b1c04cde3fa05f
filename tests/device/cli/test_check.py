import json
import shlex

import pytest

from dicewise.device.cli.main import main


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        ("5^2+3 --dice 5 2 3 --claim 28", 0, "25 + 3 = 28"),
        ("5² + 3 = 28 --dice 5,2,3", 0, "Right"),
        ("'3 root (1-2)' --dice 1 2 3 --claim -1", 0, "Right"),
        ("(1-2)/2 --dice 1 2 2 --claim -1/2", 0, "Right"),
        ("2+3x5 --dice 5 2 3 --claim 25", 1, "makes 17"),
        ("2+3x5 --dice 5 2 3 --claim 25 --brackets forgiving", 0, "(2+3)*5"),
        ("5^2+2 --dice 5 2 3 --claim 27", 1, "wrong dice"),
        ("5/(2-2) --dice 5 2 2 --claim 5", 1, "division by zero"),
        ("6^(6^6) --dice 6 6 6 --claim 5", 1, "too big"),
        ("5^2+ --dice 5 2 3 --claim 28", 2, "unfinished"),
        ("-5+2+3 --dice 5 2 3 --claim 0", 2, "minus"),
        ("5^2+3 --dice 5 2 9 --claim 28", 2, "not 9"),
        ("5^2+3 --dice 5 2 3 --claim lots", 2, "'lots'"),
    ],
)
def test_status_and_reason(capsys, words, status, said):
    assert main(["check", *shlex.split(words)]) == status
    out, err = capsys.readouterr()
    assert said in (err if status == 2 else out)


def test_json_gives_the_reason(capsys):
    main(["check", "5+2+3", "--dice", "5", "2", "3", "--claim", "28", "--json"])
    assert json.loads(capsys.readouterr().out) == {
        "right": False,
        "equation": "5+2+3",
        "value": 10,
        "flaw": "wrong value",
        "reason": "5+2+3 makes 10, not 28",
        "steps": ["5 + 2 = 7", "7 + 3 = 10"],
    }
