import io
import os
import struct

import cv2
import numpy as np
import pytest

from dicewise.device.camera.film import Film
from dicewise.device.camera.mp4 import read_header
from dicewise.device.camera.opening import is_film, open_source
from dicewise.device.cli.main import main
from dicewise.game.errors import BadInput


def make_film(path, codec="MJPG", rate=20, times=1):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), rate, (64, 48))
    for level in list(range(0, 250, 50)) * times:
        writer.write(np.full((48, 64, 3), level, np.uint8))
    writer.release()
    return path


@pytest.mark.parametrize(("name", "codec"), [("film.avi", "MJPG"), ("film.mp4", "mp4v")])
def test_a_film_is_read_to_its_end_by_its_own_time(tmp_path, name, codec):
    source = open_source(str(make_film(tmp_path / name, codec)), realtime=False, warn=pytest.fail)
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
    film = Film(
        make_film(tmp_path / "a.avi"),
        realtime=True,
        warn=pytest.fail,
        seconds=lambda: 7 + sum(pauses),
        sleep=pauses.append,
    )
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


SHOWN = {
    (1, 0, 0, 1): lambda p: p,
    (-1, 0, 0, 1): np.fliplr,
    (1, 0, 0, -1): np.flipud,
    (-1, 0, 0, -1): lambda p: np.rot90(p, 2),
    (0, 1, -1, 0): lambda p: np.rot90(p, -1),  # A phone held upright.
    (0, -1, 1, 0): np.rot90,
    (0, 1, 1, 0): lambda p: np.fliplr(np.rot90(p, -1)),
    (0, -1, -1, 0): lambda p: np.fliplr(np.rot90(p)),
}


@pytest.mark.parametrize("name", ["film.mp4", "film.mov"])
@pytest.mark.parametrize(("box", "offset"), [(b"tkhd", 44), (b"mvhd", 40)])
@pytest.mark.parametrize("matrix", SHOWN)
def test_every_turn_and_mirror_that_a_film_asks_for_is_honoured(tmp_path, name, box, offset, matrix):
    picture, path = np.zeros((48, 64, 3), np.uint8), tmp_path / name
    picture[:16, :32] = 255
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), 20, (64, 48))
    writer.write(picture)
    writer.release()
    data, (a, b, c, d) = bytearray(path.read_bytes()), (entry << 16 for entry in matrix)
    struct.pack_into(">5i", data, data.index(box) + offset, a, b, 0, c, d)
    path.write_bytes(data)
    frame, _ = open_source(str(path), realtime=False).read()
    assert np.array_equal(frame > 128, SHOWN[matrix](picture) > 128)
    if a * d - b * c > 0:  # Plain turns are as FFmpeg reads them.
        capture = cv2.VideoCapture(str(path))
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        assert np.array_equal(frame, capture.read()[1])


def index_first(data):
    """An MP4 as phones and the web keep it, which can be played before all of it has come."""
    frames, index = data.index(b"mdat") - 4, data.rindex(b"moov") - 4
    movie = bytearray(data[index:])
    struct.pack_into(">I", movie, movie.index(b"stco") + 12, frames + 8 + len(movie))
    return data[:frames] + movie + data[frames:index]


@pytest.mark.parametrize(("name", "codec"), [("film.avi", "MJPG"), ("film.mkv", "MJPG"), ("film.mp4", "mp4v")])
def test_a_film_that_is_cut_short_is_read_as_far_as_it_goes_and_named_once(tmp_path, capfd, name, codec):
    path = make_film(tmp_path / name, codec, times=40)
    data = index_first(path.read_bytes()) if codec == "mp4v" else path.read_bytes()
    for ending in (b"", b"a phone's own notes"):
        path.write_bytes(data + ending)
        assert len(list(iter(open_source(str(path), realtime=False, warn=pytest.fail).read, None))) == 200
    path.write_bytes(data[: len(data) * 2 // 3])
    said = []
    source = open_source(str(path), realtime=False, warn=said.append)
    assert 50 < len(list(iter(source.read, None))) < 150
    assert source.read() is None
    assert [line.split(" after ")[0] for line in said] == [f"{path}: the video is cut short or damaged"]
    assert main(["watch", str(path)]) == 0
    assert capfd.readouterr().err.endswith(f"dicewise: {said[0]}\n")


def test_a_film_that_lost_its_index_is_called_cut_short(tmp_path):
    path = make_film(tmp_path / "film.mp4", "mp4v", times=40)
    path.write_bytes(path.read_bytes()[:2000])
    with pytest.raises(BadInput, match=r"film\.mp4: the video is cut short"):
        open_source(str(path))


def test_a_damaged_index_never_crashes(tmp_path):
    whole, rng = make_film(tmp_path / "film.mp4", "mp4v").read_bytes(), np.random.default_rng(0)
    lengths = set()
    for _ in range(500):
        data = bytearray(whole)
        for place in rng.integers(whole.index(b"moov") - 4, len(whole), 12):
            data[place] = rng.choice([0, 1, 255])
        lengths.add(read_header(io.BytesIO(data)).milliseconds)
    assert {0, 250} <= lengths


def test_cameras_are_told_from_films():
    assert not any(map(is_film, ["pi", "Pi", "auto", "0", "/dev/video2"]))
    assert all(map(is_film, ["0.mp4", "./pi", "²"]))
