import os

import cv2
import numpy as np
import pytest

from dicewise.device.camera.film import Film
from dicewise.device.camera.sources import is_film, open_source
from dicewise.game.errors import BadInput


def make_film(path, codec="MJPG", rate=20):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), rate, (64, 48))
    for level in range(0, 250, 50):
        writer.write(np.full((48, 64, 3), level, np.uint8))
    writer.release()
    return path


@pytest.mark.parametrize(("name", "codec"), [("film.avi", "MJPG"), ("film.mp4", "mp4v")])
def test_a_film_is_read_to_its_end_by_its_own_time(tmp_path, name, codec):
    source = open_source(str(make_film(tmp_path / name, codec)), realtime=False)
    shots = list(iter(source.read, None))
    assert [at for _, at in shots] == pytest.approx([0, 50, 100, 150, 200])
    assert [frame.mean() for frame, _ in shots] == pytest.approx([0, 50, 100, 150, 200], abs=6)
    assert source.read() is None


@pytest.mark.parametrize("name", ["dés du 3 août.avi", "take:1.avi", "100%d.avi", os.fsdecode(b"d\xe9s.avi")])
def test_any_file_name_will_do(tmp_path, monkeypatch, name):
    make_film(tmp_path / "film.avi").rename(tmp_path / name)
    monkeypatch.chdir(tmp_path)
    assert len(list(iter(open_source(name, realtime=False).read, None))) == 5


def test_in_real_time_each_frame_waits_for_its_moment(tmp_path):
    pauses = []
    film = Film(make_film(tmp_path / "a.avi"), realtime=True, seconds=lambda: 7 + sum(pauses), sleep=pauses.append)
    assert len(list(iter(film.read, None))) == 5
    assert pauses == pytest.approx([0, 0.05, 0.05, 0.05, 0.05])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("gone.mp4", None, "no such video file"),
        ("empty.mp4", b"", "empty"),
        ("notes.mp4", b"not a film at all", "not a video"),
        ("notes.txt", b"roll d12 7 4\n" * 900, "not a video"),
        ("tray.png", cv2.imencode(".png", np.zeros((48, 64), np.uint8))[1].tobytes(), "a photo"),
    ],
    ids=["missing", "empty", "junk", "text", "photo"],
)
def test_what_is_no_film_is_refused_by_name_with_nothing_else_said(tmp_path, capfd, name, content, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(BadInput, match=f"{name}: .*{cause}"):
        open_source(str(tmp_path / name))
    assert capfd.readouterr().err == ""


def test_cameras_are_told_from_films():
    assert not any(map(is_film, ["pi", "Pi", "auto", "0", "/dev/video2"]))
    assert all(map(is_film, ["0.mp4", "./pi", "²"]))
