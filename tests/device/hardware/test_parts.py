import queue
import random
import sys
import time
from pathlib import Path
from unittest.mock import MagicMock

import pytest

from dicewise.device.display.keypad import LABELS
from dicewise.device.display.layout import Layout
from dicewise.device.hardware import driver, pins, power
from dicewise.device.hardware.parts import open_parts
from dicewise.device.settings import learnt
from dicewise.device.settings.parts import PartSettings
from dicewise.game.errors import BadInput
from tests.device.hardware.bench import Chips, Header


def clock():
    return time.monotonic() * 1000


def opened(folder, post=None, **parts):
    return open_parts(PartSettings(), post, clock, folder, **parts)


def test_with_its_threads_a_press_arrives_and_a_failing_bus_is_named_until_it_works(tmp_path, monkeypatch):
    monkeypatch.setattr(driver, "_RETRY_MS", 1)
    posted, header, chips = queue.SimpleQueue(), Header(clock), Chips(16)
    with opened(tmp_path, posted.put, pins=header, spi=chips) as box:
        header.pin(6).drive_low()
        assert posted.get(timeout=20).buzzer == 2
        header.pin(6).drive_high()
        chips.writebytes = MagicMock(side_effect=OSError("bus error"))
        box.display.show(~chips.picture())
        assert posted.get(timeout=20).message == "DISPLAY FAULT"
        del chips.writebytes
        assert posted.get(timeout=20).message is None
        assert box.alive()
    assert not box.alive()


def test_every_missing_part_is_named_in_one_line(tmp_path, monkeypatch):
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setitem(sys.modules, "lgpio", None)
    monkeypatch.setitem(sys.modules, "spidev", None)
    with pytest.raises(BadInput, match=r"no buzzers.*python3-lgpio.*no display.*python3-spidev"), opened(tmp_path):
        pass


@pytest.mark.parametrize(("error", "advice"), [(FileNotFoundError, "dtparam=spi=on"), (PermissionError, "group `spi`")])
def test_spi_that_is_off_or_forbidden_says_what_to_do(tmp_path, error, advice):
    bus = MagicMock()
    bus.open.side_effect = error(2 if error is FileNotFoundError else 13, "no")
    with pytest.raises(BadInput, match=advice), opened(tmp_path, pins=Header(clock), spi=bus):
        pass


def test_more_players_than_buzzers_is_refused(tmp_path):
    with pytest.raises(BadInput, match="5 players need 5 buzzer_pins"), opened(tmp_path, players=5):
        pass


@pytest.mark.parametrize("number", [0, 4, 15])
def test_the_header_is_found_by_its_label_whatever_its_number(monkeypatch, number):
    lgpio = MagicMock(error=RuntimeError)
    lgpio.gpiochip_open.side_effect = lambda chip: chip
    lgpio.gpio_get_chip_info.side_effect = lambda chip: [0, 54, "", "pinctrl-rp1" if chip == number else "gpio-brcmstb"]
    monkeypatch.setattr(pins.glob, "glob", lambda _: [f"/dev/gpiochip{chip}" for chip in (10, 15, 4, 0)])
    assert pins._header_chip(lgpio) == number


def test_pips_empty_lgpio_is_named(monkeypatch):
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setitem(sys.modules, "lgpio", type(sys)("lgpio"))
    with pytest.raises(BadInput, match="empty package"):
        pins.open_pins()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"piezo_pin": 5}, "GPIO 5 is already used by buzzer_pins"),
        ({"lamp_pins": (10,)}, "already used by the display"),
        ({"buzzer_pins": (29, 31)}, "BCM"),
        ({"keypad_row_pins": (13, 19)}, "needs 4 pins"),
        ({"brightness": 16}, "0 to 15"),
    ],
)
def test_wiring_that_cannot_work_is_refused(settings, cause):
    with pytest.raises(BadInput, match=cause):
        PartSettings(**settings)


def test_a_usb_numpad_frees_the_keypads_pins(make_bench):
    pytest.importorskip("evdev")
    bench = make_bench(keypad="usb", buzzer_pins=(20, 21), lamp_pins=(), piezo_pin=None)
    bench.buzz(2)
    assert bench.posted[-1].buzzer == 2


def test_format_1_of_what_was_learnt_still_opens(tmp_path):
    expected = learnt.Learnt(Layout(90, from_right=True, zigzag=True), "DCBA#9630852*741")
    assert learnt.load(Path(__file__).parent / "format-1") == expected
    learnt.save(tmp_path / "new", expected)
    assert learnt.load(tmp_path / "new") == expected


@pytest.mark.parametrize("content", [b"", b"\xff\0", b"[]", b'{"format": 1, "layout": {"turn": 45}, "keys": "1"}'])
def test_a_damaged_file_gives_the_defaults(tmp_path, content):
    (tmp_path / learnt.FILE).write_bytes(content)
    assert learnt.load(tmp_path) == learnt.Learnt()


def test_a_newer_file_is_left_untouched(tmp_path):
    (tmp_path / learnt.FILE).write_text('{"format": 2}')
    with pytest.raises(BadInput, match="newer"):
        learnt.save(tmp_path, learnt.load(tmp_path))
    assert (tmp_path / learnt.FILE).read_text() == '{"format": 2}'


def test_only_the_service_can_ask_for_a_shutdown(tmp_path, monkeypatch):
    monkeypatch.delenv("DICEWISE_POWER_OFF_FILE", raising=False)
    assert not power.can_power_off()
    with pytest.raises(BadInput, match="service"):
        power.power_off()
    monkeypatch.setenv("DICEWISE_POWER_OFF_FILE", str(tmp_path / "request"))
    power.power_off()
    assert (tmp_path / "request").exists()


def test_mashing_every_button_and_key_breaks_nothing_and_leaves_nothing_behind(bench):
    chance = random.Random(2)
    for _ in range(3000):
        button = bench.button(chance.randint(1, 4))
        chance.choice((button.drive_low, button.drive_high))()
        bench.key(chance.choice(LABELS), chance.random() < 0.1)
        bench.wait(chance.choice((0.1, 1, 5, 20)))
    bench.pins.joined.clear()
    for seat in range(1, 5):
        bench.button(seat).drive_high()
    bench.wait(1500)
    bench.posted.clear()
    bench.buzz(3)
    bench.type("5")
    assert [bench.posted[0].buzzer, bench.posted[1].label, len(bench.posted), bench.box.faults] == [3, "5", 2, {}]
