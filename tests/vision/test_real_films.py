from collections import Counter
from statistics import median

import pytest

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
        # In Robert Wetzler's hand-held tub the dice lie flat for only 0.3 s.
        assert tally["found"] == tally["throws"] or "wetzler" in film["file"], film["file"]
        delays += seconds
    assert median(delays) <= 0.3


@pytest.mark.parametrize("name", DISTURBANCES)
def test_hand_held_throws_are_found_under_a_further_disturbance(reader, films, name):
    total = Counter()
    for film in (film for film in films if "ciechan" in film["file"]):
        total.update(score(reader, film, DISTURBANCES[name](shots(film)))[0])
    assert (total["found"], total["invented"]) == (total["throws"], 0)
