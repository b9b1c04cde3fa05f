"""Players who last, their progress, and every answer as CSV."""

import csv
import io
import json

import pytest
from pypdf import PdfReader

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


def rounds(folder, names, *each, settings=()):
    """A match of several rounds. A move of None lets the time run out."""
    box = Box("mode=match", "points=99", f"players={len(each[0])}", f"names={names}", *settings, data=folder)
    box.table.new_game()
    for moves in each:
        box.play(BOOKLET, *(f"send {seat} {move}" for seat, move in enumerate(moves, 1) if move), "wait 61")
    box.switch_off()


def counts(run):
    return [(line["name"], line["rounds"], line["right"], line["best"]) for line in run("progress", "--json")]


def test_a_name_is_the_same_player_in_every_game_and_a_guest_is_nobody(tmp_path, run):
    match(tmp_path, "Ada, Bo", "5^2+3=28", "5x2x3=30", "5^2+3=28").switch_off()
    match(tmp_path, "bo, Ada", "5+2+3=28", "pass").switch_off()
    assert counts(run) == [("Ada", 1, 1, 1), ("Bo", 2, 1, 0)]
    assert [line["drill"] for line in run("progress", "--json")] == [None, None]  # Two rounds are no evidence.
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
    assert "no clear weak spot yet" in run("practice", "--player", "Ada", status=2)
    rounds(tmp_path, "Ada", *[["5x2x3=30", "pass"]] * 7)
    assert [table["table"] for table in run("practice", "--player", "Ada", "--json")] == ["powers"]


def classes(run):
    return {player["name"]: player["class"] for player in run("players", "--json")}


def test_a_list_says_whom_it_added_and_each_line_that_it_skipped(tmp_path, run):
    (tmp_path / "list.csv").write_text("Pupil,Form,Born\nNiamh O'Dare,4A,2017\nBo,4B,2017\nTotal,2,")
    assert run("players", "--import", str(tmp_path / "list.csv")).splitlines() == [
        "Skipped line 1, the heading: 'Pupil, Form, Born'",
        "Skipped line 4, a total or a page number: 'Total, 2'",
        "Columns not read: 'Born'",
        "Added to 4A (1): Niamh O'Dare",
        "Added to 4B (1): Bo",
    ]
    assert "On the list already (1)" in run("players", "--add", "Niamh O’Dare")
    (tmp_path / "list.csv").write_text("Hart,Cy\nLi,Di")
    assert "--columns" in run("players", "--import", str(tmp_path / "list.csv"), status=2)
    run("players", "--import", str(tmp_path / "list.csv"), "--columns", "last,first", "--class", "4b")
    assert classes(run) == {"Niamh O'Dare": "4A", "Bo": "4B", "Cy Hart": "4B", "Di Li": "4B"}


def test_a_sam_in_each_class_is_two_children_but_a_class_that_moves_up_is_the_same_ones(run):
    run("players", "--add", "Sam, Ada, Bo", "--class", "4A")
    assert "another child than the one in 4A" in run("players", "--add", "Sam, Cy, Di", "--class", "4B")
    run("players", "--add", "Sam, Ada, Bo", "--class", "5A")
    assert [player["class"] for player in run("players", "--json")] == ["5A"] * 3 + ["4B"] * 3


def test_progress_and_export_take_a_class_in_any_letter_case(tmp_path, run):
    run("players", "--add", "Name,Class\nAda,4A\nBo,4B")
    match(tmp_path, "Ada, Bo", "5^2+3=28", "5x2x3=30").switch_off()
    assert [(line["name"], line["class"]) for line in run("progress", "--class", "4b", "--json")] == [("Bo", "4B")]
    assert [(row["name"], row["class"]) for row in run("export", "--rounds", "--class", "4a")] == [("Ada", "4A")]
    assert "there are 4A, 4B" in run("progress", "--class", "4C", status=2)


def test_a_pass_and_a_round_that_ran_out_are_misses_and_eight_name_a_drill(tmp_path, run):
    def advice():
        return [
            (line["rounds"], line["passes"], line["timed_out"], line["drill"]) for line in run("progress", "--json")
        ]

    rounds(tmp_path, "Ada, Bo, Cy", *[["5^2+3=28", "pass", None]] * 7)
    assert advice() == [(7, 0, 0, None), (0, 7, 0, None), (0, 0, 7, None)]
    rounds(tmp_path, "Ada, Bo, Cy", ["5^2+3=28", "pass", None])
    assert advice() == [(8, 0, 0, None), (0, 8, 0, "powers"), (0, 0, 8, "powers")]
    run("players", "--change", "Bo", "--level", "basic")
    assert [line[-1] for line in advice()] == [None, None, "powers"]


def test_rolie_polie_counts_and_gives_an_equation_to_take_home(tmp_path, run):
    box = Box("game=rolie-polie", "names=Ada, Bo", data=tmp_path)
    box.play("roll d6 3 4", "roll d6 2 6", "buzz 1", "keys 1 up", "buzz 2", "keys 12 up")
    box.play("keys ok", "keys ok", "keys 5 up").switch_off()
    lines = run("progress", "--json")
    assert [(line["rounds"], line["measured"], line["drill"]) for line in lines] == [(2, 2, None), (1, 1, None)]
    assert lines[1]["best"] == 0  # A 12 leaves no room above it.
    run("progress", "--report", str(tmp_path / "home.pdf"))
    page = PdfReader(tmp_path / "home.pdf").pages[1].extract_text()
    assert "= 12" in page and "1 right answer, with multiplying" in page and "on record yet" not in page


def test_each_child_has_a_page_of_their_own_and_a_name_that_cannot_be_printed_is_said(tmp_path, run):
    run("players", "--add", "Łucja Nguyễn\nЮлия\n李明", "--class", "4A")
    rounds(tmp_path, "Łucja Nguyễn, Юлия", *[["5x2x3=30", "pass"]] * 8, *[["5^2+3=28", "pass"]] * 8)
    assert "李明 (page 3)" in run("progress", "--class", "4a", "--report", str(tmp_path / "home.pdf"))
    first, second, third = (page.extract_text() for page in PdfReader(tmp_path / "home.pdf").pages)
    assert all(words in first for words in ("Łucja Nguyễn", "0 of 8", "8 of 8", "The target was 28", "= 28"))
    assert ("Юлия" in second, "Use a power" in second, "on record yet" in third) == (True, True, True)
    assert "Юлия" not in first + third and "Łucja" not in second + third
