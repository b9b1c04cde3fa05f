"""Players who last, their progress, and every answer as CSV."""

import csv
import io
import json

import pytest

from dicewise.device.cli.main import main
from tests.device.playing import BOOKLET, Box


@pytest.fixture
def run(tmp_path, capsys):
    def run(*words, status=0):
        assert main([*words, "--data", str(tmp_path)]) == status
        out, err = capsys.readouterr()
        if "--json" in words:
            return [json.loads(line) for line in out.splitlines()]
        return list(csv.DictReader(io.StringIO(out))) if words[0] == "export" else err

    return run


def match(folder, names, *moves):
    box = Box("mode=match", f"players={len(moves)}", f"names={names}", data=folder)
    box.table.new_game()
    return box.play(BOOKLET, "wait 9.9", *(f"send {seat} {move}" for seat, move in enumerate(moves, 1)))


def counts(run):
    return [(line["name"], line["rounds"], line["right"], line["best"]) for line in run("progress", "--json")]


def test_a_name_is_the_same_player_in_every_game_and_a_guest_is_nobody(tmp_path, run):
    match(tmp_path, "Ada, Bo", "5^2+3=28", "5x2x3=30", "5^2+3=28").switch_off()
    match(tmp_path, "bo, Ada", "5+2+3=28", "pass").switch_off()
    assert counts(run) == [("Ada", 1, 1, 1), ("Bo", 2, 1, 0)]
    assert [line["drill"] for line in run("progress", "--json")] == [None, "powers"]
    row = run("export", "--rounds")[1]
    wanted = {"round": "1", "name": "Bo", "target": "28", "dice": "5 2 3", "claim": "30", "equation": "5*2*3"}
    assert row.items() >= {**wanted, "right": "yes", "seconds": "10.1", "distance": "2", "mode": "match"}.items()
    assert list(run("export")[0].items())[-2:] == [("winner", "no"), ("mode", "match")]


def test_what_undo_takes_back_does_not_count(tmp_path, run):
    match(tmp_path, "Ada, Bo", "5^2+3=28", "pass").play("keys undo ok").switch_off()
    assert (counts(run), run("export", "--rounds")) == ([("Ada", 0, 0, 0), ("Bo", 0, 0, 0)], [])


def test_a_renamed_player_keeps_their_past_and_the_list_adds_nobody_twice(tmp_path, run):
    (tmp_path / "list.csv").write_text("Name;Level\nAda;add\nAda;\nBo;", encoding="utf-16")
    run("players", "--import", str(tmp_path / "list.csv"))
    match(tmp_path, "Ada, Ada", "5+2+3=10", "5+2+3=10").switch_off()
    assert "give an id, 1 or 2" in run("players", "--change", "ada", "--name", "Addy", status=2)
    run("players", "--change", "1", "--name", "Addy")
    run("players", "--import", str(tmp_path / "list.csv"))
    assert counts(run) == [("Addy", 1, 1, 1), ("Ada", 1, 1, 0), ("Bo", 0, 0, 0)]


def test_two_classes_that_are_numbered_alike_stay_apart(run):
    run("players", "--add", "id,name\n1,Ada King")
    listed = run("players", "--add", "id,name\n1,Bo Li\n01,Ada Lovelace", "--json")
    assert [player["name"] for player in listed] == ["Ada Lovelace", "Bo Li"]


def test_two_at_one_device_both_get_the_answer_and_one_can_be_deleted(tmp_path, run):
    run("players", "--add", "Ada, Bo")
    match(tmp_path, "Ada & Bo", "5^2+3=28", "pass").switch_off()
    assert counts(run) == [("Ada", 1, 1, 1), ("Bo", 1, 1, 1)]
    run("players", "--delete", "Ada")
    assert (counts(run), run("export")[0]["name"]) == ([("Bo", 1, 1, 1)], "Bo")


def test_nothing_of_a_deleted_player_is_left_in_the_file(tmp_path, run):
    match(tmp_path, "Zebedee, Bo", "5x3+2=17", "5x2x3=30").play(BOOKLET, "send 2 pass").switch_off()
    run("players", "--delete", "zebedee")
    stored = (tmp_path / "games.sqlite").read_bytes()
    assert (b"Zebedee" in stored, b"5*3+2" in stored, counts(run)) == (False, False, [("Bo", 1, 1, 0)])
    assert Box(data=tmp_path).play("send 1 pass", BOOKLET, "send 2 5^2+3=28", "keys ok").scores == [0, 2]


def test_a_spreadsheet_takes_no_equation_for_a_date(tmp_path, run):
    match(tmp_path, "Ada", "5-3-2=0", "2-5-3=-6").switch_off()
    assert [(row["equation"], row["claim"]) for row in run("export", "--rounds")] == [("'5-3-2", "0"), ("'2-5-3", "-6")]


def test_worksheets_for_some_operations_some_targets_or_one_child(tmp_path, run):
    tables = run("practice", "--operations", "basic", "--targets", "10 to 20", "--json")
    assert [table["table"] for table in tables[:3]] == ["add", "multiply", "divide"]
    for row in (row for table in tables for row in table["rows"]):
        assert 10 <= row["target"] <= 20 and not any("^" in way or "root" in way for way in row["ways"])
    assert "no deal fits powers" in run("practice", "powers", "--operations", "add", status=2)
    match(tmp_path, "Ada", "5x2x3=30", "pass").switch_off()
    assert [table["table"] for table in run("practice", "--player", "Ada", "--json")] == ["powers"]
