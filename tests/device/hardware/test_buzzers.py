import gc
import random

import pytest

from dicewise.device.ports import Buzzed


def buzzes(bench):
    return [(event.buzzer, round(event.at, 3)) for event in bench.posted if isinstance(event, Buzzed)]


def test_a_bouncing_press_keeps_its_first_edge_and_beats_a_later_clean_one(bench):
    bench.edges(1, 0.3)
    bench.wait(1.7)
    bench.edges(2)
    bench.wait(1)
    bench.edges(1, 0.4, 2.6)
    bench.wait(6)
    assert buzzes(bench) == [(2, 2), (1, 0)]  # Delivered second, well inside the loop's window for ordering.


def test_presses_keep_their_own_times_when_the_thread_runs_late(bench):
    bench.button(2).drive_low()
    bench.now += 0.25
    bench.button(1).drive_low()
    bench.now += 300
    bench.wait(0)
    assert sorted(buzzes(bench)) == [(1, 0.25), (2, 0)]


def test_a_bounce_that_is_reported_late_still_belongs_to_the_first_edge(bench):
    bench.edges(1, 0.3)
    bench.wait(40)
    bench.now = 3  # The kernel stamped it then.
    bench.button(1).drive_low()
    bench.now = 40.3
    bench.wait(0)
    assert buzzes(bench) == [(1, 0)]


@pytest.mark.parametrize("length", [2, 15])
def test_a_short_tap_counts(bench, length):
    bench.edges(3, length)
    bench.wait(100)
    assert buzzes(bench) == [(3, 0)]


def test_noise_is_no_press_and_lends_its_time_to_none(bench):
    bench.edges(1, 0.2)
    bench.wait(19.8)
    bench.buzz(1)
    assert buzzes(bench) == [(1, 20)]


def test_noise_whose_end_is_reported_late_is_still_no_press(bench):
    bench.edges(1)
    bench.button(1)._state = True  # Open again, with its edge held up.
    bench.wait(1000)
    assert buzzes(bench) == []


def test_chatter_on_release_is_no_new_press(bench):
    bench.edges(1, 300, 3, 4, 8, 5, 20, 3)
    bench.wait(500)
    assert buzzes(bench) == [(1, 0)]


def test_a_held_button_buzzes_only_once_until_it_is_let_go(bench):
    bench.edges(1, 8000)
    bench.wait(40)
    bench.buzz(1)
    assert buzzes(bench) == [(1, 0), (1, 8040)]


def test_a_lost_release_does_not_swallow_the_next_press(bench):
    bench.edges(1)
    bench.wait(100)
    bench.button(1)._state = True
    bench.wait(400)
    bench.buzz(1)
    assert buzzes(bench) == [(1, 0), (1, 500)]


def test_a_stuck_button_is_named_and_ignored_until_it_is_free(bench):
    bench.edges(2)
    bench.wait(10_100)
    assert bench.faults() == [("buzzer 2", "BUZZER 2 STUCK")]
    bench.edges(2, 10, 200, 50, 200, 50)  # Somebody waggles it.
    bench.buzz(1)
    bench.wait(1200)
    assert bench.faults()[1:] == [("buzzer 2", None)]
    bench.buzz(2)
    assert [seat for seat, _ in buzzes(bench)] == [2, 1, 2]


def test_a_button_that_is_down_at_power_on_never_buzzes_and_is_soon_named(make_bench):
    def jam(bench):
        bench.button(4).drive_low()
        bench.button(4).drive_high = lambda: None  # The pull-up cannot lift it.

    bench = make_bench(before=jam)
    bench.wait(2100)
    assert (buzzes(bench), bench.box.faults) == ([], {"buzzer 4": "BUZZER 4 STUCK"})


def test_a_wire_that_never_stops_chattering_is_stuck_too(bench):
    bench.edges(1, *[9] * 1200)
    assert (buzzes(bench), bench.faults()) == ([(1, 0)], [("buzzer 1", "BUZZER 1 STUCK")])


def test_the_library_debounces_nothing_and_cannot_drop_our_callback(bench):
    gc.collect()
    bench.buzz(1)
    assert (bench.button(1).bounce, bench.button(1).pull, buzzes(bench)) == (None, "up", [(1, 0)])


def test_however_it_bounces_each_press_is_one_buzz_at_its_first_edge(bench):
    chance, expected = random.Random(1), []

    def bounces():
        return [chance.uniform(0.05, 3) for _ in range(2 * chance.randrange(4))]

    for _ in range(300):
        expected.append((chance.randint(1, 4), round(bench.now, 3)))
        bench.edges(expected[-1][0], *bounces(), chance.uniform(10, 200), *bounces())
        bench.wait(chance.uniform(31, 100))
    assert buzzes(bench) == [(seat, pytest.approx(at, abs=0.002)) for seat, at in expected]
