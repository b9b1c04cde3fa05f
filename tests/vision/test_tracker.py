"""Which die is which, and what the watcher makes of readings that differ."""

from dataclasses import replace
from itertools import permutations
from unittest.mock import Mock

import numpy as np
import pytest

from dicewise.models.render.tray import render_tray
from dicewise.models.views import Circle
from dicewise.vision import Reading, Watcher
from dicewise.vision.tracker import Track, assign
from tests.vision import disturbances
from tests.vision.films import Film, die
from tests.vision.test_moved_camera import HEAP, HOME, camera
from tests.vision.test_watcher import deal


def three_at(x, y):
    return Reading("d6", 3, True, 1, (0, 0, 0, 0), Circle(x, y, 10), Circle(x, y, 7))


@pytest.mark.parametrize("seed", range(20))
def test_as_many_dice_as_possible_are_matched_and_at_the_least_cost(seed):
    rng, frame = np.random.default_rng(seed), np.zeros((40, 40, 3), np.uint8)
    tracks = [Track(frame, three_at(*rng.uniform(0, 30, 2)), 0) for _ in range(4)]
    readings = [three_at(*rng.uniform(0, 30, 2)) for _ in range(5)]

    def merit(pairs):
        costs = [cost for reading, track in pairs if (cost := track.cost(reading)) <= 1.1]
        return len(costs), -round(sum(costs), 6)

    best = max(merit(zip(chosen, tracks, strict=True)) for chosen in permutations(readings, 4))
    pairs = assign(tracks, readings, 1.1)
    assert (merit(pairs.items()), len(pairs)) == (best, best[0])


@pytest.mark.parametrize(("confidence", "kept"), [(0.7, [(5, False)]), (0.3, [])])
def test_a_die_that_was_read_once_and_still_lies_there_is_asked_about_if_it_was_fairly_clear(reader, confidence, kept):
    frame = render_tray([("d6", 5)], 0)
    (reading,) = reader.read(frame)
    fickle = Mock(
        wraps=reader, **{"read.side_effect": [[replace(reading, sure=False, confidence=confidence)], [], [], []]}
    )
    watcher = Watcher(fickle)
    watcher.see_still(frame)
    *_, scene = (watcher.see_still(frame, fresh=False) for _ in range(3))
    assert [(d.value, d.sure) for d in scene.dice] == kept


def test_a_doubtful_die_is_read_again_and_is_not_sure_if_a_reading_argues(reader):
    def argue_at_first(*arguments, **options):
        readings = reader.read(*arguments, **options)
        seen.extend(readings)
        return [replace(r, value=2, sure=False, confidence=0.7) for r in readings] if len(seen) == 1 else readings

    seen = []
    [(_, scene)] = Film().wait().throw(die("d6", 5, 300, 200)).rolls(Mock(wraps=reader, read=argue_at_first))
    assert [(d.value, d.sure) for d in scene.dice] == [(5, False)]


@pytest.mark.parametrize(
    ("disturbance", "ups"), [(disturbances.sway, 1), (camera({0.9: HOME, 0.95: (-110, 25, 0.9, 0.1)}), 2)]
)
def test_which_way_is_up_is_kept_through_a_sway_and_dropped_when_the_camera_is_moved(reader, disturbance, ups):
    counted, film = Mock(wraps=reader), Film().wait(4).throw(*deal(HEAP)[:4]).wait().throw(die("d6", 5, 540, 280))
    assert len(film.disturb(disturbance).rolls(counted)) == 2
    assert len({call.kwargs["up"] for call in counted.read.call_args_list}) == ups


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (900, 3), (40, 30), (240, 320)])
def test_frames_of_any_shape_with_no_dice_in_them_are_no_roll(reader, shape):
    rng, watcher = np.random.default_rng(0), Watcher(reader)
    for at in range(0, 12_000, 300):
        frame = np.full((*shape, 3), rng.choice([0, 90, 255]), np.uint8)
        frame[: rng.integers(shape[0] + 1), : rng.integers(shape[1] + 1)] = rng.integers(256, size=3)
        scene = watcher.see(frame, at)
        assert not (scene and scene.is_roll)
