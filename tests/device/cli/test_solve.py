import doctest
import io
import json
import shlex
from pathlib import Path

import pytest

from dicewise.device.cli.main import main


@pytest.fixture
def solve(capsys, monkeypatch):
    def run(words, stdin=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        status = main(["solve", *words.split()])
        return status, *capsys.readouterr()

    return run


def test_json_has_one_entry_for_each_best_number(solve):
    status, out, _ = solve("28 5 2 3 --json")
    assert status == 0
    assert json.loads(out) == {"target": 28, "dice": [5, 2, 3], "best": [{"value": 28, "equation": "5^2+3"}]}


def test_all_lists_each_way_and_the_next_closest(solve):
    answer = json.loads(solve("12 2 3 6 --all --json")[1])
    assert [way["equation"] for way in answer["best"]] == ["2*3+6", "(6-2)*3", "6^2/3"]
    assert [entry["value"] for entry in answer["next"]] == [11, 14, 9, 15]


def test_a_fraction_is_a_json_number(solve):
    best = json.loads(solve("60 5 3 2 --answers fractions --json")[1])["best"]
    assert best == [{"value": 62.5, "fraction": "125/2", "equation": "5^3/2"}]


def test_plain_text(solve):
    assert solve("144 6 6 6")[1] == "144 from 6 6 6: the best is 72 away\n  (6+6)*6 = 72\n  6*6*6 = 216\n"


@pytest.mark.parametrize(
    ("words", "cause"),
    [("28 7 2 3", "not 7"), ("28 5 2", "four"), ("-4 5 2 3", "-4"), ("x 5 2 3", "'x'"), ("2.5 5 2 3", "'2.5'")],
)
def test_a_bad_deal_is_one_line(solve, words, cause):
    status, out, err = solve(words)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.mark.parametrize(
    "saved",
    [
        b"28 5 2 3\n12 2 3 6",
        b"\xef\xbb\xbf28,5,2,3\r\n\r\n12, 2, 3, 6,\r\n,,,\r\n",
        b"28 5 2 3\r12 2 3 6\r",
        "28\t5\t2\t3\r\n12\t2\t3\t6\r\n".encode("utf-16"),
        b"# Monday\n 28: 5 2 3  # the booklet's\nTarget 12, Dice 2 3 6\n",
        b'sep=;\n"Target";"Die 1";"Die 2";"Die 3"\n"28";"5";"2";"3"\n12.0;2.0;3.0;6.0\n',
        b"d1,d2,d3,target\n5,2,3,28\n2,3,6,12\n",
        b'die 1,die 2,die 3,target,notes\n5,2,3,28,\n2,3,6,12,"try 2, then\n1 2 3 4 #5"\n',
        b"Week 3, Class 4B,,,\n,,,,\nPupil;D1;Target;D2;D3;Score\nAda #1;5;28;2;3;4\nBo;2;12;3;6\n",
        b",target,d1,d2,d3\n0,28,5,2,3\n1,12,2,3,6\n",
        b'#,Dice,Target number\n1,5 2 3,28\n2,"2, 3, 6",12\n',
        b"dice,,,target\n5,2,3,28\ntarget dice\n12 2 3 6\n",
        b"die 1 die 2 die 3 target page\n5 2 3 28 1\n2  3  6 12 1\n",
        b"Pupil #id,Die #1,Die #2,3rd die,Target,2026\n1,5,2,3,28,1\n2,2,3,6,12,1\n",
        b"28\xa0from 5 2 3\n12 (2, 3, 6)\n",
    ],
)
def test_a_list_is_read_as_meant(solve, saved):
    status, out, err = solve("- --json", saved)
    assert (status, err) == (0, "")
    deals = [(deal["target"], deal["dice"]) for deal in map(json.loads, out.splitlines())]
    assert deals == [(28, [5, 2, 3]), (12, [2, 3, 6])]


@pytest.mark.parametrize(
    "heading", ["first,second,third,goal", "d1,d2,d3,answer", "d1 d2 d3 goal", "target,d1,d2,x", "1,2,3,target"]
)
def test_nothing_is_solved_below_a_heading_that_is_not_understood(solve, heading):
    status, out, err = solve("-", f"{heading}\n5,2,3,6\n".encode())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "line 1: a heading must name one target and three dice" in err


@pytest.mark.parametrize("row", ["4,,5,2,3", "4,28,5,2,", "Smith, 4,5,2,3,1"])
def test_a_spare_column_never_stands_in_for_a_missing_number(solve, row):
    status, out, err = solve("-", f"pupil,target,d1,d2,d3\n{row}\n".encode())
    assert (status, out) == (2, "")
    assert "line 2" in err


def test_a_bad_line_is_named_and_the_rest_are_solved(solve):
    status, out, err = solve("- --json", b"28 5 2 3\n\n12 2 3 9\n12 2 3 6\n")
    assert (status, len(out.splitlines())) == (2, 2)
    assert err == "dicewise: standard input, line 3: a scoring die shows 1 to 6, not 9\n"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG\0\0", "not a text"),
        (b"1" * 20_000, "line 1: too long"),
        (b"", "no deals"),
        (b"#REF!,5,2,3", "line 1"),
    ],
)
def test_what_is_no_list(solve, data, cause):
    status, _, err = solve("-", data)
    assert status == 2
    assert cause in err


def test_a_file_of_something_else_stops_early(solve):
    assert solve("-", b"prose\n" * 1000)[2].count("\n") == 10


def test_the_manuals_examples(capsys):
    page = Path(__file__).parents[3] / "docs" / "solver.md"
    session = page.read_text(encoding="utf-8").split("```console\n")[1].split("```")[0]
    for example in session.split("$ dicewise ")[1:]:
        command, _, printed = example.partition("\n")
        main(shlex.split(command))
        assert capsys.readouterr().out == printed
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8") == (0, 4)
