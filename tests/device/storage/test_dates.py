from datetime import datetime, timedelta

import pytest

from dicewise.device.storage.dates import Dates
from dicewise.device.storage.history import read_history
from dicewise.game.errors import BadInput
from tests.device.playing import BOOKLET, Box

TOLD = (datetime.now() + timedelta(days=400)).replace(second=0, microsecond=0)


def is_about(date, wanted):
    return abs(date - wanted) < timedelta(minutes=3)


def test_a_box_without_a_clock_runs_on_from_what_it_was_told_and_never_goes_back(tmp_path):
    now = [0]
    dates = Dates(tmp_path, lambda: now[0], lambda: False)
    dates.hear(TOLD)
    now[0] += 3_600_000
    assert dates.now() == TOLD + timedelta(hours=1)
    dates = Dates(tmp_path, lambda: 0, lambda: False)
    assert dates.now() == TOLD
    dates.hear(TOLD - timedelta(days=401))  # The first device was wrong.
    assert dates.now() == TOLD - timedelta(days=401)


def test_a_clock_that_the_network_has_set_is_believed(tmp_path):
    is_set = [False]
    dates = Dates(tmp_path, lambda: 0, lambda: is_set[0])
    dates.hear(TOLD)
    is_set[0] = True
    dates.hear(TOLD)
    assert is_about(dates.now(), datetime.now())


def test_games_since_power_on_are_dated_again_and_older_ones_are_not(tmp_path):
    box, dates = Box(data=tmp_path).play(BOOKLET), Dates(tmp_path, lambda: 0, lambda: False)
    dates.mend_from_here(box.store)
    box.table.new_game()
    box.play(BOOKLET)
    for _ in range(2):
        dates.hear(TOLD)
    old, new = (datetime.fromisoformat(game.started) for game in read_history(tmp_path).games.values())
    assert is_about(old, datetime.now()) and is_about(new, TOLD)
    box.switch_off()


def test_a_device_with_no_date_and_a_damaged_file_change_nothing(tmp_path):
    (tmp_path / "date.txt").write_bytes(b"\xff")
    dates = Dates(tmp_path, lambda: 0, lambda: False)
    with pytest.raises(BadInput):
        dates.hear(datetime(1970, 1, 2))
    assert is_about(dates.now(), datetime.now())
