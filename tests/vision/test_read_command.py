import json

import cv2
import pytest

from dicewise.device.cli.main import main
from dicewise.models.render.tray import render_tray

DEAL = [("d12", 7), ("d12", 4), ("d6", 5), ("d6", 2), ("d6", 3)]


@pytest.fixture
def photo(tmp_path):
    def save(dice, name="the deal é.jpg", scale=1):
        picture = cv2.resize(render_tray(dice, 2), None, fx=scale, fy=scale)
        (tmp_path / name).write_bytes(cv2.imencode(".jpg", picture)[1])
        return str(tmp_path / name)

    return save


def read(capsys, *words):
    status = main(["read", "--json", *words])
    output = capsys.readouterr()
    return status, [json.loads(line) for line in output.out.splitlines()], output.err


def test_a_whole_deal_comes_with_its_best_answer(photo, capsys):
    status, [row], _ = read(capsys, photo(DEAL))
    assert (status, row["file"], row["target"]) == (0, photo(DEAL), 28)
    assert [(best["value"], best["equation"]) for best in row["best"]] == [(28, "5^2+3")]
    assert main(["read", photo(DEAL)]) == 0
    assert capsys.readouterr().out.endswith("target 28, best 5^2+3 = 28\n")


@pytest.mark.parametrize("dice", [[], DEAL[:4], [*DEAL, ("d6", 1)]])
def test_without_a_whole_deal_there_is_no_answer(photo, capsys, dice):
    _, [row], _ = read(capsys, photo(dice))
    assert (len(row["dice"]), row["target"], row["best"]) == (len(dice), None, None)


def test_boxes_are_in_the_pixels_of_the_file(photo, capsys):
    _, [small, large], _ = read(capsys, photo(DEAL[:1]), photo(DEAL[:1], "large.jpg", 5))
    assert [edge / 5 for edge in large["dice"][0]["box"]] == pytest.approx(small["dice"][0]["box"], abs=5)


def test_a_bad_file_does_not_stop_the_rest(photo, capsys):
    status, rows, errors = read(capsys, "gone.jpg", photo(DEAL))
    assert (status, errors) == (2, "dicewise: gone.jpg: no such file\n")
    assert [row["target"] for row in rows] == [None, 28]


def test_drawings_never_replace_a_photo(photo, tmp_path, capsys):
    name = photo(DEAL, "deal.jpg")
    before = (tmp_path / "deal.jpg").read_bytes()
    assert read(capsys, name, "--annotate", str(tmp_path))[0] == 0
    assert (tmp_path / "deal.jpg").read_bytes() == before
    assert cv2.absdiff(cv2.imread(str(tmp_path / "deal-2.jpg")), cv2.imread(name)).max() > 100
