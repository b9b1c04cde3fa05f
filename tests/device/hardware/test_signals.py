import numpy as np
import pytest

from dicewise.device.display.tunes import TUNES
from tests.device.hardware.bench import showing


def show(bench, lamps=(), sounds=()):
    bench.box.show(showing(np.zeros((16, 64), bool), lamps, sounds))
    bench.wait(0)


def pitch(bench):
    pin = bench.pins.pin(bench.settings.piezo_pin)
    return round(pin.frequency) if pin.frequency and pin.state else 0


def test_each_lamp_follows_its_seat(bench):
    for lamps, lit in [((False, True, False, True), [27, 23]), ((True,), [17]), ((), [])]:
        show(bench, lamps)
        assert [pin for pin in bench.settings.lamp_pins if bench.pins.pin(pin).state] == lit


@pytest.mark.parametrize("name", TUNES)
def test_every_tune_plays_note_by_note_and_ends_in_silence(bench, name):
    show(bench, sounds=(name, "key"))
    for hertz, length in TUNES[name] + TUNES["key"]:
        show(bench)
        assert pitch(bench) == hertz
        bench.wait(length)
    assert pitch(bench) == 0


def test_a_buzz_cuts_a_fanfare_short(bench):
    show(bench, sounds=("win",))
    bench.wait(50)
    show(bench, sounds=("buzz",))
    assert pitch(bench) == TUNES["buzz"][0][0]
    bench.wait(TUNES["buzz"][0][1])
    assert pitch(bench) == 0


def test_no_note_is_too_short_for_lgpio_to_sound():
    assert min(length for tune in TUNES.values() for _, length in tune) >= 40
