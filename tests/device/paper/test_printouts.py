import io
import json
import re

import pytest
from pypdf import PdfReader

from dicewise.device.cli.main import main
from dicewise.device.paper.page import Document
from dicewise.device.paper.typeset import print_equation
from dicewise.game.maths.parser import parse
from dicewise.game.maths.practice import practice_table

SIZES = {"a4": (595, 842), "Letter": (612, 792)}


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def pieces(page):
    """Each piece of text, with its place and size."""
    found = []

    def note(operator, arguments, _, matrix):
        if operator == b"Tf":
            found.append(float(arguments[1]))
        if operator == b"Tj":
            size = next(piece for piece in reversed(found) if isinstance(piece, float))
            found.append((arguments[0], matrix[4], matrix[5], size))

    page.extract_text(visitor_operand_before=note)
    return [piece for piece in found if isinstance(piece, tuple)]


@pytest.mark.parametrize("paper", SIZES)
@pytest.mark.parametrize(("command", "pages"), [("practice --seed 3", 11), ("sheet --rows 14", 1)])
def test_pages_have_the_papers_size_and_keep_to_its_margins(command, pages, paper):
    assert main([*command.split(), "--paper", paper, "-o", "out.pdf"]) == 0
    reader, (width, height) = PdfReader("out.pdf"), SIZES[paper]
    assert len(reader.pages) == pages
    for page in reader.pages:
        assert (round(page.mediabox.width), round(page.mediabox.height)) == (width, height)
        assert all(40 < x < width - 40 and 40 < y < height - 40 for _, x, y, _ in pieces(page))


def test_a_worksheet_has_the_targets_and_its_key_follows_on_another_page(capsys):
    assert main(["practice", "ADD", "--seed", "3"]) == 0
    assert "practice-3.pdf" in capsys.readouterr().out
    worksheet, key = (re.sub(r"\s", "", page.extract_text()) for page in PdfReader("practice-3.pdf").pages)
    for number, row in enumerate(practice_table("add", 3).rows, 1):
        answer = str(row.ways[0]).replace("-", "−")
        assert f"{number}.{row.target}" in worksheet
        assert answer in key
        assert answer not in worksheet


def test_a_power_and_a_roots_index_are_small_and_raised():
    document = Document("", "a4")
    print_equation(document, 100, 100, parse("3 root (5^6)").term, 12)
    (_, _, index_y, index_size), (_, _, y, size), (_, _, power_y, power_size) = pieces(
        PdfReader(io.BytesIO(document.finish())).pages[0]
    )
    assert min(index_y, power_y) > y == 100
    assert max(index_size, power_size) < size == 12


def test_the_same_seed_prints_the_same_file(tmp_path):
    for name in "ab":
        main(["practice", "5", "--seed", "9", "-o", name])
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


def test_json_lists_the_eight_tables_and_writes_no_file(capsys, tmp_path):
    main(["practice", "--json"])
    assert [len(json.loads(line)["rows"]) for line in capsys.readouterr().out.splitlines()] == [10] * 8
    assert not list(tmp_path.iterdir())


def test_the_score_sheet_credits_its_author_and_has_the_points_table():
    main(["sheet"])
    text = PdfReader("rolie-polie-sheet.pdf").pages[0].extract_text()
    assert "Grace Gay" in text
    assert "78" in text
    assert "91" not in text


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("practice squares", "squares"),
        ("sheet --rows 20", "not 20"),
        ("sheet --paper a3", "a3"),
        ("sheet -o missing/sheet.pdf", "cannot write"),
        ("sheet -o .", "cannot write"),
        ("sheet -o notes.txt", "not a PDF"),
    ],
)
def test_bad_input_is_named_and_nothing_is_lost(words, cause, capsys, tmp_path):
    (tmp_path / "notes.txt").write_text("Monday")
    assert main(words.split()) == 2
    assert cause in capsys.readouterr().err
    assert (tmp_path / "notes.txt").read_text() == "Monday"
