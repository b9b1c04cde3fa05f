import subprocess
from collections import Counter
from contextlib import closing
from statistics import median

import cv2
import pytest

from dicewise.device.storage.store import Store
from tests.benchmarks.power_cuts import PROGRAM
from tests.vision.disturbances import DISTURBANCES
from tests.vision.real_films import labelled_films, score, shots


@pytest.fixture(scope="module")
def films(shared):
    if not (shared / "films").is_dir():
        pytest.skip("the films of real throws are not beside this checkout")
    return labelled_films(shared / "films")


def test_every_throw_is_found_soon_and_none_is_invented(reader, films):
    delays = []
    for film in films:
        tally, seconds = score(reader, film, shots(film))
        assert not tally["invented"], film["file"]
        assert tally["found"] == tally["throws"], film["file"]
        delays += seconds
    assert median(delays) <= 0.25


@pytest.mark.parametrize("name", DISTURBANCES)
def test_hand_held_throws_are_found_under_a_further_disturbance(reader, films, name):
    total = Counter()
    for film in (film for film in films if "ciechan" in film["file"]):
        total.update(score(reader, film, DISTURBANCES[name](shots(film)))[0])
    assert (total["found"], total["invented"]) == (total["throws"], 0)


@pytest.mark.parametrize(("gain", "margin"), [(0.94, 4), (1, 2)])
def test_a_fingertip_that_looks_like_a_die_does_not_hide_a_die_that_is_set_down(reader, films, gain, margin):
    (film,) = (film for film in films if "set-down" in film["file"])
    reframed = ((cv2.convertScaleAbs(frame[margin:, margin:], alpha=gain), at) for frame, at in shots(film))
    tally, _ = score(reader, film, reframed)
    assert (tally["found"], tally["invented"]) == (tally["throws"], 0)


def test_a_game_takes_its_dice_from_a_real_throw(films, tmp_path):
    (film,) = (film for film in films if "test5black" in film["file"])
    command = [*PROGRAM, "--camera", film["path"], "--no-browser", "--port", "0", "--data", tmp_path]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as game:
        try:
            assert "the film has ended" in game.stderr.readline()
        finally:
            game.terminate()
    with closing(Store(tmp_path)) as store:
        assert sorted(die.value for die in store.latest().state.hand.dice) == [2, 3, 6]
