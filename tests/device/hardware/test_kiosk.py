"""The game's page on the television, and lending the screen and the keyboard to the console."""

from dataclasses import replace

import pytest

from dicewise.device.activities.console import CONSOLE
from dicewise.device.hardware import kiosk
from dicewise.device.hardware.findings import part_findings
from dicewise.device.ports import Pressed
from dicewise.device.table.table import Extras
from dicewise.game.keys import Key
from tests.device.hardware.bench import NO_WIRING, showing
from tests.device.hardware.test_numpad import Usb, codes, send
from tests.device.hardware.test_television import FRAME, plug_in
from tests.device.playing import Box


@pytest.fixture
def request_file(monkeypatch, tmp_path):
    monkeypatch.setenv("DICEWISE_TV_FILE", str(tmp_path / "television"))
    monkeypatch.setattr(kiosk.shutil, "which", lambda program: program)
    monkeypatch.setattr(kiosk, "LEAST_MEMORY", 0)
    return tmp_path / "television"


def switched_on(make_bench, **settings):
    bench = make_bench(**NO_WIRING | settings)
    bench.pages = []
    bench.box.show_page(8000, lambda: bool(bench.pages))
    bench.box.show(showing(FRAME))
    bench.wait(1000)
    return bench


def advice(bench, part="browser"):
    return [finding.advice for finding in part_findings(bench.box) if finding.part == part]


def test_the_page_is_asked_for_once_there_is_a_screen_and_the_dots_show_while_it_is_down(make_bench, request_file):
    bench = switched_on(make_bench)
    assert not request_file.exists()
    picture = plug_in(320, 180, 32)
    bench.wait(2500)
    dots = picture()
    assert (request_file.read_text(), request_file.stat().st_mode & 0o777, dots.any()) == ("8000\n", 0o644, True)
    bench.pages.append("tv")
    bench.box.show(showing(~FRAME))
    bench.wait(2 * kiosk.PATIENCE_MS)
    assert (request_file.exists(), (picture() == dots).all()) == (True, True)
    bench.pages.clear()
    bench.wait(300)
    assert (picture() != dots).any()
    bench.box.close()
    assert not request_file.exists()


def test_a_browser_that_loses_its_page_is_started_afresh_and_one_that_never_has_it_is_given_up(
    make_bench, request_file
):
    plug_in(320, 180, 32)
    bench = switched_on(make_bench)
    bench.pages.append("tv")
    bench.wait(1000)
    bench.pages.clear()
    bench.wait(kiosk.AGAIN_MS + 1000)
    assert not request_file.exists()
    bench.wait(kiosk.REST_MS)
    assert (request_file.exists(), advice(bench)) == (True, [])
    bench.wait(kiosk.TRIES * kiosk.PATIENCE_MS)
    assert (request_file.exists(), "showed no page" in advice(bench)[0]) == (False, True)


def test_a_small_pi_and_the_setting_dots_ask_for_no_browser(make_bench, request_file, monkeypatch):
    picture = plug_in(320, 180, 32)
    switched_on(make_bench, display="dots").box.close()
    monkeypatch.setattr(kiosk, "LEAST_MEMORY", 10**15)
    assert "2 GB" in advice(switched_on(make_bench), "television")[0]
    assert (request_file.exists(), picture().any()) == (False, True)


@pytest.mark.parametrize("way_back", ["F12", "NUMLOCK"])
def test_the_console_gets_the_screen_and_the_keys_and_the_game_hears_none_of_them(
    make_bench, request_file, monkeypatch, tmp_path, way_back
):
    keyboard, picture = Usb(monkeypatch, tmp_path).plug([codes.KEY_1]), plug_in(320, 180, 32)
    bench = switched_on(make_bench)
    bench.box.show(replace(showing(FRAME), console=True))
    send(keyboard, "P", "A", "1", "ENTER", "ESC")
    bench.wait(5000)
    keyboard.ungrab.assert_called_once()
    assert (bench.posted, request_file.exists(), picture().any()) == ([], False, False)
    send(keyboard, way_back)
    bench.wait(20)
    assert [event.key for event in bench.posted if isinstance(event, Pressed)] == [Key.BACK]
    bench.box.show(showing(FRAME))
    bench.wait(1000)
    assert (keyboard.grab.call_count, request_file.exists(), picture().any()) == (2, True, True)


def test_the_menu_asks_before_it_lends_the_console_and_a_buzzer_takes_it_back():
    box = Box(extras=Extras([CONSOLE]), switched_on=True).choose("CONSOLE")
    assert (box.view.console, box.pad("*").table.activity) == (False, None)
    assert box.choose("CONSOLE").pad("#").view.console
    assert (box.play("buzz 2").view.console, box.table.activity) == (False, None)
