from dicewise.device.display.keypad import LABELS
from dicewise.device.ports import Pad


def typed(bench):
    return [event.label + "…" * event.held for event in bench.posted if isinstance(event, Pad)]


def test_every_key_gives_its_printed_label(bench):
    bench.type(LABELS)
    assert typed(bench) == list(LABELS)


def test_a_held_star_or_hash_is_a_long_press_and_no_short_one(bench):
    bench.type("*#5", ms=1500)
    assert typed(bench) == ["*…", "#…", "5"]


def test_a_glitch_types_nothing_and_a_flicker_types_nothing_twice(bench):
    bench.type("1", ms=9)
    for down, ms in [(True, 50), (False, 9), (True, 50), (False, 50)]:
        bench.key("2", down)
        bench.wait(ms)
    assert typed(bench) == ["2"]


def test_keys_that_overlap_all_count_but_a_ghost_does_not(bench):
    for label in "124":  # These three also join the wires of 5.
        bench.key(label, True)
        bench.wait(50)
    bench.key("1", False)
    bench.wait(50)
    assert typed(bench) == ["1", "2", "4"]


def test_a_whole_row_at_once_types_nothing(bench):
    for label in "456B":
        bench.key(label, True)
    bench.wait(100)
    assert typed(bench) == []


def test_a_stuck_key_is_named_and_the_others_still_work(make_bench):
    bench = make_bench(before=lambda bench: bench.key("#", True))
    bench.wait(2100)
    bench.type("0D1")
    bench.key("#", False)
    bench.wait(50)
    assert typed(bench) == ["0", "D", "1"]
    assert bench.faults() == [("key #", "KEY # STUCK"), ("key #", None)]


def test_an_idle_keypad_changes_no_pins_mode(bench):
    for pin in bench.settings.keypad_row_pins:
        bench.pins.pin(pin)._set_function = None  # Calling it would raise.
    bench.wait(100)
    assert typed(bench) == []
    for pin in bench.settings.keypad_row_pins:
        del bench.pins.pin(pin)._set_function
